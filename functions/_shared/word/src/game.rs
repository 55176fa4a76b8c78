//! One game in a room: its state, and when it is next due. `play` moves it along.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{
    dice::{Dice, SeededDice},
    id::{MatchId, PlayerId},
    rating::Stakes,
    time::{Millis, SECOND_MS},
};

use crate::{
    computer::{ComputerLevel, first_edition},
    dictionary::{Lexicon, Pool},
    edition::Edition,
    hangul::{End, Initials, Syllable, Word},
    item::{Item, Stock},
    judge::Judge,
    member::Member,
    prompt::Prompt,
    settings::{Chain, Difficulty, Mode, Settings},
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

    pub fn stock(&self, item: Item) -> Stock {
        let unused = Stock { count: item.terms().starting_count, ready_at: None };
        self.items.get(&item).copied().unwrap_or(unused)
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
    /// How long the computer on turn takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thinking_ms: Option<i64>,
    pub required: Option<Syllable>,
    /// The round's, under [`Chain::Initials`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub initials: Option<Initials>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mission: Option<Syllable>,
    pub used: Vec<Word>,
    pub rounds: i64,
    pub difficulty: Difficulty,
    pub terms: Terms,
}

/// What a game takes from outside its room when it starts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub edition: Edition,
    /// Absent from a game that is not rated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stakes: Option<Stakes>,
}

impl Game {
    /// Shuffles the seats. `GameContext::begin` opens the first turn.
    pub fn new(
        members: &[Member],
        settings: &Settings,
        terms: Terms,
        now: Millis,
        mut dice: SeededDice,
    ) -> Self {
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
            thinking_ms: None,
            required: None,
            initials: None,
            mission: None,
            used: Vec::new(),
            rounds: 0,
            difficulty: settings.into(),
            terms,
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

    pub fn prompt(&self, settings: &Settings) -> Prompt {
        let end = match settings.chain {
            Chain::Last => End::Front,
            Chain::First => End::Back,
            Chain::Initials => return Prompt::Initials(self.initials.unwrap_or_default()),
        };
        self.required.map_or(Prompt::Any(end), |syllable| Prompt::Syllable(end, syllable))
    }

    pub fn judge<'a>(&'a self, settings: &Settings, lexicon: Lexicon<'a>) -> Judge<'a> {
        Judge {
            lexicon,
            prompt: self.prompt(settings),
            used: &self.used,
            min_length: self.difficulty.min_word_length,
            word_length: settings.word_length,
            banned_finals: &self.difficulty.banned_finals,
            dueum: settings.dueum,
            dead_ends: settings.dead_ends,
            offered: if self.terms.edition == Edition::First { Pool::Listed } else { Pool::Volunteered },
        }
    }

    pub(crate) fn postpone(&mut self, ms: i64) {
        let stocks = self.seats.iter_mut().flat_map(|seat| seat.items.values_mut());
        let cooldowns = stocks.filter_map(|stock| stock.ready_at.as_mut());
        let clocks = [&mut self.started_at, &mut self.turn_started_at, &mut self.deadline];
        cooldowns.chain(clocks).for_each(|time| *time += ms);
    }

    pub(crate) fn put_out(&mut self, index: usize, status: SeatStatus) {
        if self.seats[index].is_active() {
            self.seats[index].out_order = self.seats.len() - self.active().count() + 1;
            self.seats[index].status = status;
        }
    }
}

/// In the order that settles a tie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Due {
    ComputerMove,
    Timeout,
    GameEnd,
}

impl Game {
    pub fn ends_at(&self, settings: &Settings) -> Option<Millis> {
        (settings.mode == Mode::Score).then(|| self.started_at + settings.game_seconds * SECOND_MS)
    }

    /// What happens next if nobody acts, and the first instant at which it has.
    pub fn next_due(&self, settings: &Settings) -> (Millis, Due) {
        let thinking = self.mover().computer.filter(|_| !self.computer_is_stumped);
        let delay_ms = thinking.map(|level| self.thinking_ms.unwrap_or(first_edition::delay_ms(level)));
        let computer = delay_ms.map(|ms| (self.turn_started_at + ms, Due::ComputerMove));
        let end = self.ends_at(settings).map(|at| (at, Due::GameEnd));
        // A word at the deadline itself is in time.
        [computer, end].into_iter().flatten().fold((self.deadline + 1, Due::Timeout), Ord::min)
    }
}
