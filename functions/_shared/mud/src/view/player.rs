//! What a status screen shows.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use strum::VariantArray;

use madang_core::{id::PlayerId, time::Iso};

use crate::{
    activity::treatment,
    catalog::{Catalog, CrystalTier, GearStats, Grip, Item, Slot},
    combat::spoils::Defeat,
    player::{
        Player,
        account::Account,
        burden::Burden,
        faith::{self, Faith, KarmaRank},
        injury::{self, Injury},
        inventory::{Stack, Worn},
        proficiency::Proficiencies,
        requirements,
        sheet::Sheet,
        stamina,
    },
    vocabulary::{
        id::{InjuryId, StackId},
        injury::Severity,
        stats::{self, Stats},
    },
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Player")]
pub struct PlayerView {
    pub id: PlayerId,
    /// Null until a character exists.
    pub name: Option<String>,
    pub level: i64,
    pub experience: i64,
    pub experience_to_advance: i64,
    pub gold: i64,
    /// With gear.
    pub stats: Stats,
    pub stamina: i64,
    pub max_stamina: i64,
    pub current_hp: i64,
    pub max_hp: i64,
    pub recoverable_hp: i64,
    pub current_mp: i64,
    pub max_mp: i64,
    pub current_map_id: String,
    /// Newest first, equipped items included.
    pub inventory: Vec<StackView>,
    /// Every slot, null if it is empty.
    #[schemars(extend("required" = Slot::VARIANTS))]
    pub equipment: BTreeMap<Slot, Option<WornView>>,
    pub weight: Weight,
    pub proficiencies: Proficiencies,
    /// Experience by spell id.
    pub spell_proficiencies: BTreeMap<String, i64>,
    pub learned_skills: Vec<String>,
    pub usable_spells: Vec<String>,
    /// The MP that each of `usableSpells` costs this player.
    pub spell_costs: BTreeMap<String, i64>,
    pub injuries: Vec<OwnInjury>,
    pub karma: i64,
    pub karma_rank: KarmaRank,
    pub religion: Option<Faith>,
    pub piety_level: i64,
    pub whisper_charges: i64,
    pub crystal_tier: Option<CrystalTier>,
    #[serde(flatten)]
    pub account: Account,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Injury")]
pub struct InjuryView {
    pub id: InjuryId,
    #[serde(rename = "type")]
    pub severity: Severity,
    pub occurred_at: Iso,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub natural_heal_at: Option<Iso>,
}

impl From<&Injury> for InjuryView {
    fn from(injury: &Injury) -> Self {
        let Injury { severity, occurred_at, natural_heal_at, .. } = *injury;
        Self { id: injury.id(), severity, occurred_at, source: injury.source.clone(), natural_heal_at }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OwnInjury {
    #[serde(flatten)]
    pub injury: InjuryView,
    /// The most HP that the player could have with this injury alone. `recoverableHp` counts them all.
    pub hp_cap: i64,
    /// The gold that this map's healer asks. Null where there is none.
    pub treatment_price: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Defeat")]
pub struct DefeatView {
    pub respawn_map_id: String,
    pub injury: Option<InjuryView>,
}

impl From<&Defeat> for DefeatView {
    fn from(defeat: &Defeat) -> Self {
        Self { respawn_map_id: defeat.respawn_map_id.clone(), injury: defeat.injury.as_ref().map(Into::into) }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "InventoryItem")]
pub struct StackView {
    pub id: StackId,
    pub item_id: String,
    pub item_type: String,
    pub quantity: i64,
    /// The gold that a shop pays for each one. Null for an item that is not in the catalog.
    pub sell_price: Option<i64>,
    pub acquired_at: Iso,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot_index: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equipped_slot: Option<Slot>,
}

impl StackView {
    fn of(stack: Stack, catalog: &Catalog) -> Self {
        let sell_price = catalog.item(&stack.item_id).map(Item::resale);
        let Stack { id, item_id, item_type, quantity, acquired_at, slot_index, equipped_slot } = stack;
        Self { id, item_id, item_type, quantity, sell_price, acquired_at, slot_index, equipped_slot }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "EquippedItem")]
pub struct WornView {
    pub inventory_id: StackId,
    pub item_id: String,
    pub item_name: String,
    /// For a weapon, its proficiency key.
    pub item_type: &'static str,
    pub icon: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand_type: Option<Grip>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub off_hand_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accessory_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprite: Option<serde_json::Value>,
    pub stats: GearStats,
}

impl From<Worn<'_>> for WornView {
    fn from(Worn { stack, item, equipment, .. }: Worn<'_>) -> Self {
        Self {
            inventory_id: stack,
            item_id: item.id.clone(),
            item_name: item.name_ko.clone(),
            item_type: equipment.weapon_type.map_or(item.kind.into(), Into::into),
            icon: item.icon.clone(),
            hand_type: equipment.hand_type,
            off_hand_type: equipment.off_hand_type.clone(),
            accessory_type: equipment.accessory_type.clone(),
            sprite: equipment.sprite.clone(),
            stats: equipment.stats.clone(),
        }
    }
}

/// In kilograms.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Weight {
    pub carried: f64,
    pub capacity: f64,
    /// Nothing can be gained beyond this.
    pub limit: f64,
    pub overweight: bool,
}

impl PlayerView {
    pub fn of(player: &Player, catalog: &Catalog) -> Self {
        let (sheet, burden, profile) =
            (Sheet::of(player, catalog), Burden::of(player, catalog), &player.profile);
        let kg = |grams: i64| grams as f64 / 1000.0;
        let mut equipment: BTreeMap<_, _> = Slot::VARIANTS.iter().map(|&slot| (slot, None)).collect();
        equipment.extend(player.inventory.outfit(catalog).map(|worn| (worn.slot, Some(worn.into()))));
        let skills =
            catalog.skills.all().iter().filter(|skill| requirements::has_learned(player, skill, &sheet));
        let spells: Vec<_> =
            catalog.spells.all().iter().filter(|spell| requirements::can_cast(player, spell)).collect();
        let injuries = profile.injuries.iter().map(|injury| OwnInjury {
            injury: injury.into(),
            hp_cap: injury::recoverable_hp(sheet.max_hp, [injury.severity]),
            treatment_price: treatment::price(player, injury.severity, catalog),
        });
        Self {
            id: player.id,
            name: profile.character.as_ref().map(|character| character.name.clone()),
            level: profile.level,
            experience: profile.experience,
            experience_to_advance: stats::experience_to_advance(profile.level),
            gold: profile.gold,
            stats: sheet.stats,
            stamina: profile.stamina,
            max_stamina: stamina::max(player),
            current_hp: player.hp(),
            max_hp: sheet.max_hp,
            recoverable_hp: sheet.recoverable_hp,
            current_mp: player.mp(),
            max_mp: sheet.max_mp,
            current_map_id: profile.current_map_id.clone(),
            inventory: player
                .inventory
                .stacks()
                .iter()
                .rev()
                .map(|stack| StackView::of(stack.clone(), catalog))
                .collect(),
            equipment,
            weight: Weight {
                carried: kg(burden.carried_grams),
                capacity: kg(burden.capacity_grams),
                limit: kg(burden.limit_grams()),
                overweight: burden.is_overweight(),
            },
            proficiencies: player.proficiencies.spelled_out(),
            spell_proficiencies: player
                .spells
                .practice
                .iter()
                .map(|(id, known)| (id.clone(), known.experience))
                .collect(),
            learned_skills: skills.map(|skill| skill.id.clone()).collect(),
            usable_spells: spells.iter().map(|spell| spell.id.clone()).collect(),
            spell_costs: spells
                .iter()
                .map(|spell| (spell.id.clone(), player.spells.mp_cost(spell)))
                .collect(),
            injuries: injuries.collect(),
            karma: profile.karma,
            karma_rank: KarmaRank::of(profile.karma),
            religion: profile.religion.clone(),
            piety_level: faith::piety_level(profile.religion.as_ref()),
            whisper_charges: profile.whisper_charges,
            crystal_tier: profile.crystal_tier,
            account: player.account.clone(),
        }
    }
}
