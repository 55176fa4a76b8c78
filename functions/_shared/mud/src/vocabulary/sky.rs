//! Game time, weather and the weekday, and what they do to magic.

use chrono::Weekday;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use madang_core::time::{HOUR_MS, Millis};

use super::attack_type::Element;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Night,
    Dawn,
    Day,
    Dusk,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Weather {
    Sunny,
    Cloudy,
    Rainy,
    Stormy,
    Foggy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cycle {
    pub epoch: Millis,
    pub length_ms: i64,
}

impl Cycle {
    /// Which of `parts` equal parts of the cycle holds `now`, and the milliseconds left of it.
    pub fn part(self, parts: i64, now: Millis) -> (i64, i64) {
        let length = self.length_ms.max(1);
        let position = (now - self.epoch).rem_euclid(length);
        let part = position * parts / length;
        (part, ((part + 1) * length + parts - 1) / parts - position)
    }

    fn phase<T: Copy>(self, in_order: &[T], now: Millis) -> (T, i64) {
        let (part, left_ms) = self.part(in_order.len() as i64, now);
        (in_order[part as usize], left_ms)
    }
}

/// The two cycles of `game_settings`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calendar {
    pub day: Cycle,
    pub weather: Cycle,
}

impl Default for Calendar {
    fn default() -> Self {
        let hours = |hours| Cycle { epoch: Millis(0), length_ms: hours * HOUR_MS };
        Self { day: hours(2), weather: hours(1) }
    }
}

impl Calendar {
    /// With the milliseconds until the next one.
    pub fn period(&self, now: Millis) -> (Period, i64) {
        self.day.phase(&[Period::Night, Period::Dawn, Period::Day, Period::Dusk], now)
    }

    /// With the milliseconds until it changes.
    pub fn weather(&self, now: Millis) -> (Weather, i64) {
        use Weather::*;
        self.weather.phase(&[Sunny, Cloudy, Rainy, Stormy, Foggy], now)
    }

    pub fn hour_and_minute(&self, now: Millis) -> (i64, i64) {
        let (minutes, _) = self.day.part(24 * 60, now);
        (minutes / 60, minutes % 60)
    }

    pub fn sky(&self, now: Millis) -> Sky {
        Sky { period: self.period(now).0, weather: self.weather(now).0, weekday: now.korean_weekday() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sky {
    pub period: Period,
    pub weather: Weather,
    pub weekday: Weekday,
}

impl Sky {
    pub fn element_of_the_day(&self) -> Option<Element> {
        match self.weekday {
            Weekday::Mon => Some(Element::Ice),
            Weekday::Tue => Some(Element::Fire),
            Weekday::Wed => Some(Element::Lightning),
            Weekday::Thu => Some(Element::Earth),
            Weekday::Fri => Some(Element::Holy),
            Weekday::Sat => Some(Element::Dark),
            Weekday::Sun => None,
        }
    }

    /// The weekday's, the period's and the weather's. They stay apart because order matters to rounding.
    pub fn multipliers(&self, element: Element) -> [f64; 3] {
        let weekday = if self.element_of_the_day() == Some(element) { 1.2 } else { 1.0 };
        let period = match (self.period, element) {
            (Period::Night, Element::Dark) => 1.2,
            (Period::Dawn | Period::Day, Element::Holy) => 1.15,
            _ => 1.0,
        };
        let weather = match (self.weather, element) {
            (Weather::Sunny, Element::Holy) => 1.1,
            (Weather::Sunny, Element::Dark) | (Weather::Rainy, Element::Fire) => 0.9,
            (Weather::Rainy, Element::Lightning) | (Weather::Foggy, Element::Dark) => 1.15,
            (Weather::Stormy, Element::Lightning) => 1.25,
            _ => 1.0,
        };
        [weekday, period, weather]
    }
}

/// The operator's settings that the rules read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct WorldSettings {
    pub calendar: Calendar,
    pub skirmish_rewards: bool,
}
