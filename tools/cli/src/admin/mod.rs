//! `./x admin`.

mod account;
mod announce;
mod end_match;
mod grant;
pub mod input;
pub mod legacy;
pub mod maintenance;
mod names;
mod player;
mod quotas;
mod reports;
mod sanction;
mod settings;
mod stats;
mod suspects;
mod who;

use anyhow::{Result, ensure};
use madang_rules::id::Uuid;

use self::{sanction::Kind, who::Who};
use crate::{audit, database::Database, report::Format, settings::Target};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show players, matches and gold by day, the tables' sizes, and use against the plan's quotas
    #[command(after_help = "Example: ./x admin stats --days 30 --plan pro")]
    Stats(stats::Args),
    /// List the outliers in gold, experience and items, and who gained through a legacy switch
    #[command(after_help = "Example: ./x admin suspects --days 1")]
    Suspects(suspects::Args),
    /// Show a player, their items, their latest matches and the end of their ledger. Part of a name will do
    #[command(after_help = "Example: ./x admin player 길동")]
    Player {
        #[command(flatten)]
        who: Who,
        #[command(flatten)]
        format: Format,
    },
    /// Show a player's changes of gold and items, the newest first
    #[command(after_help = "Example: ./x admin ledger 홍길동 --limit 200")]
    Ledger {
        #[command(flatten)]
        who: Who,
        /// How many entries
        #[arg(long, default_value_t = 50)]
        limit: u32,
        #[command(flatten)]
        format: Format,
    },
    /// Give a player gold or items, through the ledger
    #[command(subcommand, after_help = "Example: ./x admin grant gold 홍길동 500 --key outage-0105")]
    Grant(grant::Command),
    /// Refuse a player everything, and take them out of their matches and off the leaderboards
    #[command(after_help = "Example: ./x admin ban 홍길동 --reason \"sold gold\" --for 7d")]
    Ban(sanction::Args),
    /// Lift a ban, one made in Supabase's dashboard included
    #[command(after_help = "Example: ./x admin unban 홍길동")]
    Unban(Who),
    /// Refuse a player's lines, whispers and new names
    #[command(after_help = "Example: ./x admin mute 홍길동 --reason spam --for 30m")]
    Mute(sanction::Args),
    /// Lift a mute
    #[command(after_help = "Example: ./x admin unmute 홍길동")]
    Unmute(Who),
    /// List the bans and mutes that are in force
    #[command(after_help = "Example: ./x admin sanctions --json")]
    Sanctions(Format),
    /// List players' open reports, show one with its evidence, or close it
    #[command(after_help = "Example: ./x admin reports --all")]
    Reports(reports::Args),
    /// List and change the words that are reserved in names
    #[command(subcommand, after_help = "Example: ./x admin names reserve 촌장")]
    Names(names::Command),
    /// End any running match with no winner, and free its players
    #[command(after_help = "Example: ./x admin end-match 0b9f2c54-7c1e-4d0a-9a52-3f6e8d1b7a40")]
    EndMatch {
        /// A fight, a word room, or the game that a room is playing. A room closes with its game
        #[arg(value_parser = input::match_id)]
        id: Uuid,
    },
    /// Print everything that is stored about a player, as JSON
    #[command(after_help = "Example: ./x admin export 홍길동 > player.json")]
    Export {
        #[command(flatten)]
        who: Who,
        /// Changes nothing: it is JSON in any case
        #[arg(long)]
        json: bool,
    },
    /// Delete a player's account, and take their name and their lines out of every table
    #[command(after_help = "Example: ./x admin erase 홍길동 --yes")]
    Erase {
        #[command(flatten)]
        who: Who,
        /// It cannot be undone. Without this, only say who would be erased
        #[arg(long)]
        yes: bool,
    },
    /// Send a notice to everyone online, which sync also shows for a while
    #[command(after_help = "Example: ./x admin announce \"10분 뒤에 점검합니다\" --for 10m")]
    Announce(announce::Args),
    /// Refuse every command but sync, and stop the clocks of all matches
    #[command(after_help = "Example: ./x admin maintenance on --message \"3시까지 점검합니다\"")]
    Maintenance(maintenance::Args),
    /// List the settings that apply at once, or set one
    #[command(after_help = "Example: ./x admin settings keep_matches 30d")]
    Settings(settings::Args),
    /// List the existing client's forgeable writes, or open or close those of a feature
    #[command(
        override_usage = "./x admin legacy list\n       ./x admin legacy <FEATURE> <on|off>",
        after_help = "Example: ./x admin legacy battle off"
    )]
    Legacy(legacy::Args),
    /// Show the operators' commands that changed something, the newest first
    #[command(after_help = "Example: ./x admin audit --limit 10")]
    Audit {
        /// How many entries
        #[arg(long, default_value_t = 50)]
        limit: u32,
        #[command(flatten)]
        format: Format,
    },
}

pub fn run(Args { target, command }: &Args) -> Result<()> {
    let database = &Database::deployed(&target.settings()?)?;
    // These three read only what the first release had.
    if !matches!(command, Command::Player { .. } | Command::Ledger { .. } | Command::Legacy(_)) {
        ensure!(
            database.has_table("madang.maintenance")?,
            "This database is behind this checkout: run {}.",
            target.command("deploy")
        );
    }
    match command {
        Command::Stats(args) => stats::run(database, args),
        Command::Suspects(args) => suspects::run(database, args),
        Command::Player { who, format } => {
            format.report(|report| player::show(database, report, &who.search(database)?))
        }
        Command::Ledger { who, limit, format } => {
            format.report(|report| player::ledger(database, report, &who.ledger_id(database)?, *limit))
        }
        Command::Grant(command) => grant::run(database, command),
        Command::Ban(args) => sanction::impose(database, Kind::Ban, args),
        Command::Unban(who) => sanction::lift(database, Kind::Ban, who),
        Command::Mute(args) => sanction::impose(database, Kind::Mute, args),
        Command::Unmute(who) => sanction::lift(database, Kind::Mute, who),
        Command::Sanctions(format) => format.report(|report| sanction::list(database, report, None)),
        Command::Reports(args) => reports::run(database, args),
        Command::Names(command) => names::run(database, command),
        Command::EndMatch { id } => end_match::run(database, *id),
        Command::Export { who, .. } => account::export(database, &who.find(database)?),
        Command::Erase { who, yes } => account::erase(database, &who.find(database)?, *yes),
        Command::Announce(args) => announce::run(database, args),
        Command::Maintenance(args) => maintenance::run(database, args),
        Command::Settings(args) => settings::run(database, args),
        Command::Legacy(args) => legacy::run(database, args),
        Command::Audit { limit, format } => format.report(|report| audit::show(database, report, *limit)),
    }
}
