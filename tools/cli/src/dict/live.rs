//! A deployment's single-word edits, which override the files.

use anyhow::{Context, Result, ensure};
use madang_content::dictionary;
use madang_rules::word::{
    dictionary::{Edits, Tier, WordStatus},
    hangul::Word,
};
use serde::Deserialize;

use super::{Words, on_one_line};
use crate::{audit, database::Database, settings::Target};

const UPSERT: &str = "insert into madang.word_edit (word, listing)
    select key, value from jsonb_each_text($1)
    on conflict (word) do update set listing = excluded.listing, edited_at = now() returning true";

pub fn read(database: &Database) -> Result<Edits> {
    #[derive(Deserialize)]
    struct Row {
        word: Word,
        listing: WordStatus,
    }
    let rows = database.rows::<Row>("select word, listing from madang.word_edit", &[])?;
    Ok(rows.into_iter().map(|row| (row.word, row.listing)).collect())
}

/// The files are enough to go on with, unless the user asked about a deployment by name.
pub fn edits_if_reachable(target: &Target) -> Result<Edits> {
    match target.settings().and_then(|settings| read(&Database::of(&settings)?)) {
        Err(error) if target.env.is_none() => {
            let why = format!("{error:#}");
            eprintln!(
                "Using the files alone, without live edits. {}",
                why.lines().next().unwrap_or_default()
            );
            Ok(Edits::new())
        }
        outcome => outcome,
    }
}

pub fn name(status: WordStatus) -> String {
    match status {
        WordStatus::Absent => "absent".to_owned(),
        WordStatus::Prohibited => "prohibited".to_owned(),
        WordStatus::Listed(tier) => tier.to_string(),
    }
}

/// Gives every word the status that `choose` makes of its present tier, in one transaction.
pub fn edit(args: &Words, choose: impl Fn(Option<Tier>) -> WordStatus) -> Result<()> {
    let bad = args.texts.iter().filter(|text| dictionary::word(text).is_none());
    let bad: Vec<_> = bad.map(|text| format!("`{}`", on_one_line(text))).collect();
    ensure!(bad.is_empty(), "Nothing was changed. Not 2 to 50 Hangul syllables: {}", bad.join(", "));
    let words: Vec<_> = args.texts.iter().filter_map(|text| dictionary::word(text)).collect();

    let settings = args.target.settings()?;
    let database = Database::of(&settings)?;
    let files = dictionary::read_about(&dictionary::dir(), &words)?;
    let live = read(&database).with_context(|| format!("Nothing was changed ({})", settings.source))?;
    // The edit first. A word that comes back after a removal regains the files' tier.
    let statuses = |word: &Word| [live.get(word), files.get(word)].into_iter().flatten().copied();

    let edits: Edits =
        words.iter().map(|word| (word.clone(), choose(statuses(word).find_map(WordStatus::tier)))).collect();
    audit::statement(&database, None, UPSERT, &[&serde_json::to_string(&edits)?])?;
    for (word, &now) in &edits {
        match statuses(word).next().unwrap_or(WordStatus::Absent) {
            before if before == now => println!("{word} was already {}.", name(now)),
            before => println!("{word} was {} and is now {}.", name(before), name(now)),
        }
    }
    Ok(())
}
