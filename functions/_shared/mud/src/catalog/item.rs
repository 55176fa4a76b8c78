use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use strum::VariantArray;

use madang_core::bounded::{BoundedFloat, BoundedInt};

use crate::vocabulary::{
    attack_type::Weapon,
    numbers::{Amount, Level, floor, round},
    stats::Stat,
    status::StatusKind,
};

#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Item {
    pub id: String,
    pub name_ko: String,
    #[serde(default)]
    pub icon: String,
    #[serde(rename = "type")]
    pub kind: ItemKind,
    pub rarity: Rarity,
    /// In kilograms.
    pub weight: BoundedFloat<0, 1000>,
    pub value: Amount,
    pub sell_price: Amount,
    pub consumable_effect: Option<ConsumableEffect>,
    pub equipment_data: Option<Equipment>,
}

impl Item {
    pub fn grams(&self) -> i64 {
        round(self.weight.get() * 1000.0)
    }

    /// What the shop asks, if it stocks this.
    pub fn price(&self) -> Option<i64> {
        let price = floor(self.value.real() * self.rarity.value_multiplier());
        (matches!(self.kind, ItemKind::Equipment | ItemKind::Consumable) && price > 0).then_some(price)
    }

    /// The stamina that it gives, if it is food.
    pub fn food_points(&self) -> Option<i64> {
        let effect = self.consumable_effect.as_ref()?;
        (effect.kind == ConsumableKind::Stamina).then(|| effect.value.get())
    }

    /// What the shop pays.
    pub fn resale(&self) -> i64 {
        floor(self.sell_price.real() * self.rarity.value_multiplier())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ItemKind {
    Equipment,
    Consumable,
    Material,
    Misc,
}

impl ItemKind {
    pub fn stack_size(self) -> i64 {
        match self {
            Self::Equipment => 1,
            Self::Consumable => 20,
            Self::Material => 99,
            Self::Misc => 10,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Rarity {
    Crude,
    Common,
    Grand,
    Rare,
    Arcane,
    Heroic,
    Unique,
    Celestial,
    Divine,
    Epic,
    Legendary,
    Mythic,
    Eternal,
}

impl Rarity {
    pub fn drop_multiplier(self) -> f64 {
        match self {
            Self::Crude => 1.5,
            Self::Common => 1.0,
            Self::Grand => 0.6,
            Self::Rare => 0.35,
            Self::Arcane => 0.2,
            Self::Heroic => 0.12,
            Self::Unique => 0.07,
            Self::Celestial => 0.03,
            Self::Divine => 0.015,
            Self::Epic => 0.007,
            Self::Legendary => 0.003,
            Self::Mythic => 0.001,
            Self::Eternal => 0.0003,
        }
    }

    pub fn value_multiplier(self) -> f64 {
        match self {
            Self::Crude => 0.5,
            Self::Common => 1.0,
            Self::Grand => 2.0,
            Self::Rare => 4.0,
            Self::Arcane => 8.0,
            Self::Heroic => 15.0,
            Self::Unique => 30.0,
            Self::Celestial => 60.0,
            Self::Divine => 120.0,
            Self::Epic => 250.0,
            Self::Legendary => 500.0,
            Self::Mythic => 1000.0,
            Self::Eternal => 2500.0,
        }
    }
}

#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConsumableEffect {
    #[serde(rename = "type")]
    pub kind: ConsumableKind,
    #[serde(default)]
    pub value: Amount,
    pub status_effect: Option<String>,
}

impl ConsumableEffect {
    /// The status that a `cure` removes.
    pub fn cures(&self) -> Option<StatusKind> {
        self.status_effect.as_deref()?.parse().ok()
    }

    /// The tier of the crystal that a `buff` stands for.
    pub fn crystal(&self) -> Option<CrystalTier> {
        match self.status_effect.as_deref()? {
            "whisper_enabled" => Some(CrystalTier::Basic),
            "whisper_reply_enabled" => Some(CrystalTier::Advanced),
            "whisper_all_enabled" => Some(CrystalTier::Superior),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ConsumableKind {
    Heal,
    Mana,
    Stamina,
    HealPercent,
    ManaPercent,
    Cure,
    Buff,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CrystalTier {
    Basic,
    Advanced,
    Superior,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Equipment {
    pub slot: Slot,
    #[serde(default)]
    pub required_level: Level,
    pub weapon_type: Option<Weapon>,
    pub hand_type: Option<Grip>,
    pub off_hand_type: Option<String>,
    pub accessory_type: Option<String>,
    /// Only the client reads this.
    pub sprite: Option<serde_json::Value>,
    #[serde(default, deserialize_with = "super::enum_keys::read")]
    pub stats: GearStats,
}

impl Equipment {
    pub fn is_shield(&self) -> bool {
        self.off_hand_type.as_deref() == Some("shield")
    }

    pub fn is_two_handed(&self) -> bool {
        self.hand_type == Some(Grip::TwoHanded)
    }
}

pub type GearStats = BTreeMap<GearStat, BoundedInt<-10_000, 10_000>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Grip {
    OneHanded,
    TwoHanded,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, VariantArray,
)]
#[serde(rename_all = "camelCase")]
pub enum Slot {
    MainHand,
    OffHand,
    Helmet,
    Armor,
    Cloth,
    Pants,
    Ring1,
    Ring2,
    Necklace,
    Earring1,
    Earring2,
    Bracelet,
}

impl Slot {
    /// Every slot that an item made for this one fits.
    pub fn fitting(&self) -> &[Self] {
        match self {
            Self::Ring1 | Self::Ring2 => &[Self::Ring1, Self::Ring2],
            Self::Earring1 | Self::Earring2 => &[Self::Earring1, Self::Earring2],
            only => std::slice::from_ref(only),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum GearStat {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
    Lck,
    Attack,
    Defense,
    Magic,
    Hp,
    Mp,
    Speed,
    CritRate,
    DodgeChance,
    BlockChance,
    AmbushChance,
    AmbushDamage,
    LightRadius,
}

impl From<Stat> for GearStat {
    fn from(stat: Stat) -> Self {
        match stat {
            Stat::Str => Self::Str,
            Stat::Dex => Self::Dex,
            Stat::Con => Self::Con,
            Stat::Int => Self::Int,
            Stat::Wis => Self::Wis,
            Stat::Cha => Self::Cha,
            Stat::Lck => Self::Lck,
        }
    }
}
