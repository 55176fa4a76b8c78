//! What the dictionary says of some words.

use anyhow::Result;
use madang_content::dictionary;
use madang_rules::word::{dictionary::WordStatus, hangul::normalise};

use super::{Words, live, on_one_line};

pub fn run(args: &Words) -> Result<()> {
    let words: Vec<_> = args.texts.iter().filter_map(|text| dictionary::word(text)).collect();
    let mut statuses = dictionary::read_about(&dictionary::dir(), &words)?;
    statuses.extend(live::edits_if_reachable(&args.target)?);

    for text in &args.texts {
        let shown = on_one_line(&normalise(text));
        let status = match dictionary::word(text).and_then(|word| statuses.get(&word).copied()) {
            // Scripts read only a tier or `absent`, and nobody can play it.
            Some(WordStatus::Prohibited) => {
                eprintln!("{shown} is prohibited.");
                WordStatus::Absent
            }
            found => found.unwrap_or(WordStatus::Absent),
        };
        println!("{shown}\t{}", live::name(status));
    }
    Ok(())
}
