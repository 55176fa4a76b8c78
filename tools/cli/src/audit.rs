//! The log of every operator's command that changed something.

use anyhow::{Result, ensure};

use crate::{
    database::Database,
    report::{Report, Time},
};

/// Runs `work`, which returns `None` if it changed nothing. The entry is written in the same transaction, so there is
/// never a change without one.
pub fn change<T>(
    database: &Database,
    player_id: Option<&str>,
    work: impl FnOnce() -> Result<Option<T>>,
) -> Result<Option<T>> {
    require_log(database)?;
    database.transaction(|| {
        let changed = work()?;
        if changed.is_some() {
            record(database, player_id)?;
        }
        Ok(changed)
    })
}

/// The same for one statement, which returns a row if it changed anything.
pub fn statement(database: &Database, player_id: Option<&str>, sql: &str, values: &[&str]) -> Result<bool> {
    Ok(change(database, player_id, || Ok(database.finds(sql, values)?.then_some(())))?.is_some())
}

pub fn record(database: &Database, player_id: Option<&str>) -> Result<()> {
    database.execute(
        "insert into madang.audit (operator, command, player_id) values ($1, $2, nullif($3, '')::uuid)",
        &[&operator(), &command(), player_id.unwrap_or_default()],
    )
}

pub fn show(database: &Database, report: &mut Report, limit: u32) -> Result<()> {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Entry {
        at: Time,
        operator: String,
        command: String,
        player_id: Option<String>,
    }
    let sql = format!(
        "select created_at as at, operator, command, player_id from madang.audit order by id desc limit {limit}"
    );
    report.list("audit", "Audit log", &database.rows(&sql, &[])?, |it: &Entry| {
        [it.at.to_string(), it.operator.clone(), it.command.clone(), it.player_id.clone().unwrap_or_default()]
    })
}

pub fn has_log(database: &Database) -> Result<bool> {
    database.has_table("madang.audit")
}

fn require_log(database: &Database) -> Result<()> {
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
