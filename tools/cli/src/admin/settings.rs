//! The settings that are in the database, and so apply at once.

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;
use serde_json::Value;

use super::input::{interval, length};
use crate::{audit, database::Database, report::Format};

#[derive(clap::Args)]
pub struct Args {
    /// Without it, list them all
    name: Option<String>,
    /// Without it, show the one that is named
    #[arg(allow_negative_numbers = true)]
    value: Option<String>,
    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy)]
enum Kind {
    Switch,
    /// Of a minute or more: with less, a retry could be applied twice.
    Length,
    Number {
        least: i64,
        most: i64,
    },
    Time,
}

struct Setting {
    table: &'static str,
    name: &'static str,
    kind: Kind,
    about: &'static str,
}

const fn ours(name: &'static str, kind: Kind, about: &'static str) -> Setting {
    Setting { table: "madang.settings", name, kind, about }
}

/// The existing client reads these too.
const fn world(name: &'static str, kind: Kind, about: &'static str) -> Setting {
    Setting { table: "public.game_settings", name, kind, about }
}

const LINES: Kind = Kind::Number { least: 1, most: 10_000 };
const BYTES: Kind = Kind::Number { least: 100_000, most: 1_000_000_000_000 };
const HOURS: Kind = Kind::Number { least: 1, most: 8760 };

const SETTINGS: [Setting; 16] = [
    ours("skirmish_rewards", Kind::Switch, "whether skirmishes pay"),
    ours("keep_receipts", Kind::Length, "how long a repeated Idempotency-Key gets its first reply"),
    ours("keep_events", Kind::Length, "how far back sync can fill a gap"),
    ours("keep_matches", Kind::Length, "how long a finished match can be replayed"),
    ours("keep_cron_history", Kind::Length, "how long the record of each job's run is kept"),
    ours("keep_lines", Kind::Number { least: 100, most: 1_000_000_000 }, "chat lines kept for each player"),
    ours(
        "keep_word_results",
        Kind::Number { least: 20, most: 1_000_000_000 },
        "word results kept for each player",
    ),
    ours("keep_all_before", Kind::Time, "lines and word results from before this are never pruned"),
    ours("lines_per_10_seconds", LINES, "how fast one player may chat"),
    ours("lines_per_minute", LINES, "how fast one player may chat"),
    ours("bytes_per_hour", BYTES, "what one player may store"),
    ours("bytes_per_day", BYTES, "what one player may store, receipts apart"),
    world("day_cycle_hours", HOURS, "real hours in a day of the game"),
    world("weather_cycle_hours", HOURS, "real hours in a round of the weather"),
    world("game_epoch", Kind::Time, "when the first day of the game began"),
    world("weather_epoch", Kind::Time, "when the first round of the weather began"),
];

impl Kind {
    /// The value as Postgres should get it. Left to itself, it would take a bare 30 for 30 seconds.
    fn read(self, typed: &str) -> Result<String, String> {
        match self {
            Self::Switch => match &*typed.to_lowercase() {
                "on" | "true" => Ok("true".to_owned()),
                "off" | "false" => Ok("false".to_owned()),
                _ => Err("give on or off".to_owned()),
            },
            Self::Length => match length(typed)? {
                length if length.as_secs() < 60 => Err("give a minute or more".to_owned()),
                length => Ok(interval(length)),
            },
            Self::Number { least, most } => match typed.parse() {
                Ok(number) if (least..=most).contains(&number) => Ok(number.to_string()),
                _ => Err(format!("give a whole number from {least} to {most}, in digits alone")),
            },
            Self::Time => chrono::DateTime::parse_from_rfc3339(typed)
                .map(|time| time.to_rfc3339())
                .map_err(|_| "give a time with its zone, such as 2027-01-05T09:00:00+09:00".to_owned()),
        }
    }
}

#[derive(Serialize)]
struct Shown {
    name: &'static str,
    /// A length is in seconds.
    value: Value,
    /// As it can be typed.
    text: String,
    about: &'static str,
}

impl Setting {
    fn row(&self) -> &'static str {
        if self.table == "madang.settings" { "only_row" } else { "id = 'global'" }
    }

    fn show(&self, database: &Database) -> Result<Shown> {
        let Self { table, name, kind, about } = *self;
        let column = if let Kind::Length = kind {
            format!("extract(epoch from {name})::bigint")
        } else {
            name.to_owned()
        };
        let value: Value =
            database.value(&format!("select {column} from {table} where {}", self.row()), &[])?;
        let text = match (&value, kind) {
            (Value::Bool(is_on), _) => if *is_on { "on" } else { "off" }.to_owned(),
            (Value::Number(seconds), Kind::Length) => spelled(seconds.as_u64().unwrap_or_default()),
            (Value::String(text), _) => text.clone(),
            _ => value.to_string(),
        };
        Ok(Shown { name, value, text, about })
    }

    fn set(&self, database: &Database, typed: &str) -> Result<()> {
        let Self { table, name, kind, .. } = *self;
        let value =
            kind.read(typed.trim()).map_err(|rule| anyhow!("Nothing was changed. For {name}, {rule}."))?;
        let sql = format!(
            "update {table} set {name} = $1 where {} and {name} is distinct from $1 returning true",
            self.row()
        );
        audit::statement(database, None, &sql, &[&value]).map(drop)
    }
}

/// In the largest unit that divides it. "min", so that nobody who typed 1m for a month is misled.
fn spelled(seconds: u64) -> String {
    let units = [(86_400, "d"), (3600, "h"), (60, "min")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds.is_multiple_of(*size)).unwrap_or((1, "s"));
    format!("{}{unit}", seconds / size)
}

pub fn run(database: &Database, Args { name, value, format }: &Args) -> Result<()> {
    let chosen: Vec<_> = SETTINGS
        .iter()
        .filter(|it| name.as_ref().is_none_or(|name| name.replace('-', "_") == it.name))
        .collect();
    if chosen.is_empty() {
        bail!("There is no such setting. There are: {}.", SETTINGS.map(|it| it.name).join(", "));
    }
    let mut title = "Settings".to_owned();
    if let Some(value) = value {
        let setting = chosen.first().context("Name a setting.")?;
        title = format!("It was {}, and is now", setting.show(database)?.text);
        setting.set(database, value)?;
    }
    let shown: Vec<_> = chosen.iter().map(|it| it.show(database)).collect::<Result<_>>()?;
    format.report(|report| {
        report
            .list("settings", &title, &shown, |it| [it.name.to_owned(), it.text.clone(), it.about.to_owned()])
    })
}
