//! Using an item.

use std::cmp::Reverse;

use madang_core::{
    refusal::ensure,
    time::{Millis, SECOND_MS},
};

use super::GameContext;
use crate::{
    event::RoomEvent,
    hint,
    item::{Item, Stock, Terms},
    refusal::Refusal,
};

const EXTRA_SECONDS: i64 = 15;
const HINTS: usize = 3;
const STOLEN_PERCENT: i64 = 20;

impl GameContext<'_> {
    /// Uses an item of the player on turn. Returns the hints, which only they may see.
    pub fn use_item(&mut self, item: Item, now: Millis) -> Result<Option<Vec<String>>, Refusal> {
        let Terms { cost, cooldown_seconds, .. } = item.terms();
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
                self.game.deadline += EXTRA_SECONDS * SECOND_MS;
                amount = Some(EXTRA_SECONDS);
            }
            Item::WordHint => {
                hints = Some(hint::hints(&self.judge(), HINTS)).filter(|hints| !hints.is_empty());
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
                target = Some(leader.id);
                amount = Some(stolen);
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
