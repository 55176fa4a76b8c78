//! How a room and its game move on.

mod draws;
mod items;
mod room;
mod turns;

use madang_core::{id::PlayerId, refusal::ensure, time::Millis};

pub use self::room::{RoomContext, RoomNews};
use crate::{
    dictionary::Lexicon,
    event::{Accepted, RoomEvent},
    game::{Game, SeatStatus},
    judge::Judge,
    ranking::GameResult,
    refusal::Refusal,
    settings::Settings,
};

/// A game with all that a move needs, and what the move produces.
pub struct GameContext<'a> {
    pub game: &'a mut Game,
    pub settings: &'a Settings,
    pub lexicon: Lexicon<'a>,
    pub events: &'a mut Vec<RoomEvent>,
    pub result: Option<GameResult>,
}

impl GameContext<'_> {
    pub fn judge(&self) -> Judge<'_> {
        self.game.judge(self.settings, self.lexicon)
    }

    pub fn begin(&mut self) {
        let game = &self.game;
        self.events.push(RoomEvent::GameStarted {
            game_id: game.id,
            players: game.seats.iter().map(|seat| seat.id).collect(),
            current_player: game.mover().id,
            time_limit: game.difficulty.time_limit,
            seed_hash: game.dice.seed.hash(),
        });
        self.draw_initials();
        self.draw_mission();
        self.open_turn(self.game.started_at);
    }

    /// Check 2.
    pub fn require_turn(&self, player: PlayerId, turn_no: Option<i64>) -> Result<(), Refusal> {
        let is_current = turn_no.is_none_or(|no| no == self.game.turn_no);
        ensure(self.game.mover().id == player && is_current, Refusal::NotYourTurn)
    }

    pub fn submit(&mut self, typed: &str, now: Millis) -> Result<Accepted, Refusal> {
        let (word, tier) = self.judge().check(typed)?;
        Ok(self.accept(word, tier, now))
    }

    pub fn leave(&mut self, player: PlayerId, now: Millis) {
        let Some(index) = self.game.seats.iter().position(|seat| seat.id == player) else { return };
        self.game.put_out(index, SeatStatus::Left);
        if index == self.game.current {
            self.pass_turn(now, false);
        } else if let Some(reason) = self.deserted() {
            self.finish(reason, now);
        }
    }
}
