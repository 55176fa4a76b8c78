//! What a MUD command asks to have loaded, and what it gets.

use std::ops::Not;

use madang_core::{
    id::PlayerId,
    load::{Loaded, MatchRow, StoredMatch, open_match, read_rows},
    rating::Stakes,
    time::Millis,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    activity::chat::{ChatHistory, HistoryQuery, Person},
    duel::challenge::{Challenge, Unaccepted},
    edition::Edition,
    fight::Fight,
    player::Player,
    view::duel::DuelLeaderboard,
    vocabulary::sky::WorldSettings,
};

#[derive(Debug, Clone, Serialize)]
pub struct LoadPlan {
    /// The caller, their fight, and anyone else in it.
    #[serde(rename = "mud")]
    pub players: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub challenges: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub person: Option<PersonQuery>,
    #[serde(skip_serializing_if = "Not::not")]
    pub fight_log: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chat_history: Option<HistoryQuery>,
    #[serde(skip_serializing_if = "Not::not")]
    pub duel_leaderboard: bool,
}

impl Default for LoadPlan {
    fn default() -> Self {
        Self {
            players: true,
            challenges: false,
            opponent: None,
            person: None,
            fight_log: false,
            chat_history: None,
            duel_leaderboard: false,
        }
    }
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum PersonQuery {
    Id { id: PlayerId },
    Name { name: String },
    LastWhisper,
}

#[derive(Debug, Clone, Default)]
pub struct Snapshot {
    pub players: Vec<StoredPlayer>,
    /// The caller's current fight, or else their last.
    pub fight: Option<StoredMatch<Fight>>,
    /// The fight's players who have been banned.
    pub expelled: Vec<PlayerId>,
    /// Those that have not lapsed and involve any of the players.
    pub challenges: Vec<Challenge>,
    pub world: WorldSettings,
    /// It changes whenever `world` may have.
    pub settings_version: String,
    pub edition: Edition,
    pub lookups: Lookups,
}

impl Snapshot {
    pub(crate) fn paused_ms(&self) -> i64 {
        self.fight.as_ref().map_or(0, |stored| stored.paused_ms)
    }

    pub fn player(&self, id: PlayerId) -> Option<&StoredPlayer> {
        self.players.iter().find(|stored| stored.player.id == id)
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct StoredPlayer {
    pub version: i64,
    pub player: Player,
}

impl StoredPlayer {
    /// For play in memory, such as a replay.
    pub fn without_row(player: Player) -> Self {
        Self { version: 0, player }
    }
}

/// Answers to the rarer parts of a [`LoadPlan`]. A command only reads them.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Lookups {
    pub opponent_is_fighting: bool,
    /// The caller's earlier challenges to the opponent.
    pub unaccepted: Option<Unaccepted>,
    /// Those who match [`LoadPlan::person`]; two at most.
    pub people: Vec<Person>,
    /// The log entries in the events of the caller's fight, in order.
    pub fight_log: Vec<Box<RawValue>>,
    pub chat_history: Option<ChatHistory>,
    /// The caller's and the opponent's.
    #[serde(rename = "duel_stakes")]
    pub stakes: Option<Stakes>,
    pub duel_leaderboard: Option<DuelLeaderboard>,
}

/// What the plan did not ask for is null.
#[derive(Deserialize)]
struct Rows<'a> {
    now: Millis,
    /// Null where there is no such player.
    players: Vec<Option<StoredPlayer>>,
    #[serde(borrow)]
    fight: Option<MatchRow<'a>>,
    expelled: Option<Vec<PlayerId>>,
    challenges: Option<Vec<Challenge>>,
    world: Option<WorldSettings>,
    #[serde(default)]
    settings_version: String,
    #[serde(rename = "readings")]
    lookups: Option<Lookups>,
}

pub(crate) fn open(answer: &str) -> serde_json::Result<Loaded<Snapshot>> {
    let Rows { now, players, fight, expelled, challenges, world, settings_version, lookups } =
        read_rows(answer)?;
    Ok(open_match(fight, now).map(|fight| Snapshot {
        players: players.into_iter().flatten().collect(),
        fight,
        expelled: expelled.unwrap_or_default(),
        edition: Edition::default(),
        challenges: challenges.unwrap_or_default(),
        world: world.unwrap_or_default(),
        settings_version,
        lookups: lookups.unwrap_or_default(),
    }))
}
