//! What the server says of its own accord.

use madang_rules::word::hangul::{Syllable, Word};
use serde_json::{Value, json};

use super::test_room::{TestRoom, assert_refused, compiled, host, lists_of};

/// 자위 is withheld, and so is any word that holds 살.
fn mannered(words: &str, seed: u8) -> TestRoom {
    let mut lists = lists_of(words);
    lists.withheld.words.insert(Word::new("자위").unwrap());
    lists.withheld.stems.insert(vec![Syllable::new('살').unwrap()]);
    let mut test_room = TestRoom::empty("", seed);
    test_room.server.dictionary = compiled(&lists);
    test_room
}

fn after_one_word(words: &str) -> TestRoom {
    let mut test_room = mannered(words, 1).open(json!({ "banned_finals": [] }), 2);
    test_room.start();
    test_room.play("과자");
    test_room.set_scores(&[8, 8]);
    test_room
}

fn hints(test_room: &TestRoom) -> Value {
    test_room.clone().use_item("word_hint")["hints"].take()
}

#[test]
fn a_human_may_play_a_withheld_word_but_is_never_offered_it() {
    let mut test_room = after_one_word("과자 자위 자살골");
    assert_refused(&test_room.use_item("word_hint"), "no_effect");
    assert_eq!(test_room.submit("자워")["suggestion"], Value::Null);
    test_room.play("자위");
}

#[test]
fn no_level_plays_a_withheld_word_even_as_its_only_one() {
    for level in ["beginner", "easy", "normal", "hard", "expert"] {
        let mut rooms = (0..8).map(|seed| {
            let mut test_room =
                mannered("과자 자위 자살골 위기 골대", seed).open(json!({ "banned_finals": [] }), 1);
            test_room.add_computer(level);
            test_room.start();
            test_room
        });
        let mut test_room = rooms.find(|it| it.seats[0] == host()).unwrap();
        test_room.play("과자");
        assert_eq!(test_room.time_out()[0]["type"], "timeout", "{level}");
    }
}

#[test]
fn a_live_edit_lets_humans_play_a_word_without_teaching_it_to_the_server() {
    let mut test_room = after_one_word("과자 자지:prohibited");
    test_room.edit("자지 자위 자살률 자두 자벌레:rare");
    assert_eq!(hints(&test_room), json!(["자ㄷ"]));
    test_room.play("자지");
}

#[test]
fn a_rare_word_is_offered_only_where_familiar_ones_are_scarce() {
    let familiar = "과자 자두 자리 자가 자수 자비 두부 리자 가자 수자 비자 부자 부두 누두 구두 모두";
    let mut plenty = after_one_word(&format!("{familiar} 자벌두:rare"));
    assert_eq!(plenty.submit("자벌도")["suggestion"], Value::Null);
    let mut scarce = after_one_word("과자 자벌두:rare 두부");
    assert_eq!(scarce.submit("자벌도")["suggestion"], "자벌두");
}

#[test]
fn hints_prefer_familiar_words_that_are_long_enough_to_recall() {
    let test_room = after_one_word("과자 자가 자두 자동차 자기소개 자판기:normal 자가발전:rare");
    assert_eq!(hints(&test_room), json!(["자동ㅊ", "자기소ㄱ", "자ㄱ"]));
}
