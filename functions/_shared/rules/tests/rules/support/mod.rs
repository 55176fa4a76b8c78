//! A server in memory with a clock that tests turn by hand, and dice that roll what they are told.

mod commit;
mod server;

use std::{collections::VecDeque, path::PathBuf};

use madang_rules::{
    dice::Dice,
    id::{PlayerId, Uuid},
    mud::player::Player,
    time::Millis,
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

pub use self::{
    commit::Commit,
    server::{Served, Server},
};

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
