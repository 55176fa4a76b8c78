//! The kinds of buff and debuff, and the modifiers that each stands for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum StatusKind {
    AtkUp,
    Berserk,
    MagicBoost,
    DamageUp,
    Empower,
    DefUp,
    DamageReduction,
    Fortify,
    Parry,
    Invincible,
    Shield,
    SpdUp,
    Haste,
    InitiativeUp,
    DodgeUp,
    DodgeNext,
    BlockUp,
    BlockNext,
    CritUp,
    Regen,
    Counter,
    PoisonWeapon,
    ReflectRanged,
    FireShield,
    IceArmor,
    StoneSkin,
    SacredShield,
    StormPower,
    Poison,
    Burn,
    Bleed,
    Disease,
    Blizzard,
    Stun,
    Freeze,
    Knockdown,
    Knockback,
    Petrify,
    Slow,
    Weaken,
    AtkDown,
    Disarm,
    DefDown,
    BlockDown,
    Blind,
    AccuracyDown,
    Vulnerable,
    HealReduction,
    Silence,
    Taunt,
    Static,
    Rooted,
    Curse,
    Fear,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Modifier {
    // Percentages.
    Attack,
    MagicDealt,
    LightningDealt,
    AllDealt,
    Defense,
    Taken,
    PhysicalResist,
    IceResist,
    FireResist,
    DarkResist,
    Speed,
    HealingCut,
    CounterChance,
    // Points of chance.
    Miss,
    Dodge,
    Block,
    Crit,
    // Flat HP.
    Tick,
    Regen,
    Reflect,
    WeaponPoison,
    // In force when above 0.
    NoDodge,
    NoFlee,
}

impl StatusKind {
    pub fn is_buff(self) -> bool {
        use StatusKind::*;
        match self {
            AtkUp | Berserk | MagicBoost | DamageUp | Empower | DefUp | DamageReduction | Fortify | Parry
            | Invincible | Shield | SpdUp | Haste | InitiativeUp | DodgeUp | DodgeNext | BlockUp
            | BlockNext | CritUp | Regen | Counter | PoisonWeapon | ReflectRanged | FireShield | IceArmor
            | StoneSkin | SacredShield | StormPower => true,
            Poison | Burn | Bleed | Disease | Blizzard | Stun | Freeze | Knockdown | Knockback | Petrify
            | Slow | Weaken | AtkDown | Disarm | DefDown | BlockDown | Blind | AccuracyDown | Vulnerable
            | HealReduction | Silence | Taunt | Static | Rooted | Curse | Fear => false,
        }
    }

    pub fn disables(self) -> bool {
        matches!(self, Self::Stun | Self::Freeze | Self::Knockdown | Self::Knockback | Self::Petrify)
    }

    pub fn max_stacks(self) -> i64 {
        if matches!(self, Self::Poison | Self::Burn | Self::Regen) { 3 } else { 1 }
    }

    /// These have no meaning of their own: a spell's fields give them one.
    pub fn is_only_a_name(self) -> bool {
        use StatusKind::*;
        matches!(
            self,
            FireShield | IceArmor | StoneSkin | SacredShield | StormPower | Static | Rooted | Curse | Fear
        )
    }

    /// Whether its strength is a figure that the skill or spell must give.
    pub fn needs_value(self) -> bool {
        self == Self::Shield || self.modifiers(0.0) != self.modifiers(1.0)
    }

    /// What it does at the strength `v`.
    pub(crate) fn modifiers(self, v: f64) -> Vec<(Modifier, f64)> {
        use {Modifier as M, StatusKind::*};
        match self {
            AtkUp => vec![(M::Attack, v)],
            Berserk => vec![(M::Attack, v), (M::Taken, 30.0)],
            MagicBoost => vec![(M::MagicDealt, v)],
            DamageUp | Empower => vec![(M::AllDealt, v)],
            DefUp => vec![(M::Defense, v)],
            DamageReduction => vec![(M::Taken, -v)],
            Fortify => vec![(M::Taken, -v), (M::NoFlee, 1.0)],
            Parry => vec![(M::Taken, -70.0)],
            SpdUp | Haste | InitiativeUp => vec![(M::Speed, v)],
            DodgeUp | DodgeNext => vec![(M::Dodge, v)],
            BlockUp | BlockNext => vec![(M::Block, v)],
            CritUp => vec![(M::Crit, v)],
            Regen => vec![(M::Regen, v)],
            Counter => vec![(M::CounterChance, v)],
            PoisonWeapon => vec![(M::WeaponPoison, v)],
            Poison | Burn | Bleed | Disease | Blizzard => vec![(M::Tick, v)],
            Slow => vec![(M::Speed, -v)],
            Weaken | AtkDown => vec![(M::Attack, -v)],
            Disarm => vec![(M::Attack, -50.0)],
            DefDown => vec![(M::Defense, -v)],
            BlockDown => vec![(M::Block, -v)],
            Blind | AccuracyDown => vec![(M::Miss, v)],
            Vulnerable => vec![(M::Taken, v)],
            HealReduction => vec![(M::HealingCut, v)],
            // The rest act by their presence, or through a spell's fields.
            _ => vec![],
        }
    }
}
