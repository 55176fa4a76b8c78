//! Which rules a game began under. It ends by them, and replays by them.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edition {
    /// Computers had fixed delays, and could play any word.
    First,
    #[default]
    Mannered,
}
