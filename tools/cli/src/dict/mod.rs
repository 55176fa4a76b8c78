//! `./x dict`.

mod build;
mod mecab;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make words.tsv again from its three sources, which docs/dictionary.md says how to get
    Build(build::Args),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Build(args) => build::run(args),
    }
}
