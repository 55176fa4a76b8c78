//! Readers for columns that players could once write freely. Junk in them must not lock a player out.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::numbers::floor;

/// Raw text can hold what no parsed value can, such as 1e400 or arrays nested 200 deep.
fn parsed<T: DeserializeOwned>(raw: &RawValue) -> Option<T> {
    serde_json::from_str(raw.get()).ok()
}

/// The value, or the default if it has another shape.
pub fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(input: D) -> Result<T, D::Error> {
    Ok(parsed(&Box::<RawValue>::deserialize(input)?).unwrap_or_default())
}

/// The entries of an array that have the right shape.
pub fn valid_entries<'de, D: Deserializer<'de>, T: DeserializeOwned>(input: D) -> Result<Vec<T>, D::Error> {
    let entries: Vec<Box<RawValue>> = or_default(input)?;
    Ok(entries.iter().filter_map(|entry| parsed(entry)).collect())
}

/// The members of an object that are numbers, rounded down and held from 0 to `MAX`.
pub fn numbers<'de, const MAX: i64, D: Deserializer<'de>>(
    input: D,
) -> Result<BTreeMap<String, i64>, D::Error> {
    let members: BTreeMap<String, Box<RawValue>> = or_default(input)?;
    let number = |value: &RawValue| parsed(value).map(|number| floor(number).clamp(0, MAX));
    Ok(members.into_iter().filter_map(|(key, value)| Some((key, number(&value)?))).collect())
}

/// A number held from 0 to 100; anything else is 0.
pub fn points<'de, D: Deserializer<'de>>(input: D) -> Result<i64, D::Error> {
    Ok(floor(or_default(input)?).clamp(0, 100))
}
