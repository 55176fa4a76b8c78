//! An offer of a duel.

use madang_core::{
    id::PlayerId,
    time::{HOUR_MS, Millis, SECOND_MS},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::player::Player;

const CHALLENGE_MS: i64 = 30 * SECOND_MS;
const FIRST_WAIT_MS: i64 = 30 * SECOND_MS;
const LONGEST_WAIT_MS: i64 = 4 * HOUR_MS;

/// The client's `DuelRequest`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "DuelRequest")]
pub struct Challenge {
    pub challenger_id: PlayerId,
    pub challenger_name: String,
    pub target_id: PlayerId,
    pub target_name: String,
    pub map_id: String,
    pub requested_at: Millis,
    pub expires_at: Millis,
}

impl Challenge {
    pub fn new(challenger: &Player, target: &Player, now: Millis) -> Self {
        Self {
            challenger_id: challenger.id,
            challenger_name: challenger.name().to_owned(),
            target_id: target.id,
            target_name: target.name().to_owned(),
            map_id: challenger.profile.current_map_id.clone(),
            requested_at: now,
            expires_at: now + CHALLENGE_MS,
        }
    }

    pub fn parties(&self) -> [PlayerId; 2] {
        [self.challenger_id, self.target_id]
    }
}

/// One player's challenges to another since their last duel.
#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Unaccepted {
    pub count: u32,
    /// When the latest was declined or cancelled, or else lapses.
    pub ends_at: Millis,
    pub was_declined: bool,
}

impl Unaccepted {
    /// The wait doubles each time. A first challenge that was only missed or cancelled brings none.
    pub fn next_allowed_at(self) -> Option<Millis> {
        let doublings = self.count.checked_sub(if self.was_declined { 1 } else { 2 })?;
        Some(self.ends_at + (FIRST_WAIT_MS << doublings.min(16)).min(LONGEST_WAIT_MS))
    }
}
