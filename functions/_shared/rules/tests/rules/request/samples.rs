//! A valid body for every action, and a server in every state to send them into.

use madang_rules::mud::{
    actions::{battle::BattleCommand, duel::DuelCommand, skirmish::SkirmishCommand},
    activity::chat::Person,
    catalog::CrystalTier,
    player::injury::Injury,
    vocabulary::injury::Severity,
};
use serde_json::{Value, json};

use crate::{
    skirmish::content::{POTIONS, SWORD, TWIGS, novice},
    support::{START, Server, newcomer, player_id},
    word::test_room::{TestRoom, loop_word, loop_words},
};

/// By function name.
pub fn samples() -> Vec<(&'static str, Value)> {
    let (other, room) = (player_id(2), player_id(99));
    let settings = json!({ "mode": "score", "time_limit": 15, "game_seconds": 60, "rounds": 1, "banned_finals": ["ㄴ"],
        "dueum": true, "dead_ends": "ban", "items": true, "dynamic_difficulty": true, "eliminate": true, "capacity": 8 });
    let character = json!({ "name": "새내기", "gender": "male", "race": "human", "bodyType": 0, "preset": "mage",
        "stats": { "str": 9, "dex": 9, "con": 9, "int": 9, "wis": 9, "cha": 9, "lck": 9, "ambushChance": 1 },
        "appearance": { "hair": 1 }, "colors": { "hair": "#000" } });
    let in_room = |action: &str, name: &str, value: Value| {
        ("word-room", json!({ "action": action, "room_id": room, name: value }))
    };
    let on_stack = |action: &str, stack, name: &str, value: Value| {
        ("inventory", json!({ "action": action, "inventoryId": stack, name: value }))
    };
    let mut samples = vec![
        ("attack", json!({ "attackType": "fist" })),
        ("attack", json!({ "skillId": "jab" })),
        ("cast-spell", json!({ "spellId": "spark" })),
        ("cast-spell", json!({ "skillId": 403, "target": { "x": 900, "y": 900.5 } })),
        ("consume-stamina", json!({ "amount": 5 })),
        ("duel-action", json!({ "action": "attack", "attackType": "fire" })),
        ("duel-action", json!({ "action": "flee" })),
        ("submit-word", json!({ "room_id": room, "word": loop_word(0), "turn_no": 1 })),
        ("character", json!({ "action": "create", "character": character })),
        ("character", json!({ "action": "treat", "injuryIndex": 0, "method": "first_aid" })),
        ("character", json!({ "action": "join-religion", "religionId": "hearth" })),
        ("character", json!({ "action": "leave-religion" })),
        ("character", json!({ "action": "offer", "inventoryId": TWIGS })),
        ("travel", json!({ "mapId": "starting_village" })),
        ("battle", json!({ "action": "start", "monsterId": "imp" })),
        ("battle", json!({ "action": "stance", "stance": "guard" })),
        ("battle", json!({ "action": "flee" })),
        on_stack("use", POTIONS, "quantity", json!(1)),
        on_stack("drop", TWIGS, "quantity", json!(2)),
        on_stack("sell", TWIGS, "quantity", json!(3)),
        on_stack("equip", SWORD, "slot", json!("mainHand")),
        on_stack("move", SWORD, "targetSlot", json!(4)),
        ("inventory", json!({ "action": "unequip", "slot": "mainHand" })),
        ("inventory", json!({ "action": "shop" })),
        ("inventory", json!({ "action": "buy", "itemId": "potion", "quantity": 2 })),
        ("duel", json!({ "action": "request", "targetId": other })),
        ("duel", json!({ "action": "respond", "challengerId": other, "accept": true })),
        ("duel", json!({ "action": "cancel" })),
        ("duel", json!({ "action": "leaderboard" })),
        ("chat", json!({ "action": "say", "content": "안녕" })),
        ("chat", json!({ "action": "whisper", "to": "견습2", "toId": other, "content": "쉿" })),
        ("chat", json!({ "action": "history", "only": "map", "mapId": "yard", "before": 9, "limit": 5 })),
        ("character", json!({ "action": "treat", "injuryId": "0f", "method": "surgery" })),
        ("sync", json!({ "wholeLog": true, "outcomeOf": "a key" })),
        ("chat", json!({ "action": "reply", "content": "응" })),
        ("word-room", json!({ "action": "create", "preset": "classic", "settings": settings })),
        ("word-room", json!({ "action": "quick-match", "preset": "default" })),
        ("word-room", json!({ "action": "item", "room_id": room, "item": "word_hint", "turn_no": 1 })),
        in_room("ready", "ready", json!(true)),
        in_room("add-computer", "level", json!("hard")),
        in_room("kick", "player_id", json!(other)),
        in_room("settings", "settings", settings),
        ("word-room", json!({ "action": "join-by-code", "code": "abcd-2345" })),
        ("word-room", json!({ "action": "create", "private": true })),
        ("social", json!({ "action": "block", "playerId": other })),
        ("social", json!({ "action": "unblock", "playerId": other })),
        ("social", json!({ "action": "list" })),
        (
            "social",
            json!({ "action": "report", "playerId": other, "reason": "chat", "note": "욕설", "matchId": room }),
        ),
        ("social", json!({ "action": "set-nickname", "nickname": "나그네" })),
        ("social", json!({ "action": "names", "playerIds": [other] })),
        ("skirmish", json!({ "action": "start", "monsterId": "imp", "count": 8 })),
        ("skirmish", json!({ "action": "move", "x": 0, "y": 2000 })),
        ("skirmish", json!({ "action": "leave" })),
        ("sync", json!({ "stream": format!("room:{room}"), "after": 3 })),
    ];
    let plain = ["list", "leaderboard", "history", "join", "start", "leave", "tick"];
    samples.extend(plain.map(|action| ("word-room", json!({ "action": action, "room_id": room }))));
    samples
}

/// Players 1 and 2 at peace, in each kind of fight and in a word game; and with nothing at all yet.
pub fn servers() -> Vec<Server<'static>> {
    let (first, second) = (player_id(1), player_id(2));
    let mut test_room = TestRoom::waiting(&loop_words(), json!({}), 2);
    let server = &mut test_room.server;
    let mut fresh = server.clone();
    (fresh.stored.players, fresh.stored.room) = (vec![newcomer(first), newcomer(second)], None);

    server.lookups.people = vec![Person { id: second, name: "견습2".to_owned() }];
    server.stored.players = vec![novice(first), novice(second)];
    let profile = &mut server.stored.players[0].profile;
    (profile.gold, profile.whisper_charges, profile.crystal_tier) = (100_000, 5, Some(CrystalTier::Advanced));
    profile.injuries.push(Injury::new(Severity::Light, "늑대", START));
    server.send::<DuelCommand>(second, json!({ "action": "request", "targetId": first }));

    let [peace, mut battle, mut skirmish, mut duel] = std::array::from_fn(|_| server.clone());
    let start = json!({ "action": "start", "monsterId": "imp" });
    battle.send::<BattleCommand>(first, start.clone());
    skirmish.send::<SkirmishCommand>(first, start);
    duel.send::<DuelCommand>(first, json!({ "action": "request", "targetId": second }));
    assert!([&battle, &skirmish, &duel].iter().all(|server| server.stored.fight.is_some()));
    test_room.start();
    test_room.set_scores(&[50, 50]);
    vec![fresh, peace, battle, skirmish, duel, test_room.server]
}
