//! Bans and mutes.

use std::time::Duration;

use anyhow::{Context, Result};

use super::{
    listing::{name_of, section, until},
    player::{Player, Who},
};
use crate::{audit, database::Database};

const LONGEST: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Ban,
    Mute,
}

impl Kind {
    fn state(self) -> &'static str {
        match self {
            Self::Ban => "banned",
            Self::Mute => "muted",
        }
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    who: Who,
    /// For other operators. The player is not told it
    #[arg(long, value_name = "TEXT", value_parser = some_text)]
    reason: String,
    /// Such as 30m, 12h or 7d [default: no end]
    #[arg(long = "for", visible_alias = "duration", value_name = "DURATION", value_parser = length)]
    length: Option<Duration>,
}

pub fn some_text(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("it is blank") } else { Ok(text.trim().to_owned()) }
}

fn length(text: &str) -> Result<Duration, String> {
    let length =
        humantime::parse_duration(text).map_err(|_| "give a number with its unit, such as 30m, 12h or 7d")?;
    if (Duration::from_secs(1)..=LONGEST).contains(&length) {
        Ok(length)
    } else {
        Err("give from a second to 99 years, or leave it out for no end".to_owned())
    }
}

pub fn impose(database: &Database, kind: Kind, Args { who, reason, length }: &Args) -> Result<()> {
    let player = who.find(database)?;
    let length = length.map(|length| format!("{} seconds", length.as_secs())).unwrap_or_default();
    let sql = format!(
        "select {} from madang.impose(:'id', :'kind', nullif(:'length', '')::interval, :'reason') ends_at",
        until("ends_at")
    );
    let values = [("id", &*player.id), ("kind", kind.into()), ("length", &length), ("reason", reason)];
    let in_force = format!(
        "select {} from madang.sanction where player_id = :'id' and kind = :'kind' and until > madang.clock()",
        until("until")
    );
    let replaced: Option<String> = database.value(&in_force, &values)?;
    let term: String =
        audit::change(database, Some(&player.id), &sql, &values)?.context("Nothing was stored.")?;
    println!("{player} is {} {term}.", kind.state());
    if let Some(earlier) = replaced {
        println!("That replaces being {} {earlier}.", kind.state());
    }
    Ok(())
}

pub fn lift(database: &Database, kind: Kind, who: &Who) -> Result<()> {
    let player = who.find(database)?;
    let sql = "select true where madang.lift(:'id', :'kind')";
    let lifted: Option<bool> =
        audit::change(database, Some(&player.id), sql, &[("id", &player.id), ("kind", kind.into())])?;
    println!("{player} {} {}.", if lifted.is_some() { "is no longer" } else { "was not" }, kind.state());
    Ok(())
}

/// Those in force, on one player or on everyone.
pub fn list(database: &Database, player: Option<&Player>) -> Result<()> {
    let sql = format!(
        "select array[kind, {}, player_id::text, {}, reason] from (
           select player_id, kind, until, reason from madang.sanction
           union all
           select id, 'ban', banned_until, 'made in Supabase Auth' from auth.users
         ) sanctions
         where until > (select madang.clock()) and :'id' in ('', player_id::text) order by kind, until",
        name_of("player_id"),
        until("until")
    );
    section::<5>(database, "Bans and mutes", &sql, &[("id", player.map_or("", |player| &player.id))])
}
