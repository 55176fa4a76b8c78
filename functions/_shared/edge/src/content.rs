//! The content that `build.rs` compiled. The linker drops whatever a function does not name.

use std::{borrow::Cow, sync::LazyLock};

use madang_rules::{
    mud::catalog::{Catalog, LazyTable},
    word::dictionary::Dictionary,
};

use crate::reply::StaticBody;

pub static CATALOG: Catalog = include!(concat!(env!("OUT_DIR"), "/catalog.rs"));

#[expect(clippy::expect_used, reason = "no request can cause it: the build has opened these very bytes")]
pub static DICTIONARY: LazyLock<Dictionary<'static>> = LazyLock::new(|| {
    let words = include_bytes!(concat!(env!("OUT_DIR"), "/words.fst"));
    let index = include_bytes!(concat!(env!("OUT_DIR"), "/index.fst"));
    Dictionary::open(words, index, env!("DICTIONARY_HASH")).expect("a compiled dictionary")
});

/// What `GET /catalog` serves.
pub static CATALOG_DOCUMENT: StaticBody =
    StaticBody { body: include_str!(concat!(env!("OUT_DIR"), "/catalog.json")), etag: env!("CATALOG_ETAG") };

/// For the start-up of a function whose reply has a `player`, which lists the usable ones.
pub fn parse_skills_and_spells() {
    CATALOG.skills.all();
    CATALOG.spells.all();
}

/// For the start-up of the function that lists a shop's stock.
pub fn parse_items() {
    CATALOG.items.all();
}

/// For the start-up of a function whose reply has a `world`.
pub fn parse_monsters_and_atmospheres() {
    CATALOG.monsters.all();
    CATALOG.atmospheres.all();
}
