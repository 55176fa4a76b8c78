//! Ratings, by Glicko. A match takes its players' ratings when it starts, so its end needs no load of its own.

use std::{cmp::Ordering, collections::BTreeMap};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko::{GlickoConfig, GlickoRating, glicko},
};

use crate::id::PlayerId;

/// How far a player's skill may have drifted between two games. It keeps a regular's deviation near 70.
const DRIFT: f64 = 15.0;
/// Each recent meeting of a pair leaves this share of the next one's effect.
const KEPT_PER_MEETING: f64 = 0.7;

/// In whole points, so that native code and wasm agree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub rating: i64,
    /// How unsure it is. The higher, the further one game moves it.
    pub deviation: i64,
}

impl Default for Rating {
    /// `madang.rating_of` has the same starting figure.
    fn default() -> Self {
        Self { rating: 1500, deviation: 200 }
    }
}

impl From<Rating> for GlickoRating {
    fn from(Rating { rating, deviation }: Rating) -> Self {
        Self { rating: rating as f64, deviation: deviation as f64 }
    }
}

/// How often two players have lately been rated against each other.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meetings {
    pub players: [PlayerId; 2],
    pub count: i32,
}

/// What a match's players stood at when it started.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stakes {
    /// A player who has never been rated is left out.
    pub ratings: BTreeMap<PlayerId, Rating>,
    pub meetings: Vec<Meetings>,
}

/// What a match did to one player's rating.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RatingChange {
    pub before: i64,
    pub after: i64,
    pub change: i64,
    /// How unsure `after` is. It starts at 200, and falls to about 70 with play.
    pub deviation: i64,
}

impl Stakes {
    /// `ranks` has those who are rated, and 1 is the best. Each is rated against each other, and gets the mean.
    pub fn settle(&self, ranks: &[(PlayerId, usize)]) -> BTreeMap<PlayerId, RatingChange> {
        if ranks.len() < 2 {
            return BTreeMap::new();
        }
        ranks.iter().map(|&(player, rank)| (player, self.change_of(player, rank, ranks))).collect()
    }

    fn change_of(&self, player: PlayerId, rank: usize, ranks: &[(PlayerId, usize)]) -> RatingChange {
        let before = self.rating_of(player);
        let own = GlickoRating::from(before);
        let (mut rating_gain, mut deviation_gain) = (0.0, 0.0);
        for &(opponent, their_rank) in ranks.iter().filter(|(id, _)| *id != player) {
            let outcome = match rank.cmp(&their_rank) {
                Ordering::Less => Outcomes::WIN,
                Ordering::Equal => Outcomes::DRAW,
                Ordering::Greater => Outcomes::LOSS,
            };
            let (rated, _) =
                glicko(&own, &self.rating_of(opponent).into(), &outcome, &GlickoConfig { c: DRIFT });
            let weight = KEPT_PER_MEETING.powi(self.meetings_of(player, opponent)) / (ranks.len() - 1) as f64;
            rating_gain += weight * (rated.rating - own.rating);
            deviation_gain += weight * (rated.deviation - own.deviation);
        }
        let change = rating_gain.round() as i64;
        RatingChange {
            before: before.rating,
            after: before.rating + change,
            change,
            deviation: before.deviation + deviation_gain.round() as i64,
        }
    }

    fn rating_of(&self, player: PlayerId) -> Rating {
        self.ratings.get(&player).copied().unwrap_or_default()
    }

    fn meetings_of(&self, one: PlayerId, other: PlayerId) -> i32 {
        let theirs = self.meetings.iter().find(|it| it.players.contains(&one) && it.players.contains(&other));
        theirs.map_or(0, |meetings| meetings.count)
    }
}

/// One player's part of what `madang.store_ratings` takes.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RatingWrite {
    pub player_id: PlayerId,
    pub name: String,
    #[serde(flatten)]
    pub change: RatingChange,
}
