//! What a word is worth.

use serde::Serialize;

use crate::{
    dictionary::Tier,
    hangul::{Syllable, Word},
};

const MISSION_BONUS: i64 = 5;

pub fn mission_bonus(word: &Word, mission: Option<Syllable>) -> i64 {
    if mission.is_some_and(|syllable| word.syllables().contains(&syllable)) { MISSION_BONUS } else { 0 }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Score {
    pub base: i64,
    pub length: i64,
    pub speed: i64,
    pub vowel: i64,
    pub rare: i64,
}

impl Score {
    pub fn of(word: &Word, tier: Tier, elapsed_ms: i64) -> Self {
        let vowel_points = word.syllables().iter().map(|syllable| match syllable.vowel() {
            'ㅢ' | 'ㅟ' => 3,
            'ㅞ' | 'ㅝ' | 'ㅚ' | 'ㅙ' => 2,
            'ㅘ' => 1,
            _ => 0,
        });
        Self {
            base: word.length() as i64,
            length: match word.length() {
                7.. => 5,
                5..=6 => 2,
                _ => 0,
            },
            speed: match elapsed_ms {
                ..=5000 => 3,
                5001..=10_000 => 1,
                _ => 0,
            },
            vowel: vowel_points.sum(),
            rare: if tier == Tier::Rare { 5 } else { 0 },
        }
    }

    pub fn total(self, doubled: bool) -> i64 {
        (self.base + self.length + self.speed + self.vowel + self.rare) * if doubled { 2 } else { 1 }
    }
}
