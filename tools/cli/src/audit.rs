//! The log of every operator's command that changed something.

use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;

use crate::database::Database;

/// Runs `sql`, a statement that returns one value if it changed anything and no row if not.
/// The entry is written in the same statement, so there is never a change without one.
pub fn change<T: DeserializeOwned>(
    database: &Database,
    player_id: Option<&str>,
    sql: &str,
    values: &[(&str, &str)],
) -> Result<Option<T>> {
    require_log(database)?;
    let statement = format!(
        "with changed (value) as materialized ({sql}), logged as (
           insert into madang.audit (operator, command, player_id)
           select :'audit_operator', :'audit_command', nullif(:'audit_player', '')::uuid from changed limit 1)
         select coalesce((select to_json(value) from changed limit 1), 'null')"
    );
    let (operator, command) = (operator(), command());
    let entry = [
        ("audit_operator", &*operator),
        ("audit_command", &*command),
        ("audit_player", player_id.unwrap_or_default()),
    ];
    Ok(serde_json::from_str(&database.execute(&statement, &[values, &entry].concat())?)?)
}

/// For a command of several transactions, ahead of the last of them.
pub fn record(database: &Database) -> Result<()> {
    change::<bool>(database, None, "select true", &[]).map(drop)
}

pub fn has_log(database: &Database) -> Result<bool> {
    database.has_table("madang.audit")
}

pub fn require_log(database: &Database) -> Result<()> {
    ensure!(has_log(database)?, "This database is behind this checkout: run ./x deploy.");
    Ok(())
}

fn operator() -> String {
    whoami::username().unwrap_or_else(|_| "unknown".to_owned())
}

/// As it was typed. No command takes a secret as an argument.
fn command() -> String {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let quoted =
        words.map(|word| if word.contains(char::is_whitespace) { format!("{word:?}") } else { word });
    quoted.collect::<Vec<_>>().join(" ")
}
