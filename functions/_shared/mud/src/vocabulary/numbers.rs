//! The ranges that catalogs use, and the client's ways of rounding.

use madang_core::bounded::{BoundedFloat, BoundedInt};

pub type Amount = BoundedInt<0, 1_000_000>;
pub type Percent = BoundedFloat<0, 100>;
pub type Fraction = BoundedFloat<0, 1>;
pub type Multiplier = BoundedFloat<0, 100>;
pub type Rounds = BoundedInt<1, 100>;
pub type Level = BoundedInt<1, 100>;

pub fn floor(x: f64) -> i64 {
    x.floor() as i64
}

/// Halves go up, also below zero, unlike `f64::round`.
pub fn round(x: f64) -> i64 {
    floor(x + 0.5)
}

/// `floor(whole * (percent / 100))`, in that order.
pub fn percent_of(whole: i64, percent: f64) -> i64 {
    floor(whole as f64 * (percent / 100.0))
}

/// The factor that a summed percentage stands for.
pub fn plus_percent(percent: f64) -> f64 {
    1.0 + percent / 100.0
}
