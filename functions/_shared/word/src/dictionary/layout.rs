//! The keys and values of a dictionary's two maps.
//!
//! The first maps each word's key to its [`Marks`]. The index holds several [`Section`]s, each under a byte of its own.

use super::{Entry, Pool, Tier, WordStatus};
use crate::{
    hangul::{End, Word},
    settings::Final,
};

#[derive(Debug, Clone, Copy)]
pub(super) enum Section {
    /// A word's key, to its marks: the words to choose from when any word fits.
    Openers(End),
    /// The key of a word spelled backwards, to its marks.
    Reversed,
    /// Initials and then the key of a word that has them, to its marks.
    ByInitials,
    DrawableInitials,
    /// A syllable, to its [`Followers`].
    Followers(End),
    /// These two are for live edits, which have no marks of their own.
    WithheldWords,
    WithheldStems,
}

impl Section {
    pub fn key(self, rest: &[u8]) -> Vec<u8> {
        let byte = match self {
            Self::Openers(End::Front) => 0,
            Self::Openers(End::Back) => 1,
            Self::Reversed => 2,
            Self::ByInitials => 3,
            Self::DrawableInitials => 4,
            Self::Followers(End::Front) => 5,
            Self::Followers(End::Back) => 6,
            Self::WithheldWords => 7,
            Self::WithheldStems => 8,
        };
        [&[byte], rest].concat()
    }
}

/// The key of every run of syllables in a word.
pub(super) fn parts(key: &[u8]) -> impl Iterator<Item = &[u8]> {
    let starts = (0..key.len()).step_by(2);
    starts.flat_map(move |start| (start + 2..=key.len()).step_by(2).map(move |end| &key[start..end]))
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Marks {
    pub status: WordStatus,
    pub is_volunteered: bool,
    pub is_for_beginners: bool,
}

const VOLUNTEERED: u64 = 4;
const FOR_BEGINNERS: u64 = 8;

impl Marks {
    /// Most words come to 0, which a map stores in no room at all.
    pub fn code(self) -> u64 {
        let status = match self.status.tier() {
            Some(Tier::Rare) => 0,
            Some(Tier::Normal) => 1,
            Some(Tier::Common) => 2,
            None => 3,
        };
        status
            + VOLUNTEERED * u64::from(self.is_volunteered)
            + FOR_BEGINNERS * u64::from(self.is_for_beginners)
    }

    pub fn from_code(code: u64) -> Self {
        let status = match code % VOLUNTEERED {
            0 => WordStatus::Listed(Tier::Rare),
            1 => WordStatus::Listed(Tier::Normal),
            2 => WordStatus::Listed(Tier::Common),
            _ => WordStatus::Prohibited,
        };
        Self { status, is_volunteered: code & VOLUNTEERED != 0, is_for_beginners: code & FOR_BEGINNERS != 0 }
    }

    pub fn is_in(self, pool: Pool) -> bool {
        self.status.tier().is_some() && (pool == Pool::Listed || self.is_volunteered)
    }

    pub fn entry(self, word: Word) -> Option<Entry> {
        Some(Entry { word, tier: self.status.tier()?, is_for_beginners: self.is_for_beginners })
    }
}

/// Counts of the volunteered words that hook on to one syllable. Each stops at 255.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Followers {
    /// Of two syllables, of three, and of more.
    all: [u8; 3],
    /// The same, less those that end in a final which a room can ban.
    never_banned: [u8; 3],
    pub for_beginners: u8,
}

/// Two syllables, three, or more.
pub(super) fn length_class(length: usize) -> usize {
    length.clamp(2, 4) - 2
}

impl Followers {
    pub(super) fn add(&mut self, word: &Word, marks: Marks) {
        let class = length_class(word.length());
        self.all[class] = self.all[class].saturating_add(1);
        self.never_banned[class] = self.never_banned[class].saturating_add(u8::from(!Final::could_ban(word)));
        self.for_beginners = self.for_beginners.saturating_add(u8::from(marks.is_for_beginners));
    }

    /// `allows` is asked about the lengths 2, 3 and 4, where 4 stands for any longer word too.
    pub fn count(&self, allows: impl Fn(usize) -> bool, bans_finals: bool) -> usize {
        let counts = if bans_finals { self.never_banned } else { self.all };
        (2..).zip(counts).filter(|&(length, _)| allows(length)).map(|(_, count)| usize::from(count)).sum()
    }

    pub(super) fn code(self) -> u64 {
        let ([a, b, c], [d, e, f]) = (self.all, self.never_banned);
        u64::from_le_bytes([a, b, c, d, e, f, self.for_beginners, 0])
    }

    pub(super) fn from_code(code: u64) -> Self {
        let [a, b, c, d, e, f, for_beginners, _] = code.to_le_bytes();
        Self { all: [a, b, c], never_banned: [d, e, f], for_beginners }
    }
}
