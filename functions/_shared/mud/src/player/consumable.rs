//! What a potion, a meal or a crystal does.

use madang_core::time::Millis;

use super::{Player, crystal, sheet::Sheet, stamina, vitals};
use crate::{
    catalog::{Catalog, ConsumableEffect, ConsumableKind},
    vocabulary::numbers::percent_of,
};

/// Applies `quantity` of a consumable, all but its healing: that is returned, since a status may cut it.
#[must_use]
pub fn apply(
    player: &mut Player,
    effect: &ConsumableEffect,
    quantity: i64,
    catalog: &Catalog,
    now: Millis,
) -> i64 {
    let (sheet, value) = (Sheet::of(player, catalog), effect.value);
    match effect.kind {
        ConsumableKind::Heal => return value.get() * quantity,
        ConsumableKind::HealPercent => return percent_of(sheet.max_hp, value.real()) * quantity,
        ConsumableKind::Mana => vitals::restore_mp(player, value.get() * quantity, catalog),
        ConsumableKind::ManaPercent => {
            vitals::restore_mp(player, percent_of(sheet.max_mp, value.real()) * quantity, catalog);
        }
        ConsumableKind::Stamina => stamina::restore(player, value.get() * quantity, now),
        ConsumableKind::Buff => {
            crystal::add_charges(&mut player.profile, effect.crystal(), value.get() * quantity)
        }
        // Statuses exist only in a battle, which does the curing.
        ConsumableKind::Cure => {}
    }
    0
}
