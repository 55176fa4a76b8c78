//! A room: its members between games, and the game while there is one.

use serde::{Deserialize, Serialize};

use madang_core::{
    id::{MatchId, PlayerId},
    time::{Millis, SECOND_MS},
};

use crate::{
    game::Game,
    join_code::JoinCode,
    member::Member,
    ranking::GameResult,
    settings::{Preset, Settings},
};

const IDLE_LIMIT_MS: i64 = 120 * SECOND_MS;
/// A member who has been silent for this long is away: they keep their seat, but hold nobody up.
const AWAY_MS: i64 = 30 * SECOND_MS;
/// A request that changes nothing else is stored only when the last one is this old.
const PRESENCE_WHILE_WAITING_MS: i64 = 10 * SECOND_MS;
const PRESENCE_IN_GAME_MS: i64 = 30 * SECOND_MS;
/// The host is asked to show themselves this long before they would be away.
const HOST_REMINDER_MS: i64 = 8 * SECOND_MS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub id: MatchId,
    pub preset: Preset,
    pub settings: Settings,
    /// In the order they joined, but the first human is the host.
    pub members: Vec<Member>,
    /// The number of its last event. The room's stream takes its numbers from here.
    pub seq: i64,
    pub game: Option<Game>,
    /// Of the last game, until the next starts.
    pub result: Option<GameResult>,
    /// The humans who may not come back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kicked: Vec<PlayerId>,
    /// Set for a private room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub join_code: Option<JoinCode>,
}

impl Room {
    pub fn new(id: MatchId, preset: Preset, settings: Settings) -> Self {
        Self {
            id,
            preset,
            settings,
            members: Vec::new(),
            seq: 0,
            game: None,
            result: None,
            kicked: Vec::new(),
            join_code: None,
        }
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

    /// Whether a quick match may seat someone here: it is the game that they asked for, among people.
    pub fn wants_strangers(&self) -> bool {
        self.join_code.is_none()
            && self.kicked.is_empty()
            && self.settings == self.preset.into()
            && self.members.iter().all(|member| member.computer.is_none())
    }

    pub fn due_at(&self) -> Option<Millis> {
        match &self.game {
            Some(game) => Some(game.next_due(&self.settings).0),
            None => {
                let handover_at = self.seen_since_the_host().and(self.host_away_at());
                self.idlest_goes_at().into_iter().chain(handover_at).min()
            }
        }
    }

    /// As if `ms` of the time since its last commit had not passed.
    pub(crate) fn postpone(&mut self, ms: i64) {
        self.members.iter_mut().for_each(|member| member.last_seen += ms);
        self.game.iter_mut().for_each(|game| game.postpone(ms));
    }

    /// When `viewer`, who is asking at `now`, should ask again.
    pub fn due_at_for(&self, viewer: PlayerId, now: Millis) -> Option<Millis> {
        if self.game.is_some() || self.host() != Some(viewer) {
            return self.due_at();
        }
        let away_at = if self.presence_is_stale(viewer, now) { now + AWAY_MS } else { self.host_away_at()? };
        let guests = self.humans().skip(1).map(|member| member.last_seen + IDLE_LIMIT_MS);
        guests.chain([away_at + -HOST_REMINDER_MS]).min()
    }

    /// When the member who has been silent longest loses their seat, between games.
    pub fn idlest_goes_at(&self) -> Option<Millis> {
        self.humans().map(|member| member.last_seen + IDLE_LIMIT_MS).min()
    }

    pub fn host_away_at(&self) -> Option<Millis> {
        self.humans().next().map(|host| host.last_seen + AWAY_MS)
    }

    /// Those who are away and not ready, the host apart.
    pub fn absentees(&self, now: Millis) -> Vec<PlayerId> {
        let absent =
            self.humans().skip(1).filter(|member| !member.ready && member.last_seen + AWAY_MS <= now);
        absent.map(|member| member.id).collect()
    }

    /// Who takes over a waiting room whose host is away. A member who is asking is there for certain.
    pub fn next_host(&self, caller: Option<PlayerId>, now: Millis) -> Option<PlayerId> {
        if self.game.is_some() || self.host_away_at()? > now || caller == self.host() {
            return None;
        }
        caller.filter(|&id| self.has(id)).or(self.seen_since_the_host())
    }

    fn seen_since_the_host(&self) -> Option<PlayerId> {
        let host = self.humans().next()?;
        let latest = self.humans().max_by_key(|member| member.last_seen)?;
        (latest.last_seen > host.last_seen).then_some(latest.id)
    }

    pub fn presence_is_stale(&self, player: PlayerId, now: Millis) -> bool {
        let limit_ms = if self.game.is_some() { PRESENCE_IN_GAME_MS } else { PRESENCE_WHILE_WAITING_MS };
        self.members.iter().any(|member| member.id == player && now - member.last_seen > limit_ms)
    }

    pub fn mark_present(&mut self, player: PlayerId, now: Millis) {
        self.members
            .iter_mut()
            .filter(|member| member.id == player)
            .for_each(|member| member.last_seen = now);
    }
}
