//! The word chain saying no. `wording` has each one's message.

use madang_core::id::MatchId;

use crate::hangul::{Syllable, Word};

/// Each variant's name in snake case is its stable `code`.
#[derive(Debug, Clone, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    NoProfile,
    NotYourTurn,
    RoomNotFound,
    NotMember,
    AlreadyInRoom { room: MatchId },
    RoomFull,
    Kicked,
    InProgress,
    NotHost,
    TooFew,
    NotReady,
    CannotKick,
    CapacityTooSmall,
    NotPlaying,
    Timeout,
    Format { min: usize },
    Duplicate { word: Word },
    Chain { required: Syllable },
    Prohibited,
    NotInDictionary { word: Word, suggestion: Option<Word> },
    BannedEnding { last: Syllable },
    DeadEnd,
    NotOwned,
    Cooldown,
    LowScore,
    NoEffect,
}
