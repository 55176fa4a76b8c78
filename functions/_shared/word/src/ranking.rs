//! A finished game's result.

use std::cmp::Reverse;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{
    id::{MatchId, PlayerId},
    rating::RatingChange,
    time::Millis,
};

use crate::{
    computer::ComputerLevel,
    game::{Game, Seat, SeatStatus},
    hangul::Word,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EndReason {
    LastPlayer,
    NoHumans,
    Time,
    Rounds,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FinalScore {
    pub name: String,
    pub computer: Option<ComputerLevel>,
    pub rank: usize,
    pub status: SeatStatus,
    pub score: i64,
    pub words_count: i64,
    pub longest_word: String,
    pub average_word_length: f64,
    /// Absent for a computer, and for anyone for whom the game does not count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<RatingChange>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameResult {
    pub game_id: MatchId,
    pub reason: EndReason,
    pub winner: Option<PlayerId>,
    pub winners: Vec<PlayerId>,
    /// Every starter. Sort by `rank`: not every route keeps the order of an object's keys.
    pub final_scores: IndexMap<PlayerId, FinalScore>,
    pub total_rounds: i64,
    pub total_words: usize,
    pub ended_at: Millis,
    pub seed: String,
    pub seed_hash: String,
}

/// A result as a player's history keeps it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastGame {
    #[serde(flatten)]
    pub result: GameResult,
    /// Oldest first, and at most the last 200. Empty for a game that ended before they were kept.
    #[serde(default)]
    pub words: Vec<Word>,
}

impl PastGame {
    const WORDS_KEPT: usize = 200;

    pub fn new(result: GameResult, mut words: Vec<Word>) -> Self {
        words.drain(..words.len().saturating_sub(Self::WORDS_KEPT));
        Self { result, words }
    }
}

/// Active players by score, then the rest, last out first.
fn ranking_key(seat: &Seat) -> (bool, i64) {
    (seat.is_active(), if seat.is_active() { seat.score } else { seat.out_order as i64 })
}

/// Those for whom a game counts, with their ranks: the humans who played a word, if there are two or more.
/// Otherwise one player could win as often as they liked, against computers or an account that only leaves.
pub fn contenders(final_scores: &IndexMap<PlayerId, FinalScore>) -> Vec<(PlayerId, usize)> {
    let played = final_scores.iter().filter(|(_, seat)| seat.computer.is_none() && seat.words_count > 0);
    let ranks: Vec<_> = played.map(|(&id, seat)| (id, seat.rank)).collect();
    if ranks.len() >= 2 { ranks } else { Vec::new() }
}

impl GameResult {
    pub fn of(game: &Game, reason: EndReason, ended_at: Millis) -> Self {
        let mut seats: Vec<&Seat> = game.seats.iter().collect();
        seats.sort_by_key(|seat| Reverse(ranking_key(seat)));
        let final_score = |seat: &Seat| FinalScore {
            name: seat.name.clone(),
            computer: seat.computer,
            rank: 1 + game.seats.iter().filter(|other| ranking_key(other) > ranking_key(seat)).count(),
            status: seat.status,
            score: seat.score,
            words_count: seat.words_count,
            longest_word: seat.longest_word.clone().map(String::from).unwrap_or_default(),
            average_word_length: seat.syllables as f64 / seat.words_count.max(1) as f64,
            rating: None,
        };
        let mut final_scores: IndexMap<_, _> =
            seats.into_iter().map(|seat| (seat.id, final_score(seat))).collect();
        let changes = game
            .terms
            .stakes
            .as_ref()
            .map(|stakes| stakes.settle(&contenders(&final_scores)))
            .unwrap_or_default();
        final_scores.iter_mut().for_each(|(id, score)| score.rating = changes.get(id).copied());
        let winners: Vec<_> = final_scores.iter().filter(|(_, it)| it.rank == 1).map(|(&id, _)| id).collect();
        Self {
            game_id: game.id,
            reason,
            winner: winners.first().copied(),
            winners,
            final_scores,
            total_rounds: game.rounds,
            total_words: game.used.len(),
            ended_at,
            seed: game.dice.seed.reveal(),
            seed_hash: game.dice.seed.hash(),
        }
    }
}
