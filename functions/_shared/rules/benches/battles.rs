//! Whole battles a second in the rules alone, from each command's JSON to its reply's. `./x bench` runs it.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "a benchmark fails by panicking")]

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/rules/support/mod.rs"]
mod support;

use std::time::Instant;

use madang_rules::mud::actions::{
    attack::Attack, battle::BattleCommand, character::CharacterCommand, travel::Travel,
};
use serde_json::json;

use self::support::{Server, newcomer, player_id};

const ROUNDS: usize = 5;
const BATTLES: u32 = 1000;

fn main() {
    let (catalog, id) = (madang_content::catalog::load().unwrap(), player_id(1));
    let mut server = Server::new(&catalog, 1);
    server.stored.players.push(newcomer(id));
    let stats = json!({ "str": 22, "dex": 10, "con": 11, "int": 10, "wis": 10, "cha": 12, "lck": 10 });
    let character = json!({ "name": "용사", "gender": "male", "race": "human", "bodyType": 0, "preset": "warrior", "stats": stats });
    server.send::<CharacterCommand>(id, json!({ "action": "create", "character": character }));
    assert_eq!(server.send::<Travel>(id, json!({ "mapId": "forest_entrance" }))["success"], true);

    let rested = server.stored.clone();
    let round = |_| {
        let started = Instant::now();
        for _ in 0..BATTLES {
            (server.stored, server.commits) = (rested.clone(), Vec::new());
            let mut reply =
                server.send::<BattleCommand>(id, json!({ "action": "start", "monsterId": "forest_bandit" }));
            while reply["battle"]["result"] == "ongoing" {
                reply = server.send::<Attack>(id, json!({}));
            }
            assert_eq!(reply["success"], true);
        }
        f64::from(BATTLES) / started.elapsed().as_secs_f64()
    };
    println!("{:?}", (0..ROUNDS).map(round).collect::<Vec<_>>());
}
