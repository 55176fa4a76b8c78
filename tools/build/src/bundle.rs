//! From cargo's wasm to the two files of a Worker.
//!
//! This is `worker-build`'s job. That tool downloads three programs, and builds one crate at a time.

use std::{fs, path::Path};

use anyhow::Result;
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

use crate::repo;

const ENTRY: &str = include_str!("entry.js");
const WASM: &str = "index_bg.wasm";

pub fn worker(module: &Path, dir: &Path) -> Result<()> {
    let module = fs::read(module)?;
    let source =
        hex::encode(Sha256::digest([&module, ENTRY.as_bytes(), include_bytes!("bundle.rs")].concat()));
    let (script, stamp) = (dir.join("index.js"), format!("// {source}\n"));
    if dir.join(WASM).exists() && fs::read_to_string(&script).is_ok_and(|old| old.starts_with(&stamp)) {
        return Ok(());
    }

    let scratch = tempfile::tempdir()?;
    Bindgen::new()
        .input_bytes("index", module)
        .module(true)?
        .reset_state_function(true)
        .force_enable_abort_handler(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(scratch.path())?;
    // In workerd a plain import of a wasm file is already its compiled module.
    let glue = scratch.path().join("index.js");
    repo::write(&glue, repo::read(&glue)?.replace("import source ", "import "))?;
    repo::write(&scratch.path().join("entry.js"), ENTRY)?;

    let mut esbuild = repo::node_tool("esbuild");
    esbuild.current_dir(&scratch).args(["entry.js", "--bundle", "--minify", "--format=esm"]);
    esbuild.args(["--external:*.wasm", "--external:cloudflare:*", "--log-level=error"]);
    let bundled = repo::run(&mut esbuild)?;
    repo::write(&dir.join(WASM), fs::read(scratch.path().join(WASM))?)?;
    // Last, so that a build which is cut short leaves no stamp.
    repo::write(&script, stamp + &bundled)
}
