use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use madang_core::bounded::BoundedInt;

use crate::vocabulary::{
    attack_type::Weapon,
    numbers::{Amount, Fraction, Multiplier, Percent, Rounds},
    stats::Stat,
    status::StatusKind,
};

/// Unknown fields are refused, because a misspelt effect would silently do nothing.
#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(!deny_unknown_fields)]
pub struct Skill {
    pub id: String,
    pub name_ko: String,
    pub category: SkillCategory,
    pub sp_cost: Amount,
    #[serde(default)]
    pub requirements: SkillRequirements,
    #[serde(default)]
    pub cooldown: BoundedInt<0, 100>,
    pub cast_time: Option<BoundedInt<1, 10>>,

    pub base_damage: Option<Amount>,
    #[serde(default, deserialize_with = "madang_core::bounded::span")]
    pub hit_count: Option<[BoundedInt<1, 20>; 2]>,
    pub armor_penetration: Option<Fraction>,
    pub crit_bonus: Option<Percent>,
    pub damage_multiplier: Option<Multiplier>,
    pub execute_threshold: Option<Fraction>,
    pub execute_multiplier: Option<Multiplier>,
    pub first_strike_multiplier: Option<Multiplier>,
    pub bonus_vs_type: Option<TypeBonus>,
    pub instant_kill_chance: Option<Fraction>,

    pub heal_percent: Option<Percent>,
    pub status_effect: Option<StatusKind>,
    pub status_value: Option<Amount>,
    pub status_duration: Option<Rounds>,
    pub status_chance: Option<Percent>,
    pub block_bonus: Option<Amount>,
    pub dodge_bonus: Option<Amount>,
    pub damage_reduction: Option<Amount>,

    pub passive_trigger: Option<PassiveTrigger>,
    /// Makes it a passive skill: one that works by itself, and cannot be chosen.
    pub passive_effect: Option<PassiveEffect>,
}

impl Skill {
    pub fn is_passive(&self) -> bool {
        self.passive_effect.is_some()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PassiveTrigger {
    /// As in the client: any hit but the monster's opening one and its answer to a basic attack.
    OnHit,
    OnEveryHit,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PassiveEffect {
    #[serde(rename = "type")]
    pub kind: PassiveKind,
    pub value: Amount,
    /// Certain if absent.
    pub chance: Option<Percent>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PassiveKind {
    /// Returns `value` percent of the hit.
    DamageReflect,
    /// Deals `value`.
    Thorns,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum SkillCategory {
    Sword,
    Axe,
    Mace,
    Dagger,
    Spear,
    Bow,
    Crossbow,
    Staff,
    Fist,
    Kick,
    Martial,
    Defense,
    Utility,
}

impl SkillCategory {
    /// The proficiency that the category trains, for a player who holds `held`.
    pub fn proficiency(self, held: Weapon) -> Option<Weapon> {
        Some(match self {
            Self::Sword if held.is_sword() => held,
            Self::Axe => Weapon::Axe,
            Self::Mace => Weapon::Mace,
            Self::Dagger => Weapon::Dagger,
            Self::Spear => Weapon::Spear,
            Self::Bow => Weapon::Bow,
            Self::Crossbow => Weapon::Crossbow,
            Self::Staff => Weapon::Staff,
            Self::Fist => Weapon::Fist,
            Self::Kick => Weapon::Kick,
            Self::Martial => Weapon::Martial,
            Self::Sword | Self::Defense | Self::Utility => return None,
        })
    }

    pub fn works_with(self, held: Weapon) -> bool {
        matches!(self, Self::Kick | Self::Martial | Self::Defense | Self::Utility)
            || self.proficiency(held) == Some(held)
    }
}

#[skip_serializing_none]
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SkillRequirements {
    pub proficiency: BoundedInt<0, 100>,
    #[serde(deserialize_with = "super::enum_keys::read")]
    pub stats: BTreeMap<Stat, Amount>,
    pub equipment: Option<RequiredEquipment>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RequiredEquipment {
    Shield,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TypeBonus {
    #[serde(rename = "type")]
    pub kind: String,
    pub multiplier: Multiplier,
}

/// The stat that a weapon type's damage uses instead of STR.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct WeaponStat {
    pub id: Weapon,
    pub stat: Stat,
}
