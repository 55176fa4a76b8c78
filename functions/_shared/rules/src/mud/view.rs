//! What a status screen shows.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use strum::VariantArray;

use super::{
    account::Account,
    faith::{self, Faith, KarmaRank},
    gear::Worn,
    injury::{self, Injury, Severity},
    inventory::Stack,
    player::Player,
    proficiency::{Element, Proficiencies},
    sky::{Calendar, Period, Weather},
    spoils::Defeat,
    stats::{self, Stats},
};
use crate::{
    catalog::{Catalog, CrystalTier, GearStats, Grip, Item, Slot},
    id::{InjuryId, PlayerId, StackId},
    map_of,
    time::{Iso, Millis},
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

impl Player {
    pub fn view(&self, catalog: &Catalog) -> PlayerView {
        let (sheet, load, profile) = (self.sheet(catalog), self.load(catalog), &self.profile);
        let kg = |grams: i64| grams as f64 / 1000.0;
        let mut equipment = map_of(Slot::VARIANTS.iter().map(|&slot| (slot, None)));
        equipment.extend(self.outfit(catalog).map(|worn| (worn.slot, Some(worn.into()))));
        let skills = catalog.skills.all().iter().filter(|skill| self.has_learned(skill, &sheet));
        let spells: Vec<_> = catalog.spells.all().iter().filter(|spell| self.can_cast(spell)).collect();
        let injuries = profile.injuries.iter().map(|injury| OwnInjury {
            injury: injury.into(),
            hp_cap: injury::recoverable_hp(sheet.max_hp, [injury.severity]),
            treatment_price: self.treatment_price(injury.severity, catalog),
        });
        PlayerView {
            id: self.id,
            name: profile.character.as_ref().map(|character| character.name.clone()),
            level: profile.level,
            experience: profile.experience,
            experience_to_advance: stats::experience_to_advance(profile.level),
            gold: profile.gold,
            stats: sheet.stats,
            stamina: profile.stamina,
            max_stamina: self.max_stamina(),
            current_hp: self.hp(),
            max_hp: sheet.max_hp,
            recoverable_hp: sheet.recoverable_hp,
            current_mp: self.mp(),
            max_mp: sheet.max_mp,
            current_map_id: profile.current_map_id.clone(),
            inventory: self
                .inventory
                .iter()
                .rev()
                .map(|stack| StackView::of(stack.clone(), catalog))
                .collect(),
            equipment,
            weight: Weight {
                carried: kg(load.carried_grams),
                capacity: kg(load.capacity_grams),
                limit: kg(load.limit_grams()),
                overweight: load.is_overweight(),
            },
            proficiencies: self.proficiencies.spelled_out(),
            spell_proficiencies: map_of(self.spells.iter().map(|(id, known)| (id.clone(), known.experience))),
            learned_skills: skills.map(|skill| skill.id.clone()).collect(),
            usable_spells: spells.iter().map(|spell| spell.id.clone()).collect(),
            spell_costs: map_of(spells.iter().map(|spell| (spell.id.clone(), self.spell_cost(spell)))),
            injuries: injuries.collect(),
            karma: profile.karma,
            karma_rank: KarmaRank::of(profile.karma),
            religion: profile.religion.clone(),
            piety_level: faith::piety_level(profile.religion.as_ref()),
            whisper_charges: profile.whisper_charges,
            crystal_tier: profile.crystal_tier,
            account: self.account.clone(),
        }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct World {
    pub server_time: Millis,
    pub period: Period,
    pub hour: i64,
    pub minute: i64,
    pub ms_to_next_period: i64,
    pub weather: Weather,
    pub ms_to_next_weather: i64,
    pub boosted_element: Option<Element>,
    /// A line about the player's map. It changes with the period.
    pub atmosphere: Option<String>,
    /// The ids of the monsters that can be fought here and now.
    pub monsters: Vec<String>,
}

impl World {
    pub fn seen_from(map_id: &str, calendar: &Calendar, catalog: &Catalog, now: Millis) -> Self {
        let (period, ms_to_next_period) = calendar.period(now);
        let (weather, ms_to_next_weather) = calendar.weather(now);
        let (hour, minute) = calendar.hour_and_minute(now);
        // One line a game day, so that polling does not make it flicker.
        let day = (now - calendar.day.epoch).div_euclid(calendar.day.length_ms.max(1));
        let atmosphere = catalog.atmospheres.all().iter().find(|atmosphere| atmosphere.id == map_id);
        let lines = atmosphere.and_then(|atmosphere| atmosphere.lines.get(&period));
        let line = lines.and_then(|lines| lines.get(day.checked_rem_euclid(lines.len() as i64)? as usize));
        let about = catalog.monsters.all().iter().filter(|it| it.map_id == map_id && it.appears_at(period));
        Self {
            server_time: now,
            period,
            hour,
            minute,
            ms_to_next_period,
            weather,
            ms_to_next_weather,
            boosted_element: calendar.sky(now).element_of_the_day(),
            atmosphere: line.cloned(),
            monsters: about.map(|monster| monster.id.clone()).collect(),
        }
    }
}
