//! `./x admin`.

mod grant;
pub mod legacy;
mod player;

use anyhow::Result;

use crate::{database::Database, settings::Target};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show a player, their items, their latest matches and the end of their ledger
    Player(player::Who),
    /// Show a player's changes of gold and items, the newest first
    Ledger {
        #[command(flatten)]
        who: player::Who,
        /// How many entries
        #[arg(long, default_value_t = 50)]
        limit: u32,
    },
    /// Give a player gold or items, through the ledger
    #[command(subcommand)]
    Grant(grant::Command),
    /// List the existing client's forgeable writes, or open or close those of a feature
    #[command(override_usage = "./x admin legacy list\n       ./x admin legacy <FEATURE> <on|off>")]
    Legacy(legacy::Args),
}

pub fn run(Args { target, command }: &Args) -> Result<()> {
    let database = &Database::deployed(&target.settings()?)?;
    match command {
        Command::Player(who) => player::show(database, &who.find(database)?),
        Command::Ledger { who, limit } => player::ledger(database, &who.find(database)?, *limit),
        Command::Grant(command) => grant::run(database, command),
        Command::Legacy(args) => legacy::run(database, args),
    }
}
