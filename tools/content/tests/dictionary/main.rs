//! The dictionary that the project ships.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "a test fails by panicking")]

mod ladder;
mod lists;

use std::sync::LazyLock;

use madang_content::{data_dir, dictionary::Compiled};
use madang_rules::word::dictionary::{Dictionary, Edits, Lexicon};

static COMPILED: LazyLock<Compiled> =
    LazyLock::new(|| Compiled::read(&data_dir().join("dictionary")).unwrap());
static DICTIONARY: LazyLock<Dictionary<'static>> = LazyLock::new(|| COMPILED.dictionary().unwrap());
static NO_EDITS: Edits = Edits::new();

fn lexicon() -> Lexicon<'static> {
    Lexicon { dictionary: &DICTIONARY, edits: &NO_EDITS }
}
