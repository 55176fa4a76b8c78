//! Syllables and words.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

const FIRST: u32 = 0xAC00;
const INITIALS: [char; 19] = [
    'ㄱ', 'ㄲ', 'ㄴ', 'ㄷ', 'ㄸ', 'ㄹ', 'ㅁ', 'ㅂ', 'ㅃ', 'ㅅ', 'ㅆ', 'ㅇ', 'ㅈ', 'ㅉ', 'ㅊ', 'ㅋ', 'ㅌ',
    'ㅍ', 'ㅎ',
];
const FIRST_VOWEL: u32 = 'ㅏ' as u32;
const VOWELS: u16 = 21;
const FINALS: u16 = 28;
const NIEUN: u16 = 2;
const RIEUL: u16 = 5;
const IEUNG: u16 = 11;

pub const MIN_SYLLABLES: usize = 2;
pub const MAX_SYLLABLES: usize = 50;

/// What a player typed, less what they could not see. NFC joins the loose jamo that macOS sends;
/// NFKC would also join ㅅㅏ, which is a typing slip.
pub fn normalise(text: &str) -> String {
    let visible = text.replace(['\u{AD}', '\u{200B}', '\u{200C}', '\u{200D}', '\u{2060}', '\u{FEFF}'], "");
    let trimmed = visible.trim();
    if trimmed.chars().all(|c| Syllable::new(c).is_some()) {
        trimmed.to_owned()
    } else {
        trimmed.nfc().collect()
    }
}

/// One precomposed block, 가 to 힣.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Syllable(u16);

impl Syllable {
    pub fn new(c: char) -> Option<Self> {
        ('가'..='힣').contains(&c).then(|| Self((c as u32 - FIRST) as u16))
    }

    fn join(initial: u16, vowel: u16, last: u16) -> Self {
        Self((initial * VOWELS + vowel) * FINALS + last)
    }

    fn parts(self) -> (u16, u16, u16) {
        (self.0 / FINALS / VOWELS, self.0 / FINALS % VOWELS, self.0 % FINALS)
    }

    pub fn initial(self) -> char {
        INITIALS[usize::from(self.parts().0)]
    }

    pub fn vowel(self) -> char {
        char::from_u32(FIRST_VOWEL + u32::from(self.parts().1)).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// The index of its final consonant (받침); 0 for none.
    pub fn final_index(self) -> u16 {
        self.parts().2
    }

    /// Its form at the head of a word under 두음법칙, if that differs.
    pub fn dueum(self) -> Option<Self> {
        let initial = match (self.initial(), self.vowel()) {
            ('ㄹ', 'ㅏ' | 'ㅐ' | 'ㅗ' | 'ㅚ' | 'ㅜ' | 'ㅡ') => NIEUN,
            ('ㄹ', 'ㅑ' | 'ㅕ' | 'ㅖ' | 'ㅛ' | 'ㅠ' | 'ㅣ') | ('ㄴ', 'ㅕ' | 'ㅛ' | 'ㅠ' | 'ㅣ') => {
                IEUNG
            }
            _ => return None,
        };
        let (_, vowel, last) = self.parts();
        Some(Self::join(initial, vowel, last))
    }

    /// Those whose [`Self::dueum`] it is: 력 and 녁 for 역.
    pub fn before_dueum(self) -> impl Iterator<Item = Self> {
        let (_, vowel, last) = self.parts();
        let forms = [RIEUL, NIEUN].map(|initial| Self::join(initial, vowel, last));
        forms.into_iter().filter(move |form| form.dueum() == Some(self))
    }

    /// Every syllable that differs in exactly one of initial, vowel and final.
    fn slips(self) -> impl Iterator<Item = Self> {
        let (initial, vowel, last) = self.parts();
        let initials = (0..INITIALS.len() as u16).map(move |other| Self::join(other, vowel, last));
        let vowels = (0..VOWELS).map(move |other| Self::join(initial, other, last));
        let finals = (0..FINALS).map(move |other| Self::join(initial, vowel, other));
        initials.chain(vowels).chain(finals).filter(move |&other| other != self)
    }

    /// Two bytes that sort as the code point does.
    pub fn key(self) -> [u8; 2] {
        self.0.to_be_bytes()
    }
}

impl From<Syllable> for char {
    fn from(syllable: Syllable) -> Self {
        Self::from_u32(FIRST + u32::from(syllable.0)).unwrap_or(Self::REPLACEMENT_CHARACTER)
    }
}

impl TryFrom<char> for Syllable {
    type Error = &'static str;
    fn try_from(c: char) -> Result<Self, Self::Error> {
        Self::new(c).ok_or("not a Hangul syllable")
    }
}

impl fmt::Display for Syllable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(*self).fmt(f)
    }
}

impl JsonSchema for Syllable {
    fn schema_name() -> Cow<'static, str> {
        "Syllable".into()
    }
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^[가-힣]$" })
    }
}

/// One of a word's two ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Front,
    Back,
}

impl End {
    pub fn other(self) -> Self {
        if self == Self::Front { Self::Back } else { Self::Front }
    }
}

/// The initial consonants of a word of two syllables, such as ㄱㅅ.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Initials([u8; 2]);

impl Initials {
    /// `None` for a longer word.
    pub fn of(word: &Word) -> Option<Self> {
        let [first, second] = word.syllables() else { return None };
        Some(Self([first, second].map(|syllable| syllable.parts().0 as u8)))
    }

    pub fn from_key(key: &[u8]) -> Option<Self> {
        let key: [u8; 2] = key.try_into().ok()?;
        key.iter().all(|&index| usize::from(index) < INITIALS.len()).then_some(Self(key))
    }

    pub fn key(self) -> [u8; 2] {
        self.0
    }
}

impl From<Initials> for String {
    fn from(initials: Initials) -> Self {
        initials.0.iter().map(|&index| INITIALS[usize::from(index)]).collect()
    }
}

impl TryFrom<String> for Initials {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let index_of = |c| INITIALS.iter().position(|&initial| initial == c).map(|index| index as u8);
        let key: Option<Vec<u8>> = text.chars().map(index_of).collect();
        key.and_then(|key| Self::from_key(&key)).ok_or("not two initial consonants")
    }
}

impl JsonSchema for Initials {
    fn schema_name() -> Cow<'static, str> {
        "Initials".into()
    }
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^[ㄱ-ㅎ]{2}$" })
    }
}

/// From 2 to 50 syllables. Words sort by code point.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Word(Vec<Syllable>);

impl Word {
    /// `text` is already normalised.
    pub fn new(text: &str) -> Option<Self> {
        Self::of(text.chars().map(Syllable::new).collect::<Option<_>>()?)
    }

    fn of(syllables: Vec<Syllable>) -> Option<Self> {
        (MIN_SYLLABLES..=MAX_SYLLABLES).contains(&syllables.len()).then_some(Self(syllables))
    }

    /// No word that begins with `first` sorts before this one.
    pub(crate) fn least_with(first: Syllable) -> Self {
        Self(vec![first, Syllable(0)])
    }

    pub fn from_key(key: &[u8]) -> Option<Self> {
        let syllable = |&pair| Syllable::new(char::from_u32(FIRST + u32::from(u16::from_be_bytes(pair)))?);
        Self::of(key.as_chunks().0.iter().map(syllable).collect::<Option<_>>()?)
    }

    pub fn key(&self) -> Vec<u8> {
        self.0.iter().flat_map(|syllable| syllable.key()).collect()
    }

    pub fn syllables(&self) -> &[Syllable] {
        &self.0
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }

    pub fn first(&self) -> Syllable {
        self.0[0]
    }

    pub fn last(&self) -> Syllable {
        self.0[self.0.len() - 1]
    }

    pub fn at(&self, end: End) -> Syllable {
        match end {
            End::Front => self.first(),
            End::Back => self.last(),
        }
    }

    pub(crate) fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// Every word that is one slip of the finger away.
    pub fn near_misses(&self) -> impl Iterator<Item = Self> {
        self.0.iter().enumerate().flat_map(move |(index, syllable)| {
            syllable.slips().map(move |slip| {
                let mut word = self.clone();
                word.0[index] = slip;
                word
            })
        })
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|syllable| syllable.fmt(f))
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        word.to_string()
    }
}

impl TryFrom<String> for Word {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::new(&text).ok_or("not 2 to 50 Hangul syllables")
    }
}

impl JsonSchema for Word {
    fn schema_name() -> Cow<'static, str> {
        "Word".into()
    }
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^[가-힣]{2,50}$" })
    }
}
