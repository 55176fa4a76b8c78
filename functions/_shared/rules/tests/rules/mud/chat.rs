//! Map chat, crystals and whispers.

use madang_rules::time::Iso;
use serde_json::{Value, json};

use super::game::{Game, Reply};
use crate::support::{START, player_id};

fn village() -> Game {
    Game::of(&["길동", "춘향", "Mong"], 1)
}

fn attune(game: &mut Game, tier: &str) -> Value {
    let crystal = game.give(&format!("crystal_{tier}"), 1);
    game.handle("use", crystal)
}

fn say(game: &mut Game, content: &str) -> Value {
    game.chat(json!({ "action": "say", "content": content }))
}

fn whisper(game: &mut Game, to: &str) -> Value {
    game.chat(json!({ "action": "whisper", "to": to, "content": "쉿" }))
}

fn answer(game: &mut Game) -> Value {
    game.chat(json!({ "action": "reply", "content": "응" }))
}

#[test]
fn talk_goes_to_the_map_and_its_history() {
    let mut game = village();
    let message = say(&mut game, " 안녕하세요 ")["chatMessage"].take().has(json!({
        "mapId": "starting_village", "senderId": player_id(1), "senderName": "길동", "messageType": "normal",
        "content": "안녕하세요", "createdAt": Iso(START),
    }));
    let commit = game.server.commits.last().unwrap();
    json!(commit.events("map:starting_village")).has(json!([message]));
    commit.0["chat"].clone().has(json!([{
        "message_id": message["id"], "map_id": "starting_village", "sender_id": player_id(1), "sender_name": "길동",
        "message_type": "normal", "content": "안녕하세요", "created_at": Iso(START),
    }]));
    assert_ne!(say(&mut game, "안녕하세요")["chatMessage"]["id"], message["id"]);
}

#[test]
fn a_message_is_one_line_of_up_to_200_characters() {
    let mut game = village();
    say(&mut game, &"가".repeat(200)).ok();
    for content in ["", " ", "두\n줄", &"가".repeat(201)] {
        say(&mut game, content).refused("invalid_message");
    }
}

#[test]
fn crystals_add_charges_and_keep_the_higher_tier() {
    let mut game = village();
    for (crystal, charges, tier) in [
        ("basic", 10, "basic"),
        ("advanced", 40, "advanced"),
        ("basic", 50, "advanced"),
        ("superior", 150, "superior"),
    ] {
        attune(&mut game, crystal).player(json!({ "whisperCharges": charges, "crystalTier": tier }));
    }
    game.profile().whisper_charges = 1;
    whisper(&mut game, "춘향").ok();
    game.sync().player(json!({ "whisperCharges": 0, "crystalTier": null }));
    attune(&mut game, "basic").player(json!({ "crystalTier": "basic" }));
}

#[test]
fn a_whisper_costs_the_sender_a_charge_and_reaches_only_the_two() {
    let mut game = village();
    game.by(3).place("arena");
    attune(game.by(1), "basic").ok();
    let message = whisper(&mut game, " mONG ")["chatMessage"].take();
    let message = message
        .has(json!({ "messageType": "whisper", "recipientId": player_id(3), "recipientName": "Mong" }));
    for number in [1, 3] {
        game.told(number).has(json!([message])).has(json!([{ "type": "whisper" }]));
    }
    let commit = game.server.commits.last().unwrap();
    assert_eq!((commit.events("player:").len(), commit.events("map:").len()), (2, 0));
    game.chat(json!({ "action": "whisper", "toId": player_id(2), "content": "쉿" }))
        .has(json!({ "chatMessage": { "recipientName": "춘향" } }));
    game.sync().player(json!({ "whisperCharges": 8 }));
}

#[test]
fn a_refused_whisper_is_free_and_the_crystal_is_checked_first() {
    let mut game = village();
    whisper(&mut game, "변학도")
        .refused("no_crystal")
        .has(json!({ "message": "통신용 크리스탈이 필요합니다" }));
    answer(&mut game).refused("no_crystal");
    attune(&mut game, "basic").ok();
    whisper(&mut game, "변학도").refused("unknown_player");
    whisper(&mut game, "길동").refused("not_yourself");
    game.chat(json!({ "action": "whisper", "to": "춘향", "content": "" })).refused("invalid_message");
    game.by(3).profile().character.as_mut().unwrap().name = "춘향".to_owned();
    whisper(game.by(1), "춘향").refused("ambiguous_name");
    game.sync().player(json!({ "whisperCharges": 10 }));
}

#[test]
fn a_reply_needs_an_advanced_crystal_and_goes_to_the_last_whisperer() {
    let mut game = village();
    attune(&mut game, "basic").ok();
    answer(&mut game)
        .refused("crystal_too_weak")
        .has(json!({ "message": "고급 크리스탈 이상이 필요합니다" }));
    attune(&mut game, "advanced").ok();
    answer(&mut game).refused("no_whisper_to_answer");
    for number in [3, 2] {
        attune(game.by(number), "basic").ok();
        whisper(&mut game, "길동").ok();
    }
    answer(game.by(1)).has(json!({ "chatMessage": { "recipientId": player_id(2), "content": "응" } }));
    game.sync().player(json!({ "whisperCharges": 39 }));
}

#[test]
fn a_line_that_looks_like_a_command_is_not_said() {
    let mut game = village();
    let commits = game.server.commits.len();
    for line in [
        "/w 춘향 비밀",
        "/W 춘향 비밀",
        "/R 응",
        "/r",
        "/w",
        "/w 춘향",
        "/w춘향 비밀",
        "/r응",
        "/ w 춘향 비밀",
        "  /w  춘향  비밀",
        "/ㅈ 춘향 비밀",
        "/ㅉ 춘향 비밀",
        "/ㄱ 응",
        "/ㄲ 응",
        "/ㅈ춘향 비밀",
        "/ㅈ/춘향 비밀",
        "/\u{110C} 춘향 비밀",
        "/귓 춘향 비밀",
        "/whisper 춘향 비밀",
        "/e 춘향 비밀",
        "/춘향 비밀",
        "／ｗ 춘향 비밀",
        "/w\u{3000}춘향\u{3000}비밀",
        "\u{200B}/w 춘향 비밀",
        "/\u{200B}w 춘향 비밀",
        "//w 춘향 비밀",
        "\\w 춘향 비밀",
        "₩ㅈ 춘향 비밀",
        "?W 춘향 비밀",
        ".w 춘향 비밀",
        "\\ r 응",
        "//w춘향 비밀",
        "\\w춘향 비밀",
        "₩ㅈ춘향 비밀",
        "\\ｗ 춘향 비밀",
        "￦Ｗ 춘향 비밀",
    ] {
        let reply = say(&mut game, line);
        assert_eq!(reply["code"], "unknown_command", "{line}");
        assert_eq!(reply["message"], "알 수 없는 명령어입니다. 귓속말은 /w 이름 내용, 답장은 /r 내용");
    }
    assert_eq!(game.server.commits.len(), commits);
}

#[test]
fn other_slashes_are_said_and_a_whisper_may_hold_anything() {
    let mut game = village();
    for line in [
        "/",
        "//",
        "/ㅅ/",
        "/ㅁ/ 부끄",
        "/_\\",
        "/ 2 = 3",
        "1/2",
        "w/ 춘향",
        "귓말은 /w 로 해요",
        ":/",
        "ㄱ ㄱ",
        "...ㅈ",
        "? 왜요",
        "...ㄱ자로 꺾어",
        "//really",
        "\\o/",
    ] {
        say(&mut game, line).has(json!({ "chatMessage": { "content": line } }));
    }
    attune(&mut game, "basic").ok();
    game.chat(json!({ "action": "whisper", "to": "춘향", "content": "/r 로 답해" })).ok();
}
