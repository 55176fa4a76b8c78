//! `./x build`: a release folder, which holds all that a deployment runs.

mod bundle;
mod letters;
mod playground;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use madang_content::catalog;
use madang_rules::mud::catalog::Catalog;
use serde_json::Value;

use crate::repo;

pub const GATEWAY: &str = "gateway";

#[derive(clap::Args)]
pub struct Args {
    /// Where to put the release [default: dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    release(&args.out.clone().unwrap_or_else(|| repo::root().join("dist")))
}

/// The functions in alphabetical order, then the gateway, which cannot be deployed before them.
pub fn workers() -> Result<Vec<String>> {
    let folders = fs::read_dir(repo::root().join("functions"))?.flatten();
    let functions = folders.filter(|folder| folder.path().join("wrangler.toml").exists());
    let mut names: Vec<_> = functions.filter_map(|folder| folder.file_name().into_string().ok()).collect();
    names.sort();
    names.push(GATEWAY.to_owned());
    Ok(names)
}

/// Writes `workers/<name>/`, each with its bundle and a wrangler.toml, `playground/` and `catalog.json`.
pub fn release(out: &Path) -> Result<()> {
    // The Workers' build would refuse a bad catalog too, but later and less clearly.
    repo::write(&out.join("catalog.json"), published(&catalog::load()?)?.to_string())?;
    playground::bundle(&out.join("playground")).context("bundling the playground")?;

    let names = workers()?;
    let modules = compile(&names)?;
    let bundle_each = |names: &[String]| {
        names.iter().try_for_each(|name| {
            let module = modules.get(name).with_context(|| format!("cargo built no wasm for {name}"))?;
            let dir = out.join("workers").join(name);
            bundle::worker(module, &dir).with_context(|| format!("bundling {name}"))?;
            repo::write(&dir.join("wrangler.toml"), wrangler_toml(name)?)
        })
    };
    let share = names.len().div_ceil(std::thread::available_parallelism().map_or(1, usize::from));
    std::thread::scope(|scope| {
        let threads: Vec<_> = names.chunks(share).map(|names| scope.spawn(|| bundle_each(names))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().ok().context("bundling crashed")?)
    })
}

/// What `madang.publish_catalog` takes: every table, the hash that the Workers report, and the letters of names.
pub fn published(catalog: &Catalog) -> Result<Value> {
    let mut content = serde_json::json!({ "hash": catalog.hash, "letters": letters::table()? });
    for (table, json) in catalog::tables(catalog) {
        content[table] = serde_json::from_str(json)?;
    }
    Ok(content)
}

/// In one run of cargo, so that they share their dependencies. Returns each Worker's wasm file.
fn compile(names: &[String]) -> Result<BTreeMap<String, PathBuf>> {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(repo::root()).args(["build", "--locked", "--release"]);
    cargo.args(["--target=wasm32-unknown-unknown", "--message-format=json-render-diagnostics"]);
    cargo.args(names.iter().map(|name| format!("--package=madang-{name}")));
    let module = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        let name = message["target"]["name"].as_str()?.strip_prefix("madang_")?.replace('_', "-");
        let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
        Some((name, PathBuf::from(files.find(|file| file.ends_with(".wasm"))?)))
    };
    Ok(repo::run(&mut cargo)?.lines().filter_map(module).collect())
}

/// The Worker's own, pointing at the bundle beside it.
fn wrangler_toml(name: &str) -> Result<String> {
    let dir = if name == GATEWAY { repo::root() } else { repo::root().join("functions").join(name) };
    let path = dir.join("wrangler.toml");
    let mut config: toml::Table = repo::read(&path)?.parse().with_context(|| path.display().to_string())?;
    config.insert("main".to_owned(), "index.js".into());
    Ok(config.to_string())
}
