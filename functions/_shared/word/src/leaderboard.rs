//! The standings of all players, and what one game adds to them.

use madang_core::{id::PlayerId, rating::RatingWrite};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ranking::{FinalScore, GameResult, contenders};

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
    /// The caller's places. Null until a game of theirs has counted.
    pub own_all_time: Option<Standing>,
    pub own_this_week: Option<Standing>,
    pub ratings: RatingBoard,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RatingBoard {
    /// The best fifty.
    pub top: Vec<RatedStanding>,
    /// The caller's place. Null until they have been rated.
    pub own: Option<RatedStanding>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RatedStanding {
    pub rank: i64,
    pub player_id: PlayerId,
    pub name: String,
    pub rating: i64,
    pub games: i64,
}

pub fn rating_writes(result: &GameResult) -> Vec<RatingWrite> {
    let write = |(&player_id, seat): (&PlayerId, &FinalScore)| {
        Some(RatingWrite { player_id, name: seat.name.clone(), change: seat.rating? })
    };
    result.final_scores.iter().filter_map(write).collect()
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
        let contenders = contenders(&result.final_scores);
        humans
            .map(|(&player_id, seat)| Self {
                player_id,
                name: seat.name.clone(),
                score: seat.score,
                won: result.winners.contains(&player_id),
                is_ranked: contenders.iter().any(|(id, _)| *id == player_id),
            })
            .collect()
    }
}
