//! The seven attributes, and the figures derived from them.

use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use strum::VariantArray;

use madang_core::bounded::INT_MAX;

use super::{lenient, numbers::floor};

pub const MAX_LEVEL: i64 = 100;
const AVERAGE: i64 = 10;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    VariantArray,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Stat {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
    Lck,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Stats {
    pub str: i64,
    pub dex: i64,
    pub con: i64,
    pub int: i64,
    pub wis: i64,
    pub cha: i64,
    pub lck: i64,
}

impl Stats {
    pub fn from_fn(value: impl Fn(Stat) -> i64) -> Self {
        use Stat::*;
        let [str, dex, con, int, wis, cha, lck] = [Str, Dex, Con, Int, Wis, Cha, Lck].map(value);
        Self { str, dex, con, int, wis, cha, lck }
    }
}

impl Default for Stats {
    fn default() -> Self {
        Self::from_fn(|_| AVERAGE)
    }
}

/// Reads stored stats as `get_main_character_con` does: whatever is not a number is average.
impl<'de> Deserialize<'de> for Stats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = lenient::numbers::<100_000, D>(deserializer)?;
        Ok(Self::from_fn(|stat| stored.get(<&str>::from(stat)).copied().unwrap_or(AVERAGE)))
    }
}

impl Index<Stat> for Stats {
    type Output = i64;
    fn index(&self, stat: Stat) -> &i64 {
        match stat {
            Stat::Str => &self.str,
            Stat::Dex => &self.dex,
            Stat::Con => &self.con,
            Stat::Int => &self.int,
            Stat::Wis => &self.wis,
            Stat::Cha => &self.cha,
            Stat::Lck => &self.lck,
        }
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i64 {
        match stat {
            Stat::Str => &mut self.str,
            Stat::Dex => &mut self.dex,
            Stat::Con => &mut self.con,
            Stat::Int => &mut self.int,
            Stat::Wis => &mut self.wis,
            Stat::Cha => &mut self.cha,
            Stat::Lck => &mut self.lck,
        }
    }
}

/// Bounded by its column, since a level may have been forged.
pub fn max_hp(con: i64, level: i64, gear_hp: i64) -> i64 {
    (50 + con * 5 + level * 10 + gear_hp).clamp(1, INT_MAX)
}

pub fn max_mp(wis: i64, int: i64, gear_mp: i64) -> i64 {
    (20 + wis * 3 + int + gear_mp).max(0)
}

pub fn max_stamina(base_con: i64) -> i64 {
    50 + base_con * 5
}

pub fn defense(con: i64, gear_defense: i64) -> i64 {
    floor(con as f64 * 0.5) + gear_defense
}

/// In percent. `secondary` is DEX for a weapon and INT for a spell.
pub fn crit_chance(lck: i64, secondary: i64, bonus: f64) -> f64 {
    (5.0 + lck as f64 * 0.3 + secondary as f64 * 0.05 + bonus).min(60.0)
}

pub fn crit_multiplier(lck: i64) -> f64 {
    (1.5 + lck as f64 * 0.01).min(2.5)
}

pub fn dodge_chance(dex: i64, gear_dodge: i64) -> f64 {
    (3.0 + dex as f64 * 0.4 + gear_dodge as f64).min(40.0)
}

pub fn block_chance(con: i64, gear_block: i64) -> f64 {
    (5.0 + con as f64 * 0.3 + gear_block as f64).min(35.0)
}

pub fn capacity_kg(str: i64) -> i64 {
    50 + str * 2
}

pub fn experience_to_advance(level: i64) -> i64 {
    level * 100
}

/// Spends experience on as many levels as it pays for. Returns the level and what is left.
pub fn level_up(level: i64, mut experience: i64) -> (i64, i64) {
    // The old client could store any level, and those below 1 would pay experience back for ever.
    let mut level = level.max(1);
    while level < MAX_LEVEL && experience >= experience_to_advance(level) {
        experience -= experience_to_advance(level);
        level += 1;
    }
    (level, if level >= MAX_LEVEL { 0 } else { experience })
}
