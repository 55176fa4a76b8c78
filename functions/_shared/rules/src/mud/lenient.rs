//! Readers for columns that players could once write freely. Junk in them must not lock a player out.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::Value;

use crate::{figure::floor, map_of};

/// The value, or the default if it has another shape.
pub fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(input: D) -> Result<T, D::Error> {
    Ok(T::deserialize(Value::deserialize(input)?).unwrap_or_default())
}

/// The entries of an array that have the right shape.
pub fn valid_entries<'de, D: Deserializer<'de>, T: DeserializeOwned>(input: D) -> Result<Vec<T>, D::Error> {
    let entries: Vec<Value> = or_default(input)?;
    Ok(entries.into_iter().filter_map(|entry| T::deserialize(entry).ok()).collect())
}

/// The members of an object that are numbers, rounded down and held from 0 to `MAX`.
pub fn numbers<'de, const MAX: i64, D: Deserializer<'de>>(
    input: D,
) -> Result<BTreeMap<String, i64>, D::Error> {
    let Value::Object(members) = Value::deserialize(input)? else { return Ok(BTreeMap::new()) };
    Ok(map_of(
        members.into_iter().filter_map(|(key, value)| Some((key, floor(value.as_f64()?).clamp(0, MAX)))),
    ))
}

/// A number held from 0 to 100; anything else is 0.
pub fn points<'de, D: Deserializer<'de>>(input: D) -> Result<i64, D::Error> {
    Ok(floor(or_default(input)?).clamp(0, 100))
}
