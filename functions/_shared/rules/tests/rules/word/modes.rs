//! 쿵쿵따, 앞말잇기, 훈민정음 and missions.

use std::collections::BTreeSet;

use madang_rules::word::{hangul::Syllable, settings::DifficultyLevel};
use serde_json::{Value, json};

use super::test_room::{TestRoom, assert_holds, assert_refused, host};

fn classic(mut settings: Value, words: &str) -> TestRoom {
    (settings["preset"], settings["items"]) = (json!("classic"), json!(true));
    TestRoom::playing(words, settings, 2)
}

#[test]
fn a_word_of_another_length_is_refused_as_format() {
    let mut three = classic(json!({ "word_length": "three" }), "자동차 차고 차고지 지하철도");
    three.play("자동차");
    for word in ["차고", "차고지기", "차"] {
        assert_holds(
            &three.submit(word),
            json!({ "code": "format", "message": "한글 3글자 단어만 입력 가능합니다" }),
        );
    }
    assert_eq!(three.play("차고지")["room"]["required_length"], 3);
}

#[test]
fn three_two_alternates_by_words_and_looks_ahead_for_a_dead_end() {
    let mut test_room =
        classic(json!({ "word_length": "three_two", "mode": "score" }), "자동차 차고 고구마 고등어 어린이");
    assert_refused(&test_room.submit("고등어"), "dead_end");
    assert_eq!(test_room.play("자동차")["room"]["required_length"], 2);
    assert_eq!(test_room.time_out()[1]["required_length"], 2, "a timeout hands on the same task");
    test_room.play("차고 고구마");
}

#[test]
fn under_the_chain_first_a_word_ends_as_the_one_before_began() {
    let mut test_room = classic(json!({ "chain": "first" }), "여자 자두 소녀 배려 급여 채소 쁨이");
    assert_refused(&test_room.submit("쁨이"), "dead_end");
    let reply = test_room.play("여자");
    assert_eq!(reply["last_character"], "여");
    assert_holds(
        &reply["room"],
        json!({ "last_character": "여", "alt_character": "려", "alt_characters": ["려", "녀"] }),
    );
    assert_holds(
        &test_room.submit("자두"),
        json!({ "code": "chain", "message": "'여'(으)로 끝나는 단어를 입력해주세요" }),
    );
    assert_eq!(test_room.submit("급어")["code"], "chain");
    assert_eq!(test_room.submit("굽여")["suggestion"], "급여");
    test_room.set_scores(&[8, 8]);
    assert_eq!(test_room.use_item("word_hint")["hints"], json!(["ㄱ여", "ㅂ려", "ㅅ녀"]));
    test_room.play("소녀 채소");
}

#[test]
fn each_round_draws_other_initials_that_the_most_common_words_have() {
    let words = "가수 감사 고수 기술 나무 노을:rare 나물 논문 내면 다리 감사장";
    let mut test_room =
        classic(json!({ "chain": "initials", "banned_finals": [] }), &format!("{words} 낙마 농무"));
    let mut drawn = Vec::new();
    for round in 0..2 {
        let room = test_room.view(host());
        let initials = room["initials"].as_str().unwrap().to_owned();
        assert_holds(&room, json!({ "last_character": null, "rounds_completed": round }));
        for wrong in ["다리", "감사장"] {
            let message = format!("초성이 '{initials}'인 두 글자 단어를 입력해주세요");
            assert_holds(&test_room.submit(wrong), json!({ "code": "chain", "message": message }));
        }
        test_room.play(if initials == "ㄱㅅ" { "기술 가수" } else { "내면 나무" });
        drawn.push(initials);
    }
    assert_eq!(BTreeSet::from_iter(drawn), BTreeSet::from(["ㄱㅅ".to_owned(), "ㄴㅁ".to_owned()]));
}

#[test]
fn a_word_that_holds_the_mission_earns_a_bonus_and_changes_it() {
    let mut test_room = classic(json!({ "mission": true }), "과자 자두 두부 부자");
    test_room.game().mission = Syllable::new('두');
    let missed = test_room.play("과자");
    assert_eq!(
        (&missed["score"], missed.get("mission_bonus"), &missed["room"]["mission"]),
        (&json!(6), None, &json!("두"))
    );
    test_room.set_scores(&[20, 20]);
    test_room.use_item("score_double");
    let hit = test_room.play("자두");
    assert_holds(&hit, json!({ "score": 20, "mission_bonus": 10 }));
    assert!(hit["room"]["mission"].as_str().is_some_and(|next| next != "두"));
    assert_eq!(test_room.news().last().unwrap()["mission"], hit["room"]["mission"]);
}

#[test]
fn settings_that_cannot_be_played_together_are_refused_with_the_reason() {
    let mut test_room = TestRoom::waiting("사과", json!({}), 1);
    for (settings, reason) in [
        (json!({ "chain": "first", "banned_finals": ["ㄴ"] }), "받침"),
        (json!({ "chain": "initials", "word_length": "three" }), "두 글자"),
        (json!({ "chain": "initials", "word_length": "three_two" }), "두 글자"),
        (json!({ "chain": "initials", "mission": true }), "미션"),
    ] {
        let changed = test_room.act(host(), json!({ "action": "settings", "settings": settings }));
        let created = TestRoom::empty("", 1).act(host(), json!({ "action": "create", "settings": settings }));
        for reply in [changed, created] {
            assert_refused(&reply, "incompatible_settings");
            assert!(reply["message"].as_str().unwrap().contains(reason), "{reply}");
        }
    }
    let reply = test_room.must(host(), json!({ "action": "settings", "settings": { "chain": "first" } }));
    assert_eq!(reply["room"]["settings"]["banned_finals"], json!([]));
}

#[test]
fn hard_difficulty_asks_for_nothing_that_the_mode_forbids() {
    let words: Vec<String> =
        (0..12).map(|at| format!("가{}", char::from_u32('가' as u32 + at * 28).unwrap())).collect();
    let loops: Vec<String> = words.iter().map(|word| format!("{word}가")).collect();
    for (mut settings, words, min_length, banned) in
        [(json!({ "chain": "initials" }), words, 2, 3), (json!({ "chain": "first" }), loops, 3, 0)]
    {
        settings["dynamic_difficulty"] = true.into();
        let mut test_room = classic(settings, &words.join(" "));
        test_room.set_scores(&[99, 99]);
        test_room.play(&words[..10].join(" "));
        let difficulty = &test_room.game().difficulty;
        assert_eq!(difficulty.level, DifficultyLevel::Hard);
        assert_eq!((difficulty.min_word_length, difficulty.banned_finals.len()), (min_length, banned));
        test_room.play(&words[10]);
    }
}
