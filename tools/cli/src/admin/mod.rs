//! `./x admin`.

mod grant;
pub mod legacy;
mod listing;
mod names;
mod player;
mod reports;
mod sanction;

use anyhow::Result;

use self::{
    listing::{section, utc},
    sanction::Kind,
};
use crate::{audit, database::Database, settings::Target};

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
    /// Refuse a player everything, and take them out of their matches and off the leaderboards
    #[command(after_help = "Example: ./x admin ban 홍길동 --reason \"sold gold\" --for 7d")]
    Ban(sanction::Args),
    /// Lift a ban, one made in Supabase's dashboard included
    Unban(player::Who),
    /// Refuse a player's lines, whispers and new names
    #[command(after_help = "Example: ./x admin mute 홍길동 --reason spam --for 30m")]
    Mute(sanction::Args),
    /// Lift a mute
    Unmute(player::Who),
    /// List the bans and mutes that are in force
    Sanctions,
    /// List players' open reports, show one with its evidence, or close it
    Reports(reports::Args),
    /// List and change the words that are reserved in names
    #[command(subcommand)]
    Names(names::Command),
    /// Show the operators' commands that changed something, the newest first
    Audit {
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
    // A database from before the audit log has no moderation either.
    if !matches!(command, Command::Player(_) | Command::Ledger { .. } | Command::Legacy(_)) {
        audit::require_log(database)?;
    }
    match command {
        Command::Player(who) => player::show(database, &who.find(database)?),
        Command::Ledger { who, limit } => player::ledger(database, &who.find(database)?, *limit),
        Command::Ban(args) => sanction::impose(database, Kind::Ban, args),
        Command::Unban(who) => sanction::lift(database, Kind::Ban, who),
        Command::Mute(args) => sanction::impose(database, Kind::Mute, args),
        Command::Unmute(who) => sanction::lift(database, Kind::Mute, who),
        Command::Sanctions => sanction::list(database, None),
        Command::Reports(args) => reports::run(database, args),
        Command::Names(command) => names::run(database, command),
        Command::Audit { limit } => show_audit(database, *limit),
        Command::Grant(command) => grant::run(database, command),
        Command::Legacy(args) => legacy::run(database, args),
    }
}

fn show_audit(database: &Database, limit: u32) -> Result<()> {
    let sql = format!(
        "select array[{}, operator, command, coalesce(player_id::text, '')] from madang.audit order by id desc limit {limit}",
        utc("created_at")
    );
    section::<4>(database, "Audit log", &sql, &[])
}
