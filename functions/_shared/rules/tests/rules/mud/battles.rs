//! Battles through their commands: replies, events, rewards and expiry.

use madang_rules::time::{Iso, MINUTE_MS};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{
    content::wear,
    game::{Game, Reply},
};
use crate::support::START;

#[test]
fn a_battle_opens_in_the_clients_shape() {
    let mut game = Game::new();
    let reply = game.place("training_ground").engage("scarecrow").has(json!({ "battle": {
        "isInBattle": true, "result": "ongoing", "turn": 1, "monster": { "id": "scarecrow", "stats": { "hp": 50 } },
        "monsterCurrentHp": 50, "playerCurrentHp": 110, "playerMaxHp": 110, "playerMp": 60, "playerMaxMp": 60,
        "usedWeaponType": null, "isPreemptivePhase": false, "monsterGoesFirst": false, "cooldowns": {},
        "playerBuffs": [], "playerDebuffs": [], "monsterBuffs": [], "monsterDebuffs": [],
        "defensiveStance": "none", "defensiveValue": 0,
        "battleLog": [{ "no": 1, "turn": 1, "actor": "system", "message": "허수아비가 나타났다!", "timestamp": START }],
    }}));
    let battle = &reply["battle"];
    game.told(1)
        .has(json!([{ "type": "battle_log", "battleId": battle["id"], "entries": battle["battleLog"] }]));
    assert_eq!(game.wait_minutes(5).sync()["battle"], *battle);
}

#[test]
fn stances_statuses_and_cooldowns_show_in_the_state() {
    let mut game = Game::new();
    game.hero().proficiencies.magic.insert("dark".to_owned(), 30);
    game.engage("toothless").ok();
    game.attack(json!({ "skillId": "sprint" }))
        .has(json!({ "damage": 0, "hitResult": null, "isCritical": false }));
    game.cast(json!({ "spellId": "curse" })).has(json!({
        "message": "저주를 사용했다!", "proficiencyGained": 1, "pietyChange": 0, "hitResult": null,
        "player": { "currentMp": 45, "spellProficiencies": { "curse": 1 } },
        "battle": {
            "turn": 3, "playerMp": 45, "cooldowns": { "curse": 3 },
            "playerBuffs": [{ "type": "haste", "category": "buff", "duration": 1, "value": 50, "maxStacks": 1 }],
            "monsterDebuffs": [{ "type": "curse", "category": "debuff", "nameKo": "저주", "duration": 5, "value": 20 }],
        },
    }));
    let guarded =
        json!({ "battle": { "defensiveStance": "guard", "defensiveValue": 50, "playerBuffs": [] } });
    game.battle(json!({ "action": "stance", "stance": "guard" })).has(guarded);
    game.profile().current_mp = Some(9);
    game.cast(json!({ "spellId": "fireball" }))
        .refused("not_enough_mp")
        .has(json!({ "message": "MP가 부족합니다!" }));
}

#[test]
fn the_seed_is_shown_only_at_the_end_and_fits_its_hash() {
    let mut game = Game::new();
    let first = game.fight("pixie")["battle"].take();
    let hash = hex::encode(Sha256::digest(first["seed"].as_str().unwrap()));
    let end = json!({ "type": "battle_end", "seed": first["seed"], "seedHash": hash });
    game.told(1).has(json!([{ "type": "battle_log", "result": "victory" }, end]));
    let second = game.engage("pixie")["battle"].take();
    assert!(second.get("seed").is_none() && second["seedHash"] != hash && second["id"] != first["id"]);
}

#[test]
fn a_victory_pays_by_the_level_it_began_at_and_stays_on_show() {
    let mut game = Game::new();
    let reply = game.fight("pixie").has(json!({
        "battle": { "isInBattle": true, "result": "victory", "usedWeaponType": "fist", "rewards": {
            "exp": 60, "gold": 9, "karmaChange": -12,
            "drops": [{ "itemId": "anvil", "quantity": 2 }, { "itemId": "acorn", "quantity": 3 }],
            "proficiencyGain": { "type": "fist", "amount": 2, "gained": true, "levelDiff": 2 },
        }},
        "player": {
            "level": 1, "experience": 60, "gold": 9, "karma": -12,
            "proficiencies": { "weapon": { "fist": 2, "martial": 2, "kick": 0 } }, "weight": { "carried": 70.3 },
        },
    }));
    game.attack(json!({})).refused("not_in_battle");
    assert_eq!(game.wait_minutes(600).sync()["battle"], reply["battle"]);
}

#[test]
fn a_drop_that_cannot_be_carried_whole_is_lost() {
    let mut game = Game::new();
    game.give("anvil", 2);
    game.fight("pixie").has(json!({ "player": { "weight": { "carried": 70.3 } }, "battle": { "rewards": {
        "drops": [{ "itemId": "acorn", "quantity": 3 }], "lostDrops": [{ "itemId": "anvil", "quantity": 2 }],
    }}}));
}

#[test]
fn levels_raise_the_maximum_and_refill_nothing() {
    // Ten levels above doubles the imp's 175, which pays for 100 and 200.
    Game::new().fight("imp").has(json!({
        "battle": { "rewards": { "exp": 350, "levelUp": { "newLevel": 3, "levelsGained": 2 } } },
        "player": {
            "level": 3, "experience": 50, "maxHp": 130, "currentHp": 110, "stats": { "str": 10 },
            "proficiencies": { "weapon": { "fist": 3 } },
        },
    }));
}

#[test]
fn level_karma_proficiency_and_gold_stop_at_their_limits() {
    let mut game = Game::new();
    (game.profile().level, game.profile().experience, game.profile().karma) = (99, 9890, 95);
    game.fight("imp").player(json!({ "level": 100, "experience": 0, "karma": 100, "karmaRank": "saintly" }));

    let mut game = Game::new();
    (game.profile().karma, game.profile().gold) = (-95, i64::from(i32::MAX) - 2);
    game.hero().proficiencies.weapon.insert("fist".to_owned(), 100);
    let rewards =
        json!({ "gold": 2, "karmaChange": -5, "proficiencyGain": { "amount": 0, "gained": false } });
    game.fight("pixie").has(json!({ "battle": { "rewards": rewards } })).player(json!({
        "karma": -100, "gold": i32::MAX, "proficiencies": { "weapon": { "fist": 100, "martial": 2 } },
    }));
}

#[test]
fn figures_that_the_old_client_forged_neither_hang_nor_overflow() {
    for (forged, karma) in [(i32::MIN, -100), (i32::MAX, 100)] {
        let (mut game, forged) = (Game::new(), i64::from(forged));
        let profile = game.profile();
        (profile.level, profile.experience, profile.gold, profile.karma) = (forged, forged, forged, forged);
        (profile.current_hp, profile.current_mp) = (None, Some(forged));
        game.give("anvil", forged.abs() - 1);
        let won = game.fight("pixie").has(json!({ "battle": { "result": "victory" } }));
        // At the lowest, the gap to the pixie pays for every level.
        won.player(json!({ "level": forged.max(100), "karma": karma }));
    }
}

#[test]
fn a_defeat_keeps_all_but_hp_and_leaves_an_injury() {
    let mut game = Game::new();
    (game.profile().gold, game.profile().experience, game.profile().current_mp) = (70, 30, Some(12));
    game.give("acorn", 4);
    let reply = game.place("forest_entrance").fight("reaper").has(json!({
        "battle": { "result": "defeat", "playerCurrentHp": 0, "monsterGoesFirst": true, "defeat": {
            "respawnMapId": "starting_village", "injury": { "source": "저승사자", "occurredAt": Iso(START) },
        }},
        "player": {
            "currentMapId": "starting_village", "currentHp": 1, "currentMp": 12, "gold": 70, "experience": 30,
            "inventory": [{ "quantity": 4 }],
        },
    }));
    let injury = reply["battle"]["defeat"]["injury"].clone();
    reply.player(json!({ "injuries": [injury] }));
}

#[test]
fn thirty_idle_minutes_lose_the_battle_at_that_moment() {
    let mut game = Game::new();
    game.place("forest_entrance").engage("squirrel").ok();
    game.wait_minutes(20).battle(json!({ "action": "stance", "stance": "guard" })).ok();
    // A refusal is no action.
    game.wait(30 * MINUTE_MS - 1).attack(json!({ "skillId": "slash" })).refused("wrong_weapon");
    game.sync().has(json!({ "battle": { "result": "ongoing" } }));

    game.wait(2 * MINUTE_MS + 1).server.sweep();
    let due = START + 50 * MINUTE_MS;
    game.told(1).has(json!([
        { "result": "defeat", "entries": [{ "action": "timeout", "timestamp": due }, { "action": "defeat" }] },
        { "type": "battle_end" },
    ]));
    // Well above three tenths of their HP, they are not injured.
    game.sync().player(json!({ "currentMapId": "starting_village", "currentHp": 11, "injuries": [] }));
}

#[test]
fn an_expired_battle_is_stored_before_the_next_begins() {
    let mut game = Game::new();
    game.engage("toothless").ok();
    let mut late = game.wait_minutes(30).clone();
    late.attack(json!({})).refused("not_in_battle");
    late.told(1).has(json!([{ "result": "fled" }, { "type": "battle_end" }]));

    let commits = game.server.commits.len();
    game.engage("pixie").player(json!({ "currentHp": 110 }));
    assert_eq!(game.server.commits.len(), commits + 2);
}

#[test]
fn a_battle_bars_travel_gear_trade_treatment_and_other_fights() {
    let mut game = Game::of(&["길동", "춘향"], 1);
    wear(game.hero(), "torch");
    let (cap, potions) = (game.give("leather_cap", 1), game.give("health_potion_small", 3));
    game.engage("toothless").ok();
    for reply in [
        game.travel("market_square"),
        game.engage("pixie"),
        game.handle("equip", cap),
        game.handle("sell", cap),
        game.buy("torch", 1),
        game.inventory(json!({ "action": "unequip", "slot": "offHand" })),
        game.character(json!({ "action": "treat", "injuryIndex": 0 })),
        game.duel(json!({ "action": "request", "targetId": crate::support::player_id(2) })),
    ] {
        reply.refused("in_fight");
    }
    game.inventory(json!({ "action": "use", "inventoryId": potions, "quantity": 2 }))
        .refused("one_at_a_time");
    game.handle("use", potions).has(json!({ "battle": { "turn": 2 } }));
}

#[test]
fn the_stored_log_stays_short_and_the_events_hold_all_of_it() {
    let mut game = Game::new();
    let mut reply = game.engage("toothless");
    let mut numbers = vec![json!(1)];
    for _ in 0..20 {
        reply = game.attack(json!({}));
        numbers
            .extend(game.told(1)[0]["entries"].as_array().unwrap().iter().map(|entry| entry["no"].clone()));
    }
    assert_eq!(numbers, (1..=21).collect::<Vec<_>>());
    reply["battle"]["battleLog"].take().has((17..=21).map(|no| json!({ "no": no })).collect());
}

#[test]
fn a_running_battle_keeps_the_monster_it_began_with() {
    let mut game = Game::new();
    game.engage("toothless").ok();
    let mut edited = super::content::catalog();
    edited.monsters = super::content::table("[]");
    game.server.catalog = Box::leak(Box::new(edited));
    game.attack(json!({})).has(json!({ "battle": { "turn": 2, "monster": { "id": "toothless" } } }));
}
