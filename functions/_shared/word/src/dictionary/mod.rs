//! The compiled dictionary, read in place, under the operator's single-word edits.

mod compile;
mod layout;

use std::{collections::BTreeMap, ops::ControlFlow};

use fst::{IntoStreamer, Map, Streamer};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use self::layout::{Marks, Section};
pub use self::{
    compile::{Lists, Maps, Withheld, compile},
    layout::Followers,
};
use crate::{
    hangul::{End, Initials, Word},
    prompt::Prompt,
};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Tier {
    Common,
    Normal,
    Rare,
}

/// What the dictionary, or an edit, says of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WordStatus {
    Absent,
    Prohibited,
    #[serde(untagged)]
    Listed(Tier),
}

impl WordStatus {
    pub fn tier(self) -> Option<Tier> {
        if let Self::Listed(tier) = self { Some(tier) } else { None }
    }
}

/// The operator's edits. Each overrides what is compiled in.
pub type Edits = BTreeMap<Word, WordStatus>;

/// A word that may be played.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub word: Word,
    pub tier: Tier,
    /// A young child knows it.
    pub is_for_beginners: bool,
}

/// Which of the listed words are meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pool {
    /// All that a human may play.
    Listed,
    /// Those that the server says of its own accord: as a computer's word, a hint or a suggestion.
    Volunteered,
}

/// Two finite-state maps, which `layout` describes.
#[derive(Debug, Clone)]
pub struct Dictionary<'a> {
    words: Map<&'a [u8]>,
    /// Every other way to a word than by its front, so that nothing has to scan them all.
    index: Map<&'a [u8]>,
    pub hash: &'a str,
}

impl<'a> Dictionary<'a> {
    /// Takes the two [`Maps`]. It reads their headers and nothing more.
    pub fn open(words: &'a [u8], index: &'a [u8], hash: &'a str) -> Result<Self, fst::Error> {
        Ok(Self { words: Map::new(words)?, index: Map::new(index)?, hash })
    }

    fn marks(&self, word: &Word) -> Option<Marks> {
        self.words.get(word.key()).map(Marks::from_code)
    }

    fn withholds(&self, word: &Word) -> bool {
        let has = |section: Section, key: &[u8]| self.index.contains_key(section.key(key));
        let key = word.key();
        has(Section::WithheldWords, &key) || layout::parts(&key).any(|part| has(Section::WithheldStems, part))
    }

    /// How many volunteered words meet `prompt`, before any edit. Only a syllable has a count.
    pub fn followers(&self, prompt: Prompt) -> Followers {
        let Prompt::Syllable(end, syllable) = prompt else { return Followers::default() };
        let code = self.index.get(Section::Followers(end).key(&syllable.key()));
        code.map(Followers::from_code).unwrap_or_default()
    }

    /// Those that many common words have.
    pub fn drawable_initials(&self) -> Vec<Initials> {
        let mut all = Vec::new();
        _ = scan(&self.index, &Section::DrawableInitials.key(&[]), |key, _| {
            all.extend(Initials::from_key(&key[1..]));
            ControlFlow::Continue(())
        });
        all
    }
}

fn scan(
    map: &Map<&[u8]>,
    prefix: &[u8],
    mut visit: impl FnMut(&[u8], u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut stream = map.range().ge(prefix).le([prefix, &[u8::MAX]].concat()).into_stream();
    while let Some((key, code)) = stream.next() {
        visit(key, code)?;
    }
    ControlFlow::Continue(())
}

/// The dictionary as it stands now.
#[derive(Debug, Clone, Copy)]
pub struct Lexicon<'a> {
    pub dictionary: &'a Dictionary<'a>,
    pub edits: &'a Edits,
}

impl Lexicon<'_> {
    pub fn look_up(&self, word: &Word) -> WordStatus {
        let compiled = || self.dictionary.marks(word).map_or(WordStatus::Absent, |marks| marks.status);
        self.edits.get(word).copied().unwrap_or_else(compiled)
    }

    /// `None` unless the word is in that pool.
    pub fn entry(&self, word: Word, pool: Pool) -> Option<Entry> {
        let compiled = self.dictionary.marks(&word);
        let marks = match self.edits.get(&word) {
            Some(&status) => Marks {
                status,
                is_volunteered: match status.tier() {
                    Some(Tier::Rare) => compiled.is_some_and(|marks| marks.is_volunteered),
                    _ => !self.dictionary.withholds(&word),
                },
                is_for_beginners: compiled.is_some_and(|marks| marks.is_for_beginners),
            },
            None => compiled?,
        };
        marks.is_in(pool).then(|| marks.entry(word))?
    }

    /// Visits the words that meet `prompt`, until `visit` breaks. When any word would, it visits the openers.
    pub fn visit(
        &self,
        prompt: Prompt,
        pool: Pool,
        mut visit: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Dictionary { words, index, .. } = self.dictionary;
        // `skipped` is how much of a key comes before the word.
        let (map, prefix, skipped) = match prompt {
            Prompt::Syllable(End::Front, syllable) => (words, syllable.key().to_vec(), 0),
            Prompt::Syllable(End::Back, syllable) => (index, Section::Reversed.key(&syllable.key()), 1),
            Prompt::Any(end) => (index, Section::Openers(end).key(&[]), 1),
            Prompt::Initials(initials) => (index, Section::ByInitials.key(&initials.key()), 3),
        };
        let is_reversed = matches!(prompt, Prompt::Syllable(End::Back, _));
        scan(map, &prefix, |key, code| {
            let marks = Marks::from_code(code);
            let word = marks.is_in(pool).then(|| Word::from_key(&key[skipped..])).flatten();
            let word = word.map(|word| if is_reversed { word.reversed() } else { word });
            let unedited = word.filter(|word| !self.edits.contains_key(word));
            unedited.and_then(|word| marks.entry(word)).map_or(ControlFlow::Continue(()), &mut visit)
        })?;
        self.edited(prompt).into_iter().filter_map(|word| self.entry(word.clone(), pool)).try_for_each(visit)
    }

    fn edited(&self, prompt: Prompt) -> Vec<&Word> {
        match prompt {
            Prompt::Any(_) => Vec::new(),
            // A dead-end check comes here once for each word that it tries.
            Prompt::Syllable(End::Front, first) => {
                let from_first = self.edits.range(Word::least_with(first)..).map(|(word, _)| word);
                from_first.take_while(|word| word.first() == first).collect()
            }
            _ => self.edits.keys().filter(|word| prompt.is_met_by(word)).collect(),
        }
    }
}
