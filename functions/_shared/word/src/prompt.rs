//! What the next word must hook on to.

use crate::hangul::{End, Initials, Syllable, Word};

/// The [`End`] is the next word's own: its front in 끝말잇기, and its back in 앞말잇기.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prompt {
    /// A chain's first word.
    Any(End),
    Syllable(End, Syllable),
    Initials(Initials),
}

impl Prompt {
    /// The one that `word` leaves to the next player. `None` where words do not depend on each other.
    pub fn after(self, word: &Word) -> Option<Self> {
        match self {
            Self::Any(end) | Self::Syllable(end, _) => Some(Self::Syllable(end, word.at(end.other()))),
            Self::Initials(_) => None,
        }
    }

    /// The other syllables that 두음법칙 allows. It changes the front of a word, whichever way the chain runs.
    pub fn alternatives(self, dueum: bool) -> Vec<Syllable> {
        match self {
            Self::Syllable(End::Front, required) if dueum => required.dueum().into_iter().collect(),
            Self::Syllable(End::Back, required) if dueum => required.before_dueum().collect(),
            _ => Vec::new(),
        }
    }

    /// Itself, and one for each of its [`Self::alternatives`].
    pub fn with_alternatives(self, dueum: bool) -> Vec<Self> {
        let Self::Syllable(end, _) = self else { return vec![self] };
        let others = self.alternatives(dueum).into_iter().map(|syllable| Self::Syllable(end, syllable));
        std::iter::once(self).chain(others).collect()
    }

    pub fn is_met_by(self, word: &Word) -> bool {
        match self {
            Self::Any(_) => true,
            Self::Syllable(end, required) => word.at(end) == required,
            Self::Initials(initials) => Initials::of(word) == Some(initials),
        }
    }
}
