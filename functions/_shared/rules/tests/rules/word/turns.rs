//! Turns, timeouts, the three modes and the result.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::test_room::{TestRoom, assert_holds, assert_refused, host, loop_words, types};
use crate::support::START;

fn looping(settings: Value, humans: u8) -> TestRoom {
    TestRoom::playing(&loop_words(), settings, humans)
}

fn ended(events: &[Value]) -> &Value {
    events.iter().find(|event| event["type"] == "game_ended").expect("the game goes on")
}

/// One member of each seat's final score, in seat order.
fn column(test_room: &TestRoom, result: &Value, name: &str) -> Value {
    test_room.seats.iter().map(|id| result["final_scores"][id.to_string()][name].clone()).collect()
}

#[test]
fn a_game_opens_with_its_seats_and_the_first_turn() {
    let mut test_room = TestRoom::waiting("사과", json!({}), 3);
    let events = test_room.start();
    let first = test_room.seats[0];
    assert_eq!(types(&events), ["game_started", "turn_changed"]);
    assert_holds(
        &events[0],
        json!({ "current_player": first, "time_limit": 30, "message": "게임이 시작되었습니다!" }),
    );
    let turn = json!({
        "type": "turn_changed", "current_player": first, "last_character": null, "alt_character": null,
        "time_limit": 30, "turn_no": 1, "deadline": START + 30_000,
        "message": format!("플레이어 {}님의 차례입니다", TestRoom::name(first)),
    });
    assert_eq!(events[1], turn);
    assert_eq!(test_room.scores(), [0, 0, 0]);
}

#[test]
fn every_order_of_seats_comes_up() {
    let seats = |seed| {
        let mut test_room = TestRoom::empty("사과", seed).open(json!({}), 3);
        test_room.start();
        test_room.seats
    };
    assert_eq!((0..40).map(seats).collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn the_seed_is_promised_at_the_start_and_shown_only_at_the_end() {
    let mut test_room = TestRoom::waiting(&loop_words(), json!({}), 2);
    let mut shown = test_room.start();
    shown.push(test_room.play_loop(1, 0));
    shown.extend(test_room.news());
    let events = test_room.time_out();
    let seed = ended(&events)["seed"].as_str().unwrap();
    assert_eq!(shown[0]["seed_hash"], hex::encode(Sha256::digest(seed)));
    assert!(!json!(shown).to_string().contains(seed));
}

#[test]
fn a_timeout_in_survival_costs_two_points_and_the_seat() {
    let mut test_room = looping(json!({}), 3);
    let [first, second, third] = test_room.seats[..] else { panic!() };
    test_room.play_loop(3, 0);
    assert!(test_room.idle(30_000).is_empty());
    let events = test_room.idle(1);
    assert_eq!(types(&events), ["timeout", "turn_changed"]);
    let timeout = json!({
        "type": "timeout", "timed_out_player": first, "penalty": 2, "points_lost": 2, "current_player": second,
        "eliminated": true, "message": format!("플레이어 {}님이 시간 초과되었습니다 (-2점)", TestRoom::name(first)),
    });
    assert_eq!(events[0], timeout);
    assert_holds(&events[1], json!({ "last_character": "가", "turn_no": 5, "deadline": START + 60_000 }));
    assert_eq!(test_room.scores(), [4, 6, 6]);

    assert_eq!(test_room.play_loop(1, 0)["next_player"], json!(third));
    assert_eq!(test_room.play_loop(1, 0)["next_player"], json!(second));
    assert_eq!(test_room.view(first)["players"][0]["status"], "eliminated");
}

#[test]
fn the_last_survivor_wins_and_the_rest_rank_by_when_they_went_out() {
    let words = "사과 과수원지기 기차 차도 도서 서재";
    let mut test_room = TestRoom::playing(words, json!({}), 4);
    let winner = test_room.seats[1];
    test_room.play("사과 과수원지기 기차");
    test_room.time_out();
    test_room.play("차도 도서");
    test_room.time_out();
    let events = test_room.time_out();
    assert_eq!(types(&events), ["timeout", "game_ended", "room_updated"]);
    assert_holds(&events[0], json!({ "current_player": null, "eliminated": true }));
    let result = &events[1];
    assert_holds(
        result,
        json!({ "reason": "last_player", "winner": winner, "winners": [winner], "total_words": 5, "total_rounds": 2,
            "message": format!("게임이 종료되었습니다! 승자: {}", TestRoom::name(winner)) }),
    );
    assert_eq!(column(&test_room, result, "rank"), json!([2, 1, 3, 4]));
    assert_eq!(
        column(&test_room, result, "status"),
        json!(["eliminated", "active", "eliminated", "eliminated"])
    );
    // 과수원지기 is 5 + 2 + 3 + 1 + 2. A score stops at 0.
    assert_eq!(column(&test_room, result, "score"), json!([6 + 5 - 2, 13 + 5, 5 - 2, 0]));
    assert_eq!(column(&test_room, result, "words_count"), json!([2, 2, 1, 0]));
    assert_eq!(column(&test_room, result, "longest_word"), json!(["사과", "과수원지기", "기차", ""]));
    assert_eq!(column(&test_room, result, "average_word_length"), json!([2.0, 3.5, 2.0, 0.0]));

    let room = test_room.view(host());
    assert_holds(
        &room,
        json!({ "status": "waiting", "current_player": null, "scores": {
        test_room.seats[0].to_string(): 9, winner.to_string(): 18,
        test_room.seats[2].to_string(): 3, test_room.seats[3].to_string(): 0,
    } }),
    );
    assert_holds(result, room["result"].clone());
}

#[test]
fn a_score_game_ends_on_time_and_the_open_turn_costs_nothing() {
    let mut test_room = looping(json!({ "mode": "score", "game_seconds": 60 }), 3);
    test_room.play_loop(2, 5000);
    test_room.play_loop(1, 25_000);
    assert_eq!(test_room.view(host())["ends_at"], json!(START + 60_000));
    assert!(test_room.idle(24_999).is_empty());
    let events = test_room.idle(1);
    assert_eq!(types(&events), ["game_ended", "room_updated"]);
    let winners = &test_room.seats[..2];
    let names = format!("{}, {}", TestRoom::name(winners[0]), TestRoom::name(winners[1]));
    assert_holds(
        &events[0],
        json!({ "reason": "time", "winner": winners[0], "winners": winners, "ended_at": START + 60_000,
            "message": format!("게임이 종료되었습니다! 승자: {names}") }),
    );
    assert_eq!(column(&test_room, &events[0], "score"), json!([6, 6, 3]));
    assert_eq!(column(&test_room, &events[0], "rank"), json!([1, 1, 3]));
    assert_refused(&test_room.submit_as(test_room.seats[0], "가나가"), "not_playing");
}

#[test]
fn the_end_of_a_score_game_comes_before_a_deadline_at_the_same_instant() {
    let mut test_room = looping(json!({ "mode": "score", "game_seconds": 60 }), 2);
    test_room.play_loop(2, 15_000);
    let events = test_room.idle(40_000);
    assert_eq!(types(&events), ["game_ended", "room_updated"]);
    assert_eq!(column(&test_room, &events[0], "score"), json!([3, 3]));
}

#[test]
fn without_elimination_the_third_timeout_in_a_row_counts_as_leaving() {
    let mut test_room = looping(json!({ "mode": "score", "dynamic_difficulty": false }), 3);
    let sleeper = test_room.seats[0];
    let sleep_a_round = |test_room: &mut TestRoom| {
        let events = test_room.time_out();
        test_room.play_loop(2, 0);
        events
    };
    for _ in 0..2 {
        assert_eq!(sleep_a_round(&mut test_room)[0]["eliminated"], false);
    }
    // One word begins the count again.
    test_room.play_loop(3, 0);
    for _ in 0..2 {
        assert_eq!(sleep_a_round(&mut test_room)[0]["eliminated"], false);
    }
    let events = sleep_a_round(&mut test_room);
    assert_eq!(types(&events), ["timeout", "turn_changed", "room_updated"]);
    assert_eq!(events[0]["eliminated"], true);
    assert_eq!(test_room.view(test_room.seats[1])["players"][0]["status"], "left");
    assert_refused(&test_room.act(sleeper, json!({ "action": "tick" })), "not_member");
}

#[test]
fn a_rounds_game_ends_with_the_word_that_completes_the_last_round() {
    let mut test_room = looping(json!({ "mode": "rounds", "rounds": 2 }), 2);
    test_room.play_loop(3, 6000);
    test_room.news();
    let reply = test_room.play_loop(1, 0);
    assert_eq!(reply["next_player"], Value::Null);
    let events = test_room.news();
    assert_eq!(types(&events), ["word_accepted", "game_ended", "room_updated"]);
    let result =
        json!({ "reason": "rounds", "total_rounds": 2, "total_words": 4, "winner": test_room.seats[1] });
    assert_holds(&events[1], result);
    assert_eq!(column(&test_room, &events[1], "score"), json!([8, 10]));
}

#[test]
fn a_timeout_is_a_turn_of_its_round_and_whoever_is_out_ranks_below_any_score() {
    for (eliminate, ranks) in [(true, [1, 1, 3]), (false, [2, 2, 1])] {
        let mut test_room = looping(json!({ "mode": "rounds", "rounds": 1, "eliminate": eliminate }), 3);
        test_room.set_scores(&[0, 0, 50]);
        test_room.play_loop(2, 0);
        let events = test_room.time_out();
        assert_holds(ended(&events), json!({ "reason": "rounds", "total_rounds": 1 }));
        assert_eq!(column(&test_room, ended(&events), "rank"), json!(ranks));
    }
}

#[test]
fn one_timeout_frees_the_chain_from_a_dead_end() {
    let mut test_room =
        TestRoom::playing("그릇 사과 과녁", json!({ "preset": "classic", "dead_ends": "allow" }), 3);
    test_room.play("그릇");
    let events = test_room.time_out();
    assert_holds(&events[1], json!({ "current_player": test_room.seats[2], "last_character": null }));
    test_room.play("사과");
}

#[test]
fn a_freed_chain_is_a_first_word_again_for_the_dead_end_rule() {
    let mut test_room = TestRoom::playing("사과 과녁 그릇", json!({ "preset": "classic" }), 3);
    test_room.play("사과 과녁");
    test_room.time_out();
    assert_refused(&test_room.submit("그릇"), "dead_end");
}

#[test]
fn a_game_that_everyone_walked_away_from_ends_and_its_room_closes() {
    for (mode, timeouts) in [("survival", 2), ("rounds", 2), ("score", 8)] {
        let mut test_room = looping(json!({ "mode": mode }), 3);
        let events = test_room.idle(24 * 3_600_000);
        assert_eq!(types(&events).iter().filter(|&&kind| kind == "timeout").count(), timeouts, "{mode}");
        let result = json!({ "reason": "last_player", "winner": test_room.seats[2],
            "ended_at": START + 30_000 * timeouts as i64 });
        assert_holds(ended(&events), result);
        assert_holds(events.last().unwrap(), json!({ "status": "closed", "members": [], "host": null }));
        assert_eq!(test_room.server.stored.room.as_ref().unwrap().due_at(), None);
    }
}

#[test]
fn eight_ticks_at_one_deadline_apply_one_timeout() {
    let mut test_room = looping(json!({}), 8);
    test_room.server.wait(30_001);
    let snapshots: BTreeSet<_> =
        (test_room.seats.clone().into_iter()).map(|player| test_room.view(player).to_string()).collect();
    assert_eq!(snapshots.len(), 1);
    assert_eq!(types(&test_room.news()), ["timeout", "turn_changed"]);
}

#[test]
fn seq_counts_the_rooms_events() {
    let mut test_room = looping(json!({}), 3);
    test_room.play_loop(4, 1000);
    test_room.time_out();
    test_room.time_out();
    let announced: usize = test_room.server.commits.iter().map(|commit| commit.events("room:").len()).sum();
    // 3 joins, 2 readies, the start, 4 words, a timeout and the last one.
    assert_eq!(announced, 3 + 2 + 2 + 4 * 2 + 2 + 3);
    assert_eq!(test_room.view(host())["seq"], announced);
}

#[test]
fn a_timeout_says_how_many_points_were_really_lost() {
    for (score, points_lost) in [(0, 0), (1, 1), (5, 2)] {
        let mut test_room = looping(json!({}), 3);
        test_room.set_scores(&[score, 0, 0]);
        assert_holds(&test_room.time_out()[0], json!({ "penalty": 2, "points_lost": points_lost }));
        assert_eq!(test_room.scores()[0], score - points_lost);
    }
}
