//! Builds a release folder, which holds all that a deployment runs.

mod bundle;
mod cargo;
pub mod playground;
mod precompile;
pub mod repo;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use self::bundle::Compile;

pub const GATEWAY: &str = "gateway";
/// The crate in `supabase/local`.
const ALL_FUNCTIONS: &str = "all-functions";

/// How the Workers can reach Postgres.
#[derive(Clone, Copy, PartialEq)]
pub enum Store {
    DataApi,
    /// Also through a Hyperdrive binding, if they are given one.
    Socket,
}

impl Store {
    /// Where its release build goes.
    pub fn dist(self) -> PathBuf {
        repo::root().join(if self == Self::Socket { "dist/hyperdrive" } else { "dist" })
    }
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

/// Writes `workers/<name>/`, each with its bundle and a wrangler.toml, and `playground/`.
pub fn release(out: &Path, store: Store) -> Result<()> {
    playground::bundle(&out.join(playground::FOLDER)).context("bundling the playground")?;
    let names = workers()?;
    let compiled = cargo::compile(&names, if store == Store::Socket { "socket" } else { "release" }, store)?;
    let bundle_each = |names: &[String]| {
        names.iter().try_for_each(|name| {
            let dir = out.join("workers").join(name);
            bundle::worker(&compiled.module(name)?, &dir, Compile::AtStartUp)
                .with_context(|| format!("bundling {name}"))?;
            repo::write(&dir.join("wrangler.toml"), wrangler_toml(name)?)
        })
    };
    let share = names.len().div_ceil(std::thread::available_parallelism().map_or(1, usize::from));
    std::thread::scope(|scope| {
        let threads: Vec<_> = names.chunks(share).map(|names| scope.spawn(|| bundle_each(names))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().ok().context("bundling crashed")?)
    })
}

/// The same and `catalog.json`, as soon as can be: unoptimised, and with one module that every function runs.
pub fn local(out: &Path, store: Store) -> Result<()> {
    playground::bundle(&out.join(playground::FOLDER)).context("bundling the playground")?;
    let compiled = cargo::compile(&[GATEWAY, ALL_FUNCTIONS].map(str::to_owned), "local", store)?;
    fs::copy(compiled.out_dir(ALL_FUNCTIONS)?.join("catalog.json"), out.join("catalog.json"))?;

    eprintln!("Binding the wasm to JavaScript");
    let bundle_of = |name: &str| {
        let dir = out.join("bundles").join(name);
        bundle::worker(&compiled.module(name)?, &dir, Compile::OnFirstUse).map(|()| dir)
    };
    let (gateway, functions) = std::thread::scope(|scope| {
        let gateway = scope.spawn(|| bundle_of(GATEWAY));
        let functions = bundle_of(ALL_FUNCTIONS)?;
        anyhow::Ok((gateway.join().ok().context("bundling crashed")??, functions))
    })?;

    // From nothing, so that a function which is gone does not stay.
    fs::remove_dir_all(out.join("workers")).ok();
    for name in workers()? {
        let dir = out.join("workers").join(&name);
        repo::write(&dir.join("wrangler.toml"), wrangler_toml(&name)?)?;
        for file in fs::read_dir(if name == GATEWAY { &gateway } else { &functions })?.flatten() {
            fs::copy(file.path(), dir.join(file.file_name()))?;
        }
    }
    Ok(())
}

/// The Worker's own, pointing at the bundle beside it.
fn wrangler_toml(name: &str) -> Result<String> {
    let dir = if name == GATEWAY { repo::root() } else { repo::root().join("functions").join(name) };
    let path = dir.join("wrangler.toml");
    let mut config: toml::Table = repo::read(&path)?.parse().with_context(|| path.display().to_string())?;
    config.insert("main".to_owned(), "index.js".into());
    Ok(config.to_string())
}
