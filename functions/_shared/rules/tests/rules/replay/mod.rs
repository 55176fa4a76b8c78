//! Matches are recorded as the commit records them, and played again from the record alone.

mod database;
mod faults;
mod random_play;
mod tampering;

use std::collections::BTreeSet;

use madang_rules::{
    mud::actions::{
        battle::BattleCommand, chat::ChatCommand, duel::DuelCommand, inventory::InventoryCommand,
        skirmish::SkirmishCommand,
    },
    sync::Sync,
};
use serde_json::{Value, json};

use self::database::Database;
use crate::{
    skirmish::content::POTIONS,
    support::player_id,
    word::test_room::{loop_word, statuses_of},
};

#[test]
fn every_match_of_random_play_replays_with_the_events_that_were_sent() {
    let (mut kinds, mut outside_inputs, mut rematches) = (Vec::new(), BTreeSet::new(), 0);
    for seed in 0..8 {
        let database = random_play::play(seed, 350);
        for finished in &database.finished {
            let steps = finished.assert_replays();
            kinds.push(finished.kind);
            for step in &steps[1..] {
                let read = [
                    ("player", step.get("players").is_some()),
                    ("epochs", step.get("surroundings").is_some()),
                    ("edits", step.get("edits").is_some()),
                ];
                outside_inputs
                    .extend(read.iter().filter(|(_, was)| *was).map(|(input, _)| (finished.kind, *input)));
            }
            rematches += usize::from(steps[0]["opening"]["room"]["result"].is_object());
        }
    }
    // The players must have done what this test is about.
    for kind in ["battle", "duel", "skirmish", "word"] {
        assert!(kinds.iter().filter(|&&it| it == kind).count() >= 8, "too few of {kind}");
        for input in if kind == "word" { &["edits"][..] } else { &["player", "epochs"] } {
            assert!(outside_inputs.contains(&(kind, input)), "no {kind} met a change of {input}");
        }
    }
    assert!(rematches > 0);
}

#[test]
fn a_ban_ends_every_kind_of_match_and_the_record_replays() {
    let (banned, other) = (player_id(1), player_id(2));
    let start = json!({ "action": "start", "monsterId": "wolf" });
    for kind in ["battle", "skirmish", "duel", "word"] {
        let mut database = Database::new(1);
        match kind {
            "battle" => _ = database.send::<BattleCommand>(banned, start.clone()),
            "skirmish" => _ = database.send::<SkirmishCommand>(banned, start.clone()),
            "duel" => {
                database.send::<DuelCommand>(banned, json!({ "action": "request", "targetId": other }));
                database.send::<DuelCommand>(other, json!({ "action": "request", "targetId": banned }));
            }
            _ => database.start_word_game(json!({})),
        }
        database.now += 1000;
        database.ban(banned);
        database.sweep();
        assert_eq!(database.finished.iter().map(|it| it.kind).collect::<Vec<_>>(), [kind]);
        assert_eq!(database.finished[0].assert_replays().len(), 2);
    }
}

fn among_wolves() -> Database {
    let mut database = Database::new(3);
    database
        .send::<SkirmishCommand>(player_id(1), json!({ "action": "start", "monsterId": "wolf", "count": 2 }));
    database.now += 8000;
    database
}

fn leave_and_replay(mut database: Database) -> Vec<Value> {
    database.now += 2000;
    let reply = database.send::<SkirmishCommand>(player_id(1), json!({ "action": "leave" }));
    assert!(reply["player"]["currentHp"].as_i64().unwrap() < 110);
    database.finished[0].assert_replays()
}

#[test]
fn blows_that_a_chat_line_happened_to_store_are_replayed() {
    let mut database = among_wolves();
    database.send::<ChatCommand>(player_id(1), json!({ "action": "say", "content": "살려줘" }));
    let steps = leave_and_replay(database);
    assert_eq!(
        steps.iter().map(|step| step.get("command").is_some()).collect::<Vec<_>>(),
        [true, false, true]
    );
    assert_eq!(
        steps.iter().map(|step| step["players"].as_array().map_or(0, Vec::len)).collect::<Vec<_>>(),
        [1, 0, 0]
    );
}

#[test]
fn a_potion_in_a_skirmish_reaches_the_replay_as_a_changed_player() {
    let mut database = among_wolves();
    database.send::<InventoryCommand>(player_id(1), json!({ "action": "use", "inventoryId": POTIONS }));
    let steps = leave_and_replay(database);
    let bag = steps[2]["players"][0]["inventory"].as_array().unwrap();
    assert_eq!(bag.iter().find(|stack| stack["id"] == json!(POTIONS)).unwrap()["quantity"], 19);
}

#[test]
fn a_sync_that_stores_a_fight_and_a_game_at_once_is_a_step_of_both() {
    let mut database = among_wolves();
    database.start_word_game(json!({ "time_limit": 15, "mode": "score", "game_seconds": 60 }));
    database.now += 15_001;
    database
        .change_player(player_id(1), |player| (player.profile.level, player.profile.current_hp) = (30, None));
    let reply = database.send::<Sync>(player_id(1), json!({}));
    assert_eq!((&reply["skirmish"]["result"], &reply["room"]["turn_no"]), (&json!("ongoing"), &json!(2)));
    let synced_at = database.now;

    database.finish_all();
    assert_eq!(database.finished.len(), 2);
    for finished in &database.finished {
        assert_eq!(finished.assert_replays()[1]["at"], json!(synced_at), "{}", finished.kind);
    }
}

#[test]
fn a_game_replays_on_the_dictionary_edits_of_its_own_time() {
    let mut database = Database::new(3);
    database.edit_dictionary(statuses_of("새말가"));
    database.start_word_game(json!({}));
    assert_eq!(database.submit("새말가")["valid"], true);
    database.edit_dictionary(statuses_of(&format!("새말가:absent {}:rare", loop_word(0))));
    assert_eq!(database.submit(&loop_word(0))["score"], 11);
    database.edit_dictionary(statuses_of(&format!("{}:prohibited", loop_word(0))));
    database.finish_all();
    let steps = database.finished[0].assert_replays();
    assert_eq!(
        steps.iter().map(|step| step.get("edits").is_some()).collect::<Vec<_>>(),
        [true, false, true, true]
    );
}
