//! Bans and mutes.

use std::{fmt, time::Duration};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{
    input::{interval, length, some_text},
    who::{Player, Who, name_of},
};
use crate::{
    audit,
    database::Database,
    report::{Report, Time},
};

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

#[derive(Serialize, Deserialize)]
struct Term {
    /// Null for no end.
    until: Option<Time>,
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.until {
            Some(time) => write!(f, "until {time}"),
            None => f.write_str("with no end"),
        }
    }
}

pub fn impose(database: &Database, kind: Kind, Args { who, reason, length }: &Args) -> Result<()> {
    let player = who.find(database)?;
    let in_force = "select nullif(until, 'infinity') as until from madang.sanction
                    where player_id = $1 and kind = $2 and until > madang.clock()";
    let replaced: Option<Term> = database.rows(in_force, &[&player.id, kind.into()])?.pop();
    let sql = "select nullif(madang.impose($1, $2, nullif($3, '')::interval, $4), 'infinity') as until";
    let values = [&*player.id, kind.into(), &length.map(interval).unwrap_or_default(), reason];
    let term: Option<Term> =
        audit::change(database, Some(&player.id), || Ok(database.rows(sql, &values)?.pop()))?;
    println!("{player} is {} {}.", kind.state(), term.context("Nothing was stored.")?);
    if let Some(earlier) = replaced {
        println!("That replaces being {} {earlier}.", kind.state());
    }
    Ok(())
}

pub fn lift(database: &Database, kind: Kind, who: &Who) -> Result<()> {
    let player = who.find(database)?;
    let lifted = audit::statement(
        database,
        Some(&player.id),
        "select where madang.lift($1, $2)",
        &[&player.id, kind.into()],
    )?;
    println!("{player} {} {}.", if lifted { "is no longer" } else { "was not" }, kind.state());
    Ok(())
}

/// Those in force, on one player or on everyone.
pub fn list(database: &Database, report: &mut Report, player: Option<&Player>) -> Result<()> {
    #[derive(Serialize, Deserialize)]
    struct Sanction {
        kind: String,
        name: String,
        player_id: String,
        #[serde(flatten)]
        term: Term,
        reason: String,
    }
    let sql = format!(
        "select kind, {} as name, player_id, nullif(until, 'infinity') as until, reason from (
           select player_id, kind, until, reason from madang.sanction
           union all
           select id, 'ban', banned_until, 'made in Supabase Auth' from auth.users
         ) sanctions
         where until > (select madang.clock()) and $1::text in ('', player_id::text) order by kind, until",
        name_of("player_id")
    );
    let rows = database.rows(&sql, &[player.map_or("", |player| &player.id)])?;
    report.list("sanctions", "Bans and mutes", &rows, |it: &Sanction| {
        [it.kind.clone(), it.name.clone(), it.player_id.clone(), it.term.to_string(), it.reason.clone()]
    })
}
