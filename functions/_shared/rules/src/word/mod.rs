//! The word chain (끝말잇기): each word starts with the last syllable of the one before.

pub mod computer;
pub mod dictionary;
pub mod event;
pub mod game;
pub mod hangul;
pub mod item;
pub mod judge;
pub mod ranking;
pub mod room;
pub mod score;
pub mod settings;
mod turns;
pub mod view;
