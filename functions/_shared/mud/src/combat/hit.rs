//! Whether a strike lands, and how well.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::dice::Dice;

pub const PHYSICAL_MISS: f64 = 10.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HitResult {
    Missed,
    Dodged,
    Blocked,
    Critical,
    Hit,
}

impl HitResult {
    pub fn lands(self) -> bool {
        !matches!(self, Self::Missed | Self::Dodged)
    }
}

/// Chances in percent.
#[derive(Debug, Clone, Copy)]
pub struct Odds {
    pub miss: f64,
    pub dodge: f64,
    pub block: f64,
    pub crit: f64,
    pub crit_multiplier: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    pub result: HitResult,
    pub multiplier: f64,
}

impl Odds {
    pub fn resolve(&self, dice: &mut dyn Dice) -> Hit {
        let [miss, dodge, block] = [self.miss, self.dodge, self.block].map(|chance| chance.max(0.0));
        let (result, multiplier) = match dice.roll() * 100.0 {
            roll if roll < miss => (HitResult::Missed, 0.0),
            roll if roll < miss + dodge => (HitResult::Dodged, 0.0),
            roll if roll < miss + dodge + block => (HitResult::Blocked, 0.5),
            _ if dice.percent(self.crit) => (HitResult::Critical, self.crit_multiplier),
            _ => (HitResult::Hit, 1.0),
        };
        Hit { result, multiplier }
    }
}
