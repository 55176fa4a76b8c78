//! One connection to a deployment's Postgres.

mod address;
mod tls;

use std::{
    cell::{Cell, RefCell},
    error::Error,
    fmt,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use bytes::BytesMut;
use postgres::{
    Client, Config, NoTls, Row,
    config::SslMode,
    error::{DbError, SqlState},
    types::{Format, IsNull, ToSql, Type, to_sql_checked},
};
use serde::de::DeserializeOwned;
use url::Url;

use self::address::Address;
use crate::settings::Settings;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A build or a backup may leave the connection idle until a pooler or a router drops it.
const LONGEST_IDLE: Duration = Duration::from_secs(30);

pub struct Database {
    address: Address,
    is_for_dev: bool,
    /// Opened at first use, with the time of the last.
    client: RefCell<Option<(Client, Instant)>>,
    is_in_transaction: Cell<bool>,
}

/// An error that the server raised.
#[derive(Debug)]
pub struct Raised(pub DbError);

impl Raised {
    pub fn with_code<'a>(error: &'a anyhow::Error, codes: &[SqlState]) -> Option<&'a DbError> {
        error.downcast_ref().map(|Self(raised)| raised).filter(|raised| codes.contains(raised.code()))
    }
}

impl fmt::Display for Raised {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Postgres: {}", self.0.message())
    }
}

impl Error for Raised {}

fn explained(error: postgres::Error) -> anyhow::Error {
    match error.as_db_error() {
        Some(raised) => Raised(raised.clone()).into(),
        None => anyhow!(error).context("Postgres"),
    }
}

/// A bound parameter that the server reads as whichever type the statement gives it.
#[derive(Debug)]
struct Text<'a>(&'a str);

impl ToSql for Text<'_> {
    fn to_sql(&self, _: &Type, out: &mut BytesMut) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        out.extend_from_slice(self.0.as_bytes());
        Ok(IsNull::No)
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    fn encode_format(&self, _: &Type) -> Format {
        Format::Text
    }

    to_sql_checked!();
}

impl Database {
    pub fn of(settings: &Settings) -> Result<Self> {
        Ok(Self {
            address: Address::of(settings)?,
            is_for_dev: settings.are_for_dev(),
            client: RefCell::default(),
            is_in_transaction: Cell::default(),
        })
    }

    /// For the commands that need our schema.
    pub fn deployed(settings: &Settings) -> Result<Self> {
        let database = Self::of(settings)?;
        ensure!(database.has_table("madang.settings")?, "Madang is not in this database: run ./x deploy.");
        Ok(database)
    }

    /// Without its password.
    pub fn url(&self) -> &Url {
        &self.address.url
    }

    /// Gives `pg_dump` or the supabase CLI what it needs besides [`Self::url`], to connect as we do.
    pub fn admit(&self, program: &mut Command) -> Result<()> {
        let roots = self.address.roots()?;
        program.env("PGSSLMODE", if roots.is_some() { "verify-full" } else { "disable" });
        program.envs(roots.map(|file| ("PGSSLROOTCERT", file)));
        program.envs(self.address.password.iter().map(|password| ("PGPASSWORD", password)));
        program
            .env("PGCLIENTENCODING", "UTF8")
            .env("PGCONNECT_TIMEOUT", CONNECT_TIMEOUT.as_secs().to_string());
        Ok(())
    }

    fn connect(&self) -> Result<Client> {
        let mut config: Config = self.url().as_str().parse().context("DATABASE_URL")?;
        config.connect_timeout(CONNECT_TIMEOUT);
        if let Some(password) = self.address.password.clone().or_else(|| std::env::var("PGPASSWORD").ok()) {
            config.password(password);
        }
        let client = match self.address.roots()? {
            Some(roots) => config.ssl_mode(SslMode::Require).connect(tls::connector(&roots)?),
            None => config.ssl_mode(SslMode::Disable).connect(NoTls),
        };
        client.map_err(explained).map_err(|error| {
            let text = format!("{error:#}");
            if text.contains("TLS handshake") {
                anyhow!(
                    "{text}\nThe database did not prove who it is. If it is not hosted by Supabase, add \
                     ?sslrootcert=FILE to DATABASE_URL, with its authority's certificate."
                )
            } else if !error.is::<Raised>() && self.is_for_dev {
                anyhow!("The local stack does not answer. Start ./x dev, or name a deployment with --env.")
            } else if !error.is::<Raised>() && self.address.needs_ipv6() {
                anyhow!(
                    "{text}\nThis host is reached only over IPv6, which many networks and CI runners lack. Use the \
                     session pooler's URL: in the Supabase dashboard, Connect, Session pooler."
                )
            } else {
                error
            }
        })
    }

    fn query(&self, sql: &str, values: &[&str]) -> Result<Vec<Row>> {
        let mut slot = self.client.borrow_mut();
        let is_usable = |(_, used_at): &(Client, Instant)| {
            self.is_in_transaction.get() || used_at.elapsed() < LONGEST_IDLE
        };
        let mut client = match slot.take().filter(is_usable) {
            Some((client, _)) => client,
            None => self.connect()?,
        };
        let values: Vec<_> = values.iter().map(|value| Text(value)).collect();
        let values: Vec<_> =
            values.iter().map(|value| (value as &(dyn ToSql + Sync), Type::UNKNOWN)).collect();
        // Unlike `query`, this names no prepared statement, so it also works through a transaction pooler.
        let rows = client.query_typed(sql, &values);
        *slot = Some((client, Instant::now()));
        rows.map_err(explained)
    }

    /// Runs one statement, with `values` as `$1`, `$2` and so on.
    pub fn execute(&self, sql: &str, values: &[&str]) -> Result<()> {
        self.query(sql, values).map(drop)
    }

    /// Whether a statement returned any row.
    pub fn finds(&self, sql: &str, values: &[&str]) -> Result<bool> {
        Ok(!self.query(sql, values)?.is_empty())
    }

    /// The rows of one statement, each read by its columns' names.
    pub fn rows<T: DeserializeOwned>(&self, sql: &str, values: &[&str]) -> Result<Vec<T>> {
        self.json(
            &format!("with found as ({sql}) select coalesce(json_agg(found), '[]')::text from found"),
            values,
        )
    }

    /// The value of one expression.
    pub fn value<T: DeserializeOwned>(&self, sql: &str, values: &[&str]) -> Result<T> {
        self.json(&format!("select coalesce(to_json(({sql})), 'null')::text"), values)
    }

    fn json<T: DeserializeOwned>(&self, sql: &str, values: &[&str]) -> Result<T> {
        let rows = self.query(sql, values)?;
        let text: &str = rows.first().context("Postgres gave no answer")?.try_get(0)?;
        serde_json::from_str(text).context("Postgres gave an unexpected answer")
    }

    /// All that `work` does is committed together, or not at all.
    pub fn transaction<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.execute("begin", &[])?;
        self.is_in_transaction.set(true);
        let outcome = work();
        let ended = self.execute(if outcome.is_ok() { "commit" } else { "rollback" }, &[]);
        self.is_in_transaction.set(false);
        outcome.and_then(|value| ended.map(|()| value))
    }

    pub fn has_table(&self, name: &str) -> Result<bool> {
        self.value("to_regclass($1) is not null", &[name])
    }
}
