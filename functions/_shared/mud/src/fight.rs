//! A fight of any kind, with its players and its dice.

use madang_core::{
    dice::{SeedProof, SeededDice},
    id::{MatchId, PlayerId},
    time::Millis,
};
use serde::{Deserialize, Serialize};

use crate::{battle::Battle, duel::Duel, skirmish::Skirmish};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub id: MatchId,
    pub players: Vec<PlayerId>,
    pub dice: SeededDice,
    pub kind: FightKind,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FightKind {
    Battle(Box<Battle>),
    Duel(Box<Duel>),
    Skirmish(Box<Skirmish>),
}

impl Fight {
    /// When it ends if nobody acts; `None` once it is over.
    pub fn due_at(&self) -> Option<Millis> {
        match &self.kind {
            FightKind::Battle(battle) => battle.due_at(),
            FightKind::Duel(duel) => duel.due_at(),
            FightKind::Skirmish(skirmish) => skirmish.due_at(),
        }
    }

    /// As if `ms` of the time since its last commit had not passed.
    pub(crate) fn postpone(&mut self, ms: i64) {
        match &mut self.kind {
            FightKind::Battle(battle) => battle.postpone(ms),
            FightKind::Duel(duel) => duel.deadline += ms,
            FightKind::Skirmish(skirmish) => skirmish.postpone(ms),
        }
    }

    pub fn is_over(&self) -> bool {
        self.due_at().is_none()
    }

    pub fn proof(&self) -> SeedProof {
        SeedProof { seed_hash: self.dice.seed.hash(), seed: self.is_over().then(|| self.dice.seed.reveal()) }
    }
}
