//! The bag: its stacks, and which of them are worn.

use serde::{Deserialize, Serialize};

use madang_core::{
    dice::Dice,
    refusal::ensure,
    time::{Iso, Millis},
};

use crate::{
    catalog::{Catalog, ConsumableEffect, Equipment, Item, Slot},
    refusal::Refusal,
    vocabulary::{id::StackId, lenient},
};

/// A reply holds the whole bag, and its receipt is stored. Only loot may go past this, as far as weight allows.
pub const MAX_STACKS: usize = 200;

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
pub struct Worn<'a> {
    pub slot: Slot,
    pub stack: StackId,
    pub item: &'a Item,
    pub equipment: &'a Equipment,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Stack>")]
pub struct Inventory(Vec<Stack>);

/// Which stack is topped up first must not depend on the order in which rows were read.
impl From<Vec<Stack>> for Inventory {
    fn from(mut stacks: Vec<Stack>) -> Self {
        stacks.sort_unstable_by_key(Stack::order);
        Self(stacks)
    }
}

impl Inventory {
    /// Oldest first.
    pub fn stacks(&self) -> &[Stack] {
        &self.0
    }

    /// For after a change that may have opened stacks. A bag that was past the limit already may stay so.
    pub fn require_room(&self, stacks_before: usize) -> Result<(), Refusal> {
        ensure(self.0.len() <= MAX_STACKS.max(stacks_before), Refusal::BagFull)
    }

    /// An item that has left the catalog weighs nothing.
    pub fn grams(&self, catalog: &Catalog) -> i64 {
        let grams = |stack: &Stack| catalog.item(&stack.item_id).map_or(0, Item::grams) * stack.quantity;
        self.0.iter().map(grams).sum()
    }

    pub fn stack(&self, id: StackId) -> Result<&Stack, Refusal> {
        self.0.iter().find(|stack| stack.id == id).ok_or(Refusal::ItemNotOwned)
    }

    pub(crate) fn stack_mut(&mut self, id: StackId) -> Result<&mut Stack, Refusal> {
        self.0.iter_mut().find(|stack| stack.id == id).ok_or(Refusal::ItemNotOwned)
    }

    pub fn item_in<'a>(&self, id: StackId, catalog: &'a Catalog) -> Result<&'a Item, Refusal> {
        catalog.item(&self.stack(id)?.item_id).ok_or(Refusal::UnknownItem)
    }

    /// Tops up the stacks that are there, then opens new ones.
    pub(super) fn add(&mut self, item: &Item, quantity: i64, now: Millis, dice: &mut dyn Dice) {
        let (size, mut left) = (item.kind.stack_size(), quantity);
        for stack in self.0.iter_mut().filter(|stack| stack.item_id == item.id) {
            let added = left.min(size - stack.quantity).max(0);
            stack.quantity += added;
            left -= added;
        }
        while left > 0 {
            self.open_stack(item, left.min(size), now, dice);
            left -= size;
        }
    }

    pub(crate) fn open_stack(
        &mut self,
        item: &Item,
        quantity: i64,
        now: Millis,
        dice: &mut dyn Dice,
    ) -> StackId {
        let id = StackId(dice.mint());
        // One purchase may open 999 stacks, too many to sort the bag for each.
        let place = self.0.partition_point(|stack| stack.order() < (Iso(now), id));
        self.0.insert(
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

    pub fn take(&mut self, id: StackId, quantity: i64) -> Result<(), Refusal> {
        let stack = self.stack_mut(id)?;
        ensure(stack.equipped_slot.is_none(), Refusal::ItemEquipped)?;
        ensure(stack.quantity >= quantity, Refusal::NotEnoughItems)?;
        stack.quantity -= quantity;
        self.0.retain(|stack| stack.id != id || stack.quantity > 0);
        Ok(())
    }

    /// Puts a stack in a place of the bag's grid. What was there takes its old place.
    pub fn move_stack(&mut self, id: StackId, place: i64) -> Result<(), Refusal> {
        let vacated = self.stack(id)?.slot_index;
        for stack in &mut self.0 {
            if stack.id == id {
                stack.slot_index = Some(place);
            } else if stack.slot_index == Some(place) {
                stack.slot_index = vacated;
            }
        }
        Ok(())
    }

    /// Takes consumables out of the bag, for [`super::consumable::apply`].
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

    /// Everything equipped that the catalog still knows as gear.
    pub fn outfit<'a>(&self, catalog: &'a Catalog) -> impl Iterator<Item = Worn<'a>> {
        self.0.iter().filter_map(move |stack| {
            let slot = stack.equipped_slot?;
            let item = catalog.item(&stack.item_id)?;
            Some(Worn { slot, stack: stack.id, item, equipment: item.equipment_data.as_ref()? })
        })
    }

    pub fn worn<'a>(&self, slot: Slot, catalog: &'a Catalog) -> Option<&'a Equipment> {
        self.outfit(catalog).find(|worn| worn.slot == slot).map(|worn| worn.equipment)
    }

    /// Takes off what is in a slot. Returns whether anything was.
    pub(crate) fn vacate(&mut self, slot: Slot) -> bool {
        let worn = self.0.iter_mut().find(|stack| stack.equipped_slot == Some(slot));
        worn.and_then(|stack| stack.equipped_slot.take()).is_some()
    }
}
