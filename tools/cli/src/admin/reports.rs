//! Players' reports of each other.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::who::name_of;
use crate::{
    audit,
    database::Database,
    report::{Format, Report, Time},
};

#[derive(clap::Args)]
pub struct Args {
    /// List the closed ones too
    #[arg(long)]
    all: bool,
    /// How many
    #[arg(long, default_value_t = 50)]
    limit: u32,
    #[command(flatten)]
    format: Format,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show a report with its evidence
    #[command(after_help = "Example: ./x admin reports show 12")]
    Show {
        id: u32,
        #[command(flatten)]
        format: Format,
    },
    /// Close a report. Its matches may then be pruned
    #[command(after_help = "Example: ./x admin reports close 12 --note \"muted for a day\"")]
    Close {
        id: u32,
        /// What was done about it
        #[arg(long, value_name = "TEXT", default_value = "closed")]
        note: String,
    },
}

#[derive(Serialize, Deserialize)]
struct Complaint {
    id: i64,
    created_at: Time,
    reason: String,
    note: Option<String>,
    accused_id: String,
    accused: String,
    reporter_id: Option<String>,
    reporter: String,
    line_count: i64,
    match_count: i64,
    reports_against_them: i64,
    closed_at: Option<Time>,
    resolution: Option<String>,
}

pub fn run(database: &Database, Args { all, limit, format, command }: &Args) -> Result<()> {
    match command {
        None => format.report(|report| list(database, report, *all, *limit)),
        Some(Command::Show { id, format: own }) => {
            Format { json: format.json || own.json }.report(|report| show(database, report, *id))
        }
        Some(Command::Close { id, note }) => close(database, *id, note),
    }
}

fn complaints(database: &Database, clauses: &str) -> Result<Vec<Complaint>> {
    let sql = format!(
        "select id, created_at, reason, note, accused_id, {} as accused, reporter_id, {} as reporter, closed_at, resolution,
           json_array_length(lines) as line_count, cardinality(match_ids) as match_count,
           (select count(*) from madang.player_report where accused_id = r.accused_id) as reports_against_them
         from madang.player_report r {clauses}",
        name_of("r.accused_id"),
        name_of("r.reporter_id"),
    );
    database.rows(&sql, &[])
}

fn complaint(database: &Database, id: u32) -> Result<Complaint> {
    complaints(database, &format!("where id = {id}"))?
        .pop()
        .with_context(|| format!("There is no report {id}."))
}

/// The open ones first, and of those the one that has waited longest.
fn list(database: &Database, report: &mut Report, all: bool, limit: u32) -> Result<()> {
    let rows = complaints(
        database,
        &format!("where {all} or closed_at is null order by closed_at desc nulls first, id limit {limit}"),
    )?;
    report.list("reports", if all { "Reports" } else { "Open reports" }, &rows, |it| {
        [
            it.id.to_string(),
            it.created_at.to_string(),
            it.reason.clone(),
            it.accused.clone(),
            format!("by {}", it.reporter),
            format!("lines: {}, matches: {}", it.line_count, it.match_count),
            it.resolution.as_deref().unwrap_or("open").to_owned(),
        ]
    })
}

fn show(database: &Database, report: &mut Report, id: u32) -> Result<()> {
    let it = complaint(database, id)?;
    let reporter =
        it.reporter_id.as_ref().map_or(it.reporter.clone(), |id| format!("{} ({id})", it.reporter));
    let facts = [
        ("made", Some(it.created_at.to_string())),
        ("against", Some(format!("{} ({})", it.accused, it.accused_id))),
        ("by", Some(reporter)),
        ("reason", Some(it.reason.clone())),
        ("their note", it.note.clone()),
        ("reports against them", Some(it.reports_against_them.to_string())),
        ("closed", it.closed_at.zip(it.resolution.as_ref()).map(|(at, how)| format!("{at}: {how}"))),
    ];
    let lines = facts.into_iter().filter_map(|(label, value)| Some([label.to_owned(), value?]));
    report.section("report", &it, &format!("Report {id}"), lines)?;
    evidence(database, report, &id.to_string())
}

fn evidence(database: &Database, report: &mut Report, id: &str) -> Result<()> {
    #[derive(Serialize, Deserialize)]
    struct Line {
        at: Time,
        place: String,
        content: String,
    }
    #[derive(Serialize, Deserialize)]
    struct Match {
        id: String,
        kind: String,
        state: String,
    }
    let lines = "select line->>'createdAt' as at, line->>'content' as content,
                   case line->>'messageType' when 'whisper' then 'whisper' else line->>'mapId' end as place
                 from madang.player_report, json_array_elements(lines) line where id = $1";
    report.list("lines", "Their lines", &database.rows(lines, &[id])?, |it: &Line| {
        [it.at.to_string(), it.place.clone(), it.content.clone()]
    })?;

    let matches = "select match_id as id, coalesce(m.kind, '-') as kind, case
                     when m.id is null then 'a word game that is still running, or a match that was pruned'
                     when m.kind = 'room' then 'no game was running'
                     when m.ended_at is null then 'still running'
                     else './x replay ' || m.id end as state
                   from madang.player_report r, unnest(match_ids) match_id left join madang.match m on m.id = match_id
                   where r.id = $1";
    report.list("matches", "Matches", &database.rows(matches, &[id])?, |it: &Match| {
        [it.id.clone(), it.kind.clone(), it.state.clone()]
    })
}

fn close(database: &Database, id: u32, note: &str) -> Result<()> {
    let accused = complaint(database, id)?.accused_id;
    let sql = "update madang.player_report set closed_at = madang.clock(), resolution = $2
               where id = $1 and closed_at is null returning true";
    ensure!(
        audit::statement(database, Some(&accused), sql, &[&id.to_string(), note])?,
        "Report {id} was closed already."
    );
    println!("Report {id} is closed.");
    Ok(())
}
