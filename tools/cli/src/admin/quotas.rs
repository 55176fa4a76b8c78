//! Use against what a Supabase plan includes, as of December 2026.

use anyhow::Result;
use serde::Serialize;

use crate::{
    database::Database,
    report::{Report, bar},
};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Plan {
    Free,
    Pro,
}

struct Quota {
    name: &'static str,
    free: i64,
    pro: i64,
    used: &'static str,
    shown: fn(i64) -> String,
}

const QUOTAS: [Quota; 3] = [
    Quota {
        name: "database size",
        free: 500_000_000,
        pro: 8_000_000_000,
        used: "pg_database_size(current_database())",
        shown: megabytes,
    },
    Quota {
        name: "players in the last 30 days",
        free: 50_000,
        pro: 100_000,
        used: "select count(distinct player_id) from madang.player_day where day > madang.korean_day(madang.clock()) - 30",
        shown: |count| count.to_string(),
    },
    // A broadcast counts once, and once for each who hears it. The database cannot see how many did.
    Quota {
        name: "Realtime messages in 30 days like the last, if one player hears each",
        free: 2_000_000,
        pro: 5_000_000,
        used: "select 2 * 30 * count(*) from realtime.messages where inserted_at > now() at time zone 'UTC' - interval '1 day'",
        shown: |count| count.to_string(),
    },
];

pub fn megabytes(bytes: i64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

pub fn show(database: &Database, report: &mut Report, plan: Plan) -> Result<()> {
    #[derive(Serialize)]
    struct Use {
        name: &'static str,
        used: i64,
        included: i64,
        #[serde(skip)]
        shown: fn(i64) -> String,
    }
    let measured = |Quota { name, free, pro, used, shown }| {
        let included = if let Plan::Free = plan { free } else { pro };
        Ok(Use { name, used: database.value(used, &[])?, included, shown })
    };
    let rows: Vec<_> = QUOTAS.into_iter().map(measured).collect::<Result<_>>()?;
    let title = if let Plan::Free = plan {
        "Quotas of Supabase's Free plan"
    } else {
        "Quotas of Supabase's Pro plan"
    };
    report.list("quotas", title, &rows, |&Use { name, used, included, shown }| {
        let share = format!("{}%", 100 * used / included);
        [name.to_owned(), format!("{} of {}", shown(used), shown(included)), share, bar(used, included)]
    })?;
    report.note("Only the dashboards know the egress, and the Workers' requests.");
    Ok(())
}
