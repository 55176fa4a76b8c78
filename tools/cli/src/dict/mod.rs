//! `./x dict`.

mod build;
mod import;
mod live;
mod lookup;
mod wanted;

use anyhow::Result;
use madang_rules::word::dictionary::{Tier, WordStatus};

use crate::settings::Target;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a line for each word: the word, a tab, and its tier or `absent`
    Lookup(Words),
    /// Make words playable in a deployment, at once
    Add {
        #[command(flatten)]
        words: Words,
        /// common, normal or rare [default: the word's present tier, or else normal]
        #[arg(long, value_parser = import::entry::tier)]
        tier: Option<Tier>,
    },
    /// Take words out of a deployment's dictionary, at once
    Remove(Words),
    /// Forbid words in a deployment, at once
    Prohibit(Words),
    /// List the words that players were most often refused as unknown
    Wanted(wanted::Args),
    /// Add a list's or a spreadsheet's words to imported.tsv, for the next build or deploy
    Import(import::Args),
    /// Make words.tsv again from its three sources (see docs/dictionary.md)
    Build(build::Args),
}

#[derive(clap::Args)]
pub struct Words {
    #[arg(required = true, value_name = "WORD")]
    texts: Vec<String>,
    #[command(flatten)]
    target: Target,
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Lookup(words) => lookup::run(words),
        Command::Add { words, tier } => {
            live::edit(words, |present| WordStatus::Listed(tier.or(present).unwrap_or(Tier::Normal)))
        }
        Command::Remove(words) => live::edit(words, |_| WordStatus::Absent),
        Command::Prohibit(words) => live::edit(words, |_| WordStatus::Prohibited),
        Command::Wanted(args) => wanted::run(args),
        Command::Import(args) => import::run(args),
        Command::Build(args) => build::run(args),
    }
}

/// `text` without the tabs and line breaks that would split a line of output.
fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
