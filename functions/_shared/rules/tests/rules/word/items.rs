//! The six items.

use serde_json::{Value, json};

use super::parlour::{Parlour, assert_holds, assert_refused, loop_words, types};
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

fn with_scores(scores: &[i64]) -> Parlour {
    let settings = json!({ "time_limit": 60, "dynamic_difficulty": false });
    let mut parlour = Parlour::playing(&loop_words(), settings, scores.len() as u8);
    parlour.set_scores(scores);
    parlour
}

#[track_caller]
fn assert_wasted_nothing(parlour: &mut Parlour, item: &str, code: &str, message: &str) {
    let before = parlour.game().clone();
    assert_holds(&parlour.use_item(item), json!({ "success": false, "code": code, "message": message }));
    assert_eq!(*parlour.game(), before);
}

#[track_caller]
fn assert_no_effect(parlour: &mut Parlour, item: &str) {
    assert_wasted_nothing(parlour, item, "no_effect", "지금은 사용할 수 없는 아이템입니다");
}

/// As if the mover's cooldowns were over.
fn cool_down(parlour: &mut Parlour) {
    let game = parlour.game();
    game.seats[game.current].items.values_mut().for_each(|stock| stock.ready_at = Some(START));
}

#[test]
fn each_item_needs_its_score_and_takes_neither_points_nor_the_turn() {
    for (item, cost, cooldown, stock) in TERMS {
        let mut parlour = with_scores(&[cost - 1, 5, 0]);
        let user = parlour.seats[0];
        assert_eq!(
            parlour.view(user)["items"][item],
            json!({ "count": stock, "ready_at": null, "cost": cost })
        );
        assert_wasted_nothing(&mut parlour, item, "low_score", "점수가 부족합니다");

        parlour.set_scores(&[cost]);
        let reply = parlour.use_item(item);
        assert_holds(&reply, json!({ "success": true, "code": "ok", "message": "아이템을 사용했습니다" }));
        assert_holds(&reply["room"], json!({ "current_player": user, "turn_no": 1 }));
        assert_holds(
            &reply["room"]["items"][item],
            json!({ "count": stock - 1, "ready_at": START + cooldown * 1000 }),
        );
        assert_eq!(parlour.scores()[0], cost + i64::from(item == "steal_points"), "{item}");
        assert_eq!(types(&parlour.news()), ["item_used"]);
        assert_eq!(parlour.view(parlour.seats[1])["items"][item]["count"], stock, "each has their own");
    }
}

#[test]
fn a_cooldown_is_over_at_its_last_instant_and_the_stock_runs_out() {
    let mut parlour = with_scores(&[10, 10]);
    assert_eq!(parlour.use_item("word_hint")["code"], "ok");
    assert_eq!(parlour.use_item("extra_time")["code"], "ok", "each item has its own");
    for _ in 0..2 {
        parlour.server.wait(29_999);
        // A low score would be the next complaint.
        parlour.set_scores(&[0]);
        assert_wasted_nothing(&mut parlour, "word_hint", "cooldown", "아이템이 쿨다운 중입니다");
        parlour.set_scores(&[10]);
        parlour.server.wait(1);
        assert_eq!(parlour.use_item("word_hint")["code"], "ok");
    }
    assert_wasted_nothing(&mut parlour, "word_hint", "not_owned", "아이템을 보유하고 있지 않습니다");
}

#[test]
fn a_room_without_items_gives_none() {
    let mut parlour = Parlour::playing("사과", json!({ "preset": "classic" }), 2);
    parlour.set_scores(&[100, 100]);
    assert_eq!(parlour.view(parlour.seats[0])["items"], json!({}));
    TERMS.iter().for_each(|(item, ..)| assert_refused(&parlour.use_item(item), "not_owned"));
}

#[test]
fn an_item_is_for_ones_own_open_turn() {
    let extra_time = |turn_no: Value| json!({ "action": "item", "item": "extra_time", "turn_no": turn_no });
    let mut parlour = with_scores(&[50, 50]);
    let [first, second] = parlour.seats[..] else { panic!() };
    assert_refused(&parlour.act(second, extra_time(json!(1))), "not_your_turn");
    assert_refused(&parlour.act(first, extra_time(json!(2))), "not_your_turn");
    parlour.server.wait(60_001);
    assert_refused(&parlour.act(first, extra_time(json!(1))), "timeout");
    assert_refused(&parlour.act(second, extra_time(Value::Null)), "not_playing");
}

#[test]
fn skip_turn_passes_over_the_next_player_once() {
    let mut parlour = with_scores(&[15, 7, 0]);
    let [first, second, third] = parlour.seats[..] else { panic!() };
    parlour.use_item("skip_turn");
    let used = json!({ "type": "item_used", "player": first, "item": "skip_turn", "target": second,
        "amount": null, "deadline": START + 60_000 });
    assert_eq!(parlour.news(), [used]);
    cool_down(&mut parlour);
    assert_no_effect(&mut parlour, "skip_turn");

    assert_eq!(parlour.play_loop(1, 0)["next_player"], json!(third));
    let events = parlour.news();
    assert_eq!(types(&events), ["word_accepted", "turn_skipped", "turn_changed"]);
    assert_eq!(events[1], json!({ "type": "turn_skipped", "player": second }));
    assert_eq!(events[2]["turn_no"], 2, "a skipped turn takes no number");
    assert_eq!(parlour.scores()[1], 7);
    assert_eq!(parlour.play_loop(1, 0)["room"]["rounds_completed"], 1);
    assert_eq!(parlour.play_loop(1, 0)["next_player"], json!(second));
}

#[test]
fn a_skip_can_complete_the_last_round() {
    let mut parlour = Parlour::playing(&loop_words(), json!({ "mode": "rounds", "rounds": 1 }), 2);
    parlour.set_scores(&[15]);
    parlour.use_item("skip_turn");
    assert_eq!(parlour.play_loop(1, 0)["next_player"], Value::Null);
    let order = ["item_used", "word_accepted", "turn_skipped", "game_ended", "room_updated"];
    assert_eq!(types(&parlour.news()), order);
}

#[test]
fn extra_time_moves_the_deadline_and_not_the_start() {
    let mut parlour = with_scores(&[10, 0]);
    parlour.server.wait(58_000);
    parlour.use_item("extra_time");
    assert_holds(&parlour.news()[0], json!({ "amount": 15, "deadline": START + 75_000, "target": null }));
    assert_eq!(parlour.clone().play_loop(1, 1000)["score"], 3, "no bonus for speed");
    assert!(parlour.idle(17_000).is_empty());
    assert_eq!(parlour.idle(1)[0]["type"], "timeout");
}

#[test]
fn word_hint_gives_three_different_hints_to_its_user_alone() {
    let words = "과자 자수:rare 자동차 자두 자도 자석:normal 자갈 자기:prohibited 자전거 사과";
    let mut parlour = Parlour::playing(words, json!({}), 2);
    parlour.play("과자");
    parlour.set_scores(&[8, 8]);
    parlour.news();
    // 자도 and 자두 look alike, 자갈 has a banned ending, and common words come first.
    assert_eq!(parlour.use_item("word_hint")["hints"], json!(["자ㄷ", "자ㄷㅊ", "자ㅈㄱ"]));
    let seen_by_others = json!([parlour.news(), parlour.view(parlour.seats[0])]).to_string();
    assert!(seen_by_others.contains("item_used") && !seen_by_others.contains("자ㄷ"));

    parlour.play("자두");
    assert_no_effect(&mut parlour, "word_hint");
}

#[test]
fn hints_follow_dueum_and_open_from_the_openers() {
    let mut parlour =
        Parlour::playing("노력 역사 력도:rare 그릇", json!({ "preset": "classic", "items": true }), 2);
    parlour.set_scores(&[8, 8]);
    assert_eq!(parlour.use_item("word_hint")["hints"], json!(["노ㄹ"]), "the others are dead ends");
    parlour.play("노력");
    assert_eq!(parlour.use_item("word_hint")["hints"], json!(["역ㅅ", "력ㄷ"]));
}

#[test]
fn score_double_waits_for_the_next_accepted_word() {
    let mut parlour = Parlour::playing(&loop_words(), json!({ "mode": "score" }), 2);
    parlour.set_scores(&[20]);
    parlour.use_item("score_double");
    cool_down(&mut parlour);
    assert_no_effect(&mut parlour, "score_double");
    assert_refused(&parlour.submit("없는말"), "not_in_dictionary");
    parlour.time_out();
    assert_eq!(parlour.play_loop(1, 0)["score"], 6, "the other player");
    assert_holds(&parlour.play_loop(1, 0), json!({ "score": 12, "total_score": 30 }));
    assert_eq!(parlour.play_loop(2, 0)["score"], 6);
}

#[test]
fn steal_points_takes_a_fifth_from_the_top_active_opponent() {
    let mut parlour = with_scores(&[100, 90, 34, 34]);
    parlour.leave(parlour.seats[1]);
    parlour.news();
    parlour.use_item("steal_points");
    assert_holds(&parlour.news()[0], json!({ "target": parlour.seats[2], "amount": 6 }));
    assert_eq!(parlour.scores(), [106, 90, 28, 34]);

    assert_no_effect(&mut with_scores(&[40, 4]), "steal_points");
}

#[test]
fn reverse_order_turns_the_table_around() {
    let mut parlour = with_scores(&[25, 0, 0, 0]);
    parlour.use_item("reverse_order");
    parlour.use_item("skip_turn");
    let next: Vec<_> = (0..4).map(|_| parlour.play_loop(1, 0)["next_player"].take()).collect();
    assert_eq!(next, [2, 1, 0, 3].map(|seat| json!(parlour.seats[seat])));

    let mut two_left = with_scores(&[25, 0, 0]);
    two_left.leave(two_left.seats[2]);
    assert_no_effect(&mut two_left, "reverse_order");
}
