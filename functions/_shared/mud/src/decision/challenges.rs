//! Making and withdrawing challenges.

use serde::Serialize;

use super::Decision;
use crate::duel::challenge::Challenge;

#[derive(Debug, Clone, Default, Serialize)]
pub struct ChallengeChanges {
    pub withdrawn: Vec<Challenge>,
    pub made: Vec<Challenge>,
}

impl ChallengeChanges {
    pub fn is_empty(&self) -> bool {
        self.withdrawn.is_empty() && self.made.is_empty()
    }
}

impl Decision<'_> {
    pub fn open_challenges(&self) -> impl Iterator<Item = &Challenge> {
        let ChallengeChanges { withdrawn, made } = &self.challenges;
        self.stored.challenges.iter().filter(|challenge| !withdrawn.contains(challenge)).chain(made)
    }

    pub(crate) fn make_challenge(&mut self, challenge: Challenge) {
        self.mark_parties(&challenge);
        self.challenges.made.push(challenge);
    }

    /// Withdraws the first open challenge that is `wanted`.
    pub(crate) fn withdraw_challenge(&mut self, wanted: impl Fn(&Challenge) -> bool) -> Option<Challenge> {
        let challenge = self.open_challenges().find(|challenge| wanted(challenge))?.clone();
        self.mark_parties(&challenge);
        self.challenges.withdrawn.push(challenge.clone());
        Some(challenge)
    }

    /// A challenge has no version of its own. Its parties' versions stand in for one.
    fn mark_parties(&mut self, challenge: &Challenge) {
        for player in self.players.iter_mut().filter(|player| challenge.parties().contains(&player.id)) {
            player.mark_changed();
        }
    }
}
