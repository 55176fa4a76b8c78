//! From the files in `data/` to what the Workers link. The Workers' build and `./x` both use this.

pub mod catalog;
pub mod dictionary;
mod letters;
pub mod text;

use std::path::{Path, PathBuf};

use anyhow::Result;
use madang_rules::mud::catalog::Catalog;
use serde_json::Value;

/// The project's own content.
pub fn data_dir() -> PathBuf {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.ancestors().nth(2).unwrap_or(here).join("data")
}

/// The operator's catalogs, from `CATALOG_DIR`.
pub fn catalog_dir() -> Option<PathBuf> {
    std::env::var_os("CATALOG_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from)
}

/// What `madang.publish_catalog` takes: every table, the hash that the Workers report, and the letters of names.
pub fn published(catalog: &Catalog) -> Result<Value> {
    let mut content = serde_json::json!({ "hash": catalog.hash, "letters": letters::table()? });
    for (table, json) in catalog::tables(catalog) {
        content[table] = serde_json::from_str(json)?;
    }
    Ok(content)
}
