//! Matches are recorded as the commit records them, and played again from the record alone.

mod archive;
mod crowd;
mod tampering;

use std::collections::BTreeSet;

use madang_rules::{
    actions::{chat::ChatCommand, inventory::InventoryCommand, skirmish::SkirmishCommand, sync::Sync},
    journal::Step,
};
use serde_json::json;

use self::archive::Archive;
use crate::{
    skirmish::content::POTIONS,
    support::player_id,
    word::parlour::{listings, loop_word},
};

#[test]
fn every_match_of_a_random_crowd_replays_with_the_events_that_were_sent() {
    let (mut kinds, mut outside_inputs, mut rematches) = (Vec::new(), BTreeSet::new(), 0);
    for seed in 0..8 {
        let archive = crowd::play(seed, 350);
        for finished in &archive.finished {
            let steps = finished.assert_replays();
            kinds.push(finished.kind);
            for step in &steps[1..] {
                let read = [
                    ("player", !step.players.is_empty()),
                    ("epochs", step.surroundings.is_some()),
                    ("edits", step.edits.is_some()),
                ];
                outside_inputs
                    .extend(read.iter().filter(|(_, was)| *was).map(|(input, _)| (finished.kind, *input)));
            }
            let room = steps[0].opening.as_ref().unwrap().room.as_ref();
            rematches += usize::from(room.is_some_and(|room| room.result.is_some()));
        }
    }
    // The crowd must have done what this test is about.
    for kind in ["battle", "duel", "skirmish", "word"] {
        assert!(kinds.iter().filter(|&&it| it == kind).count() >= 8, "too few of {kind}");
        for input in if kind == "word" { &["edits"][..] } else { &["player", "epochs"] } {
            assert!(outside_inputs.contains(&(kind, input)), "no {kind} met a change of {input}");
        }
    }
    assert!(rematches > 0);
}

fn among_wolves() -> Archive {
    let mut archive = Archive::new(3);
    archive
        .send::<SkirmishCommand>(player_id(1), json!({ "action": "start", "monsterId": "wolf", "count": 2 }));
    archive.now = archive.now + 8000;
    archive
}

fn leave_and_replay(mut archive: Archive) -> Vec<Step> {
    archive.now = archive.now + 2000;
    let reply = archive.send::<SkirmishCommand>(player_id(1), json!({ "action": "leave" }));
    assert!(reply["player"]["currentHp"].as_i64().unwrap() < 110);
    archive.finished[0].assert_replays()
}

#[test]
fn blows_that_a_chat_line_happened_to_store_are_replayed() {
    let mut archive = among_wolves();
    archive.send::<ChatCommand>(player_id(1), json!({ "action": "say", "content": "살려줘" }));
    let steps = leave_and_replay(archive);
    assert_eq!(steps.iter().map(|step| step.command.is_some()).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(steps.iter().map(|step| step.players.len()).collect::<Vec<_>>(), [1, 0, 0]);
}

#[test]
fn a_potion_in_a_skirmish_reaches_the_replay_as_a_changed_player() {
    let mut archive = among_wolves();
    archive.send::<InventoryCommand>(player_id(1), json!({ "action": "use", "inventoryId": POTIONS }));
    let steps = leave_and_replay(archive);
    assert_eq!(steps[2].players[0].stack(POTIONS).unwrap().quantity, 19);
}

#[test]
fn a_sync_that_stores_a_fight_and_a_game_at_once_is_a_step_of_both() {
    let mut archive = among_wolves();
    archive.start_word_game(json!({ "time_limit": 15, "mode": "score", "game_seconds": 60 }));
    archive.now = archive.now + 15_001;
    archive
        .change_player(player_id(1), |player| (player.profile.level, player.profile.current_hp) = (30, None));
    let reply = archive.send::<Sync>(player_id(1), json!({}));
    assert_eq!((&reply["skirmish"]["result"], &reply["room"]["turn_no"]), (&json!("ongoing"), &json!(2)));
    let synced_at = archive.now;

    archive.finish_all();
    assert_eq!(archive.finished.len(), 2);
    for finished in &archive.finished {
        assert_eq!(finished.assert_replays()[1].at, synced_at, "{}", finished.kind);
    }
}

#[test]
fn a_game_replays_on_the_dictionary_edits_of_its_own_time() {
    let mut archive = Archive::new(3);
    archive.edit_dictionary(listings("새말가"));
    archive.start_word_game(json!({}));
    assert_eq!(archive.submit("새말가")["valid"], true);
    archive.edit_dictionary(listings(&format!("새말가:absent {}:rare", loop_word(0))));
    assert_eq!(archive.submit(&loop_word(0))["score"], 11);
    archive.edit_dictionary(listings(&format!("{}:prohibited", loop_word(0))));
    archive.finish_all();
    let steps = archive.finished[0].assert_replays();
    assert_eq!(steps.iter().map(|step| step.edits.is_some()).collect::<Vec<_>>(), [true, false, true, true]);
}
