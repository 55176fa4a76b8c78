//! Whether a word may be played, and which words could be.

use std::ops::ControlFlow;

use madang_core::refusal::ensure;

use crate::{
    dictionary::{Entry, Lexicon, Pool, Tier, WordStatus},
    hangul::{self, End, Word},
    prompt::Prompt,
    refusal::Refusal,
    settings::{DeadEnds, Final, WordLength},
};

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub lexicon: Lexicon<'a>,
    pub prompt: Prompt,
    pub used: &'a [Word],
    pub min_length: usize,
    pub word_length: WordLength,
    pub banned_finals: &'a [Final],
    pub dueum: bool,
    pub dead_ends: DeadEnds,
    /// What hints, suggestions and computers draw on.
    pub offered: Pool,
}

pub fn fits(prompt: Prompt, dueum: bool, word: &Word) -> bool {
    prompt.is_met_by(word) || prompt.with_alternatives(dueum).into_iter().any(|it| it.is_met_by(word))
}

pub fn ends_in(banned: &[Final], word: &Word) -> bool {
    banned.iter().any(|consonant| consonant.ends(word))
}

/// Everyday words first, then shorter ones, then by code point.
pub fn word_order(Entry { word, tier, .. }: &Entry) -> (Tier, usize, &Word) {
    (*tier, word.length(), word)
}

impl Judge<'_> {
    /// Checks 4 to 10, in order.
    pub fn check(&self, typed: &str) -> Result<(Word, Tier), Refusal> {
        let word = Word::new(&hangul::normalise(typed)).filter(|word| self.allows_length(word.length(), 0));
        let word = word.ok_or(match self.word_length.after(self.used.len()) {
            Some(syllables) => Refusal::Length { syllables },
            None => Refusal::Format { min: self.min_length },
        })?;
        ensure(!self.used.contains(&word), Refusal::Duplicate { word: word.clone() })?;
        match self.prompt {
            _ if fits(self.prompt, self.dueum, &word) => {}
            Prompt::Syllable(End::Front, required) => return Err(Refusal::Chain { required }),
            Prompt::Syllable(End::Back, required) => return Err(Refusal::ReverseChain { required }),
            Prompt::Initials(initials) => return Err(Refusal::Initials { initials }),
            Prompt::Any(_) => {}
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

    /// For the word that comes `ahead` words after the present one.
    fn allows_length(&self, length: usize, ahead: usize) -> bool {
        length >= self.min_length
            && self.word_length.after(self.used.len() + ahead).is_none_or(|it| it == length)
    }

    /// For a listed word that fits the chain: whether it passes the other checks up to 9.
    fn is_fresh(&self, word: &Word, ahead: usize) -> bool {
        self.allows_length(word.length(), ahead)
            && !ends_in(self.banned_finals, word)
            && !self.used.contains(word)
    }

    /// Check 10. It is the costly one, so callers ask it last and of as few words as they can.
    pub fn allows_ending(&self, word: &Word) -> bool {
        let forbidden = match self.dead_ends {
            DeadEnds::Allow => false,
            DeadEnds::NotFirst => matches!(self.prompt, Prompt::Any(_)),
            DeadEnds::Ban => true,
        };
        let has_follower = |next| self.any(next, |follower| follower != word && self.is_fresh(follower, 1));
        !forbidden || self.prompt.after(word).is_none_or(has_follower)
    }

    fn visit(
        &self,
        prompt: Prompt,
        pool: Pool,
        mut visit: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        prompt
            .with_alternatives(self.dueum)
            .into_iter()
            .try_for_each(|it| self.lexicon.visit(it, pool, &mut visit))
    }

    fn any(&self, prompt: Prompt, wanted: impl Fn(&Word) -> bool) -> bool {
        let stop_if =
            |it: Entry| if wanted(&it.word) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        self.visit(prompt, Pool::Listed, stop_if).is_break()
    }

    pub fn has_playable_word(&self) -> bool {
        self.any(self.prompt, |word| self.is_fresh(word, 0) && self.allows_ending(word))
    }

    /// The offered words that pass checks 4 to 9 now, in word order.
    pub fn candidates(&self) -> Vec<Entry> {
        let mut words = Vec::new();
        _ = self.visit(self.prompt, self.offered, |entry| {
            words.extend(self.is_fresh(&entry.word, 0).then_some(entry));
            ControlFlow::Continue(())
        });
        words.sort_unstable_by(|a, b| word_order(a).cmp(&word_order(b)));
        words
    }

    /// About how many volunteered words could follow `word`. It reads a table, and no words.
    pub fn estimate_followers(&self, word: &Word) -> usize {
        let prompts = self.prompt.after(word).into_iter().flat_map(|next| next.with_alternatives(self.dueum));
        let counts = prompts.map(|prompt| self.lexicon.dictionary.followers(prompt));
        counts
            .map(|it| it.count(|length| self.allows_length(length, 1), !self.banned_finals.is_empty()))
            .sum()
    }

    fn suggest(&self, unknown: &Word) -> Option<Word> {
        let near = unknown.near_misses().filter(|word| fits(self.prompt, self.dueum, word));
        let offered = near.filter_map(|word| self.lexicon.entry(word, self.offered));
        let playable = offered.filter(|it| self.is_fresh(&it.word, 0) && self.allows_ending(&it.word));
        playable.min_by(|a, b| word_order(a).cmp(&word_order(b))).map(|entry| entry.word)
    }
}
