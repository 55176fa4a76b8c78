//! Players' reports of each other.

use anyhow::{Context, Result, ensure};

use super::listing::{name_of, section, utc};
use crate::{audit, database::Database};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    /// List the closed ones too
    #[arg(long)]
    all: bool,
    /// How many
    #[arg(long, default_value_t = 50)]
    limit: u32,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show a report with its evidence
    Show { id: u32 },
    /// Close a report. Its matches may then be pruned
    Close {
        id: u32,
        /// What was done about it
        #[arg(long, value_name = "TEXT", default_value = "closed")]
        note: String,
    },
}

pub fn run(database: &Database, Args { all, limit, command }: &Args) -> Result<()> {
    match command {
        None => list(database, *all, *limit),
        Some(Command::Show { id }) => show(database, &id.to_string()),
        Some(Command::Close { id, note }) => close(database, &id.to_string(), note),
    }
}

/// The open ones first, and of those the one that has waited longest.
fn list(database: &Database, all: bool, limit: u32) -> Result<()> {
    let sql = format!(
        "select array[id::text, {}, reason, {}, 'by ' || {},
           format('lines: %s, matches: %s', json_array_length(lines), cardinality(match_ids)), coalesce(resolution, 'open')]
         from madang.player_report r where {all} or closed_at is null order by closed_at desc nulls first, id limit {limit}",
        utc("created_at"),
        name_of("r.accused_id"),
        name_of("r.reporter_id"),
    );
    section::<7>(database, if all { "Reports" } else { "Open reports" }, &sql, &[])
}

fn accused_in(database: &Database, id: &str) -> Result<String> {
    let accused: Option<String> =
        database.value("select accused_id from madang.player_report where id = :'id'", &[("id", id)])?;
    accused.with_context(|| format!("There is no report {id}."))
}

fn show(database: &Database, id: &str) -> Result<()> {
    accused_in(database, id)?;
    let values = [("id", id)];
    let facts = format!(
        "select array[label, value] from madang.player_report r, lateral (values
           ('made', {}), ('against', {} || ' (' || accused_id || ')'), ('by', concat({}, ' (' || reporter_id || ')')),
           ('reason', reason), ('their note', note),
           ('reports against them', (select count(*)::text from madang.player_report where accused_id = r.accused_id)),
           ('closed', {} || ': ' || resolution)) facts (label, value)
         where id = :'id' and value is not null",
        utc("created_at"),
        name_of("r.accused_id"),
        name_of("r.reporter_id"),
        utc("closed_at"),
    );
    section::<2>(database, &format!("Report {id}"), &facts, &values)?;

    let lines = format!(
        "select array[{}, case line->>'messageType' when 'whisper' then 'whisper' else line->>'mapId' end, line->>'content']
         from madang.player_report, json_array_elements(lines) line where id = :'id'",
        utc("(line->>'createdAt')::timestamptz")
    );
    section::<3>(database, "Their lines", &lines, &values)?;

    let matches = "select array[match_id::text, coalesce(m.kind, '-'), case
                     when m.id is null then 'a word game that is still running, or a match that was pruned'
                     when m.kind = 'room' then 'no game was running'
                     when m.ended_at is null then 'still running'
                     else './x replay ' || m.id end]
                   from madang.player_report r, unnest(match_ids) match_id left join madang.match m on m.id = match_id
                   where r.id = :'id'";
    section::<3>(database, "Matches", matches, &values)
}

fn close(database: &Database, id: &str, note: &str) -> Result<()> {
    let accused = accused_in(database, id)?;
    let sql = "update madang.player_report set closed_at = madang.clock(), resolution = :'note'
               where id = :'id' and closed_at is null returning true";
    let closed: Option<bool> = audit::change(database, Some(&accused), sql, &[("id", id), ("note", note)])?;
    ensure!(closed.is_some(), "Report {id} was closed already.");
    println!("Report {id} is closed.");
    Ok(())
}
