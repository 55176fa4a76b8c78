//! How computers play in a game of [`crate::edition::Edition::First`]. Stored games replay by this, so it never changes.

use std::cmp::Reverse;

use madang_core::{dice::Dice, time::SECOND_MS};

use super::{ComputerLevel, pick_at_random};
use crate::{
    dictionary::{Entry, Tier},
    judge::Judge,
    score::Score,
};

pub fn delay_ms(level: ComputerLevel) -> i64 {
    match level {
        ComputerLevel::Beginner | ComputerLevel::Easy => 11 * SECOND_MS,
        ComputerLevel::Normal => 7 * SECOND_MS,
        ComputerLevel::Hard | ComputerLevel::Expert => 3 * SECOND_MS,
    }
}

pub fn choose(level: ComputerLevel, judge: &Judge<'_>, dice: &mut dyn Dice) -> Option<Entry> {
    let mut pool = judge.candidates();
    let (miss_percent, rarest, longest) = match level {
        ComputerLevel::Beginner | ComputerLevel::Easy => (15.0, Tier::Common, 3),
        ComputerLevel::Normal => (5.0, Tier::Normal, 5),
        ComputerLevel::Hard | ComputerLevel::Expert => {
            // Stable, so word order settles a tie.
            pool.sort_by_cached_key(|it| Reverse(Score::of(&it.word, it.tier, delay_ms(level)).total(false)));
            return pool.into_iter().find(|it| judge.allows_ending(&it.word));
        }
    };
    if dice.percent(miss_percent) {
        return None;
    }
    pool.retain(|it| it.tier <= rarest && it.word.length() <= longest);
    pick_at_random(pool, judge, dice)
}
