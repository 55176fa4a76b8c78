//! The words that catalogs, players and fights all use.

pub mod attack_type;
pub mod id;
pub mod injury;
pub(crate) mod lenient;
pub mod numbers;
pub mod sky;
pub mod stats;
pub mod status;
