//! Computer opponents.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{dice::Dice, time::SECOND_MS};

use crate::{dictionary::Tier, hangul::Word, judge::Judge, score::Score};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ComputerLevel {
    Easy,
    Normal,
    Hard,
}

impl ComputerLevel {
    pub fn delay_ms(self) -> i64 {
        match self {
            Self::Easy => 11 * SECOND_MS,
            Self::Normal => 7 * SECOND_MS,
            Self::Hard => 3 * SECOND_MS,
        }
    }

    /// Its word, or `None` if it finds none and lets the clock run out.
    pub fn choose(self, judge: &Judge<'_>, dice: &mut dyn Dice) -> Option<(Word, Tier)> {
        let (miss_percent, rarest, longest) = match self {
            Self::Easy => (15.0, Tier::Common, 3),
            Self::Normal => (5.0, Tier::Normal, 5),
            Self::Hard => {
                let mut pool = judge.candidates();
                // Stable, so word order settles a tie.
                pool.sort_by_cached_key(|(word, tier)| {
                    Reverse(Score::of(word, *tier, self.delay_ms()).total(false))
                });
                return pool.into_iter().find(|(word, _)| judge.allows_ending(word));
            }
        };
        if dice.percent(miss_percent) {
            return None;
        }
        let mut pool = judge.candidates();
        pool.retain(|(word, tier)| *tier <= rarest && word.length() <= longest);
        while !pool.is_empty() {
            let pick = pool.swap_remove(dice.index(pool.len()));
            if judge.allows_ending(&pick.0) {
                return Some(pick);
            }
        }
        None
    }
}
