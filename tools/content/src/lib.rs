//! From the files in `data/` to what the Workers link. The Workers' build and `./x` both use this.

pub mod catalog;
pub mod dictionary;
pub mod text;

use std::path::{Path, PathBuf};

/// The project's own content.
pub fn data_dir() -> PathBuf {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.ancestors().nth(2).unwrap_or(here).join("data")
}

/// The operator's catalogs, from `CATALOG_DIR`.
pub fn catalog_dir() -> Option<PathBuf> {
    std::env::var_os("CATALOG_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from)
}
