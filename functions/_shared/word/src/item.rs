//! The six items.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use madang_core::time::Millis;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "WordItem")]
pub enum Item {
    SkipTurn,
    ExtraTime,
    WordHint,
    ScoreDouble,
    StealPoints,
    ReverseOrder,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stock {
    pub count: i64,
    /// When its cooldown is over; null if it was never used.
    pub ready_at: Option<Millis>,
}

pub struct Terms {
    /// The score needed to use it, which is not deducted.
    pub cost: i64,
    pub cooldown_seconds: i64,
    pub starting_count: i64,
}

impl Item {
    pub fn terms(self) -> Terms {
        let terms = |cost, cooldown_seconds, starting_count| Terms { cost, cooldown_seconds, starting_count };
        match self {
            Self::SkipTurn => terms(15, 60, 2),
            Self::ExtraTime => terms(10, 45, 3),
            Self::WordHint => terms(8, 30, 3),
            Self::ScoreDouble => terms(20, 90, 2),
            Self::StealPoints => terms(40, 180, 1),
            Self::ReverseOrder => terms(25, 120, 1),
        }
    }
}
