//! A protection that the player wears for a while.

use madang_core::time::{Millis, SECOND_MS};
use serde::{Deserialize, Serialize};

use super::Skirmish;
use crate::{catalog::Look, combat::FightContext, player::recovery};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ward {
    pub(crate) skill_id: i64,
    pub(crate) raised_at: Millis,
    pub(crate) ends_at: Millis,
    pub(crate) defense: i64,
    pub(super) heal_per_second: i64,
    pub(crate) look: Look,
}

impl Skirmish {
    pub(super) fn tick_wards(&mut self, context: &mut FightContext<'_>) {
        for ward in self.wards.iter().filter(|ward| (self.clock - ward.raised_at) % SECOND_MS == 0) {
            recovery::heal_at(context.player, ward.heal_per_second, self.clock, context.catalog);
        }
        self.wards.retain(|ward| self.clock < ward.ends_at);
    }
}
