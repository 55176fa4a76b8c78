//! The shop of every safe map.

use schemars::JsonSchema;
use serde::Serialize;

use super::player::Player;
use crate::{
    catalog::{Catalog, GearStats, ItemKind, Rarity, Slot},
    dice::Dice,
    id::StackId,
    refusal::{Refusal, ensure},
    time::Millis,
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

impl Player {
    fn enter_shop(&self, catalog: &Catalog) -> Result<(), Refusal> {
        ensure(catalog.is_safe(&self.profile.current_map_id), Refusal::NoShop)
    }

    /// Cheapest first.
    pub fn browse(&self, catalog: &Catalog) -> Result<Vec<Ware>, Refusal> {
        self.enter_shop(catalog)?;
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
        &mut self,
        item_id: &str,
        quantity: i64,
        catalog: &Catalog,
        now: Millis,
        dice: &mut dyn Dice,
    ) -> Result<(), Refusal> {
        self.enter_shop(catalog)?;
        let item = catalog.item(item_id).ok_or(Refusal::UnknownItem)?;
        self.spend_gold(item.price().ok_or(Refusal::NotForSale)? * quantity)?;
        self.receive(item, quantity, catalog, now, dice)
    }

    pub fn sell(&mut self, stack: StackId, quantity: i64, catalog: &Catalog) -> Result<(), Refusal> {
        self.enter_shop(catalog)?;
        let proceeds = self.item_in(stack, catalog)?.resale().saturating_mul(quantity);
        self.take(stack, quantity)?;
        ensure(self.earn_gold(proceeds) == proceeds, Refusal::PurseFull)
    }
}
