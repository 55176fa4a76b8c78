//! A room: its members between games, and the game while there is one.

use serde::{Deserialize, Serialize};

use super::{
    computer::ComputerLevel,
    dictionary::Lexicon,
    event::{RoomEvent, WordedRoomEvent},
    game::{Game, SeatStatus, Table},
    ranking::GameResult,
    settings::{Preset, Settings, SettingsChange},
};
use crate::{
    dice::SeededDice,
    id::{MatchId, PlayerId},
    mud::chat::Person,
    refusal::{Refusal, ensure},
    time::{Millis, SECOND_MS},
    wording,
};

const IDLE_LIMIT_MS: i64 = 120 * SECOND_MS;
/// A request that changes nothing else is stored only when the last one is this old.
const PRESENCE_MS: i64 = 30 * SECOND_MS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    pub name: String,
    pub computer: Option<ComputerLevel>,
    pub ready: bool,
    pub last_seen: Millis,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub id: MatchId,
    pub preset: Preset,
    pub settings: Settings,
    /// In the order they joined. The first human is the host.
    pub members: Vec<Member>,
    /// The number of the last event.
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

/// A room at one moment, with the dictionary and somewhere to announce things.
pub struct Session<'a> {
    pub room: &'a mut Room,
    pub lexicon: Lexicon<'a>,
    pub now: Millis,
    pub announced: &'a mut Vec<WordedRoomEvent>,
}

impl Session<'_> {
    /// Applies all that fell due, each at its own time.
    pub fn settle(&mut self) {
        let now = self.now;
        while self.at_table(|table| table.settle_next(now)) == Ok(true) {}
        while self.room.game.is_none() && self.room.due_at().is_some_and(|due| due <= now) {
            let Some(idlest) = self.room.humans().min_by_key(|member| member.last_seen) else { return };
            self.unseat(idlest.id);
        }
    }

    /// Makes a move in the running game, then tidies the room after it.
    pub fn at_table<T>(&mut self, play: impl FnOnce(&mut Table<'_>) -> T) -> Result<T, Refusal> {
        let Room { game: Some(game), settings, .. } = self.room else { return Err(Refusal::NotPlaying) };
        let mut events = Vec::new();
        let mut table = Table { game, settings, lexicon: &self.lexicon, events: &mut events, result: None };
        let value = play(&mut table);
        let result = table.result;
        let worded: Vec<_> =
            events.into_iter().map(|event| wording::word::worded(event, &game.seats)).collect();
        let gone: Vec<_> =
            game.seats.iter().filter(|it| it.status == SeatStatus::Left).map(|it| it.id).collect();
        worded.into_iter().for_each(|event| self.announce(event));

        let ended = result.is_some();
        if let Some(result) = result {
            for member in &mut self.room.members {
                // Those who only watched the end are not idle yet.
                (member.ready, member.last_seen) =
                    (member.computer.is_some(), result.ended_at.max(member.last_seen));
            }
            (self.room.game, self.room.result) = (None, Some(result));
        }
        if self.remove(|id| gone.contains(&id)) || ended {
            self.announce_lobby();
        }
        Ok(value)
    }

    /// Joining again is a reconnect, and changes nothing.
    pub fn join(&mut self, person: &Person) -> Result<(), Refusal> {
        if self.room.has(person.id) { Ok(()) } else { self.seat(person.id, person.name.clone(), None) }
    }

    pub fn add_computer(
        &mut self,
        host: PlayerId,
        id: PlayerId,
        level: ComputerLevel,
    ) -> Result<(), Refusal> {
        self.require_host(host)?;
        let is_free = |name: &String| self.room.members.iter().all(|member| member.name != *name);
        let name = (1..).map(|number| wording::word::computer_name(level, number)).find(is_free);
        self.seat(id, name.unwrap_or_default(), Some(level))
    }

    pub fn set_ready(&mut self, player: PlayerId, ready: bool) -> Result<(), Refusal> {
        ensure(self.room.game.is_none(), Refusal::InProgress)?;
        if let Some(member) = self.room.members.iter_mut().find(|it| it.id == player && it.ready != ready) {
            member.ready = ready;
            self.announce_lobby();
        }
        Ok(())
    }

    pub fn change_settings(&mut self, host: PlayerId, change: &SettingsChange) -> Result<(), Refusal> {
        self.require_host(host)?;
        let settings = self.room.settings.with(change);
        ensure(settings.capacity >= self.room.members.len(), Refusal::CapacityTooSmall)?;
        self.room.settings = settings;
        self.room.members.iter_mut().for_each(|member| member.ready = member.computer.is_some());
        self.announce_lobby();
        Ok(())
    }

    pub fn kick(&mut self, host: PlayerId, player: PlayerId) -> Result<(), Refusal> {
        self.require_host(host)?;
        ensure(player != host && self.room.has(player), Refusal::CannotKick)?;
        self.unseat(player);
        Ok(())
    }

    pub fn leave(&mut self, player: PlayerId) {
        let now = self.now;
        // The cause is announced before the turn that it passes on.
        self.unseat(player);
        // Between games there is no seat to give up.
        _ = self.at_table(|table| table.leave(player, now));
    }

    pub fn start(&mut self, host: PlayerId, dice: SeededDice) -> Result<(), Refusal> {
        self.require_host(host)?;
        let room = &mut *self.room;
        ensure(room.members.len() >= 2, Refusal::TooFew)?;
        ensure(room.members.iter().all(|member| member.ready || member.id == host), Refusal::NotReady)?;
        (room.game, room.result) = (Some(Game::new(&room.members, &room.settings, self.now, dice)), None);
        self.at_table(|table| table.begin())
    }

    fn require_host(&self, player: PlayerId) -> Result<(), Refusal> {
        ensure(self.room.host() == Some(player), Refusal::NotHost)?;
        ensure(self.room.game.is_none(), Refusal::InProgress)
    }

    fn seat(&mut self, id: PlayerId, name: String, computer: Option<ComputerLevel>) -> Result<(), Refusal> {
        ensure(self.room.game.is_none(), Refusal::InProgress)?;
        ensure(self.room.members.len() < self.room.settings.capacity, Refusal::RoomFull)?;
        self.room.members.push(Member { id, name, computer, ready: computer.is_some(), last_seen: self.now });
        self.announce_lobby();
        Ok(())
    }

    fn unseat(&mut self, player: PlayerId) {
        if self.remove(|id| id == player) {
            self.announce_lobby();
        }
    }

    /// Whether anyone went. With no human left, the room closes.
    fn remove(&mut self, goes: impl Fn(PlayerId) -> bool) -> bool {
        let before = self.room.members.len();
        self.room.members.retain(|member| !goes(member.id));
        if self.room.host().is_none() {
            self.room.members.clear();
        }
        self.room.members.len() < before
    }

    fn announce_lobby(&mut self) {
        self.announce(WordedRoomEvent { event: RoomEvent::RoomUpdated(self.room.lobby()), message: None });
    }

    fn announce(&mut self, event: WordedRoomEvent) {
        self.room.seq += 1;
        self.announced.push(event);
    }
}
