//! The compiled dictionary, read in place, under the operator's single-word edits.

use std::{collections::BTreeMap, ops::ControlFlow};

use fst::{IntoStreamer, Map, MapBuilder, Streamer};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::hangul::{Syllable, Word};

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
pub enum Listing {
    Absent,
    Prohibited,
    #[serde(untagged)]
    Listed(Tier),
}

impl Listing {
    pub fn tier(self) -> Option<Tier> {
        if let Self::Listed(tier) = self { Some(tier) } else { None }
    }

    fn from_code(code: u64) -> Self {
        Tier::VARIANTS.get(code as usize).map_or(Self::Prohibited, |&tier| Self::Listed(tier))
    }
}

/// The operator's edits. Each overrides what is compiled in.
pub type Edits = BTreeMap<Word, Listing>;

/// Two finite-state maps from a word's key to its tier.
#[derive(Debug, Clone, Copy)]
pub struct Dictionary<'a> {
    pub words: &'a [u8],
    /// The words to choose from when any word fits, so that nothing has to scan them all.
    pub openers: &'a [u8],
    pub hash: &'a str,
}

/// Builds one of a [`Dictionary`]'s maps from words in order.
pub fn compile<'a>(words: impl IntoIterator<Item = (&'a Word, Listing)>) -> Result<Vec<u8>, fst::Error> {
    let mut builder = MapBuilder::memory();
    for (word, listing) in words {
        match listing {
            Listing::Listed(tier) => builder.insert(word.key(), tier as u64)?,
            Listing::Prohibited => builder.insert(word.key(), Tier::VARIANTS.len() as u64)?,
            Listing::Absent => {}
        }
    }
    builder.into_inner()
}

/// The dictionary as it stands now.
pub struct Lexicon<'a> {
    words: Map<&'a [u8]>,
    openers: Map<&'a [u8]>,
    edits: &'a Edits,
}

impl<'a> Lexicon<'a> {
    /// Reads two headers and nothing more.
    pub fn open(dictionary: Dictionary<'a>, edits: &'a Edits) -> Option<Self> {
        Some(Self {
            words: Map::new(dictionary.words).ok()?,
            openers: Map::new(dictionary.openers).ok()?,
            edits,
        })
    }

    pub fn look_up(&self, word: &Word) -> Listing {
        let compiled = || self.words.get(word.key()).map_or(Listing::Absent, Listing::from_code);
        self.edits.get(word).copied().unwrap_or_else(compiled)
    }

    /// Visits the listed words that begin with `first`, or the openers, until `visit` breaks.
    pub fn visit(
        &self,
        first: Option<Syllable>,
        mut visit: impl FnMut(Word, Tier) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut stream = match first.map(Syllable::key) {
            Some([high, low]) => self.words.range().ge([high, low]).le([high, low, u8::MAX]).into_stream(),
            None => self.openers.stream(),
        };
        while let Some((key, code)) = stream.next() {
            let unedited = Word::from_key(key).filter(|word| !self.edits.contains_key(word));
            if let (Some(word), Some(tier)) = (unedited, Listing::from_code(code).tier()) {
                visit(word, tier)?;
            }
        }
        // A dead-end check comes here once for each word that it tries, so the edits are not scanned either.
        let from_first = first.into_iter().flat_map(|first| self.edits.range(Word::least_with(first)..));
        for (word, listing) in from_first.take_while(|(word, _)| Some(word.first()) == first) {
            if let Some(tier) = listing.tier() {
                visit(word.clone(), tier)?;
            }
        }
        ControlFlow::Continue(())
    }
}
