//! Numbers that are within their range once parsed, in a catalog or in a request.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de};

/// The largest value of a Postgres `integer` column.
pub const INT_MAX: i64 = i32::MAX as i64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct BoundedInt<const MIN: i64, const MAX: i64>(i64);

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize)]
pub struct BoundedFloat<const MIN: i64, const MAX: i64>(f64);

impl<const MIN: i64, const MAX: i64> BoundedInt<MIN, MAX> {
    pub fn nearest(value: i64) -> Self {
        Self(value.clamp(MIN, MAX))
    }

    pub fn get(self) -> i64 {
        self.0
    }

    pub fn real(self) -> f64 {
        self.0 as f64
    }
}

impl<const MIN: i64, const MAX: i64> BoundedFloat<MIN, MAX> {
    pub fn get(self) -> f64 {
        self.0
    }
}

/// The value in range that is nearest to zero.
impl<const MIN: i64, const MAX: i64> Default for BoundedInt<MIN, MAX> {
    fn default() -> Self {
        Self(0.clamp(MIN, MAX))
    }
}

impl<const MIN: i64, const MAX: i64> Default for BoundedFloat<MIN, MAX> {
    fn default() -> Self {
        Self(0.clamp(MIN, MAX) as f64)
    }
}

struct InRange {
    min: i64,
    max: i64,
    whole: bool,
}

impl de::Visitor<'_> for InRange {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}number from {} to {}", if self.whole { "whole " } else { "" }, self.min, self.max)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<f64, E> {
        if (self.min as f64..=self.max as f64).contains(&value) && (!self.whole || value.fract() == 0.0) {
            return Ok(value);
        }
        Err(E::invalid_value(de::Unexpected::Other(&value.to_string()), &self))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<f64, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<f64, E> {
        self.visit_f64(value as f64)
    }
}

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for BoundedInt<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_f64(InRange { min: MIN, max: MAX, whole: true })
            .map(|value| Self(value as i64))
    }
}

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for BoundedFloat<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_f64(InRange { min: MIN, max: MAX, whole: false }).map(Self)
    }
}

/// Reads a `[least, most]`, optional or not.
pub fn span<'de, D, T, const MIN: i64, const MAX: i64>(input: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Copy + Into<Option<[BoundedInt<MIN, MAX>; 2]>>,
{
    let span = T::deserialize(input)?;
    match span.into() {
        Some([least, most]) if least > most => Err(de::Error::custom("the least is above the most")),
        _ => Ok(span),
    }
}

macro_rules! inline_range_schema {
    ($number:ident, $json_type:literal) => {
        impl<const MIN: i64, const MAX: i64> JsonSchema for $number<MIN, MAX> {
            fn schema_name() -> Cow<'static, str> {
                format!("{}_{MIN}_{MAX}", $json_type).into()
            }
            fn inline_schema() -> bool {
                true
            }
            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": $json_type, "minimum": MIN, "maximum": MAX })
            }
        }
    };
}

inline_range_schema!(BoundedInt, "integer");
inline_range_schema!(BoundedFloat, "number");
