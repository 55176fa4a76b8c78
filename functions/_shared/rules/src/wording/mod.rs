//! Every Korean sentence that a player reads. The mechanics hold none.

pub mod battle;
pub mod duel;
pub mod names;
pub mod particle;
pub mod refusal;
pub mod word;

pub const SYSTEM_NAME: &str = "시스템";
