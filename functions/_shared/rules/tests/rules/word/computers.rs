//! Computer opponents.

use std::collections::BTreeSet;

use madang_rules::word::{
    computer::{
        ComputerLevel::{Beginner, Easy, Normal},
        Situation,
    },
    dictionary::{Edits, Lexicon},
    edition::Edition,
    settings::Preset,
};
use serde_json::{Value, json};

use super::test_room::{TestRoom, assert_holds, host, loop_words, types};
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

/// What the computer answers to 과자, over many seeds.
fn answers(words: &str, level: &str, settings: Value) -> BTreeSet<String> {
    let rooms = after_one_word(words, level, settings, 0..70).into_iter();
    rooms.map(|mut it| it.let_computer_think()[0]["word"].as_str().unwrap().to_owned()).collect()
}

fn set(words: &str) -> BTreeSet<String> {
    words.split(' ').map(str::to_owned).collect()
}

#[test]
fn each_level_draws_on_its_own_pool_and_never_misses_its_first_turn() {
    assert_eq!(answers(POOL, "easy", json!({})), set("자동차 자두"));
    assert_eq!(answers(POOL, "normal", json!({})), set("자가발전기 자기소개 자동차 자두 자석"));
    // The five that score the most. The bonus for the rare 자수 does not count.
    assert_eq!(answers(POOL, "hard", json!({})), set("자동판매기계 자가발전기 자두 자기소개 자동차"));
    assert_eq!(answers("과자 자기소개", "easy", json!({})), set("자기소개"), "longer than it usually plays");
}

#[test]
fn the_beginner_leaves_a_syllable_that_a_child_can_answer() {
    assert_eq!(answers("과자 자두 자리 자석 두부 두유 리본:normal", "beginner", json!({})), set("자두"));
}

#[test]
fn the_expert_sees_a_forced_win_and_a_trap() {
    // 자리 leaves the fewest words, but the only one is 리듬, which has no answer. After 자두, either answer meets a dead end.
    let words = "과자 자리 리듬 자두 두부 두유 부엌 유령 자가 가위 가수 가지 위기 기린";
    assert_eq!(answers(words, "expert", json!({ "banned_finals": [] })), set("자두"));
}

#[test]
fn a_computer_avoids_a_banned_dead_end() {
    for level in ["beginner", "easy", "normal", "hard", "expert"] {
        assert_eq!(
            answers("과자 자수 자두 두부 부자", level, json!({ "dead_ends": "ban" })),
            set("자두"),
            "{level}"
        );
    }
}

#[test]
fn delays_vary_within_each_levels_range() {
    for (level, range) in [
        ("beginner", 6000..=13_000),
        ("easy", 5000..=11_000),
        ("normal", 3000..=7000),
        ("hard", 1500..=3000),
        ("expert", 1000..=2500),
    ] {
        let mut rooms = after_one_word(POOL, level, json!({}), 0..30);
        let delays: BTreeSet<_> =
            rooms.iter_mut().map(|it| it.view(host())["due_at"].as_i64().unwrap() - START.0).collect();
        assert!(delays.len() > 8 && delays.iter().all(|delay| range.contains(delay)), "{level}: {delays:?}");
    }
}

#[test]
fn the_chance_of_a_miss_grows_over_five_turns() {
    let mut test_room = after_one_word("과자 자두 두부", "easy", json!({}), 0..8).remove(0);
    let (dictionary, edits) = (test_room.server.dictionary.clone(), Edits::new());
    let judge =
        test_room.game().judge(&Preset::Default.into(), Lexicon { dictionary: &dictionary, edits: &edits });
    for (level, turns_taken, misses_below) in
        [(Beginner, 9, 0.45), (Easy, 1, 0.03), (Easy, 5, 0.15), (Normal, 9, 0.05)]
    {
        for (rolls, answers) in [(&[misses_below - 0.0001][..], false), (&[misses_below + 0.0001, 0.0], true)]
        {
            let mut dice = Scripted::new(rolls);
            let choice = level.choose(&judge, Situation { turns_taken, mission: None }, &mut dice);
            assert_eq!(choice.is_some(), answers, "{level:?} {rolls:?}");
            dice.assert_spent();
        }
    }
}

#[test]
fn a_move_that_is_applied_late_is_scored_and_timed_as_it_was_due() {
    let mut test_room = after_one_word("과자 자두 두부", "hard", json!({}), 0..8).remove(0);
    let delay_ms = test_room.game().thinking_ms.unwrap();
    let events = test_room.idle(25_000);
    assert_holds(&events[0], json!({ "word": "자두", "score": 5, "next_player": host() }));
    assert_eq!(events[1]["deadline"], json!(START + delay_ms + 30_000));
    assert_eq!(test_room.play("두부")["score"], 2, "the host has had over 20 seconds");
}

#[test]
fn a_game_of_the_first_edition_keeps_its_fixed_delays_and_its_best_word() {
    let mut test_room = (0..8)
        .map(|seed| {
            let mut test_room = TestRoom::empty(POOL, seed).open(json!({}), 1);
            test_room.server.terms.edition = Edition::First;
            test_room.add_computer("hard");
            test_room.start();
            test_room
        })
        .find(|it| it.seats[0] == host())
        .unwrap();
    test_room.play("과자");
    assert!(test_room.idle(2999).is_empty());
    assert_eq!(test_room.idle(1)[0]["word"], "자동판매기계");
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
    ["beginner", "easy", "normal", "hard", "hard", "expert"]
        .into_iter()
        .for_each(|level| _ = test_room.add_computer(level));
    let room = test_room.view(host());
    let names = (1..7).map(|seat| room["members"][seat]["name"].as_str().unwrap());
    assert!(names.eq([
        "컴퓨터(입문)",
        "컴퓨터(쉬움)",
        "컴퓨터(보통)",
        "컴퓨터(어려움)",
        "컴퓨터(어려움) 2",
        "컴퓨터(고수)"
    ]));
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
