use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_with::skip_serializing_none;

use madang_core::bounded::BoundedInt;

use crate::vocabulary::{
    attack_type::Element,
    numbers::{Amount, Fraction, Multiplier, Percent, Rounds},
    status::StatusKind,
};

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(!deny_unknown_fields)]
pub struct Spell {
    pub id: String,
    pub name_ko: String,
    pub element: Element,
    #[serde(rename = "type")]
    pub kind: SpellKind,
    #[serde(default)]
    pub base_damage: Amount,
    pub mp_cost: Amount,
    #[serde(default)]
    pub cooldown: BoundedInt<0, 100>,
    #[serde(default)]
    pub requirements: SpellRequirements,
    #[serde(default)]
    pub effect: SpellEffect,
}

impl Spell {
    pub fn strikes(&self) -> bool {
        matches!(self.kind, SpellKind::Attack | SpellKind::Dot)
    }

    /// The proficiency that its requirement counts.
    pub fn school(&self) -> Element {
        if self.kind == SpellKind::Heal { Element::Holy } else { self.element }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SpellKind {
    Attack,
    Dot,
    Heal,
    Buff,
    Debuff,
    Special,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpellRequirements {
    pub proficiency: BoundedInt<0, 100>,
    /// A level, not points.
    pub piety: BoundedInt<0, 5>,
    pub karma: Option<BoundedInt<-100, 100>>,
    pub religion: Option<String>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct SpellEffect {
    #[serde(rename = "type")]
    pub kind: Option<EffectKind>,
    pub duration: Option<Rounds>,
    pub chance: Option<Fraction>,
    pub cast_time: Option<BoundedInt<1, 10>>,

    pub damage_per_turn: Option<Amount>,
    pub heal_percent_per_turn: Option<Percent>,
    pub speed_reduction: Option<Fraction>,
    pub attack_reduction: Option<Fraction>,
    pub defense_bonus: Option<Multiplier>,
    pub damage_bonus: Option<Multiplier>,
    pub damage_reduction: Option<Fraction>,
    pub physical_resist: Option<Fraction>,
    pub ice_resist: Option<Fraction>,
    pub fire_resist: Option<Fraction>,
    pub dark_resist: Option<Fraction>,
    pub lightning_bonus: Option<Multiplier>,
    pub reflect_damage: Option<Amount>,
    pub no_dodge: bool,
    pub no_flee: bool,

    pub heal_percent: Option<Percent>,
    pub self_damage: Option<Amount>,
    pub ignore_defense: bool,
    pub ignore_wisdom: bool,
    pub bonus_vs_undead: Option<Multiplier>,
    pub bonus_vs_demon: Option<Multiplier>,
    /// The share of its damage that a `lifesteal` heals.
    pub amount: Option<Multiplier>,
    pub remove_debuffs: bool,
    pub fail_damage: Option<Amount>,
    pub level_diff_required: Option<BoundedInt<0, 100>>,
    pub daily_limit: Option<BoundedInt<1, 1000>>,
    /// With one monster in a battle, these two add nothing.
    pub targets: Option<BoundedInt<1, 100>>,
    pub aoe: bool,
}

impl SpellEffect {
    pub fn is(&self, instant: Instant) -> bool {
        self.kind == Some(EffectKind::Instant(instant))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "SpellEffectKind")]
pub enum EffectKind {
    Status(StatusKind),
    Instant(Instant),
}

/// The effects that are over when the spell is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::EnumString, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(rename = "InstantEffect")]
pub enum Instant {
    Heal,
    Lifesteal,
    Cleanse,
    InstantKill,
    InstantKillEvil,
    DeathSave,
    Chain,
}

impl<'de> Deserialize<'de> for EffectKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let known = name.parse().map(Self::Status).or_else(|_| name.parse().map(Self::Instant));
        known.map_err(|_| de::Error::custom(format!("unknown effect `{name}`")))
    }
}
