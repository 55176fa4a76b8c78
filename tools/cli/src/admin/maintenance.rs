//! Stopping the game for a while.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::input::{State, line};
use crate::{
    audit,
    database::Database,
    report::{Format, Time, print_json},
    terminal::plain,
};

const DEFAULT_MESSAGE: &str = "점검 중입니다. 진행 중인 게임은 멈춰 있으니 잠시 후 이어서 해주세요";

#[derive(clap::Args)]
pub struct Args {
    /// Without it, show whether maintenance is on
    state: Option<State>,
    /// What players are told, in place of a Korean default
    #[arg(long, value_name = "TEXT", value_parser = line, requires = "state")]
    message: Option<String>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize, Deserialize)]
pub struct Maintenance {
    pub since: Time,
    message: String,
}

pub fn current(database: &Database) -> Result<Option<Maintenance>> {
    if !database.has_table("madang.maintenance")? {
        return Ok(None);
    }
    Ok(database
        .rows("select started_at as since, message from madang.maintenance where ended_at is null", &[])?
        .pop())
}

pub fn run(database: &Database, Args { state, message, format }: &Args) -> Result<()> {
    ensure!(message.is_none() || *state == Some(State::On), "--message goes with on.");
    if let Some(state) = state {
        let kept = current(database)?.map(|on| on.message);
        let message = message.as_deref().or(kept.as_deref()).unwrap_or(DEFAULT_MESSAGE);
        let message = if *state == State::On { message } else { "" };
        audit::statement(database, None, "select where madang.set_maintenance(nullif($1, ''))", &[message])?;
    }
    match current(database)? {
        now if format.json => print_json(&json!({ "maintenance": now }))?,
        Some(Maintenance { since, message }) => {
            println!("Maintenance is on since {since}. Players are told: {}", plain(&message))
        }
        None => println!("Maintenance is off."),
    }
    Ok(())
}
