//! The words that players want, and the dictionary lacks.

use anyhow::Result;
use madang_content::dictionary;
use madang_rules::word::hangul::Word;
use serde::{Deserialize, Serialize};

use super::live;
use crate::{database::Database, report::Format, settings::Target};

#[derive(clap::Args)]
pub struct Args {
    /// How many to list
    #[arg(long, default_value_t = 50)]
    limit: usize,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    target: Target,
}

#[derive(Serialize, Deserialize)]
struct Wanted {
    word: Word,
    refusals: i64,
    last_refused_on: String,
}

pub fn run(args: &Args) -> Result<()> {
    let database = Database::deployed(&args.target.settings()?)?;
    let sql = "select * from madang.wanted_word order by refusals desc, last_refused_on desc, word";
    let mut wanted: Vec<Wanted> = database.rows(sql, &[])?;
    let words: Vec<_> = wanted.iter().map(|it| it.word.clone()).collect();
    let (files, edits) = (dictionary::read_about(&dictionary::dir(), &words)?, live::read(&database)?);
    // Adding, removing or prohibiting a word is the operator's answer to it.
    wanted.retain(|it| !files.contains_key(&it.word) && !edits.contains_key(&it.word));
    wanted.truncate(args.limit);
    args.format.report(|report| {
        report.table("wanted", "Refused as unknown", ["word", "times", "last on"], &wanted, |it| {
            [it.word.to_string(), it.refusals.to_string(), it.last_refused_on.clone()]
        })
    })
}
