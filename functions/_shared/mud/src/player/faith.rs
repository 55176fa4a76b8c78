//! Karma, religion and piety.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::time::Iso;

use super::spellbook::Mastery;
use crate::{
    catalog::{Alignment, Catalog, STARTING_MAP},
    vocabulary::{
        attack_type::Element,
        lenient,
        numbers::{floor, percent_of, round},
    },
};

const NETHROS_HEALING_PENALTY: i64 = 15;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum KarmaRank {
    Abyssal,
    Evil,
    Wicked,
    Neutral,
    Virtuous,
    Holy,
    Saintly,
}

impl KarmaRank {
    pub fn of(karma: i64) -> Self {
        match karma {
            ..=-80 => Self::Abyssal,
            -79..=-50 => Self::Evil,
            -49..=-20 => Self::Wicked,
            -19..=19 => Self::Neutral,
            20..=49 => Self::Virtuous,
            50..=79 => Self::Holy,
            80.. => Self::Saintly,
        }
    }
}

pub fn karma_multiplier(karma: i64, element: Element) -> f64 {
    let (holy, dark) = match KarmaRank::of(karma) {
        KarmaRank::Saintly => (1.2, 0.7),
        KarmaRank::Holy => (1.1, 0.85),
        KarmaRank::Evil => (0.85, 1.1),
        KarmaRank::Abyssal => (0.7, 1.2),
        _ => (1.0, 1.0),
    };
    match element {
        Element::Holy => holy,
        Element::Dark => dark,
        _ => 1.0,
    }
}

pub fn karma_for_kill(alignment: Alignment, monster_level: i64) -> i64 {
    let base = match alignment {
        Alignment::Evil => 5.0,
        Alignment::Neutral => 0.0,
        Alignment::Good => -10.0,
    };
    round(base * (1.0 + (monster_level - 1) as f64 * 0.1))
}

/// A negative figure asks for wickedness, so it is a ceiling.
pub fn karma_suffices(karma: i64, required: i64) -> bool {
    if required < 0 { karma <= required } else { karma >= required }
}

/// A player's standing in their religion.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Faith {
    pub id: String,
    #[serde(default, deserialize_with = "lenient::points")]
    pub piety: i64,
    #[serde(default, deserialize_with = "lenient::or_default")]
    pub joined_at: Iso,
}

pub fn piety_level(faith: Option<&Faith>) -> i64 {
    faith.map_or(0, |faith| 1 + faith.piety / 25)
}

pub fn healing(max_hp: i64, percent: f64, mastery: Mastery, faith: Option<&Faith>) -> i64 {
    let by_level = match faith.map(|faith| faith.id.as_str()) {
        Some("solara") => [1.0, 1.05, 1.1, 1.15, 1.2, 1.3],
        Some("verdantis") => [1.0, 1.0, 1.05, 1.1, 1.15, 1.15],
        _ => [1.0; 6],
    };
    let blessing = by_level[piety_level(faith).clamp(0, 5) as usize];
    floor(percent_of(max_hp, percent) as f64 * (1.0 + mastery.bonus()) * blessing)
}

impl Faith {
    /// Returns the change that fitted within 0 to 100.
    pub fn change_piety(&mut self, change: i64) -> i64 {
        let before = self.piety;
        self.piety = (before + change).clamp(0, 100);
        self.piety - before
    }

    /// The god of death resents healing magic. Returns the change of piety.
    pub fn answer_for_healing(&mut self) -> i64 {
        if self.id == "nethros" { self.change_piety(-NETHROS_HEALING_PENALTY) } else { 0 }
    }
}

/// Where a player wakes after a defeat.
pub fn respawn_map<'a>(faith: Option<&Faith>, catalog: &'a Catalog) -> &'a str {
    let religion = faith.and_then(|faith| catalog.religion(&faith.id));
    religion.map_or(STARTING_MAP, |religion| &religion.altar_map_id)
}
