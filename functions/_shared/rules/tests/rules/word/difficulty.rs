//! Dynamic difficulty. Each [`loop_word`](super::test_room::loop_word) scores 6, 4 or 3, by speed.

use serde_json::{Value, json};

use super::test_room::{TestRoom, assert_holds, host, loop_words, types};

fn pair(mut settings: Value) -> TestRoom {
    settings["banned_finals"] = json!(["ㅁ"]);
    TestRoom::playing(&format!("{} 가게 가방산 가나다", loop_words()), settings, 2)
}

/// Plays five rounds, which leave both players on `score`. Returns the change, if there was one.
fn five_rounds(test_room: &mut TestRoom, thinking_ms: i64, score: i64) -> Option<Value> {
    test_room.play_loop(9, thinking_ms);
    assert!(!types(&test_room.news()).contains(&"difficulty_changed"), "before the fifth round is complete");
    let last_word = test_room.clone().play_loop(1, thinking_ms)["score"].as_i64().unwrap();
    test_room.set_scores(&[score, score - last_word]);
    test_room.play_loop(1, thinking_ms);
    test_room.news().into_iter().find(|event| event["type"] == "difficulty_changed")
}

#[test]
fn the_level_follows_mean_time_and_mean_score() {
    for (thinking_ms, score, level) in [
        (9999, 51, Some("hard")),
        (10_000, 51, None),
        (9999, 50, None),
        (20_000, 20, None),
        (20_001, 100, Some("easy")),
        (1000, 19, Some("easy")),
    ] {
        let change = five_rounds(&mut pair(json!({})), thinking_ms, score);
        assert_eq!(
            change.map(|event| event["level"].clone()),
            level.map(Value::from),
            "{thinking_ms} {score}"
        );
    }
}

#[test]
fn hard_shortens_the_turn_and_narrows_the_words() {
    let mut test_room = pair(json!({}));
    test_room.set_scores(&[30, 30]);
    test_room.play_loop(9, 0);
    test_room.news();
    test_room.play_loop(1, 0);
    let events = test_room.news();
    assert_eq!(types(&events), ["word_accepted", "difficulty_changed", "turn_changed"]);
    let hard = json!({ "type": "difficulty_changed", "level": "hard", "time_limit": 25, "min_word_length": 3,
        "banned_finals": ["ㄴ", "ㄹ", "ㅁ"] });
    assert_eq!(events[1], hard);
    assert_holds(&events[2], json!({ "time_limit": 25, "deadline": test_room.server.now + 25_000 }));

    assert_holds(
        &test_room.submit("가게"),
        json!({ "code": "format", "message": "한글 3글자 이상만 입력 가능합니다" }),
    );
    assert_eq!(test_room.submit("가방산")["code"], "banned_ending");
    assert_eq!(test_room.view(test_room.seats[0])["hint"], Value::Null);
    assert_eq!(test_room.use_item("word_hint")["hints"], json!(["가갊ㄱ", "가갋ㄱ", "가갌ㄱ"]));
}

#[test]
fn easy_lengthens_the_turn_and_gives_the_mover_a_hint() {
    let mut test_room = pair(json!({}));
    assert_eq!(test_room.view(test_room.seats[0])["hint"], Value::Null);
    five_rounds(&mut test_room, 0, 60);
    let easy = json!({ "level": "easy", "time_limit": 35, "min_word_length": 2, "banned_finals": ["ㅁ"] });
    assert_holds(&five_rounds(&mut test_room, 0, 10).unwrap(), easy);

    assert_eq!(test_room.view(test_room.seats[0])["hint"], "가갔ㄱ");
    assert_eq!(test_room.view(test_room.seats[1])["hint"], Value::Null);
    let reply = test_room.play_loop(1, 0);
    assert_eq!(reply["room"]["hint"], Value::Null);
    assert_eq!(test_room.view(test_room.seats[1])["hint"], "가강ㄱ");
    let broadcast: Vec<_> =
        test_room.server.commits.iter().flat_map(|commit| commit.events("room:")).collect();
    assert!(!json!(broadcast).to_string().contains("가강ㄱ"));

    // The middle band changes nothing, so the game stays easy.
    test_room.set_scores(&[10, 10]);
    assert_eq!(test_room.play_loop(9, 0)["room"]["difficulty"]["time_limit"], 35);
}

#[test]
fn the_turn_stays_between_15_and_60_seconds() {
    for (from, score, limits) in [(22, 60, [Some(17), Some(15), None]), (45, 10, [Some(55), Some(60), None])]
    {
        let mut test_room = pair(json!({ "time_limit": from }));
        let mut review =
            || five_rounds(&mut test_room, 0, score).and_then(|event| event["time_limit"].as_i64());
        assert_eq!([review(), review(), review()], limits);
    }
}

#[test]
fn a_timeout_counts_its_full_time_and_a_skip_does_not_count() {
    // Nine quick turns and a timeout of 60 s: 9 × 4.5 + 60 is over 100 s.
    let mut slow = pair(json!({ "mode": "score", "time_limit": 60 }));
    slow.set_scores(&[60, 60]);
    slow.play_loop(9, 4500);
    assert_eq!(types(&slow.time_out()), ["timeout", "turn_changed"]);

    // Nine turns of 10.5 s would average under 10 s if the skip were a tenth.
    let mut skipped = pair(json!({}));
    skipped.set_scores(&[60, 60]);
    skipped.use_item("skip_turn");
    let room = skipped.play_loop(9, 10_500)["room"].take();
    assert_eq!((&room["rounds_completed"], &room["difficulty"]["level"]), (&json!(5), &json!("normal")));
}

#[test]
fn computers_are_left_out_of_the_means() {
    let mut test_room = TestRoom::waiting(&loop_words(), json!({}), 1);
    test_room.add_computer("hard");
    test_room.start();
    while test_room.game().rounds < 5 {
        if test_room.mover() == host() {
            test_room.server.wait(21_000);
            // From the far end of the list, where the computer does not look.
            let word = super::test_room::loop_word(119 - test_room.game().used.len());
            test_room.play(&word);
        } else {
            test_room.idle(3000);
        }
    }
    // Together they would average 12 s and 22.5 points.
    assert_eq!(test_room.view(host())["difficulty"]["level"], "easy");
}

#[test]
fn with_the_setting_off_nothing_changes() {
    assert_eq!(five_rounds(&mut pair(json!({ "dynamic_difficulty": false })), 0, 100), None);
}

#[test]
fn a_rematch_begins_at_the_rooms_own_settings_with_full_stock() {
    let mut test_room = pair(json!({}));
    five_rounds(&mut test_room, 0, 60).unwrap();
    test_room.use_item("extra_time");
    test_room.time_out();
    assert_eq!(test_room.start()[0]["time_limit"], 30);
    for player in test_room.seats.clone() {
        let room = test_room.view(player);
        let normal =
            json!({ "level": "normal", "time_limit": 30, "min_word_length": 2, "banned_finals": ["ㅁ"] });
        assert_eq!(room["difficulty"], normal);
        assert_holds(&room["items"]["extra_time"], json!({ "count": 3, "ready_at": null }));
    }
}
