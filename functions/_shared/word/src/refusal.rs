//! The word chain saying no. `wording` has each one's message.

use madang_core::id::MatchId;

use crate::hangul::{Initials, Syllable, Word};

/// Each variant's name in snake case is its stable `code`, unless it names another.
#[derive(Debug, Clone, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    NoProfile,
    NotYourTurn,
    RoomNotFound,
    NotMember,
    AlreadyInRoom {
        room: MatchId,
    },
    RoomFull,
    Kicked,
    InProgress,
    NotHost,
    TooFew,
    NotReady,
    CannotKick,
    CapacityTooSmall,
    IncompatibleSettings(Conflict),
    NotPlaying,
    Timeout,
    Format {
        min: usize,
    },
    #[strum(serialize = "format")]
    Length {
        syllables: usize,
    },
    Duplicate {
        word: Word,
    },
    Chain {
        required: Syllable,
    },
    #[strum(serialize = "chain")]
    ReverseChain {
        required: Syllable,
    },
    #[strum(serialize = "chain")]
    Initials {
        initials: Initials,
    },
    Prohibited,
    NotInDictionary {
        word: Word,
        suggestion: Option<Word>,
    },
    BannedEnding {
        last: Syllable,
    },
    DeadEnd,
    NotOwned,
    Cooldown,
    LowScore,
    NoEffect,
}

/// Settings that cannot be played together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conflict {
    FirstWithBannedFinals,
    InitialsWithLength,
    InitialsWithMission,
}
