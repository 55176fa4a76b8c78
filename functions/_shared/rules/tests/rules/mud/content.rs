//! The tests' own world, which an edit of `data/` cannot change, and short cuts to a player's state.

use std::sync::LazyLock;

use madang_rules::{
    catalog::{Catalog, Shelf},
    id::{StackId, Uuid},
    mud::{
        faith::Faith,
        injury::{Injury, Severity},
        inventory::Stack,
        player::Player,
    },
    time::Iso,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::START;

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(catalog);

/// A shelf reads bad JSON as empty, since it trusts the catalog check. These files have not met it.
pub fn shelf<T: DeserializeOwned>(json: impl Into<String>) -> Shelf<T> {
    let json = json.into();
    serde_json::from_str::<Vec<T>>(&json).unwrap();
    Shelf::new(json.into())
}

pub fn catalog() -> Catalog {
    Catalog {
        skills: shelf(include_str!("content/skills.json")),
        spells: shelf(include_str!("content/spells.json")),
        skirmish_skills: shelf("[]"),
        weapon_stats: shelf("[]"),
        items: shelf(include_str!("content/items.json")),
        monsters: shelf(include_str!("content/monsters.json")),
        maps: shelf(include_str!("content/maps.json")),
        atmospheres: shelf(include_str!("content/atmospheres.json")),
        healers: shelf(include_str!("content/healers.json")),
        religions: shelf(include_str!("content/religions.json")),
        hash: "mud tests".into(),
    }
}

pub fn parsed<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

/// Puts a stack in the bag, whatever its size and weight.
pub fn give(player: &mut Player, item_id: &str, quantity: i64) -> StackId {
    let unused = (1..).map(|number| StackId(Uuid::from_u128(number))).find(|&id| player.stack(id).is_err());
    let id = unused.unwrap();
    let kind = CATALOG.item(item_id).map_or("misc", |item| item.kind.into());
    player.inventory.push(parsed::<Stack>(json!({
        "id": id, "item_id": item_id, "item_type": kind, "quantity": quantity, "acquired_at": Iso(START),
    })));
    player.tidy_inventory();
    id
}

/// Puts an item on, in place of what was in its slot.
pub fn wear(player: &mut Player, item_id: &str) {
    let slot = Some(CATALOG.item(item_id).unwrap().equipment_data.as_ref().unwrap().slot);
    player.inventory.retain(|stack| stack.equipped_slot != slot);
    let id = give(player, item_id, 1);
    player.inventory.iter_mut().find(|stack| stack.id == id).unwrap().equipped_slot = slot;
}

pub fn follow(player: &mut Player, religion: &str, piety: i64) {
    player.profile.religion = Some(Faith { id: religion.to_owned(), piety, joined_at: Iso(START) });
}

pub fn injure(player: &mut Player, severity: Severity) {
    player.profile.injuries.push(Injury::new(severity, "늑대", START));
}
