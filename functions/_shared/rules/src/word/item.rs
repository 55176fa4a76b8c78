//! The six items.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    event::RoomEvent,
    game::{Seat, Table},
};
use crate::{
    refusal::{Refusal, ensure},
    time::{Millis, SECOND_MS},
};

const EXTRA_SECONDS: i64 = 15;
const HINTS: usize = 3;
const STOLEN_PERCENT: i64 = 20;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "WordItem")]
pub enum Item {
    SkipTurn,
    ExtraTime,
    WordHint,
    ScoreDouble,
    StealPoints,
    ReverseOrder,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stock {
    pub count: i64,
    /// When its cooldown is over; null if it was never used.
    pub ready_at: Option<Millis>,
}

impl Item {
    /// The score needed, which is not deducted; the cooldown in seconds; the stock at the start.
    fn terms(self) -> (i64, i64, i64) {
        match self {
            Self::SkipTurn => (15, 60, 2),
            Self::ExtraTime => (10, 45, 3),
            Self::WordHint => (8, 30, 3),
            Self::ScoreDouble => (20, 90, 2),
            Self::StealPoints => (40, 180, 1),
            Self::ReverseOrder => (25, 120, 1),
        }
    }

    pub fn cost(self) -> i64 {
        self.terms().0
    }
}

impl Seat {
    pub fn stock(&self, item: Item) -> Stock {
        self.items.get(&item).copied().unwrap_or(Stock { count: item.terms().2, ready_at: None })
    }
}

impl Table<'_> {
    /// Uses an item of the player on turn. Returns the hints, which only they may see.
    pub fn use_item(&mut self, item: Item, now: Millis) -> Result<Option<Vec<String>>, Refusal> {
        let (cost, cooldown_seconds, _) = item.terms();
        let (user, stock) = (self.game.current, self.game.mover().stock(item));
        ensure(self.settings.items && stock.count > 0, Refusal::NotOwned)?;
        ensure(stock.ready_at.is_none_or(|ready| now >= ready), Refusal::Cooldown)?;
        ensure(self.game.mover().score >= cost, Refusal::LowScore)?;

        let (mut target, mut amount, mut hints) = (None, None, None);
        match item {
            Item::SkipTurn => {
                let next = self.game.next_seat();
                ensure(!self.game.seats[next].loses_next_turn, Refusal::NoEffect)?;
                self.game.seats[next].loses_next_turn = true;
                target = Some(self.game.seats[next].id);
            }
            Item::ExtraTime => {
                self.game.deadline = self.game.deadline + EXTRA_SECONDS * SECOND_MS;
                amount = Some(EXTRA_SECONDS);
            }
            Item::WordHint => {
                hints = Some(self.judge().hints(HINTS)).filter(|hints| !hints.is_empty());
                ensure(hints.is_some(), Refusal::NoEffect)?;
            }
            Item::ScoreDouble => {
                ensure(!self.game.mover().doubles_next_word, Refusal::NoEffect)?;
                self.game.seats[user].doubles_next_word = true;
            }
            Item::StealPoints => {
                let seats = &mut self.game.seats;
                let opponents =
                    seats.iter_mut().enumerate().filter(|(index, seat)| *index != user && seat.is_active());
                let (_, leader) =
                    opponents.min_by_key(|(_, seat)| Reverse(seat.score)).ok_or(Refusal::NoEffect)?;
                let stolen = leader.score * STOLEN_PERCENT / 100;
                ensure(stolen > 0, Refusal::NoEffect)?;
                leader.score -= stolen;
                (target, amount) = (Some(leader.id), Some(stolen));
                seats[user].score += stolen;
            }
            Item::ReverseOrder => {
                ensure(self.game.active().count() > 2, Refusal::NoEffect)?;
                self.game.reversed = !self.game.reversed;
            }
        }

        let left = Stock { count: stock.count - 1, ready_at: Some(now + cooldown_seconds * SECOND_MS) };
        self.game.seats[user].items.insert(item, left);
        let (player, deadline) = (self.game.mover().id, self.game.deadline);
        self.events.push(RoomEvent::ItemUsed { player, item, target, amount, deadline });
        Ok(hints)
    }
}
