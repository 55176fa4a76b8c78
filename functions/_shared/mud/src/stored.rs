//! A fight as a stored match: its formats, and what its steps record.

use madang_core::{
    format::{Match, Upgrade},
    id::PlayerId,
    rating::Stakes,
    refusal::ensure,
};
use serde::{Deserialize, Serialize};

use crate::{
    duel::challenge::Challenge,
    edition::Edition,
    fight::{Fight, FightKind},
    player::Player,
    vocabulary::sky::WorldSettings,
};

#[derive(Serialize, Deserialize)]
pub struct FightSetup {
    /// Those that were open. A duel begins by taking one up.
    pub challenges: Vec<Challenge>,
    /// For a rated duel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stakes: Option<Stakes>,
}

#[derive(Serialize, Deserialize)]
pub struct FightSettings {
    pub world: WorldSettings,
    /// False in steps from a release that had no passive skills, which therefore replay without them.
    #[serde(default)]
    pub passives: bool,
    #[serde(default = "Edition::of_steps_that_name_none")]
    pub edition: Edition,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FightInputs {
    /// As they were loaded, if something other than this fight has changed them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Player>,
    /// Those whose accounts have been deleted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub departed: Vec<PlayerId>,
    /// Those who have been banned.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub expelled: Vec<PlayerId>,
    /// How long maintenance has lasted since the step before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paused_ms: Option<i64>,
}

impl Match for Fight {
    const UPGRADES: &'static [Upgrade] = &[];

    type Setup = FightSetup;
    type Settings = FightSettings;
    type Inputs = FightInputs;

    fn check(&self) -> Result<(), &'static str> {
        ensure(!self.players.is_empty(), "it has no players")?;
        match &self.kind {
            // Settling would take a step for every 50 ms from that clock to now.
            FightKind::Skirmish(skirmish) => {
                ensure(skirmish.clock >= skirmish.started_at, "its clock is before its start")
            }
            FightKind::Battle(_) | FightKind::Duel(_) => Ok(()),
        }
    }
}
