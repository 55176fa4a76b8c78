//! A release: the migrations, the catalog and wrangler's bundles, in a folder that needs no checkout.

use std::{
    fs,
    path::{self, Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use madang_build::{GATEWAY, Store, playground::FOLDER as PLAYGROUND};
use serde_json::Value;
use tempfile::TempDir;

use super::{
    plan::Site,
    playground::{self, Connection},
    wrangler,
};
use crate::{migrations, repo, settings::Settings};

const CATALOG: &str = "catalog.json";
pub const CONFIG: &str = "wrangler.toml";

pub struct Release {
    pub dir: PathBuf,
    /// What `madang.publish_catalog` stores. `deployment` and `dir` tell the next deploy where it came from, and
    /// `hyperdrive` and `playground` what was built.
    pub catalog: Value,
    _draft: Option<TempDir>,
}

impl Release {
    /// Without Workers, in a temporary folder.
    pub fn draft(settings: &Settings, site: &Site, has_playground: bool) -> Result<Self> {
        let mut catalog = madang_content::published(&settings.catalog()?)?;
        catalog["deployment"] = site.name.as_str().into();
        catalog["dir"] = settings.catalog_dir().map(|dir| dir.to_string_lossy().into_owned()).into();
        catalog["hyperdrive"] = settings.wants_hyperdrive()?.into();
        catalog["playground"] = has_playground.into();
        let draft = tempfile::tempdir()?;
        copy_migrations(&repo::root(), draft.path())?;
        Ok(Self { dir: draft.path().to_owned(), catalog, _draft: Some(draft) })
    }

    pub fn open(dir: &Path, site: &Site) -> Result<Self> {
        let catalog = repo::read(&dir.join(CATALOG)).ok().and_then(|text| serde_json::from_str(&text).ok());
        let catalog: Value = catalog.unwrap_or_default();
        let made_for = catalog["deployment"].as_str();
        let made_for =
            made_for.with_context(|| format!("{} is not a release that ./x deploy made.", dir.display()))?;
        ensure!(made_for == site.name, "{} was made for {made_for}, not for {}.", dir.display(), site.name);
        Ok(Self { dir: path::absolute(dir)?, catalog, _draft: None })
    }

    /// Builds the Workers, and has wrangler bundle each into `out`.
    pub fn with_workers(self, out: &Path, site: &Site, settings: &Settings) -> Result<Self> {
        let connection = if self.has_playground() { Connection::of(settings)? } else { None };
        let out = path::absolute(out)?;
        let is_free = !out.exists() || fs::read_dir(&out).is_ok_and(|mut entries| entries.next().is_none());
        ensure!(is_free, "{} is not an empty folder: give --out a new one.", out.display());

        // In a process of its own, because the Workers' build reads CATALOG_DIR from the environment.
        let mut build = Command::new(std::env::current_exe()?);
        build.arg("build").envs(self.catalog["dir"].as_str().map(|dir| ("CATALOG_DIR", dir)));
        repo::run(build.args(self.uses_hyperdrive().then_some("--hyperdrive")))?;
        let dist = if self.uses_hyperdrive() { Store::Socket } else { Store::DataApi }.dist();
        let built: Value = serde_json::from_str(&repo::read(&dist.join(CATALOG))?)?;
        ensure!(
            built["hash"] == self.catalog["hash"],
            "The catalog was edited during the build: run it again."
        );

        wrangler::for_each(&madang_build::workers()?, |name| {
            bundle(name, &dist.join("workers").join(name), &out.join("workers").join(name), site)
        })?;
        if self.has_playground() {
            add_playground(&dist, &out, connection.as_ref())?;
        }
        copy_migrations(&self.dir, &out)?;
        // Last, so that a folder which was cut short is not taken for a release.
        repo::write(&out.join(CATALOG), self.catalog.to_string())?;
        Ok(Self { dir: out, catalog: self.catalog, _draft: None })
    }

    pub fn uses_hyperdrive(&self) -> bool {
        self.catalog["hyperdrive"] == true
    }

    pub fn has_playground(&self) -> bool {
        self.catalog["playground"] == true
    }

    /// A copy of the playground with today's key, which may have been rotated since the release was made.
    pub fn playground_for(&self, settings: &Settings) -> Result<TempDir> {
        let copy = tempfile::tempdir()?;
        playground::copy(&self.dir.join(PLAYGROUND), copy.path(), Connection::of(settings)?.as_ref())?;
        Ok(copy)
    }

    /// A copy of a function's folder whose wrangler.toml has the binding. The release stays as it was made.
    pub fn bound_to_hyperdrive(&self, function: &str, id: &str) -> Result<TempDir> {
        let copy = tempfile::tempdir()?;
        for file in fs::read_dir(self.dir.join("workers").join(function))?.flatten() {
            if file.file_type()?.is_file() {
                fs::copy(file.path(), copy.path().join(file.file_name()))?;
            }
        }
        let mut config: toml::Table = repo::read(&self.config(function))?.parse()?;
        config.insert("hyperdrive".to_owned(), vec![toml::toml! { binding = "HYPERDRIVE" id = id }].into());
        repo::write(&copy.path().join(CONFIG), config.to_string())?;
        Ok(copy)
    }

    /// An older release may have other functions than the checkout.
    pub fn functions(&self) -> Result<Vec<String>> {
        let dir = self.dir.join("workers");
        let folders = fs::read_dir(&dir).with_context(|| dir.display().to_string())?.flatten();
        let names = folders.filter_map(|folder| folder.file_name().into_string().ok());
        let mut names: Vec<_> = names.filter(|name| name != GATEWAY && self.config(name).exists()).collect();
        names.sort();
        Ok(names)
    }

    pub fn config(&self, worker: &str) -> PathBuf {
        self.dir.join("workers").join(worker).join(CONFIG)
    }
}

pub fn copy_migrations(from: &Path, to: &Path) -> Result<()> {
    let files = migrations::files(from)?.into_values().map(|file| Path::new(migrations::FOLDER).join(file));
    for file in files.chain([PathBuf::from("supabase/config.toml")]) {
        repo::write(&to.join(&file), repo::read(&from.join(&file))?)?;
    }
    Ok(())
}

/// A request that matches none of its files goes to the gateway, as before.
fn add_playground(dist: &Path, out: &Path, connection: Option<&Connection>) -> Result<()> {
    playground::copy(&dist.join(PLAYGROUND), &out.join(PLAYGROUND), connection)?;
    let path = out.join("workers").join(GATEWAY).join(CONFIG);
    let mut config: toml::Table = repo::read(&path)?.parse()?;
    let directory = format!("../../{PLAYGROUND}");
    config.insert("assets".to_owned(), toml::toml! { directory = directory }.into());
    repo::write(&path, config.to_string())?;
    let caveat = if connection.is_some() { "" } else { ", which a deploy will point at its project" };
    println!("Added the playground{caveat}");
    Ok(())
}

fn bundle(name: &str, built: &Path, out: &Path, site: &Site) -> Result<()> {
    let mut config: toml::Table = repo::read(&built.join(CONFIG))?.parse()?;
    localise(&mut config, site)?;
    // The gateway never calls the database, so it stays near the player.
    if name != GATEWAY {
        let placement = match site.region.as_ref().map(|region| format!("aws:{region}")) {
            Some(region) => toml::toml! { region = region },
            None => toml::toml! { mode = "smart" },
        };
        config.insert("placement".to_owned(), placement.into());
    }

    let scratch = tempfile::tempdir()?;
    for file in ["index.js", "index_bg.wasm"] {
        fs::copy(built.join(file), scratch.path().join(file))?;
    }
    repo::write(&scratch.path().join(CONFIG), config.to_string())?;
    let mut deploy = wrangler::deploy(&scratch.path().join(CONFIG));
    let printed = wrangler::run(deploy.args(["--dry-run", "--outdir"]).arg(out), "")?;
    let size = printed.lines().find_map(|line| line.strip_prefix("Total Upload: ")).unwrap_or_default();
    println!("Bundled {name:<16} {size}");

    // What is uploaded later is then these very bytes.
    config.insert("no_bundle".to_owned(), true.into());
    repo::write(&out.join(CONFIG), config.to_string())
}

fn localise(config: &mut toml::Table, site: &Site) -> Result<()> {
    let rewrite = |value: Option<&mut toml::Value>, change: &dyn Fn(&str) -> Result<String>| {
        let value = value.context("wrangler.toml lacks a name, a service or a namespace_id")?;
        *value = change(value.as_str().context("wrangler.toml has a name that is not a string")?)?.into();
        anyhow::Ok(())
    };
    fn entries<'a>(
        config: &'a mut toml::Table,
        list: &str,
    ) -> impl Iterator<Item = &'a mut toml::Value> + use<'a> {
        config.get_mut(list).and_then(toml::Value::as_array_mut).into_iter().flatten()
    }
    rewrite(config.get_mut("name"), &|name| Ok(site.worker(name)))?;
    for binding in entries(config, "services") {
        rewrite(binding.get_mut("service"), &|name| Ok(site.worker(name)))?;
    }
    for limit in entries(config, "ratelimits") {
        rewrite(limit.get_mut("namespace_id"), &|id| site.rate_limit_namespace(id))?;
    }
    Ok(())
}
