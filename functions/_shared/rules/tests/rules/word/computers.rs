//! Computer opponents.

use std::collections::BTreeSet;

use madang_rules::word::{
    computer::ComputerLevel,
    dictionary::{Edits, Lexicon},
    hangul::Syllable,
    judge::Judge,
    settings::DeadEnds,
};
use serde_json::{Value, json};

use super::test_room::{TestRoom, assert_holds, dictionary_of, host, loop_words, types};
use crate::support::{START, Scripted};

const POOL: &str =
    "과자 자두 자동차 자기소개 자석:normal 자가발전기:normal 자동판매기계:normal 자수:rare 자갈";

/// The host and one computer, in that order. The host has played 과자 and the computer is thinking.
pub fn after_one_word(
    words: &str,
    level: &str,
    settings: Value,
    seeds: std::ops::Range<u8>,
) -> Vec<TestRoom> {
    let seated = seeds.map(|seed| {
        let mut test_room = TestRoom::empty(words, seed).open(settings.clone(), 1);
        test_room.add_computer(level);
        test_room.start();
        test_room
    });
    let mut parlours: Vec<_> = seated.filter(|test_room| test_room.seats[0] == host()).collect();
    parlours.iter_mut().for_each(|test_room| _ = test_room.play("과자"));
    parlours
}

#[test]
fn each_level_draws_on_its_own_pool_after_its_own_delay() {
    for (level, delay_ms, speed, pool) in [
        ("easy", 11_000, 0, vec![("자동차", 3), ("자두", 2)]),
        (
            "normal",
            7000,
            1,
            vec![("자가발전기", 7), ("자기소개", 4), ("자동차", 3), ("자두", 2), ("자석", 2)],
        ),
        ("hard", 3000, 3, vec![("자동판매기계", 8)]),
    ] {
        let mut played = BTreeSet::new();
        for mut test_room in after_one_word(POOL, level, json!({}), 0..70) {
            assert!(test_room.idle(delay_ms - 1).is_empty());
            if let Some(event) = test_room.idle(1).first() {
                let score = event["score"].as_i64().unwrap();
                played.insert((event["word"].as_str().unwrap().to_owned(), score - speed));
            }
        }
        assert_eq!(
            played,
            pool.into_iter().map(|(word, score)| (word.to_owned(), score)).collect(),
            "{level}"
        );
    }
}

#[test]
fn easy_misses_15_times_in_100_normal_5_and_hard_rolls_nothing() {
    let edits = Edits::new();
    let lexicon = Lexicon { dictionary: &dictionary_of("자두"), edits: &edits };
    let judge = Judge {
        lexicon,
        required: Syllable::new('자'),
        used: &[],
        min_length: 2,
        banned_finals: &[],
        dueum: false,
        dead_ends: DeadEnds::Allow,
    };
    for (level, rolls, answers) in [
        (ComputerLevel::Easy, &[0.1499][..], false),
        (ComputerLevel::Easy, &[0.15, 0.0], true),
        (ComputerLevel::Normal, &[0.0499], false),
        (ComputerLevel::Normal, &[0.05, 0.0], true),
        (ComputerLevel::Hard, &[], true),
    ] {
        let mut dice = Scripted::new(rolls);
        assert_eq!(level.choose(&judge, &mut dice).is_some(), answers, "{level:?} {rolls:?}");
        dice.assert_spent();
    }
}

#[test]
fn hard_breaks_a_tie_by_word_order_and_avoids_a_banned_dead_end() {
    let choice = |words: &str, settings: Value| {
        after_one_word(words, "hard", settings, 0..8)[0].idle(3000)[0]["word"].clone()
    };
    // Each is worth 3.
    assert_eq!(choice("과자 자가용:normal 자동차 자화 자과", json!({})), "자과");
    assert_eq!(choice("과자 자수:rare 자두 두부", json!({})), "자수");
    assert_eq!(choice("과자 자수:rare 자두 두부", json!({ "dead_ends": "ban" })), "자두");
}

#[test]
fn a_move_that_is_applied_late_is_scored_and_timed_as_it_was_due() {
    let mut test_room = after_one_word("과자 자두 두부", "hard", json!({}), 0..8).remove(0);
    let events = test_room.idle(25_000);
    assert_holds(&events[0], json!({ "word": "자두", "score": 5, "next_player": host() }));
    assert_eq!(events[1]["deadline"], json!(START + 33_000));
    assert_eq!(test_room.play("두부")["score"], 2, "the host has had 22 seconds");
}

#[test]
fn a_computer_with_an_empty_pool_waits_out_its_turn() {
    let mut test_room =
        after_one_word("과자 자수:rare", "normal", json!({ "mode": "score" }), 0..8).remove(0);
    assert!(test_room.idle(30_000).is_empty());
    let events = test_room.idle(1);
    assert_holds(&events[0], json!({ "timed_out_player": test_room.seats[1], "eliminated": false }));
    assert_holds(&events[1], json!({ "current_player": host(), "last_character": "자" }));
}

#[test]
fn a_computer_never_leaves_for_timing_out() {
    let words = loop_words().replace(' ', ":rare ") + "과자 자가:rare";
    let settings = json!({ "mode": "score", "dynamic_difficulty": false });
    let mut test_room = after_one_word(&words, "easy", settings, 0..8).remove(0);
    test_room.time_out();
    test_room.play("자가");
    for _ in 0..4 {
        assert_eq!(test_room.time_out()[0]["eliminated"], false);
        test_room.play_loop(1, 0);
    }
}

#[test]
fn computers_are_told_apart_by_name() {
    let mut test_room = TestRoom::waiting("사과", json!({}), 1);
    ["easy", "normal", "hard", "hard"].into_iter().for_each(|level| _ = test_room.add_computer(level));
    let room = test_room.view(host());
    let names = (1..5).map(|seat| room["members"][seat]["name"].as_str().unwrap());
    assert!(names.eq(["컴퓨터(쉬움)", "컴퓨터(보통)", "컴퓨터(어려움)", "컴퓨터(어려움) 2"]));
}

#[test]
fn computers_open_a_game_but_do_not_play_on_without_a_human() {
    let mut test_room = TestRoom::empty(&loop_words(), 0).open(json!({}), 1);
    (0..7).for_each(|_| _ = test_room.add_computer("hard"));
    test_room.start();
    let ahead = test_room.seats.iter().position(|&seat| seat == host()).unwrap();
    assert!(ahead > 0, "this seed seats a computer first");

    let events = test_room.idle(100_000);
    let mut expected = ["word_accepted", "turn_changed"].repeat(ahead);
    expected.extend(["timeout", "game_ended", "room_updated"]);
    assert_eq!(types(&events), expected);
    let result = json!({ "reason": "no_humans", "winners": test_room.seats[..ahead], "total_words": ahead });
    assert_holds(&events[events.len() - 2], result);
}
