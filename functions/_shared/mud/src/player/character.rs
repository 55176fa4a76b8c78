//! A character as the client describes it.

use std::collections::BTreeMap;

use madang_core::{bounded::BoundedInt, time::Iso};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

type Points = BoundedInt<-1000, 1000>;

/// The client's character document. Its stats include the race's and the preset's bonuses.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewCharacter {
    pub name: String,
    pub gender: Gender,
    pub race: Race,
    pub body_type: Points,
    #[serde(default)]
    pub preset: Option<Preset>,
    pub stats: ChosenStats,
    #[serde(default)]
    pub appearance: BTreeMap<String, Points>,
    #[serde(default)]
    pub colors: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChosenStats {
    pub str: Points,
    pub dex: Points,
    pub con: Points,
    pub int: Points,
    pub wis: Points,
    pub cha: Points,
    pub lck: Points,
    #[serde(default)]
    pub ambush_chance: Points,
    #[serde(default)]
    pub ambush_damage: Points,
}

/// A character as it is stored.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CreatedCharacter {
    #[serde(flatten)]
    pub character: NewCharacter,
    pub is_main: bool,
    pub created_at: Iso,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gender {
    Male,
    Female,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Race {
    Human,
    Elf,
    Orc,
    Dwarf,
    Darkelf,
    Goblin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "CharacterPreset")]
pub enum Preset {
    Warrior,
    Mage,
    Priest,
    Thief,
    Archer,
    None,
}
