//! Faults that players of such games are known to meet.

use serde_json::{Value, json};

use super::{
    computers::after_one_word,
    test_room::{TestRoom, assert_holds, assert_refused, host, types},
};
use crate::support::player_id;

#[test]
fn a_dead_end_becomes_playable_as_soon_as_the_operator_adds_a_follower() {
    let mut test_room = TestRoom::playing("로켓", json!({ "dead_ends": "ban" }), 2);
    assert_refused(&test_room.submit("로켓"), "dead_end");
    test_room.edit("켓사나:normal");
    test_room.clone().play("로켓");
    // The first and the last words that a syllable can begin.
    for follower in ["켓가", "켓힣힣"] {
        test_room.server.edits.clear();
        test_room.edit(&format!("켑힣 {follower} 켔가"));
        test_room.clone().play("로켓");
    }
}

#[test]
fn a_word_that_was_added_and_then_removed_is_not_in_the_dictionary() {
    let mut test_room = TestRoom::playing("사과 과자", json!({ "dead_ends": "ban" }), 2);
    test_room.edit("켓사:normal");
    test_room.clone().play("켓사");
    test_room.edit("켓사:absent 과자:absent");
    assert_refused(&test_room.submit("켓사"), "not_in_dictionary");
    assert_refused(&test_room.submit("과자"), "not_in_dictionary");
    assert_refused(&test_room.submit("사과"), "dead_end");
}

#[test]
fn the_hard_computer_finds_the_one_playable_word() {
    let mut test_room = after_one_word("과자 자갈 자기:prohibited", "hard", json!({}), 0..8).remove(0);
    test_room.edit("자유민주주의:normal 잎새 잔치");
    assert_holds(&test_room.idle(3000)[0], json!({ "type": "word_accepted", "word": "자유민주주의" }));
}

#[test]
fn the_hard_computer_with_no_word_times_out_and_frees_the_chain() {
    let mut test_room = after_one_word("과자 나무", "hard", json!({ "mode": "score" }), 0..8).remove(0);
    test_room.server.wait(10_000);
    assert_eq!(test_room.view(host())["current_player"], json!(test_room.seats[1]));
    let events = test_room.time_out();
    assert_eq!(types(&events), ["timeout", "turn_changed"]);
    assert_eq!(events[1]["last_character"], Value::Null);
    test_room.play("나무");
}

#[test]
fn a_word_that_follows_itself_is_a_duplicate_however_it_is_typed() {
    let mut test_room = TestRoom::playing("기러기", json!({}), 2);
    test_room.play("기러기");
    for again in ["기러기", "기러기 ", "\u{1100}\u{1175}\u{1105}\u{1165}\u{1100}\u{1175}"] {
        let duplicate = json!({ "code": "duplicate", "message": "'기러기'은(는) 이미 사용된 단어입니다" });
        assert_holds(&test_room.submit(again), duplicate);
    }
}

#[test]
fn a_prohibition_covers_the_whole_word_only() {
    let words = "시발:prohibited 시발점 새끼 새끼손가락:rare";
    let mut test_room = TestRoom::playing(words, json!({ "banned_finals": [] }), 2);
    test_room.edit("새끼:prohibited");
    for (prohibited, innocent) in [("시발", "시발점"), ("새끼", "새끼손가락")] {
        assert_refused(&test_room.submit(prohibited), "prohibited");
        test_room.clone().play(innocent);
    }
}

#[test]
fn a_kick_and_a_start_leave_one_consistent_room_in_either_order() {
    let mut test_room = TestRoom::waiting("사과", json!({}), 3);
    for guest in [2, 3] {
        test_room.must(player_id(guest), json!({ "action": "ready", "ready": true }));
    }
    let (kick, start) =
        (json!({ "action": "kick", "player_id": player_id(3) }), json!({ "action": "start" }));
    let head_counts =
        |reply: Value| ["members", "players"].map(|it| reply["room"][it].as_array().unwrap().len());

    let mut kicked_first = test_room.clone();
    kicked_first.must(host(), kick.clone());
    assert_eq!(head_counts(kicked_first.must(host(), start.clone())), [2, 2]);

    test_room.must(host(), start);
    let too_late = test_room.act(host(), kick.clone());
    assert_refused(&too_late, "in_progress");
    assert_eq!(head_counts(too_late), [3, 3]);
    // The game runs out meanwhile, and nothing has stored that yet.
    test_room.server.wait(61_000);
    assert_eq!(head_counts(test_room.must(host(), kick)), [2, 0]);
}

#[test]
fn a_rematch_starts_afresh_with_the_last_games_words_free() {
    let mut test_room = TestRoom::waiting("사과 과자", json!({}), 2);
    let first_game = test_room.start().remove(0);
    test_room.play("사과 과자");
    assert_holds(&test_room.time_out()[2], json!({ "status": "waiting", "ready": [] }));
    assert_refused(&test_room.act(host(), json!({ "action": "start" })), "not_ready");

    let rematch = test_room.start().remove(0);
    assert_ne!(rematch["game_id"], first_game["game_id"]);
    assert_ne!(rematch["seed_hash"], first_game["seed_hash"]);
    assert_holds(&test_room.view(host()), json!({ "result": null, "turn_no": 1, "last_character": null }));
    assert_eq!(test_room.play("사과 과자")["total_score"], 6);
}

#[test]
fn when_the_leader_of_two_leaves_the_other_wins() {
    let mut test_room = TestRoom::playing("사과", json!({}), 2);
    let [leader, other] = test_room.seats[..] else { panic!() };
    test_room.play("사과");
    test_room.leave(leader);
    let result = test_room.server.stored.room.as_ref().unwrap().result.clone().unwrap();
    assert_eq!(result.final_scores.keys().collect::<Vec<_>>(), [&other, &leader]);
    let result = test_room.view(other)["result"].take();
    assert_holds(&result, json!({ "winner": other, "reason": "last_player" }));
    assert_holds(
        &result["final_scores"][leader.to_string()],
        json!({ "rank": 2, "score": 6, "status": "left" }),
    );
}
