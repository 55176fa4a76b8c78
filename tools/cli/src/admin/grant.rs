//! Gifts and corrections. They go through the player's tables, whose triggers write the ledger.

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use madang_rules::mud::catalog::Item;

use super::player::Who;
use crate::{audit, database::Database};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add gold, or with a negative amount take it
    #[command(allow_negative_numbers = true)]
    Gold {
        #[command(flatten)]
        who: Who,
        amount: i32,
        #[command(flatten)]
        why: Why,
    },
    /// Add items of the deployed catalog, whatever the player's load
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
}

pub fn run(database: &Database, command: &Command) -> Result<()> {
    match command {
        Command::Gold { who, amount, why } => gold(database, who, *amount, &why.reason),
        Command::Item { who, item_id, quantity, why } => item(database, who, item_id, *quantity, &why.reason),
    }
}

fn gold(database: &Database, who: &Who, amount: i32, reason: &str) -> Result<()> {
    ensure!(amount != 0, "The amount is 0, so there is nothing to grant.");
    let player = who.find(database)?;
    let balance: Option<i64> = audit::change(
        database,
        Some(&player.id),
        "select madang.grant_gold(id, :'amount', :'reason') from public.profiles
         where id = :'id' and gold + :'amount'::bigint between 0 and 2147483647",
        &[("id", &player.id), ("amount", &amount.to_string()), ("reason", reason)],
    )?;
    let bound = if amount < 0 { "less than no gold" } else { "more gold than a profile can hold" };
    let balance = balance.with_context(|| format!("That would leave {player} with {bound}."))?;
    println!("{player}: {amount:+} gold, now {balance}.");
    Ok(())
}

fn item(database: &Database, who: &Who, item_id: &str, quantity: u16, reason: &str) -> Result<()> {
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
    let held: Option<i64> = audit::change(
        database,
        Some(&player.id),
        "select madang.grant_item(:'id', :'item', :'kind', :'stack', :'quantity', :'reason')",
        &[
            ("id", &player.id),
            ("item", item_id),
            ("kind", item.kind.into()),
            ("stack", &item.kind.stack_size().to_string()),
            ("quantity", &quantity.to_string()),
            ("reason", reason),
        ],
    )?;
    let held = held.context("Nothing was stored.")?;
    println!("{player}: +{quantity} {item_id} ({}), now {held}.", item.name_ko);
    Ok(())
}
