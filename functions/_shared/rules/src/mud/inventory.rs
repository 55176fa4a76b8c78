//! The bag: stacks, weight and consumables.

use serde::{Deserialize, Serialize};

use super::{lenient, player::Player, stats};
use crate::{
    catalog::{Catalog, ConsumableEffect, ConsumableKind, Item, Slot},
    dice::Dice,
    figure::{INT_MAX, percent_of},
    id::StackId,
    refusal::{Refusal, ensure},
    time::{Iso, Millis},
};

/// A row of `inventory`. Equipped items stay rows, so they weigh and count like the rest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stack {
    pub id: StackId,
    pub item_id: String,
    pub item_type: String,
    pub quantity: i64,
    #[serde(deserialize_with = "lenient::or_default")]
    pub acquired_at: Iso,
    pub slot_index: Option<i64>,
    pub equipped_slot: Option<Slot>,
}

impl Stack {
    fn order(&self) -> (Iso, StackId) {
        (self.acquired_at, self.id)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Load {
    pub carried_grams: i64,
    pub capacity_grams: i64,
}

impl Load {
    pub fn new(str: i64, carried_grams: i64) -> Self {
        Self { carried_grams, capacity_grams: stats::capacity_kg(str) * 1000 }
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

impl Player {
    pub fn load(&self, catalog: &Catalog) -> Load {
        let grams = |stack: &Stack| catalog.item(&stack.item_id).map_or(0, Item::grams) * stack.quantity;
        Load::new(self.sheet(catalog).stats.str, self.inventory.iter().map(grams).sum())
    }

    pub fn stack(&self, id: StackId) -> Result<&Stack, Refusal> {
        self.inventory.iter().find(|stack| stack.id == id).ok_or(Refusal::ItemNotOwned)
    }

    pub(super) fn stack_mut(&mut self, id: StackId) -> Result<&mut Stack, Refusal> {
        self.inventory.iter_mut().find(|stack| stack.id == id).ok_or(Refusal::ItemNotOwned)
    }

    pub fn item_in<'a>(&self, id: StackId, catalog: &'a Catalog) -> Result<&'a Item, Refusal> {
        catalog.item(&self.stack(id)?.item_id).ok_or(Refusal::UnknownItem)
    }

    /// Tops up the stacks that are there, then opens new ones. All of it fits, or none.
    pub fn receive(
        &mut self,
        item: &Item,
        quantity: i64,
        catalog: &Catalog,
        now: Millis,
        dice: &mut dyn Dice,
    ) -> Result<(), Refusal> {
        ensure(self.load(catalog).can_add(item.grams() * quantity), Refusal::TooHeavy)?;
        let (size, mut left) = (item.kind.stack_size(), quantity);
        for stack in self.inventory.iter_mut().filter(|stack| stack.item_id == item.id) {
            let added = left.min(size - stack.quantity).max(0);
            stack.quantity += added;
            left -= added;
        }
        while left > 0 {
            self.open_stack(item, left.min(size), now, dice);
            left -= size;
        }
        Ok(())
    }

    pub(super) fn open_stack(
        &mut self,
        item: &Item,
        quantity: i64,
        now: Millis,
        dice: &mut dyn Dice,
    ) -> StackId {
        let id = StackId(dice.mint());
        // One purchase may open 999 stacks, too many to sort the bag for each.
        let place = self.inventory.partition_point(|stack| stack.order() < (Iso(now), id));
        self.inventory.insert(
            place,
            Stack {
                id,
                item_id: item.id.clone(),
                item_type: <&str>::from(item.kind).to_owned(),
                quantity,
                acquired_at: Iso(now),
                slot_index: None,
                equipped_slot: None,
            },
        );
        id
    }

    /// Which stack is topped up first must not depend on the order in which rows were read.
    pub fn tidy_inventory(&mut self) {
        self.inventory.sort_unstable_by_key(Stack::order);
    }

    pub fn take(&mut self, id: StackId, quantity: i64) -> Result<(), Refusal> {
        let stack = self.stack_mut(id)?;
        ensure(stack.equipped_slot.is_none(), Refusal::ItemEquipped)?;
        ensure(stack.quantity >= quantity, Refusal::NotEnoughItems)?;
        stack.quantity -= quantity;
        self.inventory.retain(|stack| stack.id != id || stack.quantity > 0);
        Ok(())
    }

    /// Puts a stack in a place of the bag's grid. What was there takes its old place.
    pub fn move_stack(&mut self, id: StackId, place: i64) -> Result<(), Refusal> {
        let vacated = self.stack(id)?.slot_index;
        for stack in &mut self.inventory {
            if stack.id == id {
                stack.slot_index = Some(place);
            } else if stack.slot_index == Some(place) {
                stack.slot_index = vacated;
            }
        }
        Ok(())
    }

    /// Takes consumables out of the bag, for [`Self::enjoy`] or a battle round to apply.
    pub fn take_consumable<'a>(
        &mut self,
        id: StackId,
        quantity: i64,
        catalog: &'a Catalog,
    ) -> Result<(&'a Item, &'a ConsumableEffect), Refusal> {
        let item = self.item_in(id, catalog)?;
        let effect = item.consumable_effect.as_ref().ok_or(Refusal::NotConsumable)?;
        self.take(id, quantity)?;
        Ok((item, effect))
    }

    /// Applies `quantity` of a consumable, all but its healing: that is returned, since a status may cut it.
    #[must_use]
    pub fn enjoy(&mut self, effect: &ConsumableEffect, quantity: i64, catalog: &Catalog, now: Millis) -> i64 {
        let (sheet, value) = (self.sheet(catalog), effect.value);
        match effect.kind {
            ConsumableKind::Heal => return value.get() * quantity,
            ConsumableKind::HealPercent => return percent_of(sheet.max_hp, value.real()) * quantity,
            ConsumableKind::Mana => _ = self.restore_mp(value.get() * quantity, catalog),
            ConsumableKind::ManaPercent => {
                self.restore_mp(percent_of(sheet.max_mp, value.real()) * quantity, catalog);
            }
            ConsumableKind::Stamina => _ = self.restore_stamina(value.get() * quantity, now),
            ConsumableKind::Buff => {
                let charges = self.profile.whisper_charges.max(0);
                let old_tier = self.profile.crystal_tier.filter(|_| charges > 0);
                self.profile.crystal_tier = old_tier.max(effect.crystal());
                self.profile.whisper_charges = (charges + value.get() * quantity).min(INT_MAX);
            }
            // Statuses exist only in a battle, which does the curing.
            ConsumableKind::Cure => {}
        }
        0
    }
}
