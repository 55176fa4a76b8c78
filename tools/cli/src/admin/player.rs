//! Showing what a player holds.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{sanction, who::Player};
use crate::{
    audit,
    database::Database,
    report::{Report, Time, or_dash},
};

const RECENT: u32 = 10;

/// An adopted row may hold any number, and any time.
#[derive(Serialize, Deserialize)]
struct Profile {
    level: i64,
    experience: i64,
    gold: i64,
    stamina: i64,
    max_stamina: i64,
    stamina_updated_at: Option<Time>,
    map: String,
    karma: i64,
    religion: Option<String>,
}

pub fn show(database: &Database, report: &mut Report, player: &Player) -> Result<()> {
    profile(database, report, player)?;
    if audit::has_log(database)? {
        sanction::list(database, report, Some(player))?;
    }
    items(database, report, player)?;
    matches(database, report, player)?;
    ledger(database, report, &player.id, RECENT)
}

fn profile(database: &Database, report: &mut Report, player: &Player) -> Result<()> {
    #[derive(Serialize)]
    struct Both<'a> {
        #[serde(flatten)]
        player: &'a Player,
        #[serde(flatten)]
        profile: &'a Profile,
        over_budget_until: Option<Time>,
    }
    let sql = "select level, experience, gold, stamina, max_stamina, current_map_id as map, karma, religion->>'id' as religion,
                 case when stamina_updated_at between '0001-01-01' and '9999-01-01' then stamina_updated_at end as stamina_updated_at
               from public.profiles where id = $1";
    let profile: Profile =
        database.rows(sql, &[&player.id])?.pop().context("The player has just been deleted.")?;
    let over_budget_until = over_budget_until(database, player)?;
    let facts = [
        ("e-mail", or_dash(&player.email)),
        ("level", profile.level.to_string()),
        ("experience", profile.experience.to_string()),
        ("gold", profile.gold.to_string()),
        (
            "stamina",
            format!(
                "{} of {} at {}",
                profile.stamina,
                profile.max_stamina,
                or_dash(&profile.stamina_updated_at)
            ),
        ),
        ("map", profile.map.clone()),
        ("karma", profile.karma.to_string()),
        ("religion", or_dash(&profile.religion)),
        ("budget", over_budget_until.map_or("not spent".to_owned(), |until| format!("spent until {until}"))),
    ];
    let lines = facts.map(|(label, value)| [label.to_owned(), value]);
    report.section(
        "player",
        &Both { player, profile: &profile, over_budget_until },
        &player.to_string(),
        lines,
    )
}

fn over_budget_until(database: &Database, player: &Player) -> Result<Option<Time>> {
    if !database.has_table("madang.usage")? {
        return Ok(None);
    }
    database.value("to_timestamp((madang.budget_denial($1)->>'until')::float8 / 1000)", &[&player.id])
}

fn items(database: &Database, report: &mut Report, player: &Player) -> Result<()> {
    #[derive(Serialize, Deserialize)]
    struct Held {
        item_id: String,
        quantity: i64,
        equipped: Vec<String>,
    }
    let sql =
        "select item_id, sum(quantity) as quantity, array_remove(array_agg(equipped_slot), null) as equipped
               from public.inventory where user_id = $1 group by item_id order by item_id";
    report.list("items", "Items", &database.rows(sql, &[&player.id])?, |it: &Held| {
        [it.item_id.clone(), it.quantity.to_string(), it.equipped.join(", ")]
    })
}

fn matches(database: &Database, report: &mut Report, player: &Player) -> Result<()> {
    #[derive(Serialize, Deserialize)]
    struct Played {
        id: String,
        kind: String,
        ended_at: Option<Time>,
    }
    // Seats hold only the latest match, but every document names its players.
    let sql = format!(
        "select id, kind, ended_at from madang.match
         where strpos(document::text, $1) > 0 and (kind <> 'room' or ended_at is null)
         order by ended_at desc limit {RECENT}"
    );
    report.list("matches", "Matches", &database.rows(&sql, &[&player.id])?, |it: &Played| {
        [it.id.clone(), it.kind.clone(), it.ended_at.map_or("running".to_owned(), |at| format!("ended {at}"))]
    })
}

pub fn ledger(database: &Database, report: &mut Report, player_id: &str, limit: u32) -> Result<()> {
    #[derive(Serialize, Deserialize)]
    struct Entry {
        at: Time,
        /// Null for gold.
        item_id: Option<String>,
        change: i64,
        balance: i64,
        reason: String,
    }
    let sql = format!(
        "select created_at as at, item_id, change, sum(change) over (partition by item_id order by id) as balance, reason
         from madang.ledger where player_id = $1 order by id desc limit {limit}"
    );
    report.list("ledger", "Ledger", &database.rows(&sql, &[player_id])?, |it: &Entry| {
        let what = it.item_id.as_deref().unwrap_or("gold").to_owned();
        [it.at.to_string(), what, format!("{:+}", it.change), format!("= {}", it.balance), it.reason.clone()]
    })
}
