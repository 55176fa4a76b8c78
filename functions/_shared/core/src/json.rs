//! Our own types as JSON.
//!
//! Serializing fails only for a type that JSON cannot hold, such as a map with structs for keys. No input can
//! cause that, so these panic, and the first test of such a type fails.
#![expect(clippy::expect_used, reason = "a fault of the type, which no request can cause")]

use serde::Serialize;
use serde_json::{Value, value::RawValue};

const FITS: &str = "a type that JSON can hold";

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect(FITS)
}

/// Text that can be put inside other JSON as it is.
pub fn to_raw(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect(FITS)
}

pub fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect(FITS)
}
