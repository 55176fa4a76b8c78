//! The word chain, played through its two functions.

mod checks;
mod computers;
mod difficulty;
mod faults;
mod items;
pub mod parlour;
mod properties;
mod referee;
mod rooms;
mod turns;
mod vectors;
