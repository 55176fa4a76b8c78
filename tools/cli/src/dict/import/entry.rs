//! A dictionary's notation for headwords and tiers.

use madang_content::dictionary;
use madang_rules::word::{
    dictionary::Tier,
    hangul::{Word, normalise},
};
use unicode_normalization::UnicodeNormalization;

const HYPHENS: [char; 4] = ['-', '‐', '‑', '–'];

/// A cell without its padding, or the quotes that stay on when a space comes before them.
pub fn tidy(cell: &str) -> String {
    normalise(cell.trim().trim_matches('"'))
}

/// A heading or a tier, whatever its case, width, spacing and punctuation.
pub fn label(cell: &str) -> String {
    cell.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The word in `사과05`, `바닷-가` or `육이오^전쟁`, or why there is none.
pub fn headword(cell: &str) -> Result<Word, &'static str> {
    if let Some(word) = Word::new(cell) {
        return Ok(word);
    }
    let text = tidy(cell);
    if text.is_empty() {
        return Err("it has no word");
    }
    let text = without_homograph_number(&text);
    if text.starts_with(HYPHENS) || text.ends_with(HYPHENS) {
        return Err("it is an affix or an ending");
    }
    // Not tabs or line breaks, which part two words.
    let is_mark = |c: char| c == '^' || HYPHENS.contains(&c) || (c.is_whitespace() && !c.is_control());
    dictionary::word(&text.replace(is_mark, "")).ok_or("it is not 2 to 50 Hangul syllables")
}

fn without_homograph_number(text: &str) -> &str {
    let bracketed = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
    match bracketed {
        Some((word, number)) if !number.is_empty() && number.chars().all(char::is_numeric) => word.trim_end(),
        _ => text.trim_end_matches(char::is_numeric).trim_end(),
    }
}

pub fn tier(cell: &str) -> Result<Tier, &'static str> {
    let tier = cell.parse().or_else(|_| label(cell).parse());
    tier.map_err(|_| "the tier is not common, normal or rare")
}
