//! The state in the shapes that replies and events have.

pub mod battle;
pub mod catalog;
pub mod duel;
pub mod player;
pub mod rules;
pub mod skirmish;
pub mod world;
