//! The three ways to await a monster's attack.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Guard,
    Dodge,
    Counter,
}

impl Stance {
    /// The figure that the client shows beside it.
    pub fn value(self, con: i64) -> f64 {
        match self {
            Self::Guard => 50.0,
            Self::Dodge => 40.0,
            Self::Counter => (con as f64 * 0.8).min(40.0),
        }
    }
}
