//! Postgres, through its own client programs: they know every hosted project's TLS and pooler.

use std::{
    ffi::OsStr,
    io::Write,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use url::{Position, Url};

use crate::{repo, settings::Settings};

pub struct Database {
    /// Without its password, since any user of the machine can read a program's arguments.
    url: Url,
    password: Option<String>,
}

impl Database {
    pub fn of(settings: &Settings) -> Result<Self> {
        let url = Url::parse(settings.require("DATABASE_URL")?).ok();
        // An unencoded `#`, `/` or `?` in a password moves the rest of it out of the password's place.
        let is_whole = |url: &Url| !url[Position::BeforePath..].contains(['@', '#']);
        let mut url = url
            .filter(|url| matches!(url.scheme(), "postgres" | "postgresql") && is_whole(url))
            .ok_or_else(|| {
                anyhow!(
                    "DATABASE_URL in {} is not a postgres:// URL; percent-encode its password",
                    settings.source
                )
            })?;
        let password = url.password().map(|text| percent_decode_str(text).decode_utf8_lossy().into_owned());
        url.set_password(None).ok();
        ensure!(
            url.query_pairs().all(|(name, _)| name != "password"),
            "DATABASE_URL in {} must give its password as postgres://user:password@host",
            settings.source
        );
        Ok(Self { url, password })
    }

    pub fn url(&self) -> &Url {
        &self.url
    }

    /// What a client needs in its environment besides the URL.
    pub fn environment(&self) -> impl Iterator<Item = (&str, &str)> {
        let password = self.password.as_deref().map(|password| ("PGPASSWORD", password));
        [("PGCLIENTENCODING", "UTF8"), ("PGCONNECT_TIMEOUT", "10")].into_iter().chain(password)
    }

    /// `psql` or `pg_dump`, connected.
    pub fn client(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.args(["--no-password", "--dbname", self.url.as_str()]).envs(self.environment());
        command
    }

    /// Runs `sql` in one transaction, with each value as the literal `:'name'`. Returns what it printed.
    pub fn execute(&self, sql: &str, values: &[(&str, &str)]) -> Result<String> {
        // On standard input and in hex: values may be secret, long, or hold any character.
        let bind = |(name, value): &(&str, &str)| {
            format!(
                "select convert_from(decode('{}', 'hex'), 'UTF8') as \"{name}\" \\gset\n",
                hex::encode(value)
            )
        };
        let script = values.iter().map(bind).collect::<String>() + sql + ";\n";

        let mut command = self.client("psql");
        command.args(["-XqAt1", "-v", "ON_ERROR_STOP=1", "-v", "VERBOSITY=terse", "-f", "-"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut psql = command.spawn().map_err(|error| repo::not_started(&command, &error))?;
        let mut input = psql.stdin.take().context("psql has no input")?;
        let output = std::thread::scope(|scope| {
            // If psql stops reading, its own message says why.
            scope.spawn(move || input.write_all(script.as_bytes()).ok());
            psql.wait_with_output()
        })?;
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr);
            bail!("Postgres: {}", message.rsplit_once("ERROR:").map_or(&*message, |(_, why)| why).trim());
        }
        Ok(String::from_utf8(output.stdout)?)
    }

    /// The rows of one statement, each read by its columns' names.
    pub fn rows<T: DeserializeOwned>(&self, sql: &str, values: &[(&str, &str)]) -> Result<Vec<T>> {
        let wrapped = format!("with found as ({sql}) select coalesce(json_agg(found), '[]') from found");
        serde_json::from_str(&self.execute(&wrapped, values)?).context("Postgres gave an unexpected answer")
    }

    /// The value of one expression.
    pub fn value<T: DeserializeOwned>(&self, sql: &str, values: &[(&str, &str)]) -> Result<T> {
        let printed = self.execute(&format!("select coalesce(to_json(({sql})), 'null')"), values)?;
        serde_json::from_str(&printed).context("Postgres gave an unexpected answer")
    }

    pub fn has_table(&self, name: &str) -> Result<bool> {
        self.value("to_regclass(:'name') is not null", &[("name", name)])
    }

    /// For the commands that need our schema.
    pub fn deployed(settings: &Settings) -> Result<Self> {
        let database = Self::of(settings)?;
        ensure!(database.has_table("madang.settings")?, "Madang is not in this database: run ./x deploy.");
        Ok(database)
    }
}
