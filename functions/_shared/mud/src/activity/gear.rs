//! Putting gear on and taking it off.

use madang_core::{dice::Dice, refusal::ensure, time::Millis};

use crate::{
    catalog::{Catalog, Equipment, Slot},
    player::{Player, vitals},
    refusal::Refusal,
    vocabulary::id::StackId,
};

/// With no `slot`, a ring or an earring takes the free one of its two.
pub fn equip(
    player: &mut Player,
    id: StackId,
    slot: Option<Slot>,
    catalog: &Catalog,
    now: Millis,
    dice: &mut dyn Dice,
) -> Result<(), Refusal> {
    let item = player.inventory.item_in(id, catalog)?;
    let equipment = item.equipment_data.as_ref().ok_or(Refusal::NotEquipment)?;
    let level = equipment.required_level.get();
    ensure(player.profile.level >= level, Refusal::LevelTooLow { level })?;

    let fitting = equipment.slot.fitting();
    let free = fitting.iter().copied().find(|&slot| player.inventory.worn(slot, catalog).is_none());
    let slot = slot.or(player.inventory.stack(id)?.equipped_slot).or(free).unwrap_or(equipment.slot);
    ensure(fitting.contains(&slot), Refusal::WrongSlot)?;
    if equipment.is_two_handed() {
        ensure(player.inventory.worn(Slot::OffHand, catalog).is_none(), Refusal::OffHandOccupied)?;
    }
    if slot == Slot::OffHand {
        let both_hands_full =
            player.inventory.worn(Slot::MainHand, catalog).is_some_and(Equipment::is_two_handed);
        ensure(!both_hands_full, Refusal::TwoHandedEquipped)?;
    }

    player.inventory.vacate(slot);
    let stacks_before = player.inventory.stacks().len();
    // The old client stacked gear without limit. One piece comes off such a pile.
    let piece = match player.inventory.stack_mut(id)? {
        pile if pile.quantity > 1 => {
            pile.quantity -= 1;
            player.inventory.open_stack(item, 1, now, dice)
        }
        _ => id,
    };
    player.inventory.require_room(stacks_before)?;
    player.inventory.stack_mut(piece)?.equipped_slot = Some(slot);
    vitals::clamp(player, catalog);
    Ok(())
}

pub fn unequip(player: &mut Player, slot: Slot, catalog: &Catalog) -> Result<(), Refusal> {
    ensure(player.inventory.vacate(slot), Refusal::SlotEmpty)?;
    vitals::clamp(player, catalog);
    Ok(())
}
