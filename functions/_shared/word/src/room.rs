//! A room: its members between games, and the game while there is one.

use serde::{Deserialize, Serialize};

use madang_core::{
    id::{MatchId, PlayerId},
    time::{Millis, SECOND_MS},
};

use crate::{
    game::Game,
    member::Member,
    ranking::GameResult,
    settings::{Preset, Settings, SettingsChange},
};

const IDLE_LIMIT_MS: i64 = 120 * SECOND_MS;
/// A request that changes nothing else is stored only when the last one is this old.
const PRESENCE_MS: i64 = 30 * SECOND_MS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub id: MatchId,
    pub preset: Preset,
    pub settings: Settings,
    /// In the order they joined. The first human is the host.
    pub members: Vec<Member>,
    /// The number of its last event. The room's stream takes its numbers from here.
    pub seq: i64,
    pub game: Option<Game>,
    /// Of the last game, until the next starts.
    pub result: Option<GameResult>,
}

impl Room {
    pub fn new(id: MatchId, preset: Preset, change: &SettingsChange) -> Self {
        let settings = Settings::from(preset).with(change);
        Self { id, preset, settings, members: Vec::new(), seq: 0, game: None, result: None }
    }

    pub fn humans(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.computer.is_none())
    }

    pub fn host(&self) -> Option<PlayerId> {
        self.humans().next().map(|member| member.id)
    }

    pub fn has(&self, player: PlayerId) -> bool {
        self.members.iter().any(|member| member.id == player)
    }

    pub fn is_open(&self) -> bool {
        self.host().is_some() && self.game.is_none() && self.members.len() < self.settings.capacity
    }

    pub fn due_at(&self) -> Option<Millis> {
        match &self.game {
            Some(game) => Some(game.next_due(&self.settings).0),
            None => self.humans().map(|member| member.last_seen + IDLE_LIMIT_MS).min(),
        }
    }

    pub fn presence_is_stale(&self, player: PlayerId, now: Millis) -> bool {
        self.members.iter().any(|member| member.id == player && now - member.last_seen > PRESENCE_MS)
    }

    pub fn mark_present(&mut self, player: PlayerId, now: Millis) {
        self.members
            .iter_mut()
            .filter(|member| member.id == player)
            .for_each(|member| member.last_seen = now);
    }
}
