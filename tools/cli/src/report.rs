//! What a command reports: tables for a person, or with `--json` the same rows for a program.

use std::fmt;

use anyhow::Result;
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::terminal::{self, plain};

const BAR_WIDTH: i64 = 20;

#[derive(Clone, Copy, clap::Args)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

pub struct Report {
    /// `None` for text, which is printed as it comes.
    sections: Option<Map<String, Value>>,
}

impl Format {
    pub fn report(self, write: impl FnOnce(&mut Report) -> Result<()>) -> Result<()> {
        let mut report = Report { sections: self.json.then(Map::new) };
        write(&mut report)?;
        report.sections.map_or(Ok(()), |sections| print_json(&sections))
    }
}

impl Report {
    /// `key` names it in JSON. In text, it is `title` and then `lines`.
    pub fn section<const N: usize>(
        &mut self,
        key: &str,
        value: &impl Serialize,
        title: &str,
        lines: impl IntoIterator<Item = [String; N]>,
    ) -> Result<()> {
        if let Some(sections) = &mut self.sections {
            sections.insert(key.to_owned(), serde_json::to_value(value)?);
            return Ok(());
        }
        let mut lines = lines.into_iter().peekable();
        println!("{}{}", plain(title), if lines.peek().is_none() { ": none" } else { "" });
        terminal::table(lines)
    }

    /// A section with a line for each row.
    pub fn list<Row: Serialize, const N: usize>(
        &mut self,
        key: &str,
        title: &str,
        rows: &[Row],
        line: impl Fn(&Row) -> [String; N],
    ) -> Result<()> {
        self.section(key, &rows, title, rows.iter().map(line))
    }

    /// The same, under the columns' names.
    pub fn table<Row: Serialize, const N: usize>(
        &mut self,
        key: &str,
        title: &str,
        columns: [&str; N],
        rows: &[Row],
        line: impl Fn(&Row) -> [String; N],
    ) -> Result<()> {
        let heading = (!rows.is_empty()).then(|| columns.map(str::to_owned));
        self.section(key, &rows, title, heading.into_iter().chain(rows.iter().map(line)))
    }

    /// For the reader of the text alone.
    pub fn note(&self, text: &str) {
        if self.sections.is_none() {
            println!("{text}");
        }
    }
}

/// JSON's own escapes leave some characters that a terminal would obey.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    let escaped = |c: char| {
        if c != '\n' && terminal::steers(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }
    };
    println!("{}", serde_json::to_string_pretty(value)?.chars().map(escaped).collect::<String>());
    Ok(())
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Time(DateTime<Utc>);

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.format("%Y-%m-%d %H:%M:%S UTC").fmt(f)
    }
}

/// As long against the full width as `value` is against `most`. Anything above 0 shows.
pub fn bar(value: i64, most: i64) -> String {
    let length = (i128::from(value) * i128::from(BAR_WIDTH) / i128::from(most.max(1)))
        .clamp((value > 0).into(), BAR_WIDTH.into());
    "█".repeat(length as usize)
}

/// The text of a value that may be absent.
pub fn or_dash(value: &Option<impl ToString>) -> String {
    value.as_ref().map_or("-".to_owned(), ToString::to_string)
}
