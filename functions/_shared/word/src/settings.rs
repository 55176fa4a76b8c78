//! A room's settings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use madang_core::{bounded::BoundedInt, refusal::ensure};

use crate::{
    hangul::{MIN_SYLLABLES, Word},
    refusal::{Conflict, Refusal},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "RoomPreset")]
pub enum Preset {
    #[default]
    Default,
    Classic,
    // 쿵쿵따
    ThreeSyllables,
    // 앞말잇기
    FirstSyllable,
    // 훈민정음
    Initials,
    Mission,
}

/// How many syllables a word must have. `three_two` alternates, from three.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WordLength {
    #[default]
    Any,
    Two,
    Three,
    ThreeTwo,
}

impl WordLength {
    /// Of the word that follows so many others. `None` if it is free.
    pub fn after(self, words_played: usize) -> Option<usize> {
        match self {
            Self::Any => None,
            Self::Two => Some(2),
            Self::Three => Some(3),
            Self::ThreeTwo => Some(3 - words_played % 2),
        }
    }
}

/// What a word takes from the one before: its `last` syllable to start with, its `first` to end with, or nothing but the round's `initials`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Chain {
    #[default]
    Last,
    First,
    Initials,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Survival,
    Score,
    Rounds,
}

/// A final consonant that a room can ban.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
pub enum Final {
    #[serde(rename = "ㄴ")]
    Nieun,
    #[serde(rename = "ㄹ")]
    Rieul,
    #[serde(rename = "ㅁ")]
    Mieum,
}

impl Final {
    pub fn ends(self, word: &Word) -> bool {
        let index = match self {
            Self::Nieun => 4,
            Self::Rieul => 8,
            Self::Mieum => 16,
        };
        word.last().final_index() == index
    }

    pub(crate) fn could_ban(word: &Word) -> bool {
        Self::VARIANTS.iter().any(|consonant| consonant.ends(word))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DeadEnds {
    Allow,
    NotFirst,
    Ban,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    pub mode: Mode,
    /// Seconds a turn.
    pub time_limit: i64,
    pub game_seconds: i64,
    pub rounds: i64,
    pub banned_finals: Vec<Final>,
    pub dueum: bool,
    pub dead_ends: DeadEnds,
    pub items: bool,
    pub dynamic_difficulty: bool,
    /// Whether a timeout puts a player out.
    pub eliminate: bool,
    /// Seats, computers included.
    pub capacity: usize,
    // A listing that an earlier release wrote lacks these three.
    #[serde(default)]
    pub word_length: WordLength,
    #[serde(default)]
    pub chain: Chain,
    /// Whether the room shows a syllable that earns a bonus.
    #[serde(default)]
    pub mission: bool,
}

/// The settings that a host changes. The rest stay.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct SettingsChange {
    pub mode: Option<Mode>,
    pub time_limit: Option<BoundedInt<15, 60>>,
    pub game_seconds: Option<BoundedInt<60, 1800>>,
    pub rounds: Option<BoundedInt<1, 50>>,
    pub banned_finals: Option<Vec<Final>>,
    pub dueum: Option<bool>,
    pub dead_ends: Option<DeadEnds>,
    pub items: Option<bool>,
    pub dynamic_difficulty: Option<bool>,
    /// Always on in survival. A change of mode resets it: on in rounds, off in score.
    pub eliminate: Option<bool>,
    pub capacity: Option<BoundedInt<2, 8>>,
    // Left out when absent, so that a request from before they existed still matches its receipt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub word_length: Option<WordLength>,
    /// A change to `first` clears `banned_finals`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chain: Option<Chain>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mission: Option<bool>,
}

impl From<Preset> for Settings {
    fn from(preset: Preset) -> Self {
        let classic = Self {
            mode: Mode::Survival,
            time_limit: 15,
            game_seconds: 300,
            rounds: 10,
            banned_finals: Vec::new(),
            dueum: true,
            dead_ends: DeadEnds::NotFirst,
            items: false,
            dynamic_difficulty: false,
            eliminate: true,
            capacity: 8,
            word_length: WordLength::Any,
            chain: Chain::Last,
            mission: false,
        };
        match preset {
            Preset::Classic => classic,
            Preset::Default => Self {
                time_limit: 30,
                banned_finals: Final::VARIANTS.to_vec(),
                dueum: false,
                dead_ends: DeadEnds::Allow,
                items: true,
                dynamic_difficulty: true,
                ..classic
            },
            Preset::ThreeSyllables => Self { word_length: WordLength::Three, ..classic },
            Preset::FirstSyllable => Self { chain: Chain::First, time_limit: 20, ..classic },
            Preset::Initials => Self { chain: Chain::Initials, ..classic },
            // In survival a bonus would decide nothing.
            Preset::Mission => {
                Self { mission: true, mode: Mode::Score, game_seconds: 180, eliminate: false, ..classic }
            }
        }
    }
}

impl Settings {
    pub fn with(&self, change: &SettingsChange) -> Result<Self, Refusal> {
        let mode = change.mode.unwrap_or(self.mode);
        let eliminate = if mode == self.mode { self.eliminate } else { mode != Mode::Score };
        let chain = change.chain.unwrap_or(self.chain);
        let still_banned = if chain == Chain::First { &[][..] } else { &self.banned_finals };
        let banned = change.banned_finals.as_deref().unwrap_or(still_banned);
        let changed = Self {
            mode,
            time_limit: change.time_limit.map_or(self.time_limit, BoundedInt::get),
            game_seconds: change.game_seconds.map_or(self.game_seconds, BoundedInt::get),
            rounds: change.rounds.map_or(self.rounds, BoundedInt::get),
            banned_finals: Final::VARIANTS.iter().copied().filter(|it| banned.contains(it)).collect(),
            dueum: change.dueum.unwrap_or(self.dueum),
            dead_ends: change.dead_ends.unwrap_or(self.dead_ends),
            items: change.items.unwrap_or(self.items),
            dynamic_difficulty: change.dynamic_difficulty.unwrap_or(self.dynamic_difficulty),
            eliminate: mode == Mode::Survival || change.eliminate.unwrap_or(eliminate),
            capacity: change.capacity.map_or(self.capacity, |seats| seats.get() as usize),
            word_length: change.word_length.unwrap_or(self.word_length),
            chain,
            mission: change.mission.unwrap_or(self.mission),
        };
        changed.check().map_err(Refusal::IncompatibleSettings)?;
        Ok(changed)
    }

    fn check(&self) -> Result<(), Conflict> {
        match self.chain {
            Chain::Last => Ok(()),
            Chain::First => ensure(self.banned_finals.is_empty(), Conflict::FirstWithBannedFinals),
            Chain::Initials => {
                ensure(
                    matches!(self.word_length, WordLength::Any | WordLength::Two),
                    Conflict::InitialsWithLength,
                )?;
                ensure(!self.mission, Conflict::InitialsWithMission)
            }
        }
    }

    /// Hard difficulty, as far as this room's other settings leave room for it.
    pub(crate) fn hardened(&self, time_limit: i64) -> Difficulty {
        let usual = Difficulty::from(self);
        let has_free_length = self.word_length == WordLength::Any && self.chain != Chain::Initials;
        Difficulty {
            level: DifficultyLevel::Hard,
            time_limit,
            min_word_length: if has_free_length { 3 } else { usual.min_word_length },
            banned_finals: if self.chain == Chain::First { Vec::new() } else { Final::VARIANTS.to_vec() },
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DifficultyLevel {
    Easy,
    Normal,
    Hard,
}

/// The rules that dynamic difficulty can change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Difficulty {
    pub level: DifficultyLevel,
    pub time_limit: i64,
    pub min_word_length: usize,
    pub banned_finals: Vec<Final>,
}

impl From<&Settings> for Difficulty {
    fn from(settings: &Settings) -> Self {
        Self {
            level: DifficultyLevel::Normal,
            time_limit: settings.time_limit,
            min_word_length: if settings.word_length == WordLength::Three { 3 } else { MIN_SYLLABLES },
            banned_finals: settings.banned_finals.clone(),
        }
    }
}
