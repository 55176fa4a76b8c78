//! The six items.

use serde_json::{Value, json};

use super::test_room::{TestRoom, assert_holds, assert_refused, loop_words, types};
use crate::support::START;

/// The score needed, the cooldown in seconds and the stock.
const TERMS: [(&str, i64, i64, i64); 6] = [
    ("skip_turn", 15, 60, 2),
    ("extra_time", 10, 45, 3),
    ("word_hint", 8, 30, 3),
    ("score_double", 20, 90, 2),
    ("steal_points", 40, 180, 1),
    ("reverse_order", 25, 120, 1),
];

fn with_scores(scores: &[i64]) -> TestRoom {
    let settings = json!({ "time_limit": 60, "dynamic_difficulty": false });
    let mut test_room = TestRoom::playing(&loop_words(), settings, scores.len() as u8);
    test_room.set_scores(scores);
    test_room
}

#[track_caller]
fn assert_wasted_nothing(test_room: &mut TestRoom, item: &str, code: &str, message: &str) {
    let before = test_room.game().clone();
    assert_holds(&test_room.use_item(item), json!({ "success": false, "code": code, "message": message }));
    assert_eq!(*test_room.game(), before);
}

#[track_caller]
fn assert_no_effect(test_room: &mut TestRoom, item: &str) {
    assert_wasted_nothing(test_room, item, "no_effect", "지금은 사용할 수 없는 아이템입니다");
}

/// As if the mover's cooldowns were over.
fn cool_down(test_room: &mut TestRoom) {
    let game = test_room.game();
    game.seats[game.current].items.values_mut().for_each(|stock| stock.ready_at = Some(START));
}

#[test]
fn each_item_needs_its_score_and_takes_neither_points_nor_the_turn() {
    for (item, cost, cooldown, stock) in TERMS {
        let mut test_room = with_scores(&[cost - 1, 5, 0]);
        let user = test_room.seats[0];
        assert_eq!(
            test_room.view(user)["items"][item],
            json!({ "count": stock, "ready_at": null, "cost": cost })
        );
        assert_wasted_nothing(&mut test_room, item, "low_score", "점수가 부족합니다");

        test_room.set_scores(&[cost]);
        let reply = test_room.use_item(item);
        assert_holds(&reply, json!({ "success": true, "code": "ok", "message": "아이템을 사용했습니다" }));
        assert_holds(&reply["room"], json!({ "current_player": user, "turn_no": 1 }));
        assert_holds(
            &reply["room"]["items"][item],
            json!({ "count": stock - 1, "ready_at": START + cooldown * 1000 }),
        );
        assert_eq!(test_room.scores()[0], cost + i64::from(item == "steal_points"), "{item}");
        assert_eq!(types(&test_room.news()), ["item_used"]);
        assert_eq!(test_room.view(test_room.seats[1])["items"][item]["count"], stock, "each has their own");
    }
}

#[test]
fn a_cooldown_is_over_at_its_last_instant_and_the_stock_runs_out() {
    let mut test_room = with_scores(&[10, 10]);
    assert_eq!(test_room.use_item("word_hint")["code"], "ok");
    assert_eq!(test_room.use_item("extra_time")["code"], "ok", "each item has its own");
    for _ in 0..2 {
        test_room.server.wait(29_999);
        // A low score would be the next complaint.
        test_room.set_scores(&[0]);
        assert_wasted_nothing(&mut test_room, "word_hint", "cooldown", "아이템이 쿨다운 중입니다");
        test_room.set_scores(&[10]);
        test_room.server.wait(1);
        assert_eq!(test_room.use_item("word_hint")["code"], "ok");
    }
    assert_wasted_nothing(&mut test_room, "word_hint", "not_owned", "아이템을 보유하고 있지 않습니다");
}

#[test]
fn a_room_without_items_gives_none() {
    let mut test_room = TestRoom::playing("사과", json!({ "preset": "classic" }), 2);
    test_room.set_scores(&[100, 100]);
    assert_eq!(test_room.view(test_room.seats[0])["items"], json!({}));
    TERMS.iter().for_each(|(item, ..)| assert_refused(&test_room.use_item(item), "not_owned"));
}

#[test]
fn an_item_is_for_ones_own_open_turn() {
    let extra_time = |turn_no: Value| json!({ "action": "item", "item": "extra_time", "turn_no": turn_no });
    let mut test_room = with_scores(&[50, 50]);
    let [first, second] = test_room.seats[..] else { panic!() };
    assert_refused(&test_room.act(second, extra_time(json!(1))), "not_your_turn");
    assert_refused(&test_room.act(first, extra_time(json!(2))), "not_your_turn");
    test_room.server.wait(60_001);
    assert_refused(&test_room.act(first, extra_time(json!(1))), "timeout");
    assert_refused(&test_room.act(second, extra_time(Value::Null)), "not_playing");
}

#[test]
fn skip_turn_passes_over_the_next_player_once() {
    let mut test_room = with_scores(&[15, 7, 0]);
    let [first, second, third] = test_room.seats[..] else { panic!() };
    test_room.use_item("skip_turn");
    let used = json!({ "type": "item_used", "player": first, "item": "skip_turn", "target": second,
        "amount": null, "deadline": START + 60_000 });
    assert_eq!(test_room.news(), [used]);
    cool_down(&mut test_room);
    assert_no_effect(&mut test_room, "skip_turn");

    assert_eq!(test_room.play_loop(1, 0)["next_player"], json!(third));
    let events = test_room.news();
    assert_eq!(types(&events), ["word_accepted", "turn_skipped", "turn_changed"]);
    assert_eq!(events[1], json!({ "type": "turn_skipped", "player": second }));
    assert_eq!(events[2]["turn_no"], 2, "a skipped turn takes no number");
    assert_eq!(test_room.scores()[1], 7);
    assert_eq!(test_room.play_loop(1, 0)["room"]["rounds_completed"], 1);
    assert_eq!(test_room.play_loop(1, 0)["next_player"], json!(second));
}

#[test]
fn a_skip_can_complete_the_last_round() {
    let mut test_room = TestRoom::playing(&loop_words(), json!({ "mode": "rounds", "rounds": 1 }), 2);
    test_room.set_scores(&[15]);
    test_room.use_item("skip_turn");
    assert_eq!(test_room.play_loop(1, 0)["next_player"], Value::Null);
    let order = ["item_used", "word_accepted", "turn_skipped", "game_ended", "room_updated"];
    assert_eq!(types(&test_room.news()), order);
}

#[test]
fn extra_time_moves_the_deadline_and_not_the_start() {
    let mut test_room = with_scores(&[10, 0]);
    test_room.server.wait(58_000);
    test_room.use_item("extra_time");
    assert_holds(&test_room.news()[0], json!({ "amount": 15, "deadline": START + 75_000, "target": null }));
    assert_eq!(test_room.clone().play_loop(1, 1000)["score"], 3, "no bonus for speed");
    assert!(test_room.idle(17_000).is_empty());
    assert_eq!(test_room.idle(1)[0]["type"], "timeout");
}

#[test]
fn word_hint_gives_three_different_hints_to_its_user_alone() {
    let words = "과자 자수:rare 자동차 자두 자도 자석:normal 자갈 자기:prohibited 자전거 사과";
    let mut test_room = TestRoom::playing(words, json!({}), 2);
    test_room.play("과자");
    test_room.set_scores(&[8, 8]);
    test_room.news();
    // 자도 and 자두 look alike, 자갈 has a banned ending, and common words come first.
    assert_eq!(test_room.use_item("word_hint")["hints"], json!(["자동ㅊ", "자전ㄱ", "자ㄷ"]));
    let seen_by_others = json!([test_room.news(), test_room.view(test_room.seats[0])]).to_string();
    assert!(seen_by_others.contains("item_used") && !seen_by_others.contains("자ㄷ"));

    test_room.play("자두");
    assert_no_effect(&mut test_room, "word_hint");
}

#[test]
fn hints_follow_dueum_and_open_from_the_openers() {
    let mut test_room =
        TestRoom::playing("노력 역사 력도:rare 그릇", json!({ "preset": "classic", "items": true }), 2);
    test_room.set_scores(&[8, 8]);
    assert_eq!(test_room.use_item("word_hint")["hints"], json!(["노ㄹ"]), "the others are dead ends");
    test_room.play("노력");
    assert_eq!(test_room.use_item("word_hint")["hints"], json!(["역ㅅ", "력ㄷ"]));
}

#[test]
fn score_double_waits_for_the_next_accepted_word() {
    let mut test_room = TestRoom::playing(&loop_words(), json!({ "mode": "score" }), 2);
    test_room.set_scores(&[20]);
    test_room.use_item("score_double");
    cool_down(&mut test_room);
    assert_no_effect(&mut test_room, "score_double");
    assert_refused(&test_room.submit("없는말"), "not_in_dictionary");
    test_room.time_out();
    assert_eq!(test_room.play_loop(1, 0)["score"], 6, "the other player");
    assert_holds(&test_room.play_loop(1, 0), json!({ "score": 12, "total_score": 30 }));
    assert_eq!(test_room.play_loop(2, 0)["score"], 6);
}

#[test]
fn steal_points_takes_a_fifth_from_the_top_active_opponent() {
    let mut test_room = with_scores(&[100, 90, 34, 34]);
    test_room.leave(test_room.seats[1]);
    test_room.news();
    test_room.use_item("steal_points");
    assert_holds(&test_room.news()[0], json!({ "target": test_room.seats[2], "amount": 6 }));
    assert_eq!(test_room.scores(), [106, 90, 28, 34]);

    assert_no_effect(&mut with_scores(&[40, 4]), "steal_points");
}

#[test]
fn reverse_order_turns_the_table_around() {
    let mut test_room = with_scores(&[25, 0, 0, 0]);
    test_room.use_item("reverse_order");
    test_room.use_item("skip_turn");
    let next: Vec<_> = (0..4).map(|_| test_room.play_loop(1, 0)["next_player"].take()).collect();
    assert_eq!(next, [2, 1, 0, 3].map(|seat| json!(test_room.seats[seat])));

    let mut two_left = with_scores(&[25, 0, 0]);
    two_left.leave(two_left.seats[2]);
    assert_no_effect(&mut two_left, "reverse_order");
}

#[test]
fn the_snapshot_marks_just_the_items_that_would_be_refused_for_having_no_effect() {
    for scores in [&[50, 4][..], &[50, 5], &[50, 0, 30]] {
        for item in ["skip_turn", "extra_time", "score_double", "steal_points", "reverse_order"] {
            let mut test_room = with_scores(scores);
            let mover = test_room.mover();
            let is_marked = test_room.view(mover)["items"][item]["no_effect"] == true;
            assert_eq!(is_marked, test_room.use_item(item)["code"] == "no_effect", "{item} at {scores:?}");
        }
    }
}
