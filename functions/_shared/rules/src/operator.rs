//! What an operator's commands tell players. SQL makes all of these, in `sql/36_announcements.sql` and `sql/70_operator.sql`.

use madang_core::{id::MatchId, time::Millis};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An announcement to every player.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Announcement {
    pub id: i64,
    /// Plain text, never markup.
    pub text: String,
    /// When `sync` stops showing it.
    pub until: Millis,
}

/// While it lasts, every function but `sync` refuses with the code `maintenance`, and no match's clock runs.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Maintenance {
    /// Plain text, never markup.
    pub message: String,
    pub since: Millis,
}

/// What the private topic `player:all` carries. These have no numbers: `sync` shows the same.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EveryoneEvent {
    /// Those that are showing, after one was added or they were withdrawn.
    Announcements { announcements: Vec<Announcement> },
    /// Null when it ends.
    Maintenance { maintenance: Option<Maintenance> },
}

/// What an operator adds to a `player:{id}` stream.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum OperatorEvent {
    /// The player's fight or room was ended with no winner, and `sync` no longer shows it.
    MatchCancelled { match_id: MatchId, message: String },
}
