//! One novice on a server, and monsters that stand where a test puts them.

use madang_rules::{
    mud::{
        actions::{cast_spell::CastSpell, skirmish::SkirmishCommand},
        catalog::Catalog,
        fight::FightKind,
        player::Player,
        skirmish::{
            Skirmish,
            plane::{Point, UNIT},
        },
    },
    sync::Sync,
};
use serde_json::{Value, json};

use super::content::{CATALOG, novice};
use crate::support::{Server, player_id};

pub const BOLT: i64 = 401;
pub const CHAIN: i64 = 402;
pub const FIELD: i64 = 403;
pub const ROCK: i64 = 501;
pub const QUAKE: i64 = 502;
pub const ARMOUR: i64 = 503;

pub type Place = (f64, f64);

/// One member of each monster.
pub fn each(skirmish: &Value, name: &str) -> Value {
    skirmish["monsters"].as_array().unwrap().iter().map(|monster| monster[name].clone()).collect()
}

#[derive(Clone)]
pub struct Arena<'a> {
    pub server: Server<'a>,
}

impl Arena<'static> {
    pub fn with(monster: &str, player: Place, monsters: &[Place]) -> Self {
        Self::at_peace(&CATALOG, 1).set_up(monster, player, monsters)
    }

    /// The design's own set-up: the caster at (100, 100), and posts in a row to their right.
    pub fn posts_at(xs: &[f64]) -> Self {
        Self::with("post", (100.0, 100.0), &xs.iter().map(|&x| (x, 100.0)).collect::<Vec<_>>())
    }
}

impl<'a> Arena<'a> {
    pub fn at_peace(catalog: &'a Catalog, seed: u8) -> Self {
        let mut server = Server::new(catalog, seed);
        server.stored.players.push(novice(player_id(1)));
        server.world.skirmish_rewards = true;
        Self { server }
    }

    pub fn set_up(mut self, monster: &str, player: Place, monsters: &[Place]) -> Self {
        let reply = self.start(monster, monsters.len());
        assert_eq!(reply["success"], true, "{reply}");
        let thousandths = |units: f64| (units * UNIT as f64).round() as i64;
        let point = |(x, y): Place| Point { x: thousandths(x), y: thousandths(y) };
        let skirmish = self.skirmish();
        skirmish.player_at = point(player);
        skirmish.foes.iter_mut().zip(monsters).for_each(|(foe, &place)| foe.at = point(place));
        self
    }

    pub fn skirmish(&mut self) -> &mut Skirmish {
        let FightKind::Skirmish(skirmish) = &mut self.server.stored.fight.as_mut().unwrap().kind else {
            panic!("the fight is no skirmish")
        };
        skirmish
    }

    /// As stored.
    pub fn player(&mut self) -> &mut Player {
        &mut self.server.stored.players[0]
    }

    pub fn train(&mut self, element: &str, proficiency: i64) {
        self.player().proficiencies.magic.insert(element.to_owned(), proficiency);
    }

    pub fn command(&mut self, body: Value) -> Value {
        self.server.send::<SkirmishCommand>(player_id(1), body)
    }

    pub fn start(&mut self, monster: &str, count: usize) -> Value {
        self.command(json!({ "action": "start", "monsterId": monster, "count": count }))
    }

    pub fn walk_to(&mut self, (x, y): Place) -> Value {
        self.command(json!({ "action": "move", "x": x, "y": y }))
    }

    pub fn cast(&mut self, skill: i64) -> Value {
        self.server.send::<CastSpell>(player_id(1), json!({ "skillId": skill }))
    }

    pub fn cast_at(&mut self, skill: i64, (x, y): Place) -> Value {
        self.server.send::<CastSpell>(player_id(1), json!({ "skillId": skill, "target": { "x": x, "y": y } }))
    }

    pub fn sync(&mut self) -> Value {
        self.server.send::<Sync>(player_id(1), json!({}))
    }

    /// The skirmish as a client sees it `ms` from now.
    pub fn after(&mut self, ms: i64) -> Value {
        self.server.wait(ms);
        self.sync()["skirmish"].take()
    }

    /// All that the player's stream has carried.
    pub fn events(&self) -> Vec<Value> {
        self.server.commits.iter().flat_map(|commit| commit.events("player:")).collect()
    }
}
