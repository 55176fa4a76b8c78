//! A server in memory with a clock that tests turn by hand, and dice that roll what they are told.

use std::{collections::VecDeque, path::PathBuf};

use madang_rules::{
    actions::{Action, Command},
    catalog::Catalog,
    dice::{Dice, Seed, SeededDice},
    event::Outbox,
    id::{PlayerId, Uuid},
    mud::player::Player,
    play::{Answer, Context, play},
    request,
    scene::{Readings, Scene},
    time::Millis,
    word::dictionary::{Dictionary, Edits},
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// Noon on a Sunday in Korea, when no element is boosted. By the default calendar it is day, and sunny.
pub const START: Millis = Millis(1_798_945_200_000);

pub fn vectors_dir() -> PathBuf {
    let own = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../tests/vectors");
    std::env::var_os("VECTORS_DIR").map_or_else(own, PathBuf::from)
}

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

pub fn player_id(number: u8) -> PlayerId {
    PlayerId(Uuid::from_u128(number.into()))
}

/// A player who has just signed up.
pub fn newcomer(id: PlayerId) -> Player {
    let since = madang_rules::time::Iso(START);
    let profile = json!({
        "character": null, "level": 1, "experience": 0, "gold": 0, "stamina": 100, "stamina_updated_at": since,
        "current_hp": null, "current_mp": null, "current_map_id": "starting_village", "injuries": [],
        "religion": null, "karma": 0, "whisper_charges": 0, "crystal_tier": null, "rest_since": since,
        "rest_minutes": 0, "daily_casts": {},
    });
    let player = json!({ "id": id, "profile": profile, "inventory": [], "proficiencies": {}, "spells": {} });
    serde_json::from_value(player).unwrap()
}

/// Fails a test that rolls more often, or less often, than it says.
pub struct Scripted {
    rolls: VecDeque<f64>,
    minted: u128,
}

impl Scripted {
    pub fn new(rolls: &[f64]) -> Self {
        Self { rolls: rolls.iter().copied().collect(), minted: 1000 }
    }

    pub fn assert_spent(&self) {
        assert!(self.rolls.is_empty(), "rolls left over: {:?}", self.rolls);
    }
}

impl Dice for Scripted {
    fn roll(&mut self) -> f64 {
        self.rolls.pop_front().expect("one roll more than the script has")
    }

    fn mint(&mut self) -> Uuid {
        self.minted += 1;
        Uuid::from_u128(self.minted)
    }
}

/// Holds one scene, and stores what the real commit would: nothing, unless the decision says so.
#[derive(Clone)]
pub struct Server<'a> {
    pub now: Millis,
    pub scene: Scene,
    pub readings: Readings,
    pub edits: Edits,
    pub catalog: &'a Catalog,
    pub dictionary: Option<Dictionary<'a>>,
    /// One for each commit.
    pub outboxes: Vec<Outbox>,
    entropy: SeededDice,
}

impl<'a> Server<'a> {
    pub fn new(catalog: &'a Catalog, seed: u8) -> Self {
        Self {
            now: START,
            scene: Scene::default(),
            readings: Readings::default(),
            edits: Edits::new(),
            catalog,
            dictionary: None,
            outboxes: Vec::new(),
            entropy: SeededDice::new(Seed([seed; 32])),
        }
    }

    pub fn wait(&mut self, ms: i64) {
        self.now = self.now + ms;
    }

    /// Sends a body as a client would, and returns the reply.
    pub fn send<A: Action>(&mut self, caller: PlayerId, body: Value) -> Value {
        let action: A = request::parse(body.to_string().as_bytes()).unwrap();
        // Only commands draw entropy, so that sweeping more often changes no later seed.
        let entropy = Seed(std::array::from_fn(|_| self.entropy.index(256) as u8));
        for _ in 0..2 {
            match self.attempt(Some(caller), Some(&action), entropy) {
                Answer::Done(reply) => return serde_json::from_str(&reply).unwrap(),
                Answer::Refused(failure) => return serde_json::to_value(failure).unwrap(),
                Answer::Again => {}
            }
        }
        panic!("settling twice did not clear the way for {body}");
    }

    pub fn sweep(&mut self) {
        self.attempt(None, None, Seed([0; 32]));
    }

    fn attempt(&mut self, caller: Option<PlayerId>, command: Option<&dyn Command>, entropy: Seed) -> Answer {
        let Self { now, catalog, dictionary, .. } = *self;
        self.scene.challenges.retain(|challenge| challenge.expires_at > now);
        self.scene.room.take_if(|room| room.host().is_none());
        let context = Context {
            now,
            caller,
            entropy,
            readings: &self.readings,
            catalog,
            dictionary,
            edits: &self.edits,
        };
        let played = play(&self.scene, command, context);
        if played.commits {
            self.scene = played.stored(&self.scene);
            self.outboxes.push(played.out);
        }
        played.answer
    }
}
