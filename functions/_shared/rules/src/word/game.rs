//! One game in a room: its state, and what players do to it. `turns` moves it along.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    computer::ComputerLevel,
    dictionary::Lexicon,
    event::{Accepted, RoomEvent},
    hangul::{MIN_SYLLABLES, Syllable, Word},
    item::{Item, Stock},
    judge::Judge,
    ranking::GameResult,
    room::Member,
    settings::{Final, Settings},
};
use crate::{
    dice::{Dice, SeededDice},
    id::{MatchId, PlayerId},
    refusal::{Refusal, ensure},
    time::Millis,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SeatStatus {
    Active,
    Eliminated,
    Left,
}

/// Seats never move. Those who are out are passed over.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub id: PlayerId,
    pub name: String,
    pub computer: Option<ComputerLevel>,
    pub status: SeatStatus,
    /// 1 for the first to go out; 0 while active.
    pub out_order: usize,
    pub score: i64,
    pub words_count: i64,
    pub syllables: i64,
    pub longest_word: Option<Word>,
    pub turns: i64,
    pub elapsed_ms: i64,
    pub timeouts_in_a_row: i64,
    pub had_turn_this_round: bool,
    pub loses_next_turn: bool,
    pub doubles_next_word: bool,
    /// Only the items that were used.
    pub items: BTreeMap<Item, Stock>,
}

impl Seat {
    fn of(member: &Member) -> Self {
        Self {
            id: member.id,
            name: member.name.clone(),
            computer: member.computer,
            status: SeatStatus::Active,
            out_order: 0,
            score: 0,
            words_count: 0,
            syllables: 0,
            longest_word: None,
            turns: 0,
            elapsed_ms: 0,
            timeouts_in_a_row: 0,
            had_turn_this_round: false,
            loses_next_turn: false,
            doubles_next_word: false,
            items: BTreeMap::new(),
        }
    }

    pub fn is_active(&self) -> bool {
        self.status == SeatStatus::Active
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DifficultyLevel {
    Easy,
    Normal,
    Hard,
}

/// The rules that dynamic difficulty can change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Difficulty {
    pub level: DifficultyLevel,
    pub time_limit: i64,
    pub min_word_length: usize,
    pub banned_finals: Vec<Final>,
}

impl From<&Settings> for Difficulty {
    fn from(settings: &Settings) -> Self {
        Self {
            level: DifficultyLevel::Normal,
            time_limit: settings.time_limit,
            min_word_length: MIN_SYLLABLES,
            banned_finals: settings.banned_finals.clone(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub id: MatchId,
    pub dice: SeededDice,
    pub started_at: Millis,
    pub seats: Vec<Seat>,
    pub current: usize,
    pub reversed: bool,
    pub turn_no: i64,
    pub turn_started_at: Millis,
    pub deadline: Millis,
    /// The computer on turn found no word, and is letting the clock run out.
    pub computer_is_stumped: bool,
    pub required: Option<Syllable>,
    pub used: Vec<Word>,
    pub rounds: i64,
    pub difficulty: Difficulty,
}

/// A game with all that a move needs, and what the move produces.
pub struct Table<'a> {
    pub game: &'a mut Game,
    pub settings: &'a Settings,
    pub lexicon: &'a Lexicon<'a>,
    pub events: &'a mut Vec<RoomEvent>,
    pub result: Option<GameResult>,
}

impl Game {
    /// Shuffles the seats. [`Table::begin`] opens the first turn.
    pub fn new(members: &[Member], settings: &Settings, now: Millis, mut dice: SeededDice) -> Self {
        let mut seats: Vec<Seat> = members.iter().map(Seat::of).collect();
        for last in (1..seats.len()).rev() {
            seats.swap(last, dice.index(last + 1));
        }
        Self {
            id: MatchId(dice.mint()),
            dice,
            started_at: now,
            seats,
            current: 0,
            reversed: false,
            turn_no: 0,
            turn_started_at: now,
            deadline: now,
            computer_is_stumped: false,
            required: None,
            used: Vec::new(),
            rounds: 0,
            difficulty: settings.into(),
        }
    }

    pub fn mover(&self) -> &Seat {
        &self.seats[self.current]
    }

    pub fn active(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.is_active())
    }

    /// The next active seat in the current direction.
    pub fn next_seat(&self) -> usize {
        let count = self.seats.len();
        let stride = if self.reversed { count - 1 } else { 1 };
        let mut others = (1..count).map(|steps| (self.current + steps * stride) % count);
        others.find(|&index| self.seats[index].is_active()).unwrap_or(self.current)
    }

    pub fn judge<'a>(&'a self, settings: &Settings, lexicon: &'a Lexicon<'a>) -> Judge<'a> {
        Judge {
            lexicon,
            required: self.required,
            used: &self.used,
            min_length: self.difficulty.min_word_length,
            banned_finals: &self.difficulty.banned_finals,
            dueum: settings.dueum,
            dead_ends: settings.dead_ends,
        }
    }

    pub(super) fn put_out(&mut self, index: usize, status: SeatStatus) {
        if self.seats[index].is_active() {
            self.seats[index].out_order = self.seats.len() - self.active().count() + 1;
            self.seats[index].status = status;
        }
    }
}

impl Table<'_> {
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
