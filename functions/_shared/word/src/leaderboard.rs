//! The standings of all players, and what one game adds to them.

use madang_core::id::PlayerId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ranking::GameResult;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Standing {
    pub rank: i64,
    pub player_id: PlayerId,
    pub name: String,
    pub score: i64,
    pub games: i64,
    pub wins: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Leaderboard {
    pub all_time: Vec<Standing>,
    /// Since Monday, Korean time.
    pub this_week: Vec<Standing>,
}

/// One player's part in one game.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Placing {
    pub player_id: PlayerId,
    pub name: String,
    pub score: i64,
    pub won: bool,
    /// Whether it counts on the leaderboard. It goes into the player's history either way.
    pub is_ranked: bool,
}

impl Placing {
    /// Every human who started has one, and all who share the first rank have won.
    pub fn all_of(result: &GameResult) -> Vec<Self> {
        let humans = result.final_scores.iter().filter(|(_, seat)| seat.computer.is_none());
        // Otherwise one player could win as often as they liked, against computers or an account that only leaves.
        let is_contested = humans.clone().filter(|(_, seat)| seat.words_count > 0).count() >= 2;
        humans
            .map(|(&player_id, seat)| Self {
                player_id,
                name: seat.name.clone(),
                score: seat.score,
                won: result.winners.contains(&player_id),
                is_ranked: is_contested && seat.words_count > 0,
            })
            .collect()
    }
}
