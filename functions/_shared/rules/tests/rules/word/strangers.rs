//! Rooms among people who do not know each other, and do not all mean well.

use madang_rules::id::PlayerId;
use serde_json::{Value, json};

use super::test_room::{TestRoom, assert_holds, assert_refused, host, loop_word, loop_words, types};
use crate::support::player_id;

fn waiting(humans: u8) -> TestRoom {
    TestRoom::waiting(&loop_words(), json!({}), humans)
}

fn last_commit(test_room: &TestRoom) -> &Value {
    &test_room.server.commits.last().unwrap().0
}

fn kick(test_room: &mut TestRoom, player: PlayerId) {
    test_room.must(host(), json!({ "action": "kick", "player_id": player }));
}

#[test]
fn a_kicked_player_stays_out_under_any_host() {
    let mut test_room = waiting(3);
    kick(&mut test_room, player_id(2));
    assert_refused(&test_room.act(player_id(2), json!({ "action": "join" })), "kicked");
    test_room.leave(host());
    assert_refused(&test_room.act(player_id(2), json!({ "action": "join" })), "kicked");
    test_room.must(host(), json!({ "action": "join" }));
}

#[test]
fn a_room_wants_strangers_only_while_it_is_the_presets_game_among_people() {
    let wants_them_after = |change: fn(&mut TestRoom)| {
        let mut test_room = waiting(2);
        change(&mut test_room);
        last_commit(&test_room)["matches"][0]["listing"]["wants_strangers"] == true
    };
    assert!(wants_them_after(|_| {}));
    assert!(!wants_them_after(|it| _ = it.add_computer("easy")));
    assert!(!wants_them_after(|it| kick(it, player_id(2))));
    assert!(!wants_them_after(
        |it| _ = it.must(host(), json!({ "action": "settings", "settings": { "time_limit": 60 } }))
    ));
    assert!(wants_them_after(|it| {
        let computer = it.add_computer("easy");
        kick(it, computer);
    }));
}

#[test]
fn the_room_passes_to_whoever_asks_once_the_host_has_been_silent_for_30_seconds() {
    let mut test_room = waiting(3);
    test_room.server.wait(29_999);
    assert_eq!(test_room.view(player_id(3))["host"], json!(host()));
    test_room.server.wait(1);
    assert_eq!(test_room.view(player_id(3))["host"], json!(player_id(3)));
    // Neither of the others is ready, and neither is there.
    test_room.must(player_id(3), json!({ "action": "add-computer", "level": "easy" }));
    let room = test_room.must(player_id(3), json!({ "action": "start" }))["room"].take();
    assert_eq!((&room["status"], room["players"].as_array().unwrap().len()), (&json!("playing"), 2));
}

#[test]
fn the_sweep_hands_a_room_only_to_someone_seen_since_its_host() {
    let mut test_room = waiting(3);
    assert_eq!(test_room.clone().idle(60_000), [] as [Value; 0]);
    test_room.server.wait(15_000);
    test_room.view(player_id(3));
    assert_holds(&test_room.idle(15_000)[0], json!({ "type": "room_updated", "host": player_id(3) }));
}

#[test]
fn a_host_who_only_ticks_when_due_keeps_the_room() {
    let mut test_room = waiting(2);
    for _ in 0..20 {
        let due_at = test_room.view(host())["due_at"].as_i64().unwrap();
        assert!(due_at > test_room.server.now.0);
        // A slow network, and a guest who would take over.
        test_room.server.wait(due_at - test_room.server.now.0 + 5000);
        assert_eq!(test_room.view(player_id(2))["host"], json!(host()));
    }
}

#[test]
fn a_private_room_is_entered_by_its_code_alone() {
    let mut test_room = TestRoom::empty(&loop_words(), 1);
    let room = test_room.must(host(), json!({ "action": "create", "private": true }))["room"].take();
    test_room.room_id = room["id"].clone();
    let code = room["join_code"].as_str().unwrap();
    assert_eq!(last_commit(&test_room)["matches"][0]["listing"], json!({ "join_code": code }));
    assert_refused(&test_room.act(player_id(2), json!({ "action": "join" })), "room_not_found");
    let typed = format!(" {}-{} ", code[..4].to_lowercase(), &code[4..]);
    test_room.must(player_id(2), json!({ "action": "join-by-code", "code": typed }));
    test_room.must(player_id(2), json!({ "action": "join" }));
    assert!(
        !json!(test_room.news()).to_string().contains(code),
        "a kicked member's socket still hears events"
    );
}

#[test]
fn a_game_is_ranked_only_once_two_humans_have_played_a_word() {
    let is_ranked = |humans, computers, turns| {
        let mut test_room = waiting(humans);
        (0..computers).for_each(|_| _ = test_room.add_computer("hard"));
        test_room.start();
        for _ in 0..turns {
            match test_room.game().mover().computer {
                Some(_) => _ = test_room.idle(3000),
                None => {
                    let used = json!(test_room.game().used);
                    let is_new = |word: &String| !used.as_array().unwrap().contains(&json!(word));
                    test_room.play(&(0..).map(loop_word).find(is_new).unwrap());
                }
            }
        }
        (1..=humans).for_each(|human| _ = test_room.is_playing().then(|| test_room.leave(player_id(human))));
        let placings = last_commit(&test_room)["word_placings"].as_array().unwrap();
        assert_eq!(placings.len(), usize::from(humans));
        placings.iter().any(|placing| placing["is_ranked"] == true)
    };
    assert_eq!([is_ranked(2, 0, 0), is_ranked(2, 0, 1), is_ranked(1, 2, 6)], [false; 3]);
    assert_eq!([is_ranked(2, 0, 2), is_ranked(2, 1, 3)], [true; 2]);
}

#[test]
fn a_banned_player_leaves_the_game_and_the_rest_play_on() {
    let mut test_room = TestRoom::playing(&loop_words(), json!({}), 3);
    let (banned, next) = (test_room.seats[0], test_room.seats[1]);
    test_room.server.banned.push(banned);
    assert_eq!(test_room.view(next)["current_player"], json!(next));
    assert_eq!(types(&test_room.news()), ["room_updated", "turn_changed"]);
}

#[test]
fn a_command_that_changes_nothing_stores_nothing() {
    let mut test_room = waiting(2);
    test_room.must(player_id(2), json!({ "action": "ready", "ready": true }));
    let commits = test_room.server.commits.len();
    test_room.must(player_id(2), json!({ "action": "ready", "ready": true }));
    test_room.must(player_id(2), json!({ "action": "join" }));
    let room =
        test_room.must(host(), json!({ "action": "settings", "settings": { "time_limit": 30 } }))["room"]
            .take();
    assert_eq!((test_room.server.commits.len(), &room["ready"]), (commits, &json!([player_id(2)])));
}

#[test]
fn a_step_keeps_neither_a_refused_word_nor_the_padding_of_an_accepted_one() {
    let mut test_room = TestRoom::playing(&loop_words(), json!({ "time_limit": 60 }), 2);
    let padding = " \u{200B}".repeat(3000);
    // Long enough for the refusal to be stored as a sign of life.
    test_room.server.wait(31_000);
    for (word, is_valid) in [(format!("엉터리{padding}"), false), (loop_word(0) + &padding, true)] {
        let commits = test_room.server.commits.len();
        assert_eq!(test_room.submit(&word)["valid"], is_valid);
        let record = last_commit(&test_room)["matches"][0]["step"]["record"].as_str().unwrap();
        assert!(test_room.server.commits.len() > commits && record.len() < 400, "{record}");
    }
}

#[test]
fn no_game_outlasts_2000_turns() {
    let mut test_room = TestRoom::playing(&loop_words(), json!({}), 2);
    test_room.game().turn_no = 1999;
    assert_eq!(test_room.play_loop(1, 0)["room"]["status"], "playing");
    assert_eq!(test_room.play_loop(1, 0)["room"]["result"]["reason"], "rounds");
}

#[test]
fn someone_who_played_no_word_is_not_ranked_for_outlasting_those_who_did() {
    let mut test_room = TestRoom::playing(&loop_words(), json!({}), 3);
    test_room.play_loop(2, 0);
    let seats = test_room.seats.clone();
    seats[..2].iter().for_each(|&player| _ = test_room.leave(player));
    let placings = &last_commit(&test_room)["word_placings"];
    assert_holds(&placings[0], json!({ "player_id": seats[2], "won": true, "is_ranked": false }));
    assert_holds(&placings[1], json!({ "won": false, "is_ranked": true }));
}
