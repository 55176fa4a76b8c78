//! The twelve equipment slots.

use super::player::Player;
use crate::{
    catalog::{Catalog, Equipment, Item, Slot},
    dice::Dice,
    id::StackId,
    refusal::{Refusal, ensure},
    time::Millis,
};

#[derive(Debug, Clone, Copy)]
pub struct Worn<'a> {
    pub slot: Slot,
    pub stack: StackId,
    pub item: &'a Item,
    pub equipment: &'a Equipment,
}

impl Player {
    /// Everything equipped that the catalog still knows as gear.
    pub fn outfit<'a>(&self, catalog: &'a Catalog) -> impl Iterator<Item = Worn<'a>> {
        self.inventory.iter().filter_map(move |stack| {
            let slot = stack.equipped_slot?;
            let item = catalog.item(&stack.item_id)?;
            Some(Worn { slot, stack: stack.id, item, equipment: item.equipment_data.as_ref()? })
        })
    }

    pub fn worn<'a>(&self, slot: Slot, catalog: &'a Catalog) -> Option<&'a Equipment> {
        self.outfit(catalog).find(|worn| worn.slot == slot).map(|worn| worn.equipment)
    }

    /// With no `slot`, a ring or an earring takes the free one of its two.
    pub fn equip(
        &mut self,
        id: StackId,
        slot: Option<Slot>,
        catalog: &Catalog,
        now: Millis,
        dice: &mut dyn Dice,
    ) -> Result<(), Refusal> {
        let item = self.item_in(id, catalog)?;
        let equipment = item.equipment_data.as_ref().ok_or(Refusal::NotEquipment)?;
        let level = equipment.required_level.get();
        ensure(self.profile.level >= level, Refusal::LevelTooLow { level })?;

        let fitting = equipment.slot.fitting();
        let free = fitting.iter().copied().find(|&slot| self.worn(slot, catalog).is_none());
        let slot = slot.or(self.stack(id)?.equipped_slot).or(free).unwrap_or(equipment.slot);
        ensure(fitting.contains(&slot), Refusal::WrongSlot)?;
        if equipment.is_two_handed() {
            ensure(self.worn(Slot::OffHand, catalog).is_none(), Refusal::OffHandOccupied)?;
        }
        if slot == Slot::OffHand {
            let both_hands_full = self.worn(Slot::MainHand, catalog).is_some_and(Equipment::is_two_handed);
            ensure(!both_hands_full, Refusal::TwoHandedEquipped)?;
        }

        self.vacate(slot);
        // The old client stacked gear without limit. One piece comes off such a pile.
        let piece = match self.stack_mut(id)? {
            pile if pile.quantity > 1 => {
                pile.quantity -= 1;
                self.open_stack(item, 1, now, dice)
            }
            _ => id,
        };
        self.stack_mut(piece)?.equipped_slot = Some(slot);
        self.clamp_vitals(catalog);
        Ok(())
    }

    pub fn unequip(&mut self, slot: Slot, catalog: &Catalog) -> Result<(), Refusal> {
        ensure(self.vacate(slot), Refusal::SlotEmpty)?;
        self.clamp_vitals(catalog);
        Ok(())
    }

    /// Whether anything was there.
    fn vacate(&mut self, slot: Slot) -> bool {
        let worn = self.inventory.iter_mut().find(|stack| stack.equipped_slot == Some(slot));
        worn.and_then(|stack| stack.equipped_slot.take()).is_some()
    }
}
