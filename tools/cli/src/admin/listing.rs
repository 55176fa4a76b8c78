//! Printing the rows of a statement.

use anyhow::Result;
use serde::Deserialize;

use crate::{database::Database, terminal::table};

/// Prints a statement whose rows are each one array of `N` texts.
pub fn section<const N: usize>(
    database: &Database,
    title: &str,
    sql: &str,
    values: &[(&str, &str)],
) -> Result<()>
where
    [String; N]: for<'de> Deserialize<'de>,
{
    let rows: Vec<[String; N]> = database
        .value(&format!("select json_agg(cells) from ({sql}) found (cells)"), values)
        .map(Option::unwrap_or_default)?;
    println!("{title}{}", if rows.is_empty() { ": none" } else { "" });
    table(rows)
}

/// SQL for a time as it is shown.
pub fn utc(column: &str) -> String {
    format!("to_char({column} at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS UTC')")
}

/// SQL for the end of a ban or a mute.
pub fn until(column: &str) -> String {
    format!("coalesce('until ' || {}, 'with no end')", utc(column))
}

/// SQL for what the player with this id is called.
pub fn name_of(column: &str) -> String {
    format!(
        r#"coalesce((select coalesce("character"->>'name', nickname, 'no name') from public.profiles where id = {column}), 'deleted')"#
    )
}
