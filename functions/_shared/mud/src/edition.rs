//! Which rules a fight's step ran under, so that an older one replays as it was played.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edition {
    /// Any amount could be eaten, a battle had no last round, and a skirmish paid in full for any monster.
    Unbounded,
    /// Monsters did nothing but strike.
    Bounded,
    #[default]
    Abilities,
}

impl Edition {
    pub(crate) fn of_steps_that_name_none() -> Self {
        Self::Unbounded
    }
}
