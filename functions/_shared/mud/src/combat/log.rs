//! The end of a fight's log. `L` is the kind of line that the fight has.

use madang_core::time::Millis;
use serde::{Deserialize, Serialize};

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

    pub fn push_passive(&mut self, turn: i64, at: Millis, line: L, skill_name: &str) {
        self.0.push(Entry { no: self.last_no() + 1, turn, at, line, passive: Some(skill_name.to_owned()) });
    }

    /// Called before an action, so that all of that action's entries stay.
    pub fn trim(&mut self) {
        self.0.drain(..self.0.len().saturating_sub(KEPT_ENTRIES));
    }
}
