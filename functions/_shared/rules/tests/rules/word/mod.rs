//! The word chain, played through its two functions.

mod checks;
mod computers;
mod difficulty;
mod faults;
mod items;
mod manners;
mod modes;
mod properties;
mod ratings;
mod referee;
mod rooms;
mod strangers;
pub mod test_room;
mod turns;
mod vectors;
