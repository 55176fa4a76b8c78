//! Madang's games: the MUD, the word chain and the lightning skirmish.
//!
//! Nothing here reads a clock, draws entropy or does I/O. [`play::play`] takes a [`scene::Scene`], a
//! command and a seed, and returns the next scene with its events, or a refusal.

pub mod actions;
pub mod battle;
pub mod catalog;
pub mod dice;
pub mod duel;
pub mod event;
pub mod figure;
pub mod id;
pub mod journal;
pub mod mud;
pub mod play;
pub mod refusal;
pub mod replay;
pub mod request;
pub mod scene;
pub mod skirmish;
pub mod time;
pub mod word;
pub mod wording;

/// A fingerprint of this crate's source.
pub const RULES_HASH: &str = env!("RULES_HASH");

/// A short SHA-256 in hex: enough to notice a change, small enough to store with every step.
pub fn fingerprint(parts: &[&[u8]]) -> String {
    use sha2::{Digest, Sha256};
    let hash = parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0]));
    hex::encode(&hash.finalize()[..12])
}

/// Our types have string keys and no fallible `Serialize`, so the fallback is never taken.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_else(|_| "null".to_owned())
}

/// `collect` would sort the pairs first, and link another copy of the sort for each type of pair.
pub fn map_of<K: Ord, V>(pairs: impl Iterator<Item = (K, V)>) -> std::collections::BTreeMap<K, V> {
    let mut map = std::collections::BTreeMap::new();
    map.extend(pairs);
    map
}
