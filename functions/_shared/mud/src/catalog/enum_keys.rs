//! Objects whose keys are the names of an enum, such as stats or periods.

use std::collections::BTreeMap;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IntoDeserializer},
};

/// Read as text first: an error's path records a key only if it was read as text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key<K>(K);

impl<'de, K: DeserializeOwned> Deserialize<'de> for Key<K> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        K::deserialize(String::deserialize(input)?.into_deserializer()).map(Self)
    }
}

/// Null is an empty table.
pub fn read<'de, D, K, V>(input: D) -> Result<BTreeMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    K: DeserializeOwned + Ord,
    V: Deserialize<'de>,
{
    let table: Option<BTreeMap<Key<K>, V>> = Deserialize::deserialize(input)?;
    Ok(table.into_iter().flatten().map(|(Key(key), value)| (key, value)).collect())
}
