//! The catalog check, and whether our own content can be played through.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "a test fails by panicking")]

mod check;
mod journey;
#[allow(dead_code, reason = "the rules' own tests use the rest")]
#[path = "../../../../functions/_shared/rules/tests/rules/support/mod.rs"]
mod support;
