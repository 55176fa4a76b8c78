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
    let openers = include_bytes!(concat!(env!("OUT_DIR"), "/openers.fst"));
    Dictionary::open(words, openers, env!("DICTIONARY_HASH")).expect("a compiled dictionary")
});

/// What `GET /catalog` serves.
pub static CATALOG_DOCUMENT: StaticBody =
    StaticBody { body: include_str!(concat!(env!("OUT_DIR"), "/catalog.json")), etag: env!("CATALOG_ETAG") };
