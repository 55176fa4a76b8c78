//! Making a character.

use madang_rules::time::Iso;
use serde_json::{Value, json};

use super::game::{Game, Reply, human};
use crate::support::START;

fn create(change: impl FnOnce(&mut Value)) -> Value {
    let mut character = human("길동");
    change(&mut character);
    Game::signed_up(1).create(character)
}

/// With these totals in place of a plain human's.
fn create_with_stats(stats: Value) -> Value {
    create(|it| it["stats"].as_object_mut().unwrap().extend(stats.as_object().unwrap().clone()))
}

#[test]
fn a_new_character_starts_full_and_empty_handed() {
    create_with_stats(json!({ "con": 14, "wis": 13, "int": 12 })).player(json!({
        "name": "길동", "level": 1, "experience": 0, "gold": 0, "currentMapId": "starting_village",
        "currentHp": 130, "maxHp": 130, "recoverableHp": 130, "currentMp": 71, "maxMp": 71,
        "stamina": 120, "maxStamina": 120, "inventory": [], "injuries": [], "karma": 0, "religion": null,
        "weight": { "carried": 0, "capacity": 70 }, "spellProficiencies": {},
        "learnedSkills": [
            "slash", "chop", "smash", "stab", "pierce", "quick_shot", "bolt", "swing", "punch", "kick",
            "block", "taunt", "sprint", "adrenaline",
        ],
        "usableSpells": [
            "fireball", "ice_spike", "lightning_bolt", "rock_throw", "divine_light", "shadow_bolt", "minor_heal",
        ],
    }));
}

#[test]
fn the_clients_document_is_stored_with_a_tidy_name() {
    let (mut game, mut character) = (Game::signed_up(1), human(" \u{1100}\u{1175}\u{11AF}동 "));
    character["appearance"] = json!({ "hairIndex": -1 });
    character["colors"] = json!({ "body": "FFFFFF" });
    game.create(character).ok();
    game.server.commits[0].0["players"][0]["profile"]["character"].clone().has(json!({
        "name": "길동", "isMain": true, "createdAt": Iso(START), "gender": "female", "race": "human", "bodyType": 0,
        "stats": { "cha": 12, "ambushChance": 0 }, "appearance": { "hairIndex": -1 }, "colors": { "body": "FFFFFF" },
    }));
}

#[test]
fn a_name_is_one_to_twelve_visible_characters() {
    for name in ["가", "가나다라마바사아자차카타", "Hong_2"] {
        create(|it| it["name"] = name.into()).player(json!({ "name": name }));
    }
    for name in ["", "  ", "홍 길동", "홍\t길동", "홍\u{3000}길동", "가나다라마바사아자차카타파"]
    {
        create(|it| it["name"] = name.into()).refused("invalid_name");
    }
    for unseen in ['\u{7}', '\u{AD}', '\u{200B}', '\u{202E}', '\u{3164}', '\u{FEFF}'] {
        create(|it| it["name"] = format!("길{unseen}동").into()).refused("invalid_name");
    }
}

#[test]
fn a_name_and_an_account_are_each_used_once() {
    let mut game = Game::of(&["Hong", "춘향"], 1);
    game.create(human("몽룡")).refused("character_exists");
    game.by(2).profile().character = None;
    game.create(human(" hONG ")).refused("name_taken");
}

#[test]
fn points_are_counted_before_bonuses() {
    for legal in [json!({ "str": 20 }), json!({ "cha": 22 }), json!({ "str": 5, "ambushChance": 15 })] {
        create_with_stats(legal).ok();
    }
    for illegal in [
        json!({ "str": 20, "dex": 11 }),
        json!({ "str": 21, "dex": 5 }),
        json!({ "str": 4 }),
        json!({ "cha": 6 }),
        json!({ "ambushChance": 6, "ambushDamage": 5 }),
        json!({ "ambushDamage": -1 }),
        json!({ "str": 5, "dex": 5, "con": 5, "ambushChance": 21 }),
    ] {
        create_with_stats(illegal).refused("invalid_stats");
    }
}

#[test]
fn each_race_and_preset_gives_exactly_its_bonuses() {
    const STATS: [&str; 7] = ["str", "dex", "con", "int", "wis", "cha", "lck"];
    let races = [
        ("human", 0..=3, [0, 0, 0, 0, 0, 2, 0]),
        ("elf", 4..=5, [0, 1, 0, 1, 0, 0, 0]),
        ("orc", 6..=7, [2, 0, 1, 0, 0, -1, 0]),
        ("dwarf", 8..=9, [0, -1, 2, 0, 1, 0, 0]),
        ("darkelf", 10..=11, [0, 2, 0, 1, 0, -1, 0]),
        ("goblin", 12..=13, [0, 2, 0, 0, 0, -1, 0]),
    ];
    let presets = [
        ("warrior", [2, 0, 1, 0, 0, 0, 0]),
        ("mage", [0, 0, 0, 2, 1, 0, 0]),
        ("priest", [0, 0, 0, 0, 2, 1, 0]),
        ("thief", [0, 2, 0, 0, 0, 1, 0]),
        ("archer", [0, 2, 1, 0, 0, 0, 0]),
        ("none", [0; 7]),
    ];
    for ((race, bodies, born), (preset, trained)) in
        races.iter().flat_map(|race| presets.map(|it| (race, it)))
    {
        let submit = |body: i64, chosen: [i64; 7]| {
            let stats: Value = (0..7).map(|i| (STATS[i], chosen[i] + born[i] + trained[i])).collect();
            let character = json!({
                "name": "길동", "gender": "male", "race": race, "bodyType": body, "preset": preset, "stats": stats,
            });
            Game::signed_up(1).create(character)
        };
        // A larger bonus would put a stat under 5 in the first, and a smaller one overspend in the second.
        submit(*bodies.start(), [5; 7]).ok();
        submit(*bodies.end(), [20, 10, 10, 10, 10, 10, 10]).ok();
        submit(bodies.start() - 1, [5; 7]).refused("invalid_body_type");
        submit(bodies.end() + 1, [5; 7]).refused("invalid_body_type");
    }
}

#[test]
fn nothing_is_played_without_a_character() {
    let mut game = Game::signed_up(1);
    game.travel("market_square").refused("no_character");
    game.engage("ogre").refused("no_character");
    game.inventory(json!({ "action": "shop" })).refused("no_character");
    game.chat(json!({ "action": "say", "content": "안녕" })).refused("no_character");
    game.sync().player(json!({ "name": null }));
    game.by(9).sync().refused("no_profile");
}
