//! Computer opponents.

pub mod first_edition;
mod lookahead;

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::dice::Dice;

use crate::{
    dictionary::{Entry, Tier},
    hangul::{Syllable, Word},
    judge::Judge,
    prompt::Prompt,
    score::{self, Score},
};

/// A computer's chance of a miss grows from nothing over this many of its turns.
const TURNS_TO_TIRE: i64 = 5;
/// The beginner likes to leave a syllable with this many words that a child knows.
const KIND_FOLLOWERS: u8 = 8;
/// The easy one leaves at least this many words, unless it knows no such move.
const FAIR_FOLLOWERS: usize = 10;
/// The hard one picks among this many of the best words, so that it does not always answer alike.
const HARD_SHORTLIST: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum ComputerLevel {
    Beginner,
    Easy,
    Normal,
    Hard,
    Expert,
}

/// What a computer knows of the game, besides which words are playable.
#[derive(Debug, Clone, Copy)]
pub struct Situation {
    /// Its own, before this one.
    pub turns_taken: i64,
    pub mission: Option<Syllable>,
}

impl ComputerLevel {
    /// Mostly near the middle of its range, which is within the shortest turn.
    pub fn draw_delay_ms(self, dice: &mut dyn Dice) -> i64 {
        let (least, most) = match self {
            Self::Beginner => (6000, 13_000),
            Self::Easy => (5000, 11_000),
            Self::Normal => (3000, 7000),
            Self::Hard => (1500, 3000),
            Self::Expert => (1000, 2500),
        };
        (dice.between(least, most) + dice.between(least, most)) / 2
    }

    /// Its word, or `None` if it finds none and lets the clock run out.
    pub fn choose(self, judge: &Judge<'_>, situation: Situation, dice: &mut dyn Dice) -> Option<Entry> {
        let tiredness = situation.turns_taken.min(TURNS_TO_TIRE) as f64 / TURNS_TO_TIRE as f64;
        if dice.percent(self.miss_percent(judge.prompt) * tiredness) {
            return None;
        }
        let (known, others): (Vec<_>, Vec<_>) = judge.candidates().into_iter().partition(|it| self.knows(it));
        self.pick(known, judge, situation.mission, dice).or_else(|| {
            // On its first turn it thinks harder, so that only a hard word can end a game at once.
            let others =
                others.into_iter().filter(|it| situation.turns_taken == 0 && it.tier <= self.rarest());
            self.pick(others.collect(), judge, situation.mission, dice)
        })
    }

    fn miss_percent(self, prompt: Prompt) -> f64 {
        // Initials have no dead ends, so without a miss the best two could never be beaten.
        let has_no_dead_ends = matches!(prompt, Prompt::Initials(_));
        match self {
            Self::Beginner => 45.0,
            Self::Easy => 15.0,
            Self::Normal => 5.0,
            Self::Hard if has_no_dead_ends => 1.5,
            Self::Expert if has_no_dead_ends => 0.4,
            Self::Hard | Self::Expert => 0.0,
        }
    }

    fn rarest(self) -> Tier {
        match self {
            Self::Beginner | Self::Easy => Tier::Common,
            Self::Normal => Tier::Normal,
            Self::Hard | Self::Expert => Tier::Rare,
        }
    }

    fn knows(self, entry: &Entry) -> bool {
        entry.tier <= self.rarest()
            && match self {
                Self::Beginner => entry.is_for_beginners,
                Self::Easy => entry.word.length() <= 3,
                Self::Normal => entry.word.length() <= 5,
                Self::Hard | Self::Expert => true,
            }
    }

    fn pick(
        self,
        mut known: Vec<Entry>,
        judge: &Judge<'_>,
        mission: Option<Syllable>,
        dice: &mut dyn Dice,
    ) -> Option<Entry> {
        if matches!(self, Self::Hard | Self::Expert) {
            // Chasing the bonus for a rare word would fill a game with words that look made up.
            let points = |it: &Entry| {
                Score::of(&it.word, Tier::Normal, 0).total(false) + score::mission_bonus(&it.word, mission)
            };
            known.sort_by_cached_key(|entry| Reverse(points(entry)));
        }
        match (self, judge.prompt) {
            (Self::Beginner, _) => pick_kindly(known, judge, dice),
            (Self::Easy, Prompt::Syllable(..)) => {
                let (open, closing) =
                    known.into_iter().partition(|it| judge.estimate_followers(&it.word) >= FAIR_FOLLOWERS);
                pick_at_random(open, judge, dice).or_else(|| pick_at_random(closing, judge, dice))
            }
            (Self::Easy | Self::Normal, _) => pick_at_random(known, judge, dice),
            (Self::Expert, Prompt::Syllable(..)) => lookahead::best_move(known, judge),
            (Self::Hard | Self::Expert, _) => {
                let best = known.into_iter().filter(|it| judge.allows_ending(&it.word)).take(HARD_SHORTLIST);
                pick_at_random(best.collect(), judge, dice)
            }
        }
    }
}

fn pick_at_random(mut pool: Vec<Entry>, judge: &Judge<'_>, dice: &mut dyn Dice) -> Option<Entry> {
    while !pool.is_empty() {
        let pick = pool.swap_remove(dice.index(pool.len()));
        if judge.allows_ending(&pick.word) {
            return Some(pick);
        }
    }
    None
}

/// It would rather lose than leave a child with no word that they know.
fn pick_kindly(mut pool: Vec<Entry>, judge: &Judge<'_>, dice: &mut dyn Dice) -> Option<Entry> {
    let kindness = |word: &Word| match judge.prompt.after(word) {
        Some(_) if judge.estimate_followers(word) == 0 => 0,
        Some(next) => judge.lexicon.dictionary.followers(next).for_beginners.min(KIND_FOLLOWERS),
        None => KIND_FOLLOWERS,
    };
    let kindest = pool.iter().map(|entry| kindness(&entry.word)).max().filter(|&most| most > 0)?;
    pool.retain(|entry| kindness(&entry.word) == kindest);
    pick_at_random(pool, judge, dice)
}
