//! What every game is built on. It knows no game.
//!
//! A game implements [`game::Game`], and each of its functions [`action::Action`]. [`decide::decide`] takes a
//! loaded snapshot and a command, and returns the answer and the changes to store. Nothing here or in a game
//! reads a clock, draws entropy or does I/O: each is an argument.

pub mod action;
pub mod bad_request;
pub mod bounded;
pub mod changes;
pub mod context;
pub mod decide;
pub mod denial;
pub mod dice;
pub mod document;
pub mod event;
pub mod fingerprint;
pub mod format;
pub mod game;
pub mod id;
pub mod journal;
pub mod json;
pub mod load;
pub mod rating;
pub mod recall;
pub mod recent;
pub mod refusal;
pub mod replay;
pub mod request;
pub mod time;
pub mod tracked;
