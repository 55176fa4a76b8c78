//! A match whose player is gone, or whose document cannot be read.

use madang_rules::{
    mud::actions::{
        battle::BattleCommand, duel::DuelCommand, duel_action::DuelMove, skirmish::SkirmishCommand,
        travel::Travel,
    },
    sync::Sync,
    time::MINUTE_MS,
};
use serde_json::{Value, json};

use super::database::Database;
use crate::{mud::game::Reply, support::player_id};

#[test]
fn a_duelist_whose_account_is_deleted_forfeits_even_off_turn_and_the_duel_replays() {
    for (gone, left) in [(1, 2), (2, 1)].map(|(gone, left)| (player_id(gone), player_id(left))) {
        let mut database = Database::new(3);
        database
            .send::<DuelCommand>(player_id(1), json!({ "action": "request", "targetId": player_id(2) }))
            .ok();
        database
            .send::<DuelCommand>(player_id(2), json!({ "action": "request", "targetId": player_id(1) }))
            .ok();
        database.delete_player(gone);

        database.send::<DuelMove>(left, json!({ "action": "flee" })).refused("not_in_duel");
        assert!(database.live_fight(left).is_none());
        let steps = database.finished[0].assert_replays();
        assert_eq!(steps[1]["departed"], json!([gone]));
        let duel = database.send::<Sync>(left, json!({}))["duel"].take();
        duel.has(json!({ "result": if left == player_id(1) { "player1_win" } else { "player2_win" } }));
    }
}

#[test]
fn a_player_whose_battle_cannot_be_read_rests_and_fights_again() {
    let damages: [fn(&str) -> String; 4] = [
        |document| document.replacen(r#""format":1"#, r#""format":99"#, 1),
        |document| document.replacen(r#""monster_hp":"#, r#""monster_health":"#, 1),
        |document| document.replacen(&json!([player_id(1)]).to_string(), "[]", 1),
        |_| "[]".to_owned(),
    ];
    let start = json!({ "action": "start", "monsterId": "imp" });
    for damage in damages {
        let (mut database, player) = (Database::new(3), player_id(1));
        database.send::<BattleCommand>(player, start.clone()).ok();
        let document = database.fight_document(player);
        *document = damage(document);
        database.change_player(player, |player| {
            player.profile.current_hp = Some(1);
            player.profile.current_map_id = "starting_village".to_owned();
        });

        database.send::<Sync>(player, json!({})).has(json!({ "battle": null, "player": { "currentHp": 1 } }));
        database.now += 2 * MINUTE_MS;
        // A twentieth of 110 HP for each minute.
        database
            .send::<Travel>(player, json!({ "mapId": "starting_village" }))
            .player(json!({ "currentHp": 11 }));
        database.change_player(player, |player| player.profile.current_map_id = "yard".to_owned());
        database.send::<BattleCommand>(player, start.clone()).ok();
    }
}

#[test]
fn a_duel_ends_when_both_accounts_are_deleted() {
    let mut database = Database::new(3);
    for (caller, target) in [(1, 2), (2, 1)] {
        database
            .send::<DuelCommand>(
                player_id(caller),
                json!({ "action": "request", "targetId": player_id(target) }),
            )
            .ok();
    }
    database.delete_player(player_id(1));
    database.delete_player(player_id(2));
    database.finish_all();
    database.finished[0].assert_replays();
}

/// Changes one value in the document of player 1's fight.
fn damage(database: &mut Database, pointer: &str, value: Value) {
    let document = database.fight_document(player_id(1));
    let mut parsed: Value = serde_json::from_str(document).unwrap();
    *parsed.pointer_mut(pointer).unwrap() = value;
    *document = parsed.to_string();
}

#[test]
fn a_skirmish_whose_clock_is_years_behind_is_not_played_through() {
    let mut database = Database::new(3);
    database.send::<SkirmishCommand>(player_id(1), json!({ "action": "start", "monsterId": "straw" })).ok();
    damage(&mut database, "/state/kind/skirmish/clock", json!(0));
    database.send::<Sync>(player_id(1), json!({})).has(json!({ "success": true, "skirmish": null }));
}

#[test]
fn the_time_in_an_ended_fight_does_not_settle_its_players_room() {
    let mut database = Database::new(3);
    for action in ["start", "leave"] {
        database
            .send::<SkirmishCommand>(player_id(1), json!({ "action": action, "monsterId": "straw" }))
            .ok();
    }
    database.start_word_game(json!({}));
    let tomorrow = database.now + 24 * 60 * MINUTE_MS;
    damage(&mut database, "/journal/at", json!(tomorrow));
    database
        .send::<Sync>(player_id(1), json!({}))
        .has(json!({ "room": { "status": "playing", "turn_no": 1 } }));
}
