//! What happened in a fight, as facts. `wording` turns them into sentences.

use serde::{Deserialize, Serialize};

use super::{Stance, status::StatusKind};
use crate::{
    mud::{hit::HitResult, proficiency::Weapon},
    time::Millis,
};

/// Older entries live on in the events; the stored fight keeps enough to resume a screen.
const KEPT_ENTRIES: usize = 4;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry<L> {
    /// Counts from 1 through the whole fight.
    pub no: u32,
    pub turn: i64,
    pub at: Millis,
    pub line: L,
    /// The passive skill behind it, by name. An older release skips a new field, but could not read a new line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passive: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Log<L>(Vec<Entry<L>>);

impl<L> Default for Log<L> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<L> Log<L> {
    pub fn entries(&self) -> &[Entry<L>] {
        &self.0
    }

    pub fn last_no(&self) -> u32 {
        self.0.last().map_or(0, |entry| entry.no)
    }

    pub fn push(&mut self, turn: i64, at: Millis, line: L) {
        self.0.push(Entry { no: self.last_no() + 1, turn, at, line, passive: None });
    }

    /// Called before an action, so that all of that action's entries stay.
    pub fn trim(&mut self) {
        self.0.drain(..self.0.len().saturating_sub(KEPT_ENTRIES));
    }
}

impl Log<Line> {
    pub fn push_passive(&mut self, turn: i64, at: Millis, skill_name: &str, damage: i64) {
        let (line, passive) = (Line::Reflected(damage), Some(skill_name.to_owned()));
        self.0.push(Entry { no: self.last_no() + 1, turn, at, line, passive });
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Player,
    Monster,
}

/// What a strike was made with: a weapon, or a skill or spell by its name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Means {
    Weapon(Weapon),
    Named(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    Began,
    Struck { with: Means, result: HitResult, damage: i64 },
    WasStruck { result: HitResult, damage: i64 },
    Preparing { name: String },
    Used { name: String },
    TookStance(Stance),
    Healed(i64),
    Gained(StatusKind),
    Resisted(StatusKind),
    Ticked { on: Side, status: StatusKind, damage: i64 },
    LostTurn(Side),
    Reflected(i64),
    Countered(i64),
    Recoiled(i64),
    Slain,
    FailedToSlay(i64),
    Cleansed,
    SavedFromDeath,
    FailedToFlee,
    Fled,
    Abandoned,
    Won { exp: i64, gold: i64 },
    Lost,
}
