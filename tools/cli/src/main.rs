//! The commands behind `./x`.

mod admin;
mod api;
mod audit;
mod balance;
mod build;
mod catalog;
mod database;
mod deploy;
mod dict;
mod doctor;
mod http;
mod migrations;
mod realtime;
mod replay;
mod report;
mod settings;
mod terminal;
mod throwaway;

use std::process::ExitCode;

use clap::Parser;
use madang_build::repo;

#[derive(Parser)]
#[command(name = "./x", bin_name = "./x")]
enum Command {
    /// Build the Workers, the catalog and the playground into dist/
    Build(build::Args),
    /// Check the content catalogs and their balance
    #[command(subcommand)]
    Catalog(catalog::Command),
    /// Build, extend and query the word-chain dictionary
    #[command(subcommand)]
    Dict(dict::Command),
    /// Generate the OpenAPI document and the client's types from the Rust types
    Api(api::Args),
    /// Deploy to a Supabase project and a Cloudflare account. Safe to run again
    Deploy(deploy::Args),
    /// Check a running deployment, and say how to mend each fault
    #[command(after_help = "Example: ./x doctor --env production --play")]
    Doctor(doctor::Args),
    /// Run the game: figures, suspects, players, moderation, settings, announcements and maintenance
    #[command(after_help = "Example: ./x admin stats --env production")]
    Admin(admin::Args),
    /// Check a finished match's record, and play it again turn by turn
    Replay(replay::Args),
}

/// `println!` panics once a reader such as `head` has gone. Dying of SIGPIPE instead would also hide the
/// error of a child that stops reading its input.
fn ignore_closed_output() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.payload_as_str().is_some_and(|message| message.starts_with("failed printing to stdout")) {
            report(panic);
        }
    }));
}

fn main() -> ExitCode {
    ignore_closed_output();
    let outcome = match Command::parse() {
        Command::Build(args) => build::run(&args),
        Command::Catalog(command) => catalog::run(&command),
        Command::Dict(command) => dict::run(&command),
        Command::Api(args) => api::run(&args),
        Command::Deploy(args) => deploy::run(&args),
        Command::Doctor(args) => doctor::run(&args),
        Command::Admin(args) => admin::run(&args),
        Command::Replay(args) => replay::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Postgres's own messages may quote what a player wrote.
            format!("{error:#}").lines().for_each(|line| eprintln!("{}", terminal::plain(line)));
            ExitCode::FAILURE
        }
    }
}
