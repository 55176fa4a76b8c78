//! Geometry in whole thousandths of a unit. With no floats, native and wasm agree to the last digit.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{bounded::BoundedFloat, dice::Dice};

use crate::vocabulary::numbers::round;

/// Thousandths in one unit.
pub const UNIT: i64 = 1000;
pub const CENTRE: Point = Point { x: 1000 * UNIT, y: 1000 * UNIT };

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

pub type Coordinate = BoundedFloat<0, 2000>;

/// A place on the plane that a player names.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct Target {
    pub x: Coordinate,
    pub y: Coordinate,
}

/// A place in plain units, for replies.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

pub fn in_units(thousandths: i64) -> f64 {
    thousandths as f64 / UNIT as f64
}

impl From<Target> for Point {
    fn from(Target { x, y }: Target) -> Self {
        Self { x: round(x.get() * UNIT as f64), y: round(y.get() * UNIT as f64) }
    }
}

impl From<Point> for Position {
    fn from(Point { x, y }: Point) -> Self {
        Self { x: in_units(x), y: in_units(y) }
    }
}

impl Point {
    pub fn distance_squared(self, other: Self) -> i64 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    pub fn is_within(self, distance: i64, other: Self) -> bool {
        self.distance_squared(other) <= distance * distance
    }

    /// At most `stride` nearer to `goal`.
    pub fn towards(self, goal: Self, stride: i64) -> Self {
        if self.is_within(stride, goal) {
            return goal;
        }
        let distance = self.distance_squared(goal).isqrt();
        Self {
            x: self.x + (goal.x - self.x) * stride / distance,
            y: self.y + (goal.y - self.y) * stride / distance,
        }
    }

    /// `distance` away, on the line through `other`. `None` if there is no such line.
    pub fn through(self, other: Self, distance: i64) -> Option<Self> {
        // In millionths, so that a point very near gives its direction as well as a far one.
        let apart = (i128::from(self.distance_squared(other)) * i128::from(UNIT * UNIT)).isqrt() as i64;
        let along =
            |own: i64, theirs: i64| Some(own + ((theirs - own) * UNIT * distance).checked_div(apart)?);
        Some(Self { x: along(self.x, other.x)?, y: along(self.y, other.y)? })
    }

    /// A uniform point from `near` to `far` away. Throws land in the square and those off the ring
    /// are thrown again, which needs no trigonometry.
    pub fn scattered(self, near: i64, far: i64, dice: &mut dyn Dice) -> Self {
        let throw = |_| Self { x: self.x + dice.between(-far, far), y: self.y + dice.between(-far, far) };
        let on_ring = |point: &Self| (near * near..=far * far).contains(&self.distance_squared(*point));
        (0..64).map(throw).find(on_ring).unwrap_or(Self { x: self.x + far, y: self.y })
    }
}
