//! The shop of every safe map.

use schemars::JsonSchema;
use serde::Serialize;

use madang_core::{dice::Dice, refusal::ensure, time::Millis};

use crate::{
    catalog::{Catalog, GearStats, ItemKind, Rarity, Slot},
    player::{Player, burden, purse},
    refusal::Refusal,
    vocabulary::id::StackId,
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Ware {
    pub item_id: String,
    pub item_name: String,
    pub item_type: ItemKind,
    pub icon: String,
    pub rarity: Rarity,
    pub price: i64,
    pub weight: f64,
    pub required_level: i64,
    pub slot: Option<Slot>,
    pub stats: Option<GearStats>,
}

fn require_shop(player: &Player, catalog: &Catalog) -> Result<(), Refusal> {
    ensure(catalog.is_safe(&player.profile.current_map_id), Refusal::NoShop)
}

/// Cheapest first.
pub fn browse(player: &Player, catalog: &Catalog) -> Result<Vec<Ware>, Refusal> {
    require_shop(player, catalog)?;
    let wares = catalog.items.all().iter().filter_map(|item| {
        let gear = item.equipment_data.as_ref();
        Some(Ware {
            price: item.price()?,
            item_id: item.id.clone(),
            item_name: item.name_ko.clone(),
            item_type: item.kind,
            icon: item.icon.clone(),
            rarity: item.rarity,
            weight: item.weight.get(),
            required_level: gear.map_or(1, |gear| gear.required_level.get()),
            slot: gear.map(|gear| gear.slot),
            stats: gear.map(|gear| gear.stats.clone()),
        })
    });
    let mut stock: Vec<Ware> = wares.collect();
    stock.sort_by_key(|ware| ware.price);
    Ok(stock)
}

pub fn buy(
    player: &mut Player,
    item_id: &str,
    quantity: i64,
    catalog: &Catalog,
    now: Millis,
    dice: &mut dyn Dice,
) -> Result<(), Refusal> {
    require_shop(player, catalog)?;
    let item = catalog.item(item_id).ok_or(Refusal::UnknownItem)?;
    purse::spend(player, item.price().ok_or(Refusal::NotForSale)? * quantity)?;
    let stacks_before = player.inventory.stacks().len();
    burden::take_on(player, item, quantity, catalog, now, dice)?;
    player.inventory.require_room(stacks_before)
}

pub fn sell(player: &mut Player, stack: StackId, quantity: i64, catalog: &Catalog) -> Result<(), Refusal> {
    require_shop(player, catalog)?;
    let proceeds = player.inventory.item_in(stack, catalog)?.resale().saturating_mul(quantity);
    player.inventory.take(stack, quantity)?;
    ensure(purse::earn(player, proceeds) == proceeds, Refusal::PurseFull)
}
