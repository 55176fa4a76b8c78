//! The content that `build.rs` compiled. The linker drops whatever a function does not name.

use std::borrow::Cow;

use madang_rules::{
    catalog::{Catalog, Shelf},
    word::dictionary::Dictionary,
};

use crate::reply::Document;

pub static CATALOG: Catalog = include!(concat!(env!("OUT_DIR"), "/catalog.rs"));

pub static DICTIONARY: Dictionary<'static> = Dictionary {
    words: include_bytes!(concat!(env!("OUT_DIR"), "/words.fst")),
    openers: include_bytes!(concat!(env!("OUT_DIR"), "/openers.fst")),
    hash: env!("DICTIONARY_HASH"),
};

/// What `GET /catalog` serves.
pub static CATALOG_DOCUMENT: Document =
    Document { body: include_str!(concat!(env!("OUT_DIR"), "/catalog.json")), etag: env!("CATALOG_ETAG") };
