//! How much a player carries, and how much they can.

use madang_core::{dice::Dice, refusal::ensure, time::Millis};

use super::{Player, sheet::Sheet};
use crate::{
    catalog::{Catalog, Item},
    refusal::Refusal,
    vocabulary::stats,
};

#[derive(Debug, Clone, Copy)]
pub struct Burden {
    pub carried_grams: i64,
    pub capacity_grams: i64,
}

impl Burden {
    pub fn new(str: i64, carried_grams: i64) -> Self {
        Self { carried_grams, capacity_grams: stats::capacity_kg(str) * 1000 }
    }

    pub fn of(player: &Player, catalog: &Catalog) -> Self {
        Self::new(Sheet::of(player, catalog).stats.str, player.inventory.grams(catalog))
    }

    pub fn is_overweight(self) -> bool {
        self.carried_grams > self.capacity_grams
    }

    pub fn limit_grams(self) -> i64 {
        self.capacity_grams * 3 / 2
    }

    pub fn can_add(self, grams: i64) -> bool {
        self.carried_grams + grams <= self.limit_grams()
    }
}

/// Puts items in the bag if the player can carry them: all, or none.
pub fn take_on(
    player: &mut Player,
    item: &Item,
    quantity: i64,
    catalog: &Catalog,
    now: Millis,
    dice: &mut dyn Dice,
) -> Result<(), Refusal> {
    ensure(Burden::of(player, catalog).can_add(item.grams() * quantity), Refusal::TooHeavy)?;
    player.inventory.add(item, quantity, now, dice);
    Ok(())
}
