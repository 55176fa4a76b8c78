//! What a command is decided on: what it asks to have loaded, and what it gets.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    battle::Battle,
    dice::SeededDice,
    duel::{Challenge, Duel},
    event::Stream,
    id::{MatchId, PlayerId},
    mud::{
        chat::{ChatHistory, HistoryQuery, Person},
        player::Player,
        sky::Calendar,
    },
    skirmish::Skirmish,
    time::Millis,
    word::{
        ranking::GameResult,
        room::Room,
        settings::Preset,
        view::{Leaderboard, RoomListing},
    },
};

/// The state that a command may change.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scene {
    pub players: Vec<Player>,
    /// The caller's current fight, or else their last.
    pub fight: Option<Fight>,
    /// Those that have not lapsed and involve any of the players.
    pub challenges: Vec<Challenge>,
    pub room: Option<Room>,
}

/// The operator's settings that the rules read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct WorldSettings {
    pub calendar: Calendar,
    pub skirmish_rewards: bool,
}

/// Answers to a command's [`Needs`], which it only reads.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Readings {
    pub world: WorldSettings,
    pub opponent_is_fighting: bool,
    /// Those who match [`Needs::person`]; two at most.
    pub people: Vec<Person>,
    /// What to call the caller in a room.
    pub display_name: Option<String>,
    // The three reports are read with the room, so that only the word functions link their parsers.
    #[serde(skip)]
    pub rooms: Vec<RoomListing>,
    #[serde(skip)]
    pub leaderboard: Leaderboard,
    #[serde(skip)]
    pub history: Vec<GameResult>,
    pub page: Option<Page>,
    /// The log entries in the events of the caller's fight, in order.
    pub fight_log: Vec<Box<RawValue>>,
    /// The stored reply under [`Needs::outcome_of`].
    pub outcome: Option<Box<RawValue>>,
    pub chat_history: ChatHistory,
}

/// Stored events of one stream.
#[derive(Debug, Clone, Deserialize)]
pub struct Page {
    pub seq: i64,
    pub reset: bool,
    pub more: bool,
    pub events: Vec<Box<RawValue>>,
}

/// What the one load must fetch for a command.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Needs {
    /// The caller, their fight, and anyone else in it.
    pub mud: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub challenges: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub person: Option<PersonQuery>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomQuery>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<Report>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<PageQuery>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fight_log: bool,
    /// An idempotency key of the caller's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome_of: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chat_history: Option<HistoryQuery>,
    /// For the sweep, which has no caller: this match and its players.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overdue: Option<MatchId>,
}

impl Needs {
    pub fn mud() -> Self {
        Self { mud: true, ..Self::default() }
    }

    pub fn room(query: RoomQuery) -> Self {
        Self { room: Some(query), ..Self::default() }
    }
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum PersonQuery {
    Id { id: PlayerId },
    Name { name: String },
    LastWhisper,
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum RoomQuery {
    Id { id: MatchId },
    Own,
    OwnElseId { id: MatchId },
    OwnElseOpen { preset: Option<Preset> },
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Rooms,
    Leaderboard,
    History,
}

#[derive(Debug, Clone, Serialize)]
pub struct PageQuery {
    /// The caller's own if absent.
    pub stream: Option<Stream>,
    pub after: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub id: MatchId,
    pub players: Vec<PlayerId>,
    pub dice: SeededDice,
    pub kind: FightKind,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FightKind {
    Battle(Box<Battle>),
    Duel(Box<Duel>),
    Skirmish(Box<Skirmish>),
}

/// Shows that a match's seed never changed. It does not show that the seed was chosen fairly.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SeedProof {
    /// The SHA-256 of `seed`'s text, in hex.
    pub seed_hash: String,
    /// Only once the match is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
}

impl Fight {
    /// When it ends if nobody acts; `None` once it is over.
    pub fn due_at(&self) -> Option<Millis> {
        match &self.kind {
            FightKind::Battle(battle) => battle.due_at(),
            FightKind::Duel(duel) => duel.due_at(),
            FightKind::Skirmish(skirmish) => skirmish.due_at(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.due_at().is_none()
    }

    pub fn proof(&self) -> SeedProof {
        SeedProof { seed_hash: self.dice.seed.hash(), seed: self.is_over().then(|| self.dice.seed.reveal()) }
    }
}
