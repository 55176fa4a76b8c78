//! Getting about.

use madang_core::{refusal::ensure, time::Millis, tracked::Tracked};

use crate::{
    catalog::{Catalog, STARTING_MAP},
    player::{Player, recovery, stamina},
    refusal::Refusal,
};

pub const TRAVEL_STAMINA: i64 = 5;

/// Naming the current map is free and changes nothing.
pub fn travel(
    player: &mut Tracked<Player>,
    map_id: &str,
    catalog: &Catalog,
    now: Millis,
) -> Result<(), Refusal> {
    let destination = catalog.map(map_id).ok_or(Refusal::UnknownMap)?;
    if destination.id == player.profile.current_map_id {
        return Ok(());
    }
    let linked = match catalog.map(&player.profile.current_map_id) {
        Some(here) => here.connected_maps.contains(&destination.id),
        // A player on a map that no longer exists must not be stranded.
        None => destination.id == STARTING_MAP,
    };
    ensure(linked, Refusal::NotConnected)?;
    let level = destination.min_level.get();
    ensure(player.profile.level >= level, Refusal::LevelTooLow { level })?;
    stamina::spend(player, TRAVEL_STAMINA)?;
    player.profile.current_map_id.clone_from(&destination.id);
    recovery::start_resting(player, now);
    Ok(())
}
