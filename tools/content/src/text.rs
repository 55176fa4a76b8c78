//! Text files as people really save them.

use anyhow::{Result, bail};
use encoding_rs::{EUC_KR, Encoding, UTF_8};

/// A BOM decides. Otherwise it is UTF-8 if all of it is valid, or else CP949, which Korean Excel writes.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (candidates, body) = match Encoding::for_bom(bytes) {
        Some((encoding, length)) => (vec![encoding], &bytes[length..]),
        // The Encoding Standard's EUC-KR is CP949.
        None => (vec![UTF_8, EUC_KR], bytes),
    };
    const ADVICE: &str = "save it as UTF-8 (a spreadsheet as CSV)";
    match candidates.iter().find_map(|it| it.decode_without_bom_handling_and_without_replacement(body)) {
        Some(text) if !text.contains('\0') => Ok(text.into_owned()),
        None if !body.contains(&0) => {
            // The encoding that gets furthest is the likeliest, and stops at the damage.
            let line = candidates.iter().map(|it| first_bad_line(it, body)).max().unwrap_or(1);
            bail!("line {line} is not valid UTF-8 or CP949; mend it, or {ADVICE}")
        }
        _ => bail!("it is not text in UTF-8, CP949, or UTF-16 with a BOM; {ADVICE}"),
    }
}

fn first_bad_line(encoding: &'static Encoding, bytes: &[u8]) -> usize {
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    1 + text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count()
}
