//! What each letter looks like, for the database's rule on names. `madang.publish_letters` takes it.

use std::collections::BTreeMap;

use anyhow::Result;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

/// Besides Unicode's own list: the blank braille cell, the null notehead, and the marks of annotations and objects.
const DRAWS_NOTHING: &str = r"[\p{Default_Ignorable_Code_Point}\u2800\U0001D159\uFFF9-\uFFFC]";

/// For each letter that does not stand for itself: its look, and that of its lower case.
pub fn table() -> Result<BTreeMap<char, [String; 2]>> {
    let mut table = BTreeMap::new();
    // The other planes hold only rare ideographs and private use.
    let letters: String = ('!'..='\u{1FFFF}').chain('\u{E0000}'..='\u{E0FFF}').collect();
    // UTS 39 takes syllables apart, and would then see 아싸 in 앗사.
    for letter in letters.chars().filter(|letter| !('가'..='힣').contains(letter)) {
        let typed = letter.to_string();
        let looks = [look_of(&typed), look_of(&typed.to_lowercase())];
        if looks.iter().any(|look| *look != typed) {
            table.insert(letter, looks);
        }
    }
    for invisible in Regex::new(DRAWS_NOTHING)?.find_iter(&letters).flat_map(|found| found.as_str().chars()) {
        table.insert(invisible, Default::default());
    }
    Ok(table)
}

/// The skeleton of a capital may have one of its own once it is in lower case: M is m, which looks like rn.
fn look_of(text: &str) -> String {
    let lower = skeleton(text).collect::<String>().to_lowercase();
    skeleton(&lower).collect::<String>().to_lowercase().nfc().collect()
}
