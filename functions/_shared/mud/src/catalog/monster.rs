use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::bounded::BoundedInt;

use super::Ability;
use crate::vocabulary::{
    attack_type::{DamageKind, Element},
    numbers::{Amount, Fraction, Level, Multiplier},
    sky::Period,
};

/// A whole catalog entry: the client shows it, and a running fight keeps its own copy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Monster {
    pub id: String,
    pub name_ko: String,
    #[serde(default)]
    pub name_en: String,
    #[serde(default)]
    pub icon: String,
    #[serde(default)]
    pub description: Description,
    #[serde(rename = "type")]
    pub kind: String,
    pub alignment: Alignment,
    pub map_id: String,
    pub level: Level,
    pub element: Option<Element>,
    pub behavior: Behavior,
    pub stats: MonsterStats,
    pub rewards: Bounty,
    #[serde(default)]
    pub drops: Vec<Drop>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spawn_condition: Option<SpawnCondition>,
    /// Tried in order on each of its turns in a battle.
    // Not `abilities`, under which the existing client keeps something else.
    #[serde(rename = "battleAbilities", default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability>,
}

impl Monster {
    pub fn appears_at(&self, period: Period) -> bool {
        self.spawn_condition.as_ref().is_none_or(|condition| condition.period.contains(&period))
    }

    pub fn ever_attacks(&self) -> bool {
        self.behavior != Behavior::Passive && self.stats.attack.get() > 0
    }

    pub fn ability(&self, id: &str) -> Option<&Ability> {
        self.abilities.iter().find(|ability| ability.id == id)
    }

    pub fn is_a(&self, kind: &str) -> bool {
        self.kind == kind || (kind == "large" && matches!(self.kind.as_str(), "construct" | "dragon"))
    }

    pub fn resistance(&self, kind: DamageKind) -> f64 {
        let Some(resistance) = &self.stats.resistance else { return 1.0 };
        match kind {
            DamageKind::Slash => resistance.slash_resist.get(),
            DamageKind::Pierce => resistance.pierce_resist.get(),
            DamageKind::Crush => resistance.crush_resist.get(),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Description {
    pub ko: String,
    pub en: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Alignment {
    Good,
    Neutral,
    Evil,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Behavior {
    Passive,
    Defensive,
    Aggressive,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MonsterStats {
    pub hp: BoundedInt<1, 1_000_000>,
    pub attack: Amount,
    pub defense: Amount,
    pub speed: BoundedInt<0, 1000>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resistance: Option<Resistance>,
}

/// Each multiplies the damage taken.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Resistance {
    pub slash_resist: Multiplier,
    pub pierce_resist: Multiplier,
    pub crush_resist: Multiplier,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Bounty {
    pub exp: Amount,
    pub gold: Amount,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Drop {
    pub item_id: String,
    pub chance: Fraction,
    /// The least and the most.
    #[serde(deserialize_with = "madang_core::bounded::span")]
    pub quantity: [BoundedInt<1, 999>; 2],
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpawnCondition {
    pub period: Vec<Period>,
}
