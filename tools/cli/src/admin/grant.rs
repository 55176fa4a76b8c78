//! Gifts and corrections. They go through the player's tables, whose triggers write the ledger.

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use madang_rules::mud::catalog::Item;

use super::{
    input::some_text,
    who::{Player, Who},
};
use crate::{audit, database::Database, report::Time};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add gold, or with a negative amount take it
    #[command(
        allow_negative_numbers = true,
        after_help = "Example: ./x admin grant gold 홍길동 500 --reason outage --key outage-0105"
    )]
    Gold {
        #[command(flatten)]
        who: Who,
        amount: i32,
        #[command(flatten)]
        why: Why,
    },
    /// Add items of the deployed catalog, whatever the player's load
    #[command(after_help = "Example: ./x admin grant item 홍길동 acorn 30 --key event-12")]
    Item {
        #[command(flatten)]
        who: Who,
        item_id: String,
        #[arg(default_value_t = 1, value_parser = value_parser!(u16).range(1..=999))]
        quantity: u16,
        #[command(flatten)]
        why: Why,
    },
}

#[derive(clap::Args)]
pub struct Why {
    /// Kept in the ledger, after "admin: "
    #[arg(long, default_value = "grant")]
    reason: String,
    /// Any text. A repeat with the same key for the same player pays nothing
    #[arg(long, value_parser = some_text)]
    key: Option<String>,
}

pub fn run(database: &Database, command: &Command) -> Result<()> {
    match command {
        Command::Gold { who, amount, why } => gold(database, who, *amount, why),
        Command::Item { who, item_id, quantity, why } => item(database, who, item_id, *quantity, why),
    }
}

/// Runs `pay`, which returns the new balance. `None` if the key has paid this gift before.
fn once(
    database: &Database,
    player: &Player,
    why: &Why,
    gift: &str,
    pay: impl FnOnce() -> Result<i64>,
) -> Result<Option<i64>> {
    #[derive(serde::Deserialize)]
    struct Earlier {
        gift: String,
        created_at: Time,
    }
    audit::change(database, Some(&player.id), || {
        let Some(key) = &why.key else { return pay().map(Some) };
        // A racing copy waits here, and then finds the key taken.
        let claim = "insert into madang.keyed_grant (player_id, key, gift) values ($1, $2, $3) on conflict do nothing returning true";
        if database.finds(claim, &[&player.id, key, gift])? {
            return pay().map(Some);
        }
        let sql = "select gift, created_at from madang.keyed_grant where player_id = $1 and key = $2";
        let earlier: Earlier =
            database.rows(sql, &[&player.id, key])?.pop().context("The player has just been deleted.")?;
        ensure!(
            earlier.gift == gift,
            "Nothing was granted. That key gave {player} {} at {}.",
            earlier.gift,
            earlier.created_at
        );
        println!("{player} got {gift} under that key at {}, and is not paid again.", earlier.created_at);
        Ok(None)
    })
}

fn gold(database: &Database, who: &Who, amount: i32, why: &Why) -> Result<()> {
    ensure!(amount != 0, "The amount is 0, so there is nothing to grant.");
    let player = who.find(database)?;
    let gift = format!("{amount:+} gold");
    let balance = once(database, &player, why, &gift, || {
        let sql = "select madang.grant_gold(id, $2::integer, $3) from public.profiles
                   where id = $1 and gold::bigint + $2::integer between 0 and 2147483647";
        let balance: Option<i64> = database.value(sql, &[&player.id, &amount.to_string(), &why.reason])?;
        if let Some(balance) = balance {
            return Ok(balance);
        }
        let held: i64 = database
            .value("select coalesce(max(gold), 0) from public.profiles where id = $1", &[&player.id])?;
        let bound = if amount < 0 { "less than no gold" } else { "more gold than a profile can hold" };
        bail!("That would leave {player} with {bound}. They have {held}.")
    })?;
    balance.inspect(|balance| println!("{player}: {gift}, now {balance}."));
    Ok(())
}

fn item(database: &Database, who: &Who, item_id: &str, quantity: u16, why: &Why) -> Result<()> {
    let player = who.find(database)?;
    // The checkout may hold items that the Workers do not know yet.
    let items: Option<Vec<Item>> = database.value("select content->'items' from madang.catalog", &[])?;
    let items = items.context("No catalog has been published: run ./x deploy.")?;
    let item = items.iter().find(|item| item.id == item_id).with_context(|| {
        let similar = items.iter().filter(|item| item.id.contains(item_id) || item.name_ko.contains(item_id));
        let similar: String =
            similar.take(10).map(|item| format!("\n  {} ({})", item.id, item.name_ko)).collect();
        let lead = if similar.is_empty() { "" } else { " Similar ones:" };
        format!("The deployed catalog has no item {item_id:?}.{lead}{similar}")
    })?;
    let gift = format!("+{quantity} {item_id}");
    let (stack_size, quantity) = (item.kind.stack_size().to_string(), quantity.to_string());
    let values = [&*player.id, item_id, item.kind.into(), &stack_size, &quantity, &why.reason];
    let held = once(database, &player, why, &gift, || {
        database.value("madang.grant_item($1, $2, $3, $4, $5, $6)", &values)
    })?;
    held.inspect(|held| println!("{player}: {gift} ({}), now {held}.", item.name_ko));
    Ok(())
}
