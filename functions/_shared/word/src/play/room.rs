//! What members do in a room, and the tidying of it after each move of its game.

use madang_core::{dice::SeededDice, id::PlayerId, refusal::ensure, time::Millis, tracked::Tracked};

use super::GameContext;
use crate::{
    computer::ComputerLevel,
    dictionary::Lexicon,
    event::{RoomEvent, WordedRoomEvent},
    game::{Game, SeatStatus, Terms},
    lobby::Lobby,
    member::Member,
    refusal::Refusal,
    room::Room,
    settings::SettingsChange,
    wording,
};

const KICKS_REMEMBERED: usize = 200;

/// What has happened in a room since it was loaded.
#[derive(Debug, Clone, Default)]
pub struct RoomNews {
    pub events: Vec<WordedRoomEvent>,
    pub members_changed: bool,
}

/// A room at one moment, with the dictionary and somewhere to announce things.
pub struct RoomContext<'a> {
    pub room: &'a mut Tracked<Room>,
    pub lexicon: Lexicon<'a>,
    pub now: Millis,
    pub news: &'a mut RoomNews,
}

impl RoomContext<'_> {
    /// Applies all that fell due, each at its own time.
    pub fn settle(&mut self) {
        let now = self.now;
        while self.in_game(|game| game.settle_next(now)) == Ok(true) {}
        while self.room.game.is_none() && self.room.idlest_goes_at().is_some_and(|due| due <= now) {
            let Some(idlest) = self.room.humans().min_by_key(|member| member.last_seen) else { return };
            self.unseat(idlest.id);
        }
    }

    /// The host keeps their seat.
    pub fn hand_over(&mut self, next_host: PlayerId) {
        self.room.members.sort_by_key(|member| member.id != next_host);
        self.announce_lobby();
    }

    /// Makes a move in the running game, then tidies the room after it.
    pub fn in_game<T>(&mut self, play: impl FnOnce(&mut GameContext<'_>) -> T) -> Result<T, Refusal> {
        let Room { game: Some(game), settings, .. } = &mut **self.room else {
            return Err(Refusal::NotPlaying);
        };
        let mut events = Vec::new();
        let mut context =
            GameContext { game, settings, lexicon: self.lexicon, events: &mut events, result: None };
        let value = play(&mut context);
        let result = context.result;
        let worded: Vec<_> = events.into_iter().map(|event| wording::worded(event, &game.seats)).collect();
        let gone: Vec<_> =
            game.seats.iter().filter(|it| it.status == SeatStatus::Left).map(|it| it.id).collect();
        worded.into_iter().for_each(|event| self.announce(event));

        let ended = result.is_some();
        if let Some(result) = result {
            for member in &mut self.room.members {
                // Those who only watched the end are not idle yet.
                member.last_seen = result.ended_at.max(member.last_seen);
                member.ready = member.computer.is_some();
            }
            self.room.game = None;
            self.room.result = Some(result);
        }
        if self.remove(|id| gone.contains(&id)) || ended {
            self.announce_lobby();
        }
        Ok(value)
    }

    /// Joining again is a reconnect, and changes nothing.
    pub fn join(&mut self, player: PlayerId, name: String) -> Result<(), Refusal> {
        ensure(!self.room.kicked.contains(&player), Refusal::Kicked)?;
        if self.room.has(player) { Ok(()) } else { self.seat(player, name, None) }
    }

    pub fn add_computer(
        &mut self,
        host: PlayerId,
        id: PlayerId,
        level: ComputerLevel,
    ) -> Result<(), Refusal> {
        self.require_host(host)?;
        let mut number = 1;
        while self.room.members.iter().any(|member| member.name == wording::computer_name(level, number)) {
            number += 1;
        }
        self.seat(id, wording::computer_name(level, number), Some(level))
    }

    pub fn set_ready(&mut self, player: PlayerId, ready: bool) -> Result<(), Refusal> {
        ensure(self.room.game.is_none(), Refusal::InProgress)?;
        if let Some(index) = self.room.members.iter().position(|it| it.id == player && it.ready != ready) {
            self.room.members[index].ready = ready;
            self.announce_lobby();
        }
        Ok(())
    }

    pub fn change_settings(&mut self, host: PlayerId, change: &SettingsChange) -> Result<(), Refusal> {
        self.require_host(host)?;
        let settings = self.room.settings.with(change)?;
        if settings == self.room.settings {
            return Ok(());
        }
        ensure(settings.capacity >= self.room.members.len(), Refusal::CapacityTooSmall)?;
        self.room.settings = settings;
        self.room.members.iter_mut().for_each(|member| member.ready = member.computer.is_some());
        self.announce_lobby();
        Ok(())
    }

    pub fn kick(&mut self, host: PlayerId, player: PlayerId) -> Result<(), Refusal> {
        self.require_host(host)?;
        ensure(player != host && self.room.has(player), Refusal::CannotKick)?;
        if self.room.humans().any(|member| member.id == player) {
            let kicked = &mut self.room.kicked;
            kicked.push(player);
            kicked.drain(..kicked.len().saturating_sub(KICKS_REMEMBERED));
        }
        self.unseat(player);
        Ok(())
    }

    pub fn leave(&mut self, player: PlayerId) {
        let now = self.now;
        // The cause is announced before the turn that it passes on.
        self.unseat(player);
        // Between games there is no seat to give up.
        _ = self.in_game(|game| game.leave(player, now));
    }

    pub fn start(&mut self, host: PlayerId, terms: Terms, dice: SeededDice) -> Result<(), Refusal> {
        self.require_host(host)?;
        for absentee in self.room.absentees(self.now) {
            self.unseat(absentee);
        }
        let room = &mut **self.room;
        ensure(room.members.len() >= 2, Refusal::TooFew)?;
        ensure(room.members.iter().all(|member| member.ready || member.id == host), Refusal::NotReady)?;
        room.game = Some(Game::new(&room.members, &room.settings, terms, self.now, dice));
        room.result = None;
        self.in_game(|game| game.begin())
    }

    fn require_host(&self, player: PlayerId) -> Result<(), Refusal> {
        ensure(self.room.host() == Some(player), Refusal::NotHost)?;
        ensure(self.room.game.is_none(), Refusal::InProgress)
    }

    fn seat(&mut self, id: PlayerId, name: String, computer: Option<ComputerLevel>) -> Result<(), Refusal> {
        ensure(self.room.game.is_none(), Refusal::InProgress)?;
        ensure(self.room.members.len() < self.room.settings.capacity, Refusal::RoomFull)?;
        self.room.members.push(Member { id, name, computer, ready: computer.is_some(), last_seen: self.now });
        self.news.members_changed = true;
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
        let anyone_went = self.room.members.len() < before;
        self.news.members_changed |= anyone_went;
        anyone_went
    }

    fn announce_lobby(&mut self) {
        self.announce(WordedRoomEvent { event: RoomEvent::RoomUpdated(Lobby::of(self.room)), message: None });
    }

    fn announce(&mut self, event: WordedRoomEvent) {
        self.room.seq += 1;
        self.news.events.push(event);
    }
}
