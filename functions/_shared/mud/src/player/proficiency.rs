//! Skill with weapons, elements and medicine, each from 0 to 100.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use strum::VariantArray;

use crate::vocabulary::{
    attack_type::{AttackType, Element, Weapon},
    injury::Method,
    lenient,
    numbers::plus_percent,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ProficiencyRank")]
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
        match proficiency {
            ..20 => Self::Novice,
            20..40 => Self::Apprentice,
            40..60 => Self::Journeyman,
            60..80 => Self::Expert,
            80..100 => Self::Master,
            100.. => Self::Grandmaster,
        }
    }

    /// In percent.
    pub fn damage_bonus(self) -> i64 {
        match self {
            Self::Novice => 0,
            Self::Apprentice => 5,
            Self::Journeyman => 10,
            Self::Expert => 15,
            Self::Master => 20,
            Self::Grandmaster => 25,
        }
    }

    pub fn multiplier(self) -> f64 {
        plus_percent(self.damage_bonus() as f64)
    }

    /// In percent.
    pub fn speed(self) -> i64 {
        match self {
            Self::Novice | Self::Apprentice => 0,
            Self::Journeyman => 5,
            Self::Expert => 10,
            Self::Master => 15,
            Self::Grandmaster => 20,
        }
    }

    /// The points that a victory gives, over an enemy `level_diff` levels above.
    pub fn gain(self, level_diff: i64) -> i64 {
        use Rank::*;
        match (level_diff, self) {
            (..-5, _) | (_, Grandmaster) => 0,
            (6.., Novice | Apprentice) => 3,
            (6.., Journeyman | Expert) | (1..=5, Novice | Apprentice | Journeyman) => 2,
            _ => 1,
        }
    }
}

/// Points by key.
pub type Category = BTreeMap<String, i64>;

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
    pub fn of(&self, attack_type: impl Into<AttackType>) -> i64 {
        match attack_type.into() {
            AttackType::Weapon(weapon) => value(&self.weapon, weapon.into()),
            AttackType::Element(element) => value(&self.magic, element.into()),
        }
    }

    pub fn rank(&self, attack_type: impl Into<AttackType>) -> Rank {
        Rank::of(self.of(attack_type))
    }

    /// Returns the points that fitted under 100.
    pub fn raise(&mut self, attack_type: impl Into<AttackType>, points: i64) -> i64 {
        match attack_type.into() {
            AttackType::Weapon(weapon) => raise(&mut self.weapon, weapon.into(), points),
            AttackType::Element(element) => raise(&mut self.magic, element.into(), points),
        }
    }

    /// The proficiency that one victory gives.
    pub fn learn_from_victory(&mut self, attack_type: AttackType, level_diff: i64) -> ProficiencyGain {
        let amount = self.raise(attack_type, self.rank(attack_type).gain(level_diff));
        ProficiencyGain { attack_type, amount, gained: amount > 0, level_diff }
    }

    pub fn in_medicine(&self, method: Method) -> i64 {
        value(&self.medical, method.into())
    }

    pub fn practise_medicine(&mut self, method: Method) {
        raise(&mut self.medical, method.into(), 1);
    }

    /// The categories that the rules can raise, with their columns.
    pub fn trained(&self) -> [(&'static str, &Category); 3] {
        [("weapon", &self.weapon), ("magic", &self.magic), ("medical", &self.medical)]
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProficiencyGain {
    #[serde(rename = "type")]
    pub attack_type: AttackType,
    pub amount: i64,
    pub gained: bool,
    pub level_diff: i64,
}
