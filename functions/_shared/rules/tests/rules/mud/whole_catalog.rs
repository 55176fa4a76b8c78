//! Every skill and spell of the catalog in use, `CATALOG_DIR`'s or our own, does what its fields say.
//! No figure is expected here, so rebalancing the content breaks nothing.

use madang_content::catalog;
use madang_rules::{
    action::Action,
    mud::{
        actions::{attack::Attack, battle::BattleCommand, cast_spell::CastSpell},
        catalog::{Catalog, EffectKind, Instant, LazyTable, Slot},
        combat::status::Status,
        player::Player,
        vocabulary::{attack_type::Weapon, status::StatusKind},
    },
};
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};
use strum::VariantArray;

use super::content::change_stacks;
use crate::support::{Served, Server, newcomer, player_id};

fn extended<T: DeserializeOwned>(
    table: &LazyTable<T>,
    more: impl IntoIterator<Item = Value>,
) -> LazyTable<T> {
    let mut entries: Vec<Value> = serde_json::from_str(table.json()).unwrap();
    entries.extend(more);
    LazyTable::parse(json!(entries).to_string()).unwrap()
}

fn loan(weapon: Weapon) -> String {
    format!("lent {weapon:?}")
}

/// With a target that anything may be cast on, and every weapon: a catalog need have neither.
fn catalog_with_targets() -> Catalog {
    let mut catalog = catalog::load().unwrap();
    let weapons = Weapon::VARIANTS.iter().map(|&weapon| {
        let hand = match weapon {
            Weapon::Shield => json!({ "slot": "offHand", "offHandType": "shield" }),
            _ => json!({ "slot": "mainHand", "weaponType": weapon }),
        };
        json!({
            "id": loan(weapon), "nameKo": "빌린 무기", "type": "equipment", "rarity": "common", "weight": 0, "value": 0,
            "sellPrice": 0, "equipmentData": hand,
        })
    });
    catalog.items = extended(&catalog.items, weapons);
    let target = json!({
        "id": "sparring partner", "nameKo": "강시", "type": "undead", "alignment": "neutral", "level": 1,
        "mapId": "starting_village", "behavior": "passive", "rewards": { "exp": 0, "gold": 0 },
        "stats": { "hp": 1_000_000, "attack": 0, "defense": 0, "speed": 0 },
    });
    catalog.monsters = extended(&catalog.monsters, [target]);
    catalog
}

/// Wounded, with stamina and MP for anything.
fn master() -> Player {
    let mut master = newcomer(player_id(1));
    master.profile.character =
        from_value(json!({ "name": "사범", "stats": { "con": 1000, "wis": 1000 } })).unwrap();
    (master.profile.level, master.profile.stamina, master.profile.current_hp) = (100, 5000, Some(100));
    master
}

fn hold(player: &mut Player, weapon: Weapon, slot: Slot) {
    let id = player_id(player.inventory.stacks().len() as u8);
    let stack = json!({
        "id": id, "item_id": loan(weapon), "item_type": "equipment", "quantity": 1, "acquired_at": null,
        "equipped_slot": slot,
    });
    change_stacks(player, |stacks| stacks.push(from_value(stack).unwrap()));
}

/// What an entry's fields promise.
#[derive(Debug, Default)]
struct Promise {
    damage: bool,
    healing: bool,
    statuses: Vec<StatusKind>,
}

impl Promise {
    /// No seed may refuse the action, and under some seed all that it promises must happen.
    fn assert_kept<A: Action<Game: Served>>(&self, catalog: &Catalog, player: &Player, body: &Value) {
        let kept = (0..=u8::MAX).any(|seed| {
            let mut server = Server::new(catalog, seed);
            server.stored.players.push(player.clone());
            server.send::<BattleCommand>(
                player.id,
                json!({ "action": "start", "monsterId": "sparring partner" }),
            );
            let reply = server.send::<A>(player.id, body.clone());
            assert_eq!(reply["success"], true, "{body}: {reply}");
            let shown = |kind: &StatusKind| {
                let side = &reply["battle"][if kind.is_buff() { "playerBuffs" } else { "monsterDebuffs" }];
                side.as_array().unwrap().iter().any(|status| status["type"] == json!(kind))
            };
            (reply["damage"].as_i64() > Some(0)) == self.damage
                && (reply["heal"].as_i64() > Some(0)) == self.healing
                && self.statuses.iter().all(shown)
        });
        assert!(kept, "{body} never gave {self:?}");
    }
}

#[test]
fn every_skill_resolves_for_a_character_who_just_meets_its_requirements() {
    let catalog = catalog_with_targets();
    assert!(!catalog.skills.all().is_empty());
    for skill in catalog.skills.all().iter().filter(|skill| !skill.is_passive()) {
        let (mut player, required) = (master(), &skill.requirements);
        let held = *Weapon::VARIANTS.iter().find(|&&weapon| skill.category.works_with(weapon)).unwrap();
        if held != Weapon::Fist {
            hold(&mut player, held, Slot::MainHand);
        }
        if required.equipment.is_some() {
            hold(&mut player, Weapon::Shield, Slot::OffHand);
        }
        player
            .proficiencies
            .raise(skill.category.proficiency(held).unwrap_or(held), required.proficiency.get());
        for (&stat, least) in &required.stats {
            player.profile.character.as_mut().unwrap().stats[stat] = least.get();
        }
        let promise = Promise {
            damage: skill.base_damage.is_some(),
            healing: skill.heal_percent.is_some(),
            statuses: Status::of_skill(skill).iter().map(|status| status.kind).collect(),
        };
        promise.assert_kept::<Attack>(&catalog, &player, &json!({ "skillId": skill.id }));
    }
}

#[test]
fn every_spell_resolves_for_a_character_who_just_meets_its_requirements() {
    let catalog = catalog_with_targets();
    assert!(!catalog.spells.all().is_empty());
    for spell in catalog.spells.all() {
        let (mut player, required, effect) = (master(), &spell.requirements, &spell.effect);
        player.proficiencies.raise(spell.school(), required.proficiency.get());
        player.profile.karma = required.karma.unwrap_or_default().get();
        if required.piety.get() > 0 || required.religion.is_some() {
            let (id, piety) =
                (required.religion.as_deref().unwrap_or("any"), (required.piety.get() - 1) * 25);
            player.profile.religion = from_value(json!({ "id": id, "piety": piety })).unwrap();
        }
        let promise = Promise {
            damage: spell.strikes() || effect.is(Instant::InstantKill) || effect.is(Instant::InstantKillEvil),
            healing: effect.heal_percent.is_some() || effect.is(Instant::Lifesteal),
            statuses: if let Some(EffectKind::Status(kind)) = effect.kind { vec![kind] } else { Vec::new() },
        };
        promise.assert_kept::<CastSpell>(&catalog, &player, &json!({ "spellId": spell.id }));
    }
}
