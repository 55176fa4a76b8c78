//! The tests' own world, which an edit of `data/` cannot change, and short cuts to a player's state.

use std::sync::LazyLock;

use madang_rules::{
    id::Uuid,
    mud::{
        catalog::{Catalog, LazyTable},
        player::{Player, faith::Faith, injury::Injury, inventory::Stack},
        vocabulary::{id::StackId, injury::Severity},
    },
    time::Iso,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::START;

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(catalog);

/// A table reads bad JSON as empty, since it trusts the catalog check. These files have not met it.
pub fn table<T: DeserializeOwned>(json: impl Into<String>) -> LazyTable<T> {
    let json = json.into();
    serde_json::from_str::<Vec<T>>(&json).unwrap();
    LazyTable::parse(json).unwrap()
}

pub fn catalog() -> Catalog {
    Catalog {
        skills: table(include_str!("content/skills.json")),
        spells: table(include_str!("content/spells.json")),
        skirmish_skills: table("[]"),
        weapon_stats: table("[]"),
        items: table(include_str!("content/items.json")),
        monsters: table(include_str!("content/monsters.json")),
        maps: table(include_str!("content/maps.json")),
        atmospheres: table(include_str!("content/atmospheres.json")),
        healers: table(include_str!("content/healers.json")),
        religions: table(include_str!("content/religions.json")),
        hash: "mud tests".into(),
    }
}

pub fn parsed<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

/// Changes the rows of a bag, past every rule.
pub fn change_stacks(player: &mut Player, change: impl FnOnce(&mut Vec<Stack>)) {
    let mut stacks = player.inventory.stacks().to_vec();
    change(&mut stacks);
    player.inventory = stacks.into();
}

/// Puts a stack in the bag, whatever its size and weight.
pub fn give(player: &mut Player, item_id: &str, quantity: i64) -> StackId {
    let unused =
        (1..).map(|number| StackId(Uuid::from_u128(number))).find(|&id| player.inventory.stack(id).is_err());
    let id = unused.unwrap();
    let kind = CATALOG.item(item_id).map_or("misc", |item| item.kind.into());
    let stack = parsed::<Stack>(json!({
        "id": id, "item_id": item_id, "item_type": kind, "quantity": quantity, "acquired_at": Iso(START),
    }));
    change_stacks(player, |stacks| stacks.push(stack));
    id
}

/// Puts an item on, in place of what was in its slot.
pub fn wear(player: &mut Player, item_id: &str) {
    let slot = Some(CATALOG.item(item_id).unwrap().equipment_data.as_ref().unwrap().slot);
    change_stacks(player, |stacks| stacks.retain(|stack| stack.equipped_slot != slot));
    let id = give(player, item_id, 1);
    change_stacks(player, |stacks| {
        stacks.iter_mut().find(|stack| stack.id == id).unwrap().equipped_slot = slot
    });
}

pub fn follow(player: &mut Player, religion: &str, piety: i64) {
    player.profile.religion = Some(Faith { id: religion.to_owned(), piety, joined_at: Iso(START) });
}

pub fn injure(player: &mut Player, severity: Severity) {
    player.profile.injuries.push(Injury::new(severity, "늑대", START));
}
