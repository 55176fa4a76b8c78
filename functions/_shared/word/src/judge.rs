//! Whether a word may be played, and which words could be.

use std::ops::ControlFlow;

use madang_core::refusal::ensure;

use crate::{
    dictionary::{Lexicon, Tier, WordStatus},
    hangul::{self, Syllable, Word},
    refusal::Refusal,
    settings::{DeadEnds, Final},
};

pub struct Judge<'a> {
    pub lexicon: Lexicon<'a>,
    pub required: Option<Syllable>,
    pub used: &'a [Word],
    pub min_length: usize,
    pub banned_finals: &'a [Final],
    pub dueum: bool,
    pub dead_ends: DeadEnds,
}

/// The other syllable that may follow `required`.
pub fn alternative(required: Option<Syllable>, dueum: bool) -> Option<Syllable> {
    required.filter(|_| dueum)?.dueum()
}

pub fn fits(required: Option<Syllable>, dueum: bool, word: &Word) -> bool {
    required.is_none_or(|syllable| word.first() == syllable)
        || alternative(required, dueum) == Some(word.first())
}

pub fn ends_in(banned: &[Final], word: &Word) -> bool {
    banned.iter().any(|consonant| consonant.index() == word.last().final_index())
}

/// Everyday words first, then shorter ones, then by code point.
pub fn word_order((word, tier): &(Word, Tier)) -> (Tier, usize, &Word) {
    (*tier, word.length(), word)
}

impl Judge<'_> {
    /// Checks 4 to 10, in order.
    pub fn check(&self, typed: &str) -> Result<(Word, Tier), Refusal> {
        let word = Word::new(&hangul::normalise(typed)).filter(|word| word.length() >= self.min_length);
        let word = word.ok_or(Refusal::Format { min: self.min_length })?;
        ensure(!self.used.contains(&word), Refusal::Duplicate { word: word.clone() })?;
        if let Some(required) = self.required {
            ensure(fits(self.required, self.dueum, &word), Refusal::Chain { required })?;
        }
        let tier = match self.lexicon.look_up(&word) {
            WordStatus::Listed(tier) => tier,
            WordStatus::Prohibited => return Err(Refusal::Prohibited),
            WordStatus::Absent => {
                return Err(Refusal::NotInDictionary { suggestion: self.suggest(&word), word });
            }
        };
        ensure(!ends_in(self.banned_finals, &word), Refusal::BannedEnding { last: word.last() })?;
        ensure(self.allows_ending(&word), Refusal::DeadEnd)?;
        Ok((word, tier))
    }

    /// For a listed word that fits the chain: whether it passes the other checks up to 9.
    fn is_fresh(&self, word: &Word) -> bool {
        word.length() >= self.min_length && !ends_in(self.banned_finals, word) && !self.used.contains(word)
    }

    /// Check 10. It is the costly one, so callers ask it last and of as few words as they can.
    pub fn allows_ending(&self, word: &Word) -> bool {
        let forbidden = match self.dead_ends {
            DeadEnds::Allow => false,
            DeadEnds::NotFirst => self.required.is_none(),
            DeadEnds::Ban => true,
        };
        !forbidden || self.any_after(Some(word.last()), |next| next != word)
    }

    fn visit_after(
        &self,
        required: Option<Syllable>,
        mut visit: impl FnMut(Word, Tier) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut visit_playable =
            |word, tier| if self.is_fresh(&word) { visit(word, tier) } else { ControlFlow::Continue(()) };
        self.lexicon.visit(required, &mut visit_playable)?;
        match alternative(required, self.dueum) {
            Some(other) => self.lexicon.visit(Some(other), &mut visit_playable),
            None => ControlFlow::Continue(()),
        }
    }

    fn any_after(&self, required: Option<Syllable>, wanted: impl Fn(&Word) -> bool) -> bool {
        let stop_if =
            |word, _| if wanted(&word) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        self.visit_after(required, stop_if).is_break()
    }

    pub fn has_playable_word(&self) -> bool {
        self.any_after(self.required, |word| self.allows_ending(word))
    }

    /// The words that pass checks 4 to 9 now, in word order.
    pub fn candidates(&self) -> Vec<(Word, Tier)> {
        let mut words = Vec::new();
        _ = self.visit_after(self.required, |word, tier| {
            words.push((word, tier));
            ControlFlow::Continue(())
        });
        words.sort_unstable_by(|a, b| word_order(a).cmp(&word_order(b)));
        words
    }

    pub fn hints(&self, most: usize) -> Vec<String> {
        let mut hints = Vec::new();
        for (word, _) in self.candidates() {
            if hints.len() == most {
                break;
            }
            if !hints.contains(&word.hint()) && self.allows_ending(&word) {
                hints.push(word.hint());
            }
        }
        hints
    }

    fn suggest(&self, unknown: &Word) -> Option<Word> {
        let near = unknown.near_misses().filter(|word| fits(self.required, self.dueum, word));
        let listed = near.filter_map(|word| self.lexicon.look_up(&word).tier().map(|tier| (word, tier)));
        let playable = listed.filter(|(word, _)| self.is_fresh(word) && self.allows_ending(word));
        playable.min_by(|a, b| word_order(a).cmp(&word_order(b))).map(|(word, _)| word)
    }
}
