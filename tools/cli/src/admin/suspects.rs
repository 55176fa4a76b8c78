//! Players who have gained far more than the others, or in a way that can be forged. It is a lead, and no proof.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{
    stats::{Period, SINCE},
    who::name_of,
};
use crate::{
    database::Database,
    report::{Format, Report},
};

/// An outlier has at least this many times the median, which a few forgers cannot move.
const TIMES_THE_MEDIAN: u32 = 10;
/// A level with fewer players than this is measured against everyone.
const FEWEST_PEERS: u32 = 5;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    period: Period,
    /// How many players in each list
    #[arg(long, default_value_t = 20)]
    limit: u32,
    #[command(flatten)]
    format: Format,
}

/// Whom a player is measured against.
#[derive(Clone, Copy, PartialEq)]
enum Peers {
    /// Higher levels earn more.
    Level,
    /// Before adoption the level could be forged too, and those who forged it would be each other's median.
    Everyone,
}

#[derive(Serialize, Deserialize)]
struct Outlier {
    player_id: String,
    name: String,
    level: i64,
    /// A forged level can stand for more experience than a whole number holds.
    amount: f64,
    median: f64,
}

#[derive(Serialize, Deserialize)]
struct LegacyGain {
    player_id: String,
    name: String,
    gold: f64,
    experience: f64,
    items: f64,
    switches: Vec<String>,
}

pub fn run(database: &Database, Args { period, limit, format }: &Args) -> Result<()> {
    let days = &*period.days.to_string();
    let gained = |what: &str| {
        format!(
            "select player_id, sum(change) as amount from madang.ledger
             where item_id is {what} and change > 0 and created_at >= {SINCE} and reason <> 'opening balance' and reason not like 'admin: %'
             group by 1"
        )
    };
    let experience = format!(
        "select player_id, sum(experience) as amount from madang.player_day where day >= madang.korean_day({SINCE}) group by 1"
    );
    let adopted = |what: &str| {
        format!(
            "select player_id, sum(change) as amount from madang.ledger where item_id is {what} and reason = 'opening balance' group by 1"
        )
    };
    let lists: [(&str, &str, String, &[&str], Peers); 5] = [
        ("gold", "Outliers in gold gained", gained("null"), &[days], Peers::Level),
        ("experience", "Outliers in experience gained", experience, &[days], Peers::Level),
        ("items", "Outliers in items gained", gained("not null"), &[days], Peers::Level),
        ("gold_at_adoption", "Outliers in gold held at adoption", adopted("null"), &[], Peers::Everyone),
        (
            "items_at_adoption",
            "Outliers in items held at adoption",
            adopted("not null"),
            &[],
            Peers::Everyone,
        ),
    ];
    format.report(|report| {
        report.note(&format!("Gains are of the last {days} days. An outlier has {TIMES_THE_MEDIAN} times the median or more: that of their level for gains, and everyone's at adoption."));
        for (key, title, amounts, values, peers) in lists {
            let rows = database.rows(&outliers_among(&amounts, peers, *limit), values)?;
            report.table(key, title, ["player", "id", "level", "amount", "median", "times"], &rows, |it: &Outlier| {
                let [amount, median, times] = [it.amount, it.median, it.amount / it.median].map(|figure| format!("{figure:.0}"));
                [it.name.clone(), it.player_id.clone(), it.level.to_string(), amount, median, times]
            })?;
        }
        legacy_gains(database, report, days, *limit)
    })
}

/// `amounts` is SQL for each player's `amount`.
fn outliers_among(amounts: &str, peers: Peers, limit: u32) -> String {
    let is_by_level = peers == Peers::Level;
    format!(
        "with amounts as (
           select player_id, level, amount from ({amounts}) each_player join public.profiles on id = player_id where amount > 0
         ), medians as (
           select level, percentile_disc(0.5) within group (order by amount) as median from amounts
           where {is_by_level} group by level having count(*) >= {FEWEST_PEERS}
         ), measured as (
           select player_id, level, amount,
             coalesce(median, (select percentile_disc(0.5) within group (order by amount) from amounts)) as median
           from amounts left join medians using (level)
         )
         select *, {} as name from measured where amount >= {TIMES_THE_MEDIAN} * median
         order by amount / median desc, player_id limit {limit}",
        name_of("player_id")
    )
}

fn legacy_gains(database: &Database, report: &mut Report, days: &str, limit: u32) -> Result<()> {
    let sql = format!(
        "select player_id, {} as name, sum(gold) as gold, sum(experience) as experience, sum(items) as items, array_agg(distinct switch) as switches
         from (
           select player_id, case when item_id is null then change else 0 end, 0, case when item_id is null then 0 else change end, substr(reason, 9)
           from madang.ledger where change > 0 and reason like 'legacy: %' and created_at >= {SINCE}
           union all
           select player_id, 0, legacy_experience, 0, 'battle' from madang.player_day where legacy_experience > 0 and day >= madang.korean_day({SINCE})
         ) gains (player_id, gold, experience, items, switch)
         where exists (select from public.profiles where id = player_id)
         group by player_id order by sum(gold + experience + items) desc, player_id limit {limit}",
        name_of("player_id")
    );
    let columns = ["player", "id", "gold", "experience", "items", "switches"];
    report.table(
        "legacy",
        "Gained through a legacy switch",
        columns,
        &database.rows(&sql, &[days])?,
        |it: &LegacyGain| {
            let [gold, experience, items] =
                [it.gold, it.experience, it.items].map(|figure| format!("{figure:.0}"));
            [it.name.clone(), it.player_id.clone(), gold, experience, items, it.switches.join(", ")]
        },
    )
}
