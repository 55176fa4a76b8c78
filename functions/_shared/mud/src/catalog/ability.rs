use std::ops::Not;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::vocabulary::{
    attack_type::Element,
    numbers::{Amount, Fraction, Multiplier, Percent, Rounds},
    status::StatusKind,
};

/// Something that a monster may do in a battle in place of its plain attack.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(rename = "MonsterAbility", !deny_unknown_fields)]
pub struct Ability {
    pub id: String,
    pub name_ko: String,
    pub name_en: Option<String>,
    pub icon: Option<String>,
    /// Of its use, on a turn on which it can be used.
    pub chance: Fraction,
    /// Rounds before it can be used again.
    pub cooldown: Option<Rounds>,
    /// It is used only at or under this share of the monster's HP.
    pub below_hp: Option<Fraction>,
    /// The monster spends a turn announcing it, and uses it on the next.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub announced: bool,
    /// Makes it an attack, of this many times the plain one's damage.
    pub power: Option<Multiplier>,
    /// `reflect_ranged` sends it back.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub ranged: bool,
    /// It meets the player's WIS and resistance to this element, and not their armour.
    pub element: Option<Element>,
    /// Of the monster's max HP.
    pub heal_percent: Option<Percent>,
    pub status: Option<AbilityStatus>,
}

impl Ability {
    /// Whether `silence` stops it.
    pub fn is_magic(&self) -> bool {
        self.element.is_some() || self.heal_percent.is_some()
    }
}

/// A debuff goes on the player, and a buff on the monster.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(!deny_unknown_fields)]
pub struct AbilityStatus {
    #[serde(rename = "type")]
    pub kind: StatusKind,
    pub value: Option<Amount>,
    pub duration: Rounds,
    /// Certain if absent.
    pub chance: Option<Fraction>,
}
