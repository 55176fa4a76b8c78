//! Every Korean sentence that a player of the MUD reads. The mechanics hold none.

pub mod battle;
pub mod duel;
pub mod names;
pub mod particle;
mod refusal;

pub const SYSTEM_NAME: &str = "시스템";
