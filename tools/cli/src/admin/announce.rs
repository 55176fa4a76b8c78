//! Telling every player something.

use std::time::Duration;

use anyhow::{Context, Result};

use super::input::{interval, length, line};
use crate::{audit, database::Database, report::Time};

#[derive(clap::Args)]
pub struct Args {
    /// One line of up to 200 characters
    #[arg(value_parser = line, required_unless_present = "withdraw")]
    text: Option<String>,
    /// How long sync shows it
    #[arg(long = "for", value_name = "DURATION", default_value = "30m", value_parser = length)]
    length: Duration,
    /// Stop showing those that were made before
    #[arg(long, conflicts_with_all = ["text", "length"])]
    withdraw: bool,
}

pub fn run(database: &Database, Args { text, length, .. }: &Args) -> Result<()> {
    let Some(text) = text else {
        let was_showing =
            audit::statement(database, None, "select where madang.withdraw_announcements()", &[])?;
        println!("{}", if was_showing { "The announcements are withdrawn." } else { "None was showing." });
        return Ok(());
    };
    let until: Option<Time> = audit::change(database, None, || {
        database.value("madang.add_announcement($1, $2)", &[text, &interval(*length)])
    })?;
    println!(
        "It was sent to everyone online, and sync shows it until {}.",
        until.context("Nothing was stored.")?
    );
    Ok(())
}
