//! The rules' tests, in one binary so that they link once.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "a test fails by panicking")]

mod fourth_game;
mod mud;
mod replay;
mod request;
mod skirmish;
mod stored;
mod structure;
mod support;
mod word;
