//! Skill with weapons, elements, medicine and single spells, each from 0 to 100.

use std::{collections::BTreeMap, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{injury::Method, lenient};
use crate::{
    figure::{floor, plus_percent},
    time::Iso,
};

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
#[schemars(rename = "AttackType")]
pub enum Art {
    Weapon(Weapon),
    Element(Element),
}

impl From<Weapon> for Art {
    fn from(weapon: Weapon) -> Self {
        Self::Weapon(weapon)
    }
}

impl From<Element> for Art {
    fn from(element: Element) -> Self {
        Self::Element(element)
    }
}

impl FromStr for Art {
    type Err = String;
    fn from_str(name: &str) -> Result<Self, String> {
        let known = name.parse().map(Self::Weapon).or_else(|_| name.parse().map(Self::Element));
        known.map_err(|_| format!("`{name}` is neither a weapon type nor an element"))
    }
}

impl<'de> Deserialize<'de> for Art {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Rank {
    Novice,
    Apprentice,
    Journeyman,
    Expert,
    Master,
    Grandmaster,
}

impl Rank {
    pub fn of(proficiency: i64) -> Self {
        use Rank::*;
        [Novice, Apprentice, Journeyman, Expert, Master, Grandmaster]
            [(proficiency.clamp(0, 100) / 20) as usize]
    }

    pub fn damage_bonus(self) -> i64 {
        self as i64 * 5
    }

    pub fn multiplier(self) -> f64 {
        plus_percent(self.damage_bonus() as f64)
    }

    pub fn speed(self) -> i64 {
        (self as i64 - 1).max(0) * 5
    }

    /// The points that a victory gives, over an enemy `level_diff` levels above.
    pub fn gain(self, level_diff: i64) -> i64 {
        let by_rank = match level_diff {
            6.. => [3, 3, 2, 2, 1, 0],
            1..=5 => [2, 2, 2, 1, 1, 0],
            -5..=0 => [1, 1, 1, 1, 1, 0],
            _ => [0; 6],
        };
        by_rank[self as usize]
    }
}

type Category = BTreeMap<String, i64>;

fn category<'de, D: Deserializer<'de>>(input: D) -> Result<Category, D::Error> {
    lenient::numbers::<100, D>(input)
}

/// The client's five categories. A missing key is 0, and keys that no rule reads are kept.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Proficiencies {
    #[serde(deserialize_with = "category")]
    pub weapon: Category,
    #[serde(deserialize_with = "category")]
    pub magic: Category,
    #[serde(deserialize_with = "category")]
    pub crafting: Category,
    #[serde(deserialize_with = "category")]
    pub medical: Category,
    #[serde(deserialize_with = "category")]
    pub knowledge: Category,
}

fn value(category: &Category, key: &str) -> i64 {
    category.get(key).copied().unwrap_or(0)
}

fn raise(category: &mut Category, key: &str, points: i64) -> i64 {
    let gained = points.min(100 - value(category, key));
    if gained > 0 {
        *category.entry(key.to_owned()).or_default() += gained;
    }
    gained
}

impl Proficiencies {
    pub fn of(&self, art: impl Into<Art>) -> i64 {
        match art.into() {
            Art::Weapon(weapon) => value(&self.weapon, weapon.into()),
            Art::Element(element) => value(&self.magic, element.into()),
        }
    }

    pub fn rank(&self, art: impl Into<Art>) -> Rank {
        Rank::of(self.of(art))
    }

    /// Returns the points that fitted under 100.
    pub fn raise(&mut self, art: impl Into<Art>, points: i64) -> i64 {
        match art.into() {
            Art::Weapon(weapon) => raise(&mut self.weapon, weapon.into(), points),
            Art::Element(element) => raise(&mut self.magic, element.into(), points),
        }
    }

    pub fn in_medicine(&self, method: Method) -> i64 {
        value(&self.medical, method.into())
    }

    pub fn practise_medicine(&mut self, method: Method) {
        raise(&mut self.medical, method.into(), 1);
    }

    /// With a 0 for every proficiency that the rules know, so that a screen can list them.
    pub fn spelled_out(&self) -> Self {
        fn fill<K: VariantArray + Copy + Into<&'static str>>(category: &mut Category) {
            for &key in K::VARIANTS {
                category.entry(key.into().to_owned()).or_default();
            }
        }
        let mut all = self.clone();
        fill::<Weapon>(&mut all.weapon);
        fill::<Element>(&mut all.magic);
        fill::<Method>(&mut all.medical);
        all
    }
}

/// A row of `spell_proficiency`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SpellPractice {
    #[serde(deserialize_with = "lenient::points")]
    pub experience: i64,
    pub cast_count: i64,
    #[serde(default, deserialize_with = "lenient::or_default")]
    pub last_cast_at: Option<Iso>,
}

/// What experience with one spell does to its figures.
#[derive(Debug, Clone, Copy)]
pub struct Mastery(Rank);

impl Mastery {
    pub fn of(experience: i64) -> Self {
        Self(Rank::of(experience))
    }

    pub fn bonus(self) -> f64 {
        [0.0, 0.05, 0.1, 0.15, 0.2, 0.25][self.0 as usize]
    }

    pub fn mp_cost(self, listed: i64) -> i64 {
        floor(listed as f64 * (1.0 - self.bonus())).max(1)
    }

    pub fn base_damage(self, listed: i64) -> i64 {
        floor(listed as f64 * (1.0 + self.bonus()))
    }

    pub fn cooldown(self, listed: i64) -> i64 {
        (listed - [0, 0, 0, 1, 1, 2][self.0 as usize]).max(0)
    }
}
