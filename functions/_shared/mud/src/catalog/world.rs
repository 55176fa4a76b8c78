use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_with::skip_serializing_none;

use madang_core::bounded::BoundedInt;

use crate::vocabulary::{
    attack_type::{AttackType, Element},
    injury::Severity,
    numbers::{Amount, Level},
    sky::Period,
    stats::Stat,
};

/// Where new characters start, and where the faithless wake after a defeat.
pub const STARTING_MAP: &str = "starting_village";

#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "GameMap")]
pub struct Map {
    pub id: String,
    pub name_ko: String,
    #[serde(default)]
    pub name_en: String,
    pub description_ko: Option<String>,
    pub description_en: Option<String>,
    pub icon: Option<String>,
    pub min_level: Level,
    pub max_players: Option<Amount>,
    #[serde(default)]
    pub is_pvp: bool,
    pub is_safe_zone: bool,
    pub connected_maps: Vec<String>,
}

/// The lines that describe one map, by period.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Atmosphere {
    pub id: String,
    #[serde(deserialize_with = "super::enum_keys::read")]
    pub lines: BTreeMap<Period, Vec<String>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Healer {
    pub id: String,
    pub name_ko: String,
    pub map_id: String,
    pub light: Amount,
    pub medium: Amount,
    pub critical: Amount,
}

impl Healer {
    pub fn price(&self, severity: Severity) -> i64 {
        match severity {
            Severity::Light => self.light.get(),
            Severity::Medium => self.medium.get(),
            Severity::Critical => self.critical.get(),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Religion {
    pub id: String,
    pub name_ko: String,
    pub altar_map_id: String,
    #[serde(default)]
    pub requirements: Vows,
    #[serde(default)]
    pub offerings: Vec<Offering>,
}

/// What a religion asks of a newcomer.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Vows {
    pub min_karma: Option<BoundedInt<-100, 100>>,
    pub min_level: Option<Level>,
    #[serde(default, deserialize_with = "super::enum_keys::read")]
    pub min_stats: BTreeMap<Stat, Amount>,
    pub min_proficiency: Option<Training>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Training {
    #[serde(rename = "type")]
    pub discipline: Discipline,
    pub level: BoundedInt<0, 100>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Discipline {
    AnyMagic,
    #[serde(untagged)]
    AttackType(AttackType),
}

impl Discipline {
    pub fn attack_types(self) -> Vec<AttackType> {
        match self {
            Self::AnyMagic => <Element as strum::VariantArray>::VARIANTS.iter().map(|&e| e.into()).collect(),
            Self::AttackType(attack_type) => vec![attack_type],
        }
    }
}

impl<'de> Deserialize<'de> for Discipline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer)?.as_str() {
            "any_magic" => Ok(Self::AnyMagic),
            name => name.parse().map(Self::AttackType).map_err(de::Error::custom),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Offering {
    pub item_id: String,
    pub piety_gain: BoundedInt<1, 100>,
}
