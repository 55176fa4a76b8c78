//! Ending a match that its players cannot.

use anyhow::{Context, Result};
use madang_rules::id::Uuid;

use super::who::name_of;
use crate::{audit, database::Database, terminal::plain};

#[derive(serde::Deserialize)]
struct Match {
    id: String,
    kind: String,
}

pub fn run(database: &Database, id: Uuid) -> Result<()> {
    // A word game has no row but its room's until it ends.
    let sql = "select id, kind from madang.match m where id = $1 or (ended_at is null and madang.record_id(m) = $1)";
    let found: Option<Match> = database.rows(sql, &[&id.to_string()])?.pop();
    let Match { id, kind } =
        found.with_context(|| format!("There is no match {id}. ./x admin player lists a player's."))?;

    let freed: Option<Vec<String>> =
        audit::change(database, None, || database.value("madang.cancel_match($1)", &[&id]))?;
    let freed = freed.with_context(|| format!("The {kind} {id} has ended already."))?;
    println!("The {} {id} is ended, with no winner.", plain(&kind));
    for player_id in freed {
        let name: String = database.value(&name_of("$1"), &[&player_id])?;
        println!("{} ({player_id}) is free.", plain(&name));
    }
    Ok(())
}
