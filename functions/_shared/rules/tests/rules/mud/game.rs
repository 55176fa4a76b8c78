//! The MUD through its commands, with what the database would look up for each.

use madang_rules::{
    action::Action,
    id::PlayerId,
    mud::{
        Mud,
        actions::{
            attack::Attack, battle::BattleCommand, cast_spell::CastSpell, character::CharacterCommand,
            chat::ChatCommand, consume_stamina::ConsumeStamina, duel::DuelCommand, duel_action::DuelMove,
            inventory::InventoryCommand, travel::Travel,
        },
        activity::chat::Person,
        load::PersonQuery,
        player::{Player, profile::Profile},
        vocabulary::id::StackId,
    },
    request,
    sync::Sync,
    time::MINUTE_MS,
};
use serde_json::{Value, json};

use super::content::{CATALOG, give};
use crate::support::{Server, newcomer, player_id};

/// Whether `actual` has everything in `expected`. Objects may have more members; arrays may not be longer.
pub fn agrees(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| actual.get(key).is_some_and(|it| agrees(it, value)))
        }
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(it, value)| agrees(it, value))
        }
        _ => match actual.as_f64().zip(expected.as_f64()) {
            Some((actual, expected)) => (actual - expected).abs() < 1e-9,
            None => actual == expected,
        },
    }
}

pub trait Reply: Sized {
    fn has(self, expected: Value) -> Value;

    #[track_caller]
    fn ok(self) -> Value {
        self.has(json!({ "success": true }))
    }

    #[track_caller]
    fn refused(self, code: &str) -> Value {
        self.has(json!({ "success": false, "code": code }))
    }

    #[track_caller]
    fn player(self, expected: Value) -> Value {
        self.has(json!({ "success": true, "player": expected }))
    }
}

impl Reply for Value {
    #[track_caller]
    fn has(self, expected: Value) -> Value {
        assert!(agrees(&self, &expected), "expected {expected}\n      in {self}");
        self
    }
}

/// A human with no points spent: 110 HP, 60 MP, 100 stamina, and 70 kg of capacity.
pub fn human(name: &str) -> Value {
    let stats = json!({ "str": 10, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 12, "lck": 10 });
    json!({ "name": name, "gender": "female", "race": "human", "bodyType": 0, "preset": "none", "stats": stats })
}

#[derive(Clone)]
pub struct Game {
    pub server: Server<'static>,
    pub caller: PlayerId,
}

macro_rules! functions {
    ($($name:ident: $action:ty,)*) => {$(
        pub fn $name(&mut self, body: Value) -> Value {
            self.send::<$action>(body)
        }
    )*};
}

impl Game {
    /// Player 1 has signed up and has no character.
    pub fn signed_up(seed: u8) -> Self {
        let mut server = Server::new(&CATALOG, seed);
        server.stored.players.push(newcomer(player_id(1)));
        Self { server, caller: player_id(1) }
    }

    /// Players numbered from 1, who is the caller.
    pub fn of(names: &[&str], seed: u8) -> Self {
        let mut game = Self::signed_up(seed);
        game.server.stored.players =
            (1..=names.len() as u8).map(|number| newcomer(player_id(number))).collect();
        for (name, number) in names.iter().zip(1..) {
            game.by(number).create(human(name)).ok();
        }
        game.by(1);
        game
    }

    pub fn new() -> Self {
        Self::of(&["길동"], 1)
    }

    pub fn by(&mut self, number: u8) -> &mut Self {
        self.caller = player_id(number);
        self
    }

    pub fn wait_minutes(&mut self, minutes: i64) -> &mut Self {
        self.wait(minutes * MINUTE_MS)
    }

    pub fn wait(&mut self, ms: i64) -> &mut Self {
        self.server.wait(ms);
        self
    }

    /// The caller as stored.
    pub fn hero(&mut self) -> &mut Player {
        self.server.stored.players.iter_mut().find(|player| player.id == self.caller).unwrap()
    }

    pub fn profile(&mut self) -> &mut Profile {
        &mut self.hero().profile
    }

    pub fn give(&mut self, item_id: &str, quantity: i64) -> StackId {
        give(self.hero(), item_id, quantity)
    }

    pub fn place(&mut self, map_id: &str) -> &mut Self {
        self.profile().current_map_id = map_id.to_owned();
        self
    }

    /// What the last commit told one player.
    pub fn told(&self, number: u8) -> Value {
        json!(self.server.commits.last().unwrap().events(&format!("player:{}", player_id(number))))
    }

    fn look_up(&self, query: &PersonQuery) -> Vec<Person> {
        let lines = self.server.commits.iter().filter_map(|commit| commit.0["chat"].as_array()).flatten();
        let last_whisper = lines.rev().find(|line| line["recipient_id"] == json!(self.caller));
        let matches = |player: &&Player| match query {
            PersonQuery::Id { id } => player.id == *id,
            PersonQuery::Name { name } => player.name().to_lowercase() == name.to_lowercase(),
            PersonQuery::LastWhisper => {
                last_whisper.is_some_and(|line| line["sender_id"] == json!(player.id))
            }
        };
        let found =
            self.server.stored.players.iter().filter(|it| it.profile.character.is_some()).filter(matches);
        found.map(|player| Person { id: player.id, name: player.name().to_owned() }).collect()
    }

    fn send<A: Action<Game = Mud>>(&mut self, body: Value) -> Value {
        let plan = request::parse::<A>(body.to_string().as_bytes()).unwrap().load_plan();
        self.server.lookups.people = plan.person.map_or_else(Vec::new, |query| self.look_up(&query));
        self.server.send::<A>(self.caller, body)
    }

    functions! {
        attack: Attack,
        battle: BattleCommand,
        cast: CastSpell,
        character: CharacterCommand,
        chat: ChatCommand,
        duel: DuelCommand,
        duel_action: DuelMove,
        inventory: InventoryCommand,
    }

    pub fn create(&mut self, character: Value) -> Value {
        self.character(json!({ "action": "create", "character": character }))
    }

    pub fn sync(&mut self) -> Value {
        self.server.send::<Sync>(self.caller, json!({}))
    }

    pub fn spend(&mut self, amount: i64) -> Value {
        self.send::<ConsumeStamina>(json!({ "amount": amount }))
    }

    pub fn travel(&mut self, map_id: &str) -> Value {
        self.send::<Travel>(json!({ "mapId": map_id }))
    }

    pub fn engage(&mut self, monster_id: &str) -> Value {
        self.battle(json!({ "action": "start", "monsterId": monster_id }))
    }

    /// One of the actions on a stack.
    pub fn handle(&mut self, action: &str, stack: StackId) -> Value {
        self.inventory(json!({ "action": action, "inventoryId": stack }))
    }

    pub fn buy(&mut self, item_id: &str, quantity: i64) -> Value {
        self.inventory(json!({ "action": "buy", "itemId": item_id, "quantity": quantity }))
    }

    /// Starts a battle, and attacks until it is over.
    pub fn fight(&mut self, monster_id: &str) -> Value {
        let mut reply = self.engage(monster_id).ok();
        while reply["battle"]["result"] == "ongoing" {
            reply = self.attack(json!({})).ok();
        }
        reply
    }
}
