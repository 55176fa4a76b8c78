//! How the game is doing, day by day.

use std::collections::BTreeMap;

use anyhow::Result;
use clap::value_parser;
use serde::{Deserialize, Serialize};

use super::quotas::{self, Plan};
use crate::{
    database::Database,
    report::{Format, Report, bar},
};

/// SQL for the first instant of the last `$1` days, by the game's own calendar.
pub const SINCE: &str =
    "(select (madang.korean_day(madang.clock()) - $1::integer + 1)::timestamp at time zone 'Asia/Seoul')";
const LARGEST_TABLES: u32 = 10;

#[derive(clap::Args)]
pub struct Period {
    /// How many days, today included
    #[arg(long, default_value_t = 7, value_parser = value_parser!(u16).range(1..=90))]
    pub days: u16,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    period: Period,
    /// Whose quotas to measure against
    #[arg(long, default_value = "free")]
    plan: Plan,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize, Deserialize)]
struct Day {
    day: String,
    new_players: i64,
    active_players: i64,
    /// Those that ended, by kind.
    matches: BTreeMap<String, i64>,
    gold_made: i64,
    gold_spent: i64,
}

pub fn run(database: &Database, Args { period, plan, format }: &Args) -> Result<()> {
    let days = period.days.to_string();
    format.report(|report| {
        by_day(database, report, &days)?;
        gold_by_reason(database, report, &days)?;
        tables(database, report)?;
        quotas::show(database, report, *plan)
    })
}

fn by_day(database: &Database, report: &mut Report, days: &str) -> Result<()> {
    let sql = format!(
        "select day, coalesce(new_players, 0) as new_players, coalesce(active_players, 0) as active_players,
           coalesce(matches, '{{}}') as matches, coalesce(gold_made, 0) as gold_made, coalesce(gold_spent, 0) as gold_spent
         from (select madang.korean_day(madang.clock()) - ago as day from generate_series(0, $1::integer - 1) ago) days
         left join (
           select madang.korean_day(created_at) as day, count(*) as new_players from auth.users where created_at >= {SINCE} group by 1
         ) signed_up using (day)
         left join (select day, count(*) as active_players from madang.player_day group by 1) played using (day)
         left join (
           select day, json_object_agg(kind, count) as matches from (
             select madang.korean_day(ended_at) as day, kind, count(*) from madang.match
             where ended_at >= {SINCE} and kind <> 'room' group by 1, 2) by_kind
           group by 1
         ) ended using (day)
         left join (
           select madang.korean_day(created_at) as day,
             sum(change) filter (where change > 0) as gold_made, -sum(change) filter (where change < 0) as gold_spent
           from madang.ledger where item_id is null and created_at >= {SINCE} and reason not in ('opening balance', 'account deleted')
           group by 1
         ) booked using (day)
         order by day"
    );
    let rows: Vec<Day> = database.rows(&sql, &[days])?;
    let most = |figure: fn(&Day) -> i64| rows.iter().map(figure).max().unwrap_or_default();

    let most_players = most(|it| it.new_players.max(it.active_players));
    report.table("days", "Players, by Korean days", ["day", "new", "", "active", ""], &rows, |it| {
        let (new, active) = (it.new_players, it.active_players);
        [
            it.day.clone(),
            new.to_string(),
            bar(new, most_players),
            active.to_string(),
            bar(active, most_players),
        ]
    })?;
    let most_matches = most(|it| it.matches.values().sum());
    report.table(
        "days",
        "Matches that ended, as far back as keep_matches",
        ["day", "all", "", "by kind"],
        &rows,
        |it| {
            let (all, kinds) =
                (it.matches.values().sum(), it.matches.iter().map(|(kind, count)| format!("{kind} {count}")));
            [it.day.clone(), format!("{all}"), bar(all, most_matches), kinds.collect::<Vec<_>>().join(", ")]
        },
    )?;
    let most_gold = most(|it| it.gold_made.max(it.gold_spent));
    report.table("days", "Gold", ["day", "made", "", "spent", ""], &rows, |it| {
        let (made, spent) = (it.gold_made, it.gold_spent);
        [it.day.clone(), made.to_string(), bar(made, most_gold), spent.to_string(), bar(spent, most_gold)]
    })
}

fn gold_by_reason(database: &Database, report: &mut Report, days: &str) -> Result<()> {
    #[derive(Serialize, Deserialize)]
    struct Flow {
        reason: String,
        made: i64,
        spent: i64,
    }
    // A match's entries name its id, and an operator's have any text.
    let sql = format!(
        "select regexp_replace(reason, '^.* in (\\w+) [0-9a-f-]{{36}}$|^(admin): .*', '\\1\\2') as reason,
           sum(greatest(change, 0)) as made, -sum(least(change, 0)) as spent
         from madang.ledger where item_id is null and created_at >= {SINCE} group by 1 order by sum(abs(change)) desc, 1"
    );
    let rows: Vec<Flow> = database.rows(&sql, &[days])?;
    let most = rows.iter().map(|it| it.made.max(it.spent)).max().unwrap_or_default();
    report.table("gold_by_reason", "Gold by reason", ["reason", "made", "", "spent", ""], &rows, |it| {
        [
            it.reason.clone(),
            it.made.to_string(),
            bar(it.made, most),
            it.spent.to_string(),
            bar(it.spent, most),
        ]
    })
}

fn tables(database: &Database, report: &mut Report) -> Result<()> {
    #[derive(Serialize, Deserialize)]
    struct Table {
        name: String,
        bytes: i64,
    }
    // A partition counts towards its parent.
    let sql = format!(
        "select (pg_identify_object('pg_class'::regclass, coalesce(pg_partition_root(oid), oid), 0)).identity as name,
           sum(pg_total_relation_size(oid)) as bytes
         from pg_class where relkind = 'r' and relnamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
         group by 1 order by 2 desc nulls last, 1 limit {LARGEST_TABLES}"
    );
    let rows: Vec<Table> = database.rows(&sql, &[])?;
    let most = rows.first().map_or(0, |largest| largest.bytes);
    report.list("tables", "The largest tables, with their indexes", &rows, |it| {
        [it.name.clone(), quotas::megabytes(it.bytes), bar(it.bytes, most)]
    })
}
