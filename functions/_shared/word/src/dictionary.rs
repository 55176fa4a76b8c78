//! The compiled dictionary, read in place, under the operator's single-word edits.

use std::{collections::BTreeMap, ops::ControlFlow};

use fst::{IntoStreamer, Map, MapBuilder, Streamer};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::hangul::{Syllable, Word};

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

    /// How a compiled map holds it. An absent word is not in the map.
    fn code(self) -> Option<u64> {
        match self {
            Self::Listed(Tier::Common) => Some(0),
            Self::Listed(Tier::Normal) => Some(1),
            Self::Listed(Tier::Rare) => Some(2),
            Self::Prohibited => Some(3),
            Self::Absent => None,
        }
    }

    fn from_code(code: u64) -> Self {
        match code {
            0 => Self::Listed(Tier::Common),
            1 => Self::Listed(Tier::Normal),
            2 => Self::Listed(Tier::Rare),
            _ => Self::Prohibited,
        }
    }
}

/// The operator's edits. Each overrides what is compiled in.
pub type Edits = BTreeMap<Word, WordStatus>;

/// Two finite-state maps from a word's key to its tier.
#[derive(Debug, Clone)]
pub struct Dictionary<'a> {
    words: Map<&'a [u8]>,
    /// The words to choose from when any word fits, so that nothing has to scan them all.
    openers: Map<&'a [u8]>,
    pub hash: &'a str,
}

impl<'a> Dictionary<'a> {
    /// Takes two results of [`compile`]. It reads their headers and nothing more.
    pub fn open(words: &'a [u8], openers: &'a [u8], hash: &'a str) -> Result<Self, fst::Error> {
        Ok(Self { words: Map::new(words)?, openers: Map::new(openers)?, hash })
    }
}

/// Builds one of a [`Dictionary`]'s maps from words in order.
pub fn compile<'a>(words: impl IntoIterator<Item = (&'a Word, WordStatus)>) -> Result<Vec<u8>, fst::Error> {
    let mut builder = MapBuilder::memory();
    for (word, status) in words {
        if let Some(code) = status.code() {
            builder.insert(word.key(), code)?;
        }
    }
    builder.into_inner()
}

/// The dictionary as it stands now.
#[derive(Debug, Clone, Copy)]
pub struct Lexicon<'a> {
    pub dictionary: &'a Dictionary<'a>,
    pub edits: &'a Edits,
}

impl Lexicon<'_> {
    pub fn look_up(&self, word: &Word) -> WordStatus {
        let compiled =
            || self.dictionary.words.get(word.key()).map_or(WordStatus::Absent, WordStatus::from_code);
        self.edits.get(word).copied().unwrap_or_else(compiled)
    }

    /// Visits the listed words that begin with `first`, or the openers, until `visit` breaks.
    pub fn visit(
        &self,
        first: Option<Syllable>,
        mut visit: impl FnMut(Word, Tier) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut stream = match first.map(Syllable::key) {
            Some([high, low]) => {
                self.dictionary.words.range().ge([high, low]).le([high, low, u8::MAX]).into_stream()
            }
            None => self.dictionary.openers.stream(),
        };
        while let Some((key, code)) = stream.next() {
            let unedited = Word::from_key(key).filter(|word| !self.edits.contains_key(word));
            if let (Some(word), Some(tier)) = (unedited, WordStatus::from_code(code).tier()) {
                visit(word, tier)?;
            }
        }
        // A dead-end check comes here once for each word that it tries, so the edits are not scanned either.
        let from_first = first.into_iter().flat_map(|first| self.edits.range(Word::least_with(first)..));
        for (word, status) in from_first.take_while(|(word, _)| Some(word.first()) == first) {
            if let Some(tier) = status.tier() {
                visit(word.clone(), tier)?;
            }
        }
        ControlFlow::Continue(())
    }
}
