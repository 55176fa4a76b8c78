//! Using an item.

use std::cmp::Reverse;

use madang_core::{
    refusal::ensure,
    time::{Millis, SECOND_MS},
};

use super::GameContext;
use crate::{
    event::RoomEvent,
    game::Game,
    hint,
    item::{Item, Stock, Terms},
    refusal::Refusal,
};

const EXTRA_SECONDS: i64 = 15;
const HINTS: usize = 3;
const STOLEN_PERCENT: i64 = 20;

impl Game {
    /// Whether the item would change anything for the player on turn. Only the dictionary can tell that of a hint.
    pub(crate) fn has_use_for(&self, item: Item) -> bool {
        match item {
            Item::SkipTurn => !self.seats[self.next_seat()].loses_next_turn,
            Item::ScoreDouble => !self.mover().doubles_next_word,
            Item::StealPoints => self.theft().is_some(),
            Item::ReverseOrder => self.active().count() > 2,
            Item::ExtraTime | Item::WordHint => true,
        }
    }

    /// The seat that the player on turn would rob, and of how many points.
    fn theft(&self) -> Option<(usize, i64)> {
        let opponents =
            self.seats.iter().enumerate().filter(|(index, seat)| *index != self.current && seat.is_active());
        let (index, leader) = opponents.min_by_key(|(_, seat)| Reverse(seat.score))?;
        Some((index, leader.score * STOLEN_PERCENT / 100)).filter(|&(_, stolen)| stolen > 0)
    }
}

impl GameContext<'_> {
    /// Uses an item of the player on turn. Returns the hints, which only they may see.
    pub fn use_item(&mut self, item: Item, now: Millis) -> Result<Option<Vec<String>>, Refusal> {
        let Terms { cost, cooldown_seconds, .. } = item.terms();
        let (user, stock) = (self.game.current, self.game.mover().stock(item));
        ensure(self.settings.items && stock.count > 0, Refusal::NotOwned)?;
        ensure(stock.ready_at.is_none_or(|ready| now >= ready), Refusal::Cooldown)?;
        ensure(self.game.mover().score >= cost, Refusal::LowScore)?;
        ensure(self.game.has_use_for(item), Refusal::NoEffect)?;

        let (mut target, mut amount, mut hints) = (None, None, None);
        match item {
            Item::SkipTurn => {
                let next = self.game.next_seat();
                self.game.seats[next].loses_next_turn = true;
                target = Some(self.game.seats[next].id);
            }
            Item::ExtraTime => {
                self.game.deadline += EXTRA_SECONDS * SECOND_MS;
                amount = Some(EXTRA_SECONDS);
            }
            Item::WordHint => {
                hints = Some(hint::hints(&self.judge(), HINTS)).filter(|hints| !hints.is_empty());
                ensure(hints.is_some(), Refusal::NoEffect)?;
            }
            Item::ScoreDouble => self.game.seats[user].doubles_next_word = true,
            Item::StealPoints => {
                let (leader, stolen) = self.game.theft().ok_or(Refusal::NoEffect)?;
                self.game.seats[leader].score -= stolen;
                self.game.seats[user].score += stolen;
                target = Some(self.game.seats[leader].id);
                amount = Some(stolen);
            }
            Item::ReverseOrder => self.game.reversed = !self.game.reversed,
        }

        let left = Stock { count: stock.count - 1, ready_at: Some(now + cooldown_seconds * SECOND_MS) };
        self.game.seats[user].items.insert(item, left);
        let (player, deadline) = (self.game.mover().id, self.game.deadline);
        self.events.push(RoomEvent::ItemUsed { player, item, target, amount, deadline });
        Ok(hints)
    }
}
