//! Which deployment a command is for, and its settings.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use madang_content::{catalog, text};
use madang_rules::mud::catalog::Catalog;

use crate::repo;

#[derive(clap::Args)]
pub struct Target {
    /// The deployment whose settings are in .env.NAME, or the path of such a file [default: the environment
    /// if it has DATABASE_URL, or else the running ./x dev]
    #[arg(long, global = true, value_name = "NAME")]
    pub env: Option<String>,
}

pub struct Settings {
    /// Where they came from, for messages.
    pub source: String,
    pub file: Option<PathBuf>,
    values: BTreeMap<String, String>,
}

impl Target {
    /// A file is never mixed with the environment, where another deployment's keys may be exported.
    pub fn settings(&self) -> Result<Settings> {
        let dev = dev_file();
        match &self.env {
            Some(path) if path.contains('/') || path.starts_with('.') => Settings::from_file(path.into()),
            Some(name) => Settings::from_file(repo::root().join(format!(".env.{name}"))),
            None if std::env::var_os("DATABASE_URL").is_some() => Ok(Settings::from_environment()),
            None if dev.exists() => Settings::from_file(dev),
            None => bail!("Start ./x dev, name a deployment with --env, or set DATABASE_URL."),
        }
    }

    /// `./x <command>` for this same deployment, to show in a message.
    pub fn command(&self, command: &str) -> String {
        self.env.as_ref().map_or_else(|| format!("./x {command}"), |env| format!("./x {command} --env {env}"))
    }
}

impl Settings {
    pub fn from_environment() -> Self {
        let text = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            name.into_string().ok().zip(value.into_string().ok())
        };
        let values = std::env::vars_os().filter_map(text).collect();
        Self { source: "the environment".to_owned(), file: None, values }
    }

    pub fn from_file(path: PathBuf) -> Result<Self> {
        let source = path.display().to_string();
        ensure!(path.exists(), "There is no {source}: copy .env.example to it, and fill it in.");
        let values = read(&path).and_then(|text| parse(&text)).context(source.clone())?;
        Ok(Self { source, file: Some(path::absolute(path)?), values })
    }

    /// Whether `./x dev` wrote them. Its file stays when it stops.
    pub fn are_for_dev(&self) -> bool {
        self.file == Some(dev_file())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn require(&self, name: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| anyhow!("{name} is not set in {}", self.source))
    }

    pub fn wants_hyperdrive(&self) -> Result<bool> {
        self.is_on("HYPERDRIVE")
    }

    pub fn is_on(&self, name: &str) -> Result<bool> {
        match self.get(name) {
            Some("on") => Ok(true),
            Some("off") | None => Ok(false),
            Some(_) => bail!("{name} in {} must be on or off", self.source),
        }
    }

    /// With or without `/functions/v1` in the settings, and always with it here.
    pub fn functions_url(&self) -> Option<String> {
        let origin = self.get("FUNCTIONS_URL")?.trim_end_matches('/').trim_end_matches("/functions/v1");
        Some(format!("{origin}/functions/v1"))
    }

    /// A relative path in a file starts at that file's folder.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.resolve(self.get(name)?.as_ref()).ok()
    }

    pub fn resolve(&self, written: &Path) -> Result<PathBuf> {
        let base = self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        Ok(path::absolute(base.join(written))?)
    }

    /// With no slash at its end.
    pub fn supabase_url(&self) -> Result<&str> {
        Ok(self.require("SUPABASE_URL")?.trim_end_matches('/'))
    }

    /// An exported `CATALOG_DIR` holds for every command, and so outranks the file's.
    pub fn catalog_dir(&self) -> Option<PathBuf> {
        Self::from_environment().path("CATALOG_DIR").or_else(|| self.path("CATALOG_DIR"))
    }

    /// The catalog that a build for this deployment would use.
    pub fn catalog(&self) -> Result<Catalog> {
        catalog::check(self.catalog_dir().as_deref())?.accept()
    }

    /// Writes one setting into the file, if there is one, and keeps its other lines.
    pub fn remember(&self, name: &str, value: &str) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let file = file.canonicalize()?;
        let old = read(&file)?;
        let is_replaced = |line: &&str| assignment(line).is_some_and(|(found, _)| found == name);
        let kept: String =
            lines(&old).filter(|line| !is_replaced(line)).flat_map(|line| [line, "\n"]).collect();
        // Renamed into place: this may be the only copy of the secrets.
        let mut new = tempfile::NamedTempFile::new_in(file.parent().context("it is in no folder")?)?;
        let quote = if value.contains('"') { '\'' } else { '"' };
        writeln!(new, "{kept}{name}={quote}{value}{quote}")?;
        new.persist(&file)?;
        Ok(())
    }
}

fn dev_file() -> PathBuf {
    repo::root().join(".local/env")
}

fn read(path: &Path) -> Result<String> {
    text::decode(&fs::read(path)?)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn assignment(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().trim_start_matches("export ").split_once('=')?;
    let name = name.trim();
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_name.then_some((name, value))
}

fn unquote(written: &str) -> Option<&str> {
    let value = written.trim();
    match value.chars().next() {
        Some(quote @ ('"' | '\'')) => {
            let (inside, rest) = value[1..].split_once(quote)?;
            (rest.is_empty() || rest.trim_start().starts_with('#')).then_some(inside)
        }
        Some('“' | '‘') => None,
        _ => written.split(" #").next()?.split("\t#").next().map(str::trim),
    }
}

/// Values are literal. The dotenv crates expand `$`, which would silently change a password.
/// No message quotes a line, since it may hold a secret.
fn parse(text: &str) -> Result<BTreeMap<String, String>> {
    let mut values = BTreeMap::<String, String>::new();
    for (line, number) in lines(text).map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let (name, value) = assignment(line).with_context(|| format!("line {number} is not NAME=value"))?;
        let value = unquote(value)
            .with_context(|| format!("line {number}: {name} needs a pair of straight quotes, or none"))?;
        let known = values.entry(name.to_owned()).or_default();
        if known.is_empty() {
            value.clone_into(known);
        }
        ensure!(value.is_empty() || known == value, "line {number} gives {name} a second, different value");
    }
    Ok(values)
}
