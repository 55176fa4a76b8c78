//! What a room's stream carries.

use schemars::JsonSchema;
use serde::Serialize;

use madang_core::{
    id::{MatchId, PlayerId},
    time::Millis,
};

use crate::{
    game::Game,
    hangul::{Initials, Syllable, Word},
    item::Item,
    lobby::Lobby,
    ranking::GameResult,
    settings::{Difficulty, Settings},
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
    /// The syllable that the word leaves: its first under the chain `first`, and otherwise its last.
    pub last_character: Syllable,
    /// If the word held the mission's syllable. `score` includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mission_bonus: Option<i64>,
}

/// What the open turn asks of a word.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Demands {
    /// The syllable that it must start with, or under the chain `first` end with.
    pub last_character: Option<Syllable>,
    /// One that 두음법칙 allows in its place.
    pub alt_character: Option<Syllable>,
    /// All of those, where there are two: under the chain `first`, 여 allows 려 and 녀.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alt_characters: Option<Vec<Syllable>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub initials: Option<Initials>,
    /// Its exact number of syllables, where that is fixed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub required_length: Option<usize>,
    /// The syllable that earns a bonus.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mission: Option<Syllable>,
}

impl Demands {
    pub fn of(game: &Game, settings: &Settings) -> Self {
        let alternatives = game.prompt(settings).alternatives(settings.dueum);
        Self {
            last_character: game.required,
            alt_character: alternatives.first().copied(),
            alt_characters: Some(alternatives).filter(|all| all.len() > 1),
            initials: game.initials,
            required_length: settings.word_length.after(game.used.len()),
            mission: game.mission,
        }
    }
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
        #[serde(flatten)]
        demands: Demands,
        time_limit: i64,
        turn_no: i64,
        deadline: Millis,
    },
    WordAccepted(Accepted),
    Timeout {
        timed_out_player: PlayerId,
        penalty: i64,
        /// Less than `penalty` for a player who had fewer points.
        points_lost: i64,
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
