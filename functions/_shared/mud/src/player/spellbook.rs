//! Experience with single spells.

use std::collections::BTreeMap;

use madang_core::{
    bounded::INT_MAX,
    time::{Iso, Millis},
};
use serde::{Deserialize, Serialize};

use super::proficiency::Rank;
use crate::{
    catalog::Spell,
    vocabulary::{lenient, numbers::floor},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Spellbook {
    /// By spell id.
    pub practice: BTreeMap<String, SpellPractice>,
}

impl Spellbook {
    pub fn mastery(&self, spell_id: &str) -> Mastery {
        Mastery::of(self.practice.get(spell_id).map_or(0, |practice| practice.experience))
    }

    pub fn mp_cost(&self, spell: &Spell) -> i64 {
        self.mastery(&spell.id).mp_cost(spell.mp_cost.get())
    }

    /// Counts one cast. Returns the experience gained.
    pub fn practise(&mut self, spell_id: &str, now: Millis) -> i64 {
        let practice = self.practice.entry(spell_id.to_owned()).or_default();
        let gained = i64::from(practice.experience < 100);
        practice.experience += gained;
        practice.cast_count = (practice.cast_count + 1).min(INT_MAX);
        practice.last_cast_at = Some(Iso(now));
        gained
    }
}

/// A row of `spell_proficiency`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SpellPractice {
    #[serde(deserialize_with = "lenient::points")]
    pub experience: i64,
    pub cast_count: i64,
    #[serde(default, deserialize_with = "lenient::or_default")]
    pub last_cast_at: Option<Iso>,
}

/// What experience with one spell does to its figures.
#[derive(Debug, Clone, Copy)]
pub struct Mastery(Rank);

impl Mastery {
    pub fn of(experience: i64) -> Self {
        Self(Rank::of(experience))
    }

    pub fn bonus(self) -> f64 {
        match self.0 {
            Rank::Novice => 0.0,
            Rank::Apprentice => 0.05,
            Rank::Journeyman => 0.1,
            Rank::Expert => 0.15,
            Rank::Master => 0.2,
            Rank::Grandmaster => 0.25,
        }
    }

    pub fn mp_cost(self, listed: i64) -> i64 {
        floor(listed as f64 * (1.0 - self.bonus())).max(1)
    }

    pub fn base_damage(self, listed: i64) -> i64 {
        floor(listed as f64 * (1.0 + self.bonus()))
    }

    pub fn cooldown(self, listed: i64) -> i64 {
        let rounds_saved = match self.0 {
            Rank::Novice | Rank::Apprentice | Rank::Journeyman => 0,
            Rank::Expert | Rank::Master => 1,
            Rank::Grandmaster => 2,
        };
        (listed - rounds_saved).max(0)
    }
}
