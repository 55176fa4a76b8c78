//! A room's settings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use madang_core::bounded::BoundedInt;

use crate::hangul::MIN_SYLLABLES;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "RoomPreset")]
pub enum Preset {
    #[default]
    Default,
    Classic,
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
    /// As [`crate::hangul::Syllable::final_index`] counts.
    pub fn index(self) -> u16 {
        match self {
            Self::Nieun => 4,
            Self::Rieul => 8,
            Self::Mieum => 16,
        }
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
}

impl From<Preset> for Settings {
    fn from(preset: Preset) -> Self {
        let classic = preset == Preset::Classic;
        Self {
            mode: Mode::Survival,
            time_limit: if classic { 15 } else { 30 },
            game_seconds: 300,
            rounds: 10,
            banned_finals: if classic { Vec::new() } else { Final::VARIANTS.to_vec() },
            dueum: classic,
            dead_ends: if classic { DeadEnds::NotFirst } else { DeadEnds::Allow },
            items: !classic,
            dynamic_difficulty: !classic,
            eliminate: true,
            capacity: 8,
        }
    }
}

impl Settings {
    pub fn with(&self, change: &SettingsChange) -> Self {
        let mode = change.mode.unwrap_or(self.mode);
        let eliminate = if mode == self.mode { self.eliminate } else { mode != Mode::Score };
        let banned = change.banned_finals.as_ref().unwrap_or(&self.banned_finals);
        Self {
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
            min_word_length: MIN_SYLLABLES,
            banned_finals: settings.banned_finals.clone(),
        }
    }
}
