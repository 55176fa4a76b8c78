//! What a room's stream carries.

use schemars::JsonSchema;
use serde::Serialize;

use madang_core::{
    id::{MatchId, PlayerId},
    time::Millis,
};

use crate::{
    hangul::{Syllable, Word},
    item::Item,
    lobby::Lobby,
    ranking::GameResult,
    settings::Difficulty,
};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Accepted {
    pub player: PlayerId,
    /// Always true.
    pub valid: bool,
    pub word: Word,
    pub score: i64,
    pub total_score: i64,
    /// Null if the game ended.
    pub next_player: Option<PlayerId>,
    pub last_character: Syllable,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(rename = "RoomHappening")]
pub enum RoomEvent {
    RoomUpdated(Lobby),
    GameStarted {
        game_id: MatchId,
        players: Vec<PlayerId>,
        current_player: PlayerId,
        time_limit: i64,
        seed_hash: String,
    },
    TurnChanged {
        current_player: PlayerId,
        last_character: Option<Syllable>,
        alt_character: Option<Syllable>,
        time_limit: i64,
        turn_no: i64,
        deadline: Millis,
    },
    WordAccepted(Accepted),
    Timeout {
        timed_out_player: PlayerId,
        penalty: i64,
        current_player: Option<PlayerId>,
        eliminated: bool,
    },
    ItemUsed {
        player: PlayerId,
        item: Item,
        target: Option<PlayerId>,
        amount: Option<i64>,
        deadline: Millis,
    },
    TurnSkipped {
        player: PlayerId,
    },
    DifficultyChanged(Difficulty),
    GameEnded(GameResult),
}

/// An event with its sentence, if it has one.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "RoomEvent")]
pub struct WordedRoomEvent {
    #[serde(flatten)]
    pub event: RoomEvent,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}
