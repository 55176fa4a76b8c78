//! Which deployment a command is for, and its settings.

use std::{collections::BTreeMap, fs, path::PathBuf};

use anyhow::{Context, Result, anyhow};
use madang_content::text;

use crate::repo;

#[derive(clap::Args)]
pub struct Target {
    /// The deployment whose settings are in .env.NAME [default: the environment if it has DATABASE_URL, or
    /// else the running ./x dev]
    #[arg(long, global = true, value_name = "NAME")]
    pub env: Option<String>,
}

pub struct Settings {
    /// Where they came from, for messages.
    pub source: String,
    values: BTreeMap<String, String>,
}

impl Target {
    /// A file is never mixed with the environment, where another deployment's keys may be exported.
    pub fn settings(&self) -> Result<Settings> {
        match &self.env {
            Some(name) => Settings::from_file(repo::root().join(format!(".env.{name}"))),
            None if std::env::var_os("DATABASE_URL").is_some() => Ok(Settings::from_environment()),
            None => Settings::from_file(repo::root().join(".local/env"))
                .map_err(|_| anyhow!("Start ./x dev, name a deployment with --env, or set DATABASE_URL.")),
        }
    }
}

impl Settings {
    pub fn from_environment() -> Self {
        let text = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            name.into_string().ok().zip(value.into_string().ok())
        };
        Self { source: "the environment".to_owned(), values: std::env::vars_os().filter_map(text).collect() }
    }

    pub fn from_file(path: PathBuf) -> Result<Self> {
        let source = path.display().to_string();
        let text = text::decode(&fs::read(path).context(source.clone())?).context(source.clone())?;
        // The parser's own error quotes the line, which may hold a secret.
        let values = dotenvy::from_read_iter(text.as_bytes()).collect::<Result<_, _>>();
        let values =
            values.map_err(|_| anyhow!("{source}: a line is not NAME=value; quote values with spaces"))?;
        Ok(Self { source, values })
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn require(&self, name: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| anyhow!("{name} is not set in {}", self.source))
    }
}
