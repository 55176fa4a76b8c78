//! Checks and compiles the content. A bad catalog fails here, and so never in a request.

use std::{env, fmt::Write, fs, path::PathBuf};

use anyhow::Result;
use madang_content::{catalog, catalog_dir, data_dir, dictionary};
use madang_rules::{fingerprint::fingerprint, mud::catalog::index_of};

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed=CATALOG_DIR");
    println!("cargo::rerun-if-env-changed=DICTIONARY_DIR");
    for dir in [Some(data_dir()), catalog_dir(), Some(dictionary::dir())].into_iter().flatten() {
        println!("cargo::rerun-if-changed={}", dir.display());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);

    let checked = catalog::check(catalog_dir().as_deref())?;
    let served = checked.for_screens()?.to_string();
    println!("cargo::rustc-env=CATALOG_ETAG=\"{}\"", fingerprint(&[served.as_bytes()]));
    fs::write(out.join("catalog.json"), served)?;

    let catalog = checked.accept()?;
    let mut fields = format!("hash: Cow::Borrowed({:?}),", catalog.hash);
    for (field, json) in catalog::tables(&catalog) {
        // A table without an index is searched.
        let index = index_of(json).unwrap_or_default();
        write!(fields, "{field}: LazyTable::compiled({json:?}, &{index:?}),")?;
    }
    fs::write(out.join("catalog.rs"), format!("Catalog {{ {fields} }}"))?;

    let compiled = dictionary::Compiled::read(&dictionary::dir())?;
    compiled.dictionary()?;
    fs::write(out.join("words.fst"), compiled.maps.words)?;
    fs::write(out.join("index.fst"), compiled.maps.index)?;
    println!("cargo::rustc-env=DICTIONARY_HASH={}", compiled.hash);
    Ok(())
}
