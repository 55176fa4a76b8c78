//! Reading what an operator types.

use std::time::Duration;

use madang_rules::id::Uuid;

use crate::terminal::steers;

const LONGEST: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
/// As for a chat line.
const MAX_LINE_CHARS: usize = 200;

pub fn some_text(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("it is blank") } else { Ok(text.trim().to_owned()) }
}

/// One that players will be shown.
pub fn line(text: &str) -> Result<String, String> {
    let line = some_text(text)?;
    if line.chars().count() > MAX_LINE_CHARS || line.contains(steers) {
        return Err(format!(
            "give one line of up to {MAX_LINE_CHARS} characters, with no control characters"
        ));
    }
    Ok(line)
}

pub fn length(text: &str) -> Result<Duration, String> {
    let length =
        humantime::parse_duration(text).map_err(|_| "give a number with its unit, such as 30m, 12h or 7d")?;
    if (Duration::from_secs(1)..=LONGEST).contains(&length) {
        Ok(length)
    } else {
        Err("give from a second to 99 years".to_owned())
    }
}

pub fn match_id(text: &str) -> Result<Uuid, &'static str> {
    text.parse().map_err(|_| "give a match's whole id, as ./x admin player NAME lists it")
}

/// As Postgres reads an interval.
pub fn interval(length: Duration) -> String {
    format!("{} seconds", length.as_secs())
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum State {
    On,
    Off,
}
