//! Weapon types and elements.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Weapon {
    LightSword,
    MediumSword,
    GreatSword,
    Axe,
    Mace,
    Dagger,
    Spear,
    Bow,
    Crossbow,
    Staff,
    Fist,
    Shield,
    Kick,
    Martial,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DamageKind {
    Slash,
    Pierce,
    Crush,
}

impl Weapon {
    pub fn is_sword(self) -> bool {
        matches!(self, Self::LightSword | Self::MediumSword | Self::GreatSword)
    }

    pub fn damage_kind(self) -> DamageKind {
        match self {
            Self::MediumSword | Self::GreatSword | Self::Axe => DamageKind::Slash,
            Self::LightSword | Self::Dagger | Self::Spear | Self::Bow | Self::Crossbow => DamageKind::Pierce,
            Self::Mace | Self::Staff | Self::Fist | Self::Shield | Self::Kick | Self::Martial => {
                DamageKind::Crush
            }
        }
    }
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Element {
    Fire,
    Ice,
    Lightning,
    Earth,
    Holy,
    Dark,
}

/// A way to deal damage: a weapon type or an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum AttackType {
    Weapon(Weapon),
    Element(Element),
}

impl From<Weapon> for AttackType {
    fn from(weapon: Weapon) -> Self {
        Self::Weapon(weapon)
    }
}

impl From<Element> for AttackType {
    fn from(element: Element) -> Self {
        Self::Element(element)
    }
}

impl FromStr for AttackType {
    type Err = String;
    fn from_str(name: &str) -> Result<Self, String> {
        let known = name.parse().map(Self::Weapon).or_else(|_| name.parse().map(Self::Element));
        known.map_err(|_| format!("`{name}` is neither a weapon type nor an element"))
    }
}

impl<'de> Deserialize<'de> for AttackType {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
