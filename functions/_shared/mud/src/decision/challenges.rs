//! Making and withdrawing challenges.

use serde::Serialize;

use super::Decision;
use crate::{duel::challenge::Challenge, event::PlayerEvent};

#[derive(Debug, Clone, Default, Serialize)]
pub struct ChallengeChanges {
    pub withdrawn: Vec<Challenge>,
    pub made: Vec<Challenge>,
    /// Each of these two is also withdrawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accepted: Option<Challenge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declined: Option<Challenge>,
}

impl ChallengeChanges {
    pub fn is_empty(&self) -> bool {
        self.withdrawn.is_empty() && self.made.is_empty()
    }
}

impl Decision<'_> {
    pub fn open_challenges(&self) -> impl Iterator<Item = &Challenge> {
        let ChallengeChanges { withdrawn, made, .. } = &self.challenges;
        self.stored.challenges.iter().filter(|challenge| !withdrawn.contains(challenge)).chain(made)
    }

    pub(crate) fn make_challenge(&mut self, challenge: Challenge) {
        self.mark_caller();
        self.challenges.made.push(challenge);
    }

    /// Withdraws the first open challenge that is `wanted`.
    pub(crate) fn withdraw_challenge(&mut self, wanted: impl Fn(&Challenge) -> bool) -> Option<Challenge> {
        let challenge = self.open_challenges().find(|challenge| wanted(challenge))?.clone();
        self.mark_caller();
        self.challenges.withdrawn.push(challenge.clone());
        Some(challenge)
    }

    /// The same, and tells both parties.
    pub(crate) fn cancel_challenge(&mut self, wanted: impl Fn(&Challenge) -> bool) -> Option<Challenge> {
        let cancelled = self.withdraw_challenge(wanted)?;
        let [challenger_id, target_id] = cancelled.parties();
        self.outbox.tell(&cancelled.parties(), PlayerEvent::DuelCancel { challenger_id, target_id });
        Some(cancelled)
    }

    /// Not the other party: whoever could raise their version could make their requests fail.
    fn mark_caller(&mut self) {
        if let Ok(caller) = self.player_mut() {
            caller.mark_changed();
        }
    }
}
