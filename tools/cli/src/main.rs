//! The commands behind `./x`.

mod api;
mod build;
mod catalog;
mod database;
mod dict;
mod repo;
mod settings;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "./x", bin_name = "./x")]
enum Command {
    /// Build the Workers, the catalog and the playground into dist/
    Build(build::Args),
    /// Check the content catalogs
    #[command(subcommand)]
    Catalog(catalog::Command),
    /// Build, extend and query the word-chain dictionary
    #[command(subcommand)]
    Dict(dict::Command),
    /// Generate the OpenAPI document and the client's types from the Rust types
    Api(api::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Build(args) => build::run(&args),
        Command::Catalog(command) => catalog::run(&command),
        Command::Dict(command) => dict::run(&command),
        Command::Api(args) => api::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}
