//! The lightning skirmish, played through `skirmish` and `cast-spell`.

mod arena;
pub mod content;
mod earth;
mod field;
mod frame;
mod slicing;
mod strikes;
