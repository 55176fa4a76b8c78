//! A small world with round figures: a yard full of monsters, and the design's six skills.

use std::sync::LazyLock;

use madang_rules::{
    id::{PlayerId, Uuid},
    mud::{
        catalog::{Catalog, LazyTable},
        player::Player,
        vocabulary::id::StackId,
    },
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::{START, newcomer};

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| catalog_with(&[]));

pub const POTIONS: StackId = StackId(Uuid::from_u128(501));
pub const SWORD: StackId = StackId(Uuid::from_u128(502));
pub const TWIGS: StackId = StackId(Uuid::from_u128(503));

/// A table that cannot be read would pass for an empty one.
fn table<T: DeserializeOwned>(entries: Value) -> LazyTable<T> {
    serde_json::from_value::<Vec<T>>(entries.clone()).unwrap();
    LazyTable::parse(entries.to_string()).unwrap()
}

pub fn look(kind: &str, lifetime_ms: i64, color: [f64; 3], alpha: [f64; 2]) -> Value {
    json!({ "type": kind, "lifetimeMs": lifetime_ms, "color": color, "alpha": alpha })
}

fn lightning() -> Vec<Value> {
    let arc = look("arc", 150, [0.9, 0.9, 1.0], [0.7, 0.0]);
    vec![
        json!({ "id": 401, "nameKo": "번개", "element": "lightning", "damage": 70, "mana": 25, "cooldownMs": 4000,
            "shape": { "nearest": { "reach": 700 } }, "look": look("strike", 200, [1.0, 1.0, 0.3], [1.0, 0.0]) }),
        json!({ "id": 402, "nameKo": "사슬", "element": "lightning", "damage": 50, "mana": 35, "cooldownMs": 6000,
            "shape": { "chain": { "reach": 600, "hop": 200, "targets": 4, "keepPercent": 70, "hopLook": arc } },
            "look": look("chain", 300, [0.8, 0.8, 1.0], [1.0, 0.0]) }),
        json!({ "id": 403, "nameKo": "마당", "element": "lightning", "damage": 15, "mana": 40, "cooldownMs": 9000,
            "shape": { "zone": { "radius": 180, "tickMs": 500, "ticks": 10, "speedPercent": 50 } },
            "look": look("field", 5000, [0.7, 0.7, 1.0], [0.4, 0.4]) }),
    ]
}

fn earth() -> Vec<Value> {
    let impact = look("rock_impact", 400, [0.5, 0.3, 0.1], [1.0, 0.0]);
    vec![
        json!({ "id": 501, "nameKo": "바위", "element": "earth", "damage": 60, "mana": 25, "cooldownMs": 4500,
            "shape": { "projectile": { "speed": 400, "reach": 700, "hitRadius": 48, "stunMs": 1000, "impactLook": impact } },
            "look": look("rock", 1750, [0.6, 0.4, 0.2], [1.0, 1.0]) }),
        json!({ "id": 502, "nameKo": "지진", "element": "earth", "damage": 30, "mana": 40, "cooldownMs": 10000,
            "shape": { "quake": { "radius": 250, "tickMs": 500, "ticks": 8, "speedPercent": 60 } },
            "look": look("earthquake", 4000, [0.4, 0.3, 0.2], [0.6, 0.6]) }),
        json!({ "id": 503, "nameKo": "갑옷", "element": "earth", "damage": 0, "mana": 35, "cooldownMs": 12000,
            "shape": { "ward": { "durationMs": 8000, "defense": 20, "healPerSecond": 10 } },
            "look": look("armor", 8000, [0.7, 0.5, 0.3], [0.5, 0.5]) }),
    ]
}

fn monsters() -> Value {
    let monster = |id: &str, behavior: &str, [hp, attack, speed]: [i64; 3], drop_chance: f64| {
        json!({
            "id": id, "nameKo": id, "type": "beast", "alignment": "evil", "mapId": "yard", "level": 1,
            "behavior": behavior, "stats": { "hp": hp, "attack": attack, "defense": 30, "speed": speed },
            "rewards": { "exp": 10, "gold": 3 },
            "drops": [{ "itemId": "twig", "chance": drop_chance, "quantity": [2, 2] }],
        })
    };
    let mut bat = monster("bat", "aggressive", [10, 1, 1], 0.0);
    bat["spawnCondition"] = json!({ "period": ["night"] });
    let mut rat = monster("rat", "passive", [10, 1, 1], 0.0);
    rat["mapId"] = "starting_village".into();
    let mut imp = monster("imp", "aggressive", [60, 5, 17], 0.5);
    imp["battleAbilities"] = json!([
        { "id": "hex", "nameKo": "저주", "chance": 0.3, "status": { "type": "stun", "duration": 1 } },
        { "id": "blast", "nameKo": "폭발", "chance": 0.5, "cooldown": 2, "announced": true, "power": 3 },
    ]);
    json!([
        monster("post", "passive", [1000, 0, 0], 0.0),
        monster("straw", "passive", [40, 12, 10], 1.0),
        monster("boar", "defensive", [200, 12, 10], 0.0),
        monster("wolf", "aggressive", [200, 12, 10], 0.0),
        imp,
        monster("ogre", "aggressive", [5000, 400, 30], 0.0),
        bat,
        rat,
    ])
}

pub fn catalog_with(more_skirmish_skills: &[Value]) -> Catalog {
    let map = |id: &str, link: &str| json!({ "id": id, "nameKo": id, "minLevel": 1, "isSafeZone": true, "connectedMaps": [link] });
    let item = |id: &str, kind: &str, field: &str, data: Value| {
        json!({ "id": id, "nameKo": id, "type": kind, "rarity": "common", "weight": 0.1, "value": 5,
            "sellPrice": 2, field: data })
    };
    Catalog {
        skills: table(
            json!([{ "id": "jab", "nameKo": "잽", "category": "fist", "spCost": 1, "baseDamage": 30,
            "requirements": { "proficiency": 0 } }]),
        ),
        spells: table(json!([{ "id": "spark", "nameKo": "불씨", "element": "fire", "type": "attack",
            "baseDamage": 25, "mpCost": 5, "cooldown": 0, "requirements": { "proficiency": 0 } }])),
        skirmish_skills: table([&lightning(), &earth(), more_skirmish_skills].concat().into()),
        weapon_stats: table(json!([])),
        items: table(json!([
            item("twig", "material", "consumableEffect", Value::Null),
            item("potion", "consumable", "consumableEffect", json!({ "type": "heal", "value": 30 })),
            item(
                "sword",
                "equipment",
                "equipmentData",
                json!({ "slot": "mainHand", "weaponType": "medium_sword", "stats": { "attack": 3 } })
            ),
        ])),
        monsters: table(monsters()),
        maps: table(json!([map("yard", "starting_village"), map("starting_village", "yard")])),
        atmospheres: table(json!([])),
        healers: table(json!([
            { "id": "nurse", "nameKo": "의원", "mapId": "yard", "light": 1, "medium": 2, "critical": 3 },
        ])),
        religions: table(json!([{ "id": "hearth", "nameKo": "조왕", "altarMapId": "yard",
            "offerings": [{ "itemId": "twig", "pietyGain": 1 }] }])),
        hash: format!("yard and {} more", more_skirmish_skills.len()).into(),
    }
}

/// In the yard, with 10 in every stat: 110 HP, a defense of 5 and 100 stamina.
pub fn novice(id: PlayerId) -> Player {
    let mut player = json!(newcomer(id));
    let stats = json!({ "str": 10, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 10, "lck": 10 });
    player["profile"]["character"] = json!({ "name": format!("견습{}", id.0.as_u128()), "stats": stats });
    player["profile"]["current_map_id"] = "yard".into();
    let stack = |id: StackId, item: &str, kind: &str, quantity: i64| {
        json!({ "id": id, "item_id": item, "item_type": kind, "quantity": quantity,
            "acquired_at": madang_rules::time::Iso(START) })
    };
    player["inventory"] = json!([
        stack(POTIONS, "potion", "consumable", 20),
        stack(SWORD, "sword", "equipment", 1),
        stack(TWIGS, "twig", "material", 10),
    ]);
    serde_json::from_value(player).unwrap()
}
