//! What the dictionary says of some words.

use std::io::{Write, stdout};

use anyhow::Result;
use madang_content::dictionary;
use madang_rules::word::{dictionary::Listing, hangul::normalise};

use super::{Words, live, on_one_line};

pub fn run(args: &Words) -> Result<()> {
    let words: Vec<_> = args.texts.iter().filter_map(|text| dictionary::word(text)).collect();
    let mut listings = dictionary::read_about(&dictionary::dir(), &words)?;
    listings.extend(live::edits_if_reachable(&args.target)?);

    for text in &args.texts {
        let shown = on_one_line(&normalise(text));
        let listing = match dictionary::word(text).and_then(|word| listings.get(&word).copied()) {
            // Scripts read only a tier or `absent`, and nobody can play it.
            Some(Listing::Prohibited) => {
                eprintln!("{shown} is prohibited.");
                Listing::Absent
            }
            found => found.unwrap_or(Listing::Absent),
        };
        writeln!(stdout(), "{shown}\t{}", live::name(listing))?;
    }
    Ok(())
}
