//! The ten checks, and what an accepted word is worth.

use madang_rules::word::{actions::submit_word::SubmitWord, hangul::Syllable};
use serde_json::{Value, json};

use super::test_room::{TestRoom, assert_holds, assert_refused, host};
use crate::support::player_id;

const WORDS: &str = "사과 과자 과일 과녁 자두 두부 부자 노력 역사 력사 그릇 과부:prohibited";

#[track_caller]
fn assert_invalid(reply: &Value, code: &str, message: &str) {
    let expected =
        json!({ "success": false, "valid": false, "code": code, "message": message, "suggestion": null });
    assert_holds(reply, expected);
}

#[test]
fn the_game_and_the_turn_are_checked_before_the_word() {
    let mut test_room = TestRoom::waiting(WORDS, json!({}), 2);
    assert_invalid(&test_room.submit_as(host(), "?"), "not_playing", "게임이 진행 중이 아닙니다");

    test_room.start();
    assert_invalid(&test_room.submit_as(test_room.seats[1], "?"), "not_your_turn", "당신의 차례가 아닙니다");
    let stranger = test_room.submit_as(player_id(9), "사과");
    assert_refused(&stranger, "not_your_turn");
    assert_eq!(stranger.get("room"), None);
}

#[test]
fn a_word_for_another_turn_number_is_refused() {
    let mut test_room = TestRoom::playing(WORDS, json!({}), 2);
    test_room.play("사과 과자");
    let mut send = |turn_no: i64| {
        let body = json!({ "room_id": test_room.room_id, "word": "자두", "turn_no": turn_no });
        test_room.server.send::<SubmitWord>(test_room.seats[0], body)
    };
    assert_refused(&send(1), "not_your_turn");
    assert_refused(&send(4), "not_your_turn");
    assert_eq!(send(3)["valid"], true);
}

#[test]
fn a_word_at_the_deadline_counts_and_one_a_millisecond_later_times_out() {
    let mut test_room = TestRoom::playing(WORDS, json!({}), 3);
    test_room.server.wait(30_000);
    test_room.play("사과");
    test_room.server.wait(30_001);
    // The turn has passed on by now, yet the sender is told why.
    assert_invalid(&test_room.submit("과자"), "timeout", "시간이 초과되었습니다");
    assert_refused(&test_room.submit_as(test_room.seats[1], "과자"), "not_your_turn");
}

#[test]
fn a_late_word_that_ends_the_game_is_a_timeout_too() {
    let mut test_room = TestRoom::playing(WORDS, json!({}), 2);
    test_room.server.wait(30_001);
    let reply = test_room.submit("사과");
    assert_refused(&reply, "timeout");
    assert_eq!(reply["room"]["result"]["winner"], json!(test_room.seats[1]));
}

#[test]
fn a_word_right_after_the_last_players_timeout_is_in_turn() {
    let mut test_room = TestRoom::playing(WORDS, json!({}), 3);
    test_room.server.wait(36_000);
    // That turn began at the deadline, six seconds ago: 2 + 1 for speed + 1 for ㅘ.
    assert_holds(&test_room.submit_as(test_room.seats[1], "사과"), json!({ "valid": true, "score": 4 }));
}

#[test]
fn the_first_check_that_fails_is_the_answer_and_costs_nothing() {
    let words = format!("{WORDS} 과산:prohibited 두목:prohibited");
    let mut test_room = TestRoom::playing(&words, json!({ "dead_ends": "ban" }), 2);
    test_room.play("사과");
    test_room.news();
    let before = test_room.server.stored.clone();
    // Each word fails later checks as well.
    for (word, code, message) in [
        ("산", "format", "한글 2글자 이상만 입력 가능합니다"),
        ("사과", "duplicate", "'사과'은(는) 이미 사용된 단어입니다"),
        ("두목", "chain", "'과'(으)로 시작하는 단어를 입력해주세요"),
        ("과산", "prohibited", "사용할 수 없는 단어입니다"),
        ("과흼", "not_in_dictionary", "'과흼'은(는) 사전에 없는 단어입니다"),
        ("과일", "banned_ending", "'일'로 끝나는 단어는 사용할 수 없습니다"),
        ("과녁", "dead_end", "한방 단어는 사용할 수 없습니다"),
    ] {
        test_room.server.wait(1000);
        assert_invalid(&test_room.submit(word), code, message);
    }
    assert_eq!(test_room.server.stored, before);
    assert!(test_room.news().is_empty());
    // The clock ran on: seven seconds are worth 1, not 3.
    assert_eq!(test_room.play("과자")["score"], 4);
}

#[test]
fn an_accepted_word_is_answered_and_announced_alike() {
    let mut test_room = TestRoom::playing(WORDS, json!({}), 2);
    let [first, second] = test_room.seats[..] else { panic!() };
    test_room.play("사과 과자");
    test_room.news();
    let reply = test_room.play("자두");
    let accepted = json!({
        "valid": true, "word": "자두", "score": 5, "total_score": 11, "next_player": second,
        "last_character": "두", "message": "'자두' 단어가 승인되었습니다 (+5점)", "player": first,
    });
    assert_holds(&reply, accepted.clone());
    assert_holds(
        &reply["room"],
        json!({ "status": "playing", "current_player": second, "last_character": "두", "turn_no": 4,
            "scores": { first.to_string(): 11, second.to_string(): 6 }, "words": ["사과", "과자", "자두"] }),
    );
    let news = test_room.news();
    assert_eq!(news[0]["type"], "word_accepted");
    assert_holds(&news[0], accepted);
}

#[test]
fn the_score_takes_the_tier_from_the_dictionary_and_the_time_from_the_turn() {
    let words = "천체물리학:rare 학위:normal 위성항법장치도";
    let mut test_room = TestRoom::playing(words, json!({}), 2);
    for (word, thinking_ms, score) in [
        ("천체물리학", 5000, 5 + 2 + 3 + 5),
        ("학위", 10_000, 2 + 1 + 3),
        ("위성항법장치도", 10_001, 7 + 5 + 3),
    ] {
        test_room.server.wait(thinking_ms);
        assert_eq!(test_room.play(word)["score"], score, "{word}");
    }
}

#[test]
fn what_a_player_cannot_see_is_dropped_and_what_they_mistyped_is_not() {
    let longest = "가".repeat(50);
    let test_room = TestRoom::playing(&format!("{WORDS} {longest}"), json!({}), 2);
    for typed in ["\u{3000}사과\u{A0}\n", "사\u{AD}과\u{2060}", "\u{FEFF} 사\u{200C}\u{1100}\u{116A}"] {
        assert_holds(&test_room.clone().submit(typed), json!({ "valid": true, "word": "사과" }));
    }
    for typed in ["", "사 과", "ㅅㅏ과", "사과!", "apple", "沙果", &"가".repeat(51)] {
        assert_refused(&test_room.clone().submit(typed), "format");
    }
    assert_eq!(test_room.clone().play(&longest)["score"], 50 + 5 + 3);
}

#[test]
fn dueum_lets_either_form_follow_where_the_room_has_it() {
    let mut classic = TestRoom::playing(WORDS, json!({ "preset": "classic" }), 2);
    let room = classic.play("노력")["room"].take();
    assert_holds(&room, json!({ "last_character": "력", "alt_character": "역" }));
    assert_holds(&classic.news()[1], json!({ "last_character": "력", "alt_character": "역" }));
    classic.clone().play("력사");
    classic.play("역사");

    let mut plain = TestRoom::playing(WORDS, json!({}), 2);
    assert_eq!(plain.play("노력")["room"]["alt_character"], Value::Null);
    assert_invalid(&plain.submit("역사"), "chain", "'력'(으)로 시작하는 단어를 입력해주세요");
}

#[test]
fn dueum_maps_sixteen_openings_with_any_final_and_nothing_else() {
    let from = "라래로뢰루르랴려례료류리녀뇨뉴니".chars();
    let to = "나내노뇌누느야여예요유이여요유이".chars();
    let with_finals =
        |(from, to): (char, char)| (0..28).map(move |last| (from as u32 + last, to as u32 + last));
    let mut expected: Vec<_> = from.zip(to).flat_map(with_finals).collect();
    expected.sort_unstable();
    let mapped = |c: char| Some((c as u32, char::from(Syllable::new(c)?.dueum()?) as u32));
    assert_eq!(('가'..='힣').filter_map(mapped).collect::<Vec<_>>(), expected);
}

#[test]
fn a_dead_end_is_refused_as_the_setting_says() {
    for (dead_ends, as_opener, later) in
        [("allow", true, true), ("not_first", false, true), ("ban", false, false)]
    {
        let mut test_room = TestRoom::playing(WORDS, json!({ "dead_ends": dead_ends }), 2);
        assert_eq!(test_room.clone().submit("그릇")["valid"], as_opener, "{dead_ends}");
        test_room.play("사과");
        assert_eq!(test_room.submit("과녁")["valid"], later, "{dead_ends}");
    }
}

#[test]
fn only_a_word_that_could_be_played_saves_a_dead_end() {
    let opens = |words: &str, word: &str, dueum: bool| {
        let settings = json!({ "dead_ends": "ban", "dueum": dueum });
        TestRoom::playing(words, settings, 2).submit(word)["code"] != "dead_end"
    };
    // The follower may be a dead end itself.
    assert!(opens("사과 과녁", "사과", false));
    assert!(!opens("사과 과일", "사과", false), "its ending is banned");
    assert!(!opens("사과 과부:prohibited", "사과", false));
    assert!(!opens("기러기", "기러기", false), "a word cannot follow itself");
    assert!(opens("노력 역사", "노력", true));
    assert!(!opens("노력 역사", "노력", false));

    let mut test_room = TestRoom::playing("사과 과자 자사", json!({ "dead_ends": "ban" }), 2);
    test_room.play("사과 과자");
    assert_refused(&test_room.submit("자사"), "dead_end");
}

#[test]
fn the_suggestion_is_the_first_playable_word_one_slip_away() {
    let suggestion = |words: &str, typed: &str| {
        let mut test_room = TestRoom::playing(&format!("과자 {words}"), json!({}), 2);
        test_room.play("과자");
        let reply = test_room.submit(typed);
        assert_refused(&reply, "not_in_dictionary");
        reply["suggestion"].clone()
    };
    assert_eq!(suggestion("자도:normal 자두", "자드"), "자두", "by tier");
    assert_eq!(suggestion("자두 자도", "자드"), "자도", "then by code point");
    assert_eq!(suggestion("자그", "자드"), "자그", "an initial");
    assert_eq!(suggestion("자득", "자드"), "자득", "a final");
    assert_eq!(suggestion("자구 자드기", "자드"), Value::Null, "two slips, or another length");
    assert_eq!(suggestion("차드 자들 자두:prohibited", "자드"), Value::Null, "none is playable");
}
