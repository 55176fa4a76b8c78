//! HP and MP.

use madang_core::refusal::ensure;

use super::{Player, sheet::Sheet};
use crate::{catalog::Catalog, refusal::Refusal};

/// Holds HP and MP within their limits, after either may have fallen.
pub fn clamp(player: &mut Player, catalog: &Catalog) {
    let Sheet { recoverable_hp, max_mp, .. } = Sheet::of(player, catalog);
    let profile = &mut player.profile;
    profile.current_hp = Some(profile.current_hp.map_or(recoverable_hp, |hp| hp.clamp(0, recoverable_hp)));
    profile.current_mp = Some(profile.current_mp.map_or(max_mp, |mp| mp.clamp(0, max_mp)));
}

/// Returns the HP gained.
pub fn heal(player: &mut Player, points: i64, catalog: &Catalog) -> i64 {
    let before = player.hp();
    player.profile.current_hp = Some(before + points);
    clamp(player, catalog);
    player.hp() - before
}

pub fn restore_mp(player: &mut Player, points: i64, catalog: &Catalog) {
    player.profile.current_mp = Some(player.mp() + points);
    clamp(player, catalog);
}

pub fn lose_hp(player: &mut Player, points: i64) {
    player.profile.current_hp = Some((player.hp() - points).max(0));
}

pub fn spend_mp(player: &mut Player, cost: i64) -> Result<(), Refusal> {
    ensure(player.mp() >= cost, Refusal::NotEnoughMp)?;
    player.profile.current_mp = Some(player.mp() - cost);
    Ok(())
}
