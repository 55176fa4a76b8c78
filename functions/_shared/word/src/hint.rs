//! Hints: a familiar word, with one syllable cut down to its initial.

use crate::{
    dictionary::{Entry, Tier},
    hangul::{End, Word},
    judge::Judge,
    prompt::Prompt,
};

pub fn hints(judge: &Judge<'_>, most: usize) -> Vec<String> {
    let mut candidates = judge.candidates();
    candidates.sort_by_key(|entry| usefulness(entry, judge.prompt));
    let mut hints = Vec::new();
    for Entry { word, .. } in candidates {
        if hints.len() == most {
            break;
        }
        let hint = masked(&word, judge.prompt);
        if !hints.contains(&hint) && judge.allows_ending(&word) {
            hints.push(hint);
        }
    }
    hints
}

/// Lower is better. A hint that needs 두음법칙 looks like a mistake, and 시금ㅊ brings a word to mind where 시ㄱ may not.
fn usefulness(entry: &Entry, prompt: Prompt) -> (Tier, bool, bool, bool) {
    (entry.tier, !prompt.is_met_by(&entry.word), entry.word.length() == 2, !entry.is_for_beginners)
}

/// It hides the end that the player does not know already.
fn masked(word: &Word, prompt: Prompt) -> String {
    let hidden = if matches!(prompt, Prompt::Syllable(End::Back, _)) { 0 } else { word.length() - 1 };
    let syllables = word.syllables().iter().enumerate();
    syllables
        .map(|(place, &syllable)| if place == hidden { syllable.initial() } else { syllable.into() })
        .collect()
}
