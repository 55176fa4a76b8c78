//! Rooms between games, and leaving one.

use madang_rules::word::actions::word_room::RoomCommand;
use serde_json::{Value, json};

use super::test_room::{TestRoom, assert_holds, assert_refused, host, id_in, loop_words, types};
use crate::support::{START, player_id};

fn waiting(settings: Value, humans: u8) -> TestRoom {
    TestRoom::waiting(&loop_words(), settings, humans)
}

fn action(name: &str) -> Value {
    json!({ "action": name })
}

fn ready(ready: bool) -> Value {
    json!({ "action": "ready", "ready": ready })
}

fn change(settings: Value) -> Value {
    json!({ "action": "settings", "settings": settings })
}

fn members(room: &Value, name: &str) -> Value {
    room["members"].as_array().unwrap().iter().map(|member| member[name].clone()).collect()
}

#[test]
fn a_room_starts_from_its_preset() {
    let room = waiting(json!({}), 1).view(host());
    assert_holds(&room, json!({ "status": "waiting", "host": host(), "seq": 1, "current_player": null }));
    let default = json!({
        "mode": "survival", "time_limit": 30, "game_seconds": 300, "rounds": 10, "banned_finals": ["ㄴ", "ㄹ", "ㅁ"],
        "dueum": false, "dead_ends": "allow", "items": true, "dynamic_difficulty": true, "eliminate": true,
        "capacity": 8, "word_length": "any", "chain": "last", "mission": false,
    });
    assert_eq!(room["settings"], default);
    let classic = json!({
        "mode": "survival", "time_limit": 15, "game_seconds": 300, "rounds": 10, "banned_finals": [],
        "dueum": true, "dead_ends": "not_first", "items": false, "dynamic_difficulty": false, "eliminate": true,
        "capacity": 8, "word_length": "any", "chain": "last", "mission": false,
    });
    assert_eq!(waiting(json!({ "preset": "classic" }), 1).view(host())["settings"], classic);
}

#[test]
fn the_host_may_override_any_setting() {
    let settings = json!({
        "mode": "rounds", "time_limit": 60, "game_seconds": 1800, "rounds": 50, "banned_finals": ["ㄹ"],
        "dueum": true, "dead_ends": "ban", "items": false, "dynamic_difficulty": false, "eliminate": false,
        "capacity": 2, "word_length": "any", "chain": "last", "mission": false,
    });
    assert_eq!(waiting(settings.clone(), 1).view(host())["settings"], settings);
    let mut test_room = waiting(json!({}), 1);
    test_room.must(host(), change(settings.clone()));
    assert_eq!(test_room.must(host(), change(json!({})))["room"]["settings"], settings, "the rest stay");
    let repeated = test_room.must(host(), change(json!({ "banned_finals": ["ㅁ", "ㄴ", "ㅁ"] })));
    assert_eq!(repeated["room"]["settings"]["banned_finals"], json!(["ㄴ", "ㅁ"]));
}

#[test]
fn elimination_follows_the_mode() {
    let mut test_room = waiting(json!({}), 1);
    for (settings, eliminate) in [
        (json!({ "eliminate": false }), true),
        (json!({ "mode": "score" }), false),
        (json!({ "eliminate": true }), true),
        (json!({ "mode": "rounds", "eliminate": false }), false),
        (json!({ "mode": "survival" }), true),
        (json!({ "mode": "rounds" }), true),
    ] {
        let reply = test_room.must(host(), change(settings.clone()));
        assert_eq!(reply["room"]["settings"]["eliminate"], eliminate, "{settings}");
    }
}

#[test]
fn a_join_is_announced_and_a_second_one_is_a_reconnect() {
    let mut test_room = waiting(json!({}), 1);
    let room = test_room.must(player_id(2), action("join"))["room"].take();
    assert_eq!(members(&room, "name"), json!(["선수1", "선수2"]));
    let lobby = json!({ "type": "room_updated", "host": host(), "members": room["members"], "ready": [],
        "settings": room["settings"], "status": "waiting" });
    assert_eq!(test_room.news(), [lobby]);

    test_room.start();
    test_room.play_loop(1, 0);
    test_room.news();
    test_room.server.wait(12_000);
    let snapshot = test_room.must(player_id(2), action("join"))["room"].take();
    assert_holds(
        &snapshot,
        json!({ "status": "playing", "seq": 7, "server_time": START + 12_000, "deadline": START + 30_000,
            "turn_no": 2, "last_character": "가", "current_player": test_room.seats[1] }),
    );
    assert_eq!(snapshot["items"].as_object().unwrap().len(), 6);
    assert!(test_room.news().is_empty());
}

#[test]
fn a_full_or_playing_room_takes_nobody() {
    let mut test_room = waiting(json!({ "capacity": 3 }), 2);
    let computer = test_room.add_computer("easy");
    assert_refused(&test_room.act(player_id(3), action("join")), "room_full");
    assert_refused(&test_room.act(host(), json!({ "action": "add-computer", "level": "hard" })), "room_full");
    assert_refused(&test_room.act(host(), change(json!({ "capacity": 2 }))), "capacity_too_small");

    test_room.must(host(), json!({ "action": "kick", "player_id": computer }));
    test_room.start();
    assert_refused(&test_room.act(player_id(3), action("join")), "in_progress");
    assert_refused(&waiting(json!({}), 8).act(player_id(9), action("join")), "room_full");
}

#[test]
fn only_an_open_room_is_listed() {
    let mut test_room = waiting(json!({ "preset": "classic", "capacity": 3 }), 2);
    let listing = |test_room: &TestRoom| {
        json!(madang_rules::word::lobby::RoomListing::of(test_room.server.stored.room.as_ref().unwrap()))
    };
    assert_holds(
        &listing(&test_room),
        json!({ "id": test_room.room_id, "preset": "classic", "host_name": "선수1", "member_count": 2 }),
    );
    let mut full = test_room.clone();
    full.add_computer("easy");
    test_room.start();
    assert_eq!([listing(&full), listing(&test_room)], [Value::Null, Value::Null]);
}

#[test]
fn a_quick_match_opens_a_room_only_if_the_load_found_none() {
    let mut test_room = TestRoom::empty("사과", 1);
    let opened =
        test_room.must(host(), json!({ "action": "quick-match", "preset": "classic" }))["room"].take();
    assert_eq!(opened["settings"]["time_limit"], 15);
    let joined = test_room.must(player_id(2), action("quick-match"))["room"].take();
    assert_holds(&joined, json!({ "id": opened["id"], "host": host(), "seq": 2 }));
    let claims = test_room.server.commits.iter().map(|commit| commit.0["found_no_room"].clone());
    assert_eq!(claims.collect::<Value>(), json!([{ "preset": "classic", "wants_strangers": true }, null]));
}

#[test]
fn a_player_has_one_room() {
    let mut test_room = waiting(json!({}), 1);
    let refused = json!({ "code": "already_in_room", "room_id": test_room.room_id });
    assert_holds(&test_room.act(host(), action("create")), refused.clone());
    let elsewhere = json!({ "action": "join", "room_id": player_id(99) });
    assert_holds(&test_room.server.send::<RoomCommand>(host(), elsewhere), refused);
}

#[test]
fn a_player_with_no_name_is_a_guest() {
    let mut test_room = TestRoom::empty("사과", 1);
    test_room.server.nickname = Some(String::new());
    let player = id_in(&json!("a1b2c3d4-0000-4000-8000-000000000000"));
    let reply = test_room.server.send::<RoomCommand>(player, action("create"));
    assert_eq!(members(&reply["room"], "name"), json!(["손님a1b2"]));
}

#[test]
fn a_start_needs_two_seats_and_every_guest_ready() {
    let mut test_room = waiting(json!({}), 1);
    assert_refused(&test_room.act(host(), action("start")), "too_few");
    for guest in [2, 3].map(player_id) {
        test_room.must(guest, action("join"));
        assert_refused(&test_room.act(host(), action("start")), "not_ready");
        test_room.must(guest, ready(true));
    }
    assert_eq!(test_room.must(player_id(2), ready(false))["room"]["ready"], json!([player_id(3)]));
    assert_refused(&test_room.act(host(), action("start")), "not_ready");
    test_room.must(player_id(2), ready(true));
    assert_eq!(test_room.must(host(), action("start"))["room"]["status"], "playing");
}

#[test]
fn a_change_of_settings_clears_ready_but_a_computer_is_always_ready() {
    let mut test_room = waiting(json!({}), 2);
    let computer = test_room.add_computer("normal");
    test_room.must(player_id(2), ready(true));
    test_room.news();
    test_room.must(host(), change(json!({ "time_limit": 20 })));
    let news = test_room.news();
    assert_eq!((&news[0]["ready"], &news[0]["settings"]["time_limit"]), (&json!([computer]), &json!(20)));
}

#[test]
fn the_hosts_commands_are_the_hosts_and_only_between_games() {
    let mut test_room = waiting(json!({}), 3);
    let commands = [
        action("start"),
        change(json!({ "rounds": 3 })),
        json!({ "action": "kick", "player_id": player_id(3) }),
        json!({ "action": "add-computer", "level": "easy" }),
    ];
    for command in &commands {
        assert_refused(&test_room.act(player_id(2), command.clone()), "not_host");
    }
    for command in commands.iter().chain(&[ready(true), action("leave"), action("tick")]) {
        let reply = test_room.act(player_id(9), command.clone());
        assert_refused(&reply, "not_member");
        assert_eq!(reply.get("room"), None);
    }
    test_room.start();
    for command in commands.into_iter().chain([ready(true)]) {
        assert_refused(&test_room.act(host(), command), "in_progress");
    }
}

#[test]
fn the_host_kicks_any_other_member() {
    let mut test_room = waiting(json!({}), 3);
    let mut kick =
        |number| test_room.act(host(), json!({ "action": "kick", "player_id": player_id(number) }));
    assert_eq!(members(&kick(2)["room"], "id"), json!([host(), player_id(3)]));
    assert_refused(&kick(2), "cannot_kick");
    assert_refused(&kick(1), "cannot_kick");
}

#[test]
fn the_earliest_human_follows_the_host_and_the_last_one_closes_the_room() {
    let mut test_room = waiting(json!({}), 1);
    test_room.add_computer("easy");
    for guest in [5, 3] {
        test_room.must(player_id(guest), action("join"));
    }
    assert_eq!(test_room.leave(host())["room"]["host"], json!(player_id(5)));
    assert_eq!(test_room.leave(player_id(5))["room"]["host"], json!(player_id(3)));
    assert_holds(&test_room.leave(player_id(3))["room"], json!({ "status": "closed", "members": [] }));
    assert_refused(&test_room.act(host(), action("join")), "room_not_found");
}

#[test]
fn a_leaver_keeps_their_score_and_their_open_turn_passes_on() {
    let mut test_room = waiting(json!({}), 4);
    test_room.start();
    let [first, second, third, fourth] = test_room.seats[..] else { panic!() };
    test_room.play_loop(4, 0);
    test_room.news();
    test_room.server.wait(7000);
    test_room.leave(third);
    assert_eq!(types(&test_room.news()), ["room_updated"]);
    assert_holds(&test_room.view(first), json!({ "current_player": first, "deadline": START + 30_000 }));

    test_room.leave(first);
    let events = test_room.news();
    assert_eq!(types(&events), ["room_updated", "turn_changed"]);
    assert_eq!(members(&events[0], "id").as_array().unwrap().len(), 2);
    assert_holds(
        &events[1],
        json!({ "current_player": second, "last_character": "가", "deadline": START + 37_000 }),
    );
    assert_eq!(test_room.scores(), [6, 6, 6, 6]);
    assert_eq!(test_room.play_loop(1, 0)["next_player"], json!(fourth));
    assert_refused(&test_room.act(first, action("join")), "in_progress");
}

#[test]
fn leaving_after_elimination_changes_no_rank() {
    let mut test_room = waiting(json!({}), 4);
    test_room.start();
    test_room.time_out();
    test_room.time_out();
    test_room.leave(test_room.seats[0]);
    let events = test_room.time_out();
    let first_out = &events[1]["final_scores"][test_room.seats[0].to_string()];
    assert_holds(first_out, json!({ "rank": 4, "status": "eliminated" }));
}

#[test]
fn a_waiting_player_who_sends_nothing_for_two_minutes_leaves() {
    let mut test_room = waiting(json!({}), 2);
    test_room.server.wait(60_000);
    test_room.view(player_id(2));
    assert!(test_room.idle(59_999).is_empty());
    let events = test_room.idle(1);
    assert_eq!((events.len(), members(&events[0], "id")), (1, json!([player_id(2)])));
    assert_eq!(events[0]["host"], json!(player_id(2)));
    assert_eq!(test_room.idle(60_000)[0]["status"], "closed");
}

#[test]
fn a_tick_is_stored_only_when_the_last_is_over_10_seconds_old() {
    let mut test_room = waiting(json!({}), 1);
    let mut commits_after = |ms| {
        test_room.server.wait(ms);
        test_room.view(host());
        test_room.server.commits.len()
    };
    assert_eq!([commits_after(10_000), commits_after(1), commits_after(10_000)], [1, 2, 2]);
    // So a tick each minute keeps a seat, whichever of them were stored.
    assert_eq!((0..10).map(|_| commits_after(60_000)).last(), Some(12));
}

#[test]
fn the_idle_clock_starts_again_when_a_game_ends() {
    let mut test_room = waiting(json!({}), 3);
    test_room.start();
    test_room.time_out();
    test_room.play_loop(10, 20_000);
    test_room.time_out();
    assert!(test_room.idle(119_000).is_empty());
    assert_eq!(test_room.view(test_room.seats[0])["members"].as_array().unwrap().len(), 3);
}
