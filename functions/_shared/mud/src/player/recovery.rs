//! What time alone gives back: stamina, rest and healed injuries.
//!
//! Settling in one step or in many gives the same player, so a request that changes nothing else
//! need not store it.

use madang_core::time::{Iso, MINUTE_MS, Millis};

use super::{Player, sheet::Sheet, stamina, vitals};
use crate::catalog::Catalog;

pub fn settle(player: &mut Player, now: Millis, catalog: &Catalog) {
    vitals::clamp(player, catalog);
    let banked = std::mem::take(&mut player.profile.rest_minutes);
    rest(player, banked, catalog);

    // Each injury caps the rest that was taken before it healed.
    while let Some(healed) = next_healing(player).filter(|&at| at.0 <= now) {
        rest_until(player, healed.0, catalog);
        player.profile.injuries.retain(|injury| injury.natural_heal_at != Some(healed));
    }
    rest_until(player, now, catalog);
    stamina::restore(player, 0, now);
}

/// When time alone next changes what a settled player sees of themselves.
pub fn next_change(player: &Player, catalog: &Catalog) -> Option<Millis> {
    let (profile, sheet) = (&player.profile, Sheet::of(player, catalog));
    let is_tired = profile.stamina < stamina::max(player);
    let is_mending = catalog.is_safe(&profile.current_map_id)
        && (player.hp() < sheet.recoverable_hp || player.mp() < sheet.max_mp);
    let clocks = [is_tired.then_some(profile.stamina_updated_at), profile.rest_since.filter(|_| is_mending)];
    let next_minutes = clocks.into_iter().flatten().map(|Iso(since)| since + MINUTE_MS);
    next_minutes.chain(next_healing(player).map(|at| at.0)).min()
}

/// Heals up to the cap that holds at `at`, whether or not a request has settled the injuries that healed before it.
pub fn heal_at(player: &mut Player, points: i64, at: Millis, catalog: &Catalog) {
    player.profile.injuries.retain(|injury| injury.natural_heal_at.is_none_or(|healed| healed.0 > at));
    vitals::heal(player, points, catalog);
}

pub fn stop_resting(player: &mut Player) {
    player.profile.rest_since = None;
}

pub fn start_resting(player: &mut Player, now: Millis) {
    player.profile.rest_since = Some(Iso(now));
}

fn next_healing(player: &Player) -> Option<Iso> {
    player.profile.injuries.iter().filter_map(|injury| injury.natural_heal_at).min()
}

fn rest_until(player: &mut Player, until: Millis, catalog: &Catalog) {
    let Some(Iso(since)) = player.profile.rest_since else { return };
    let minutes = until.minutes_since(since);
    start_resting(player, since + minutes * MINUTE_MS);
    if minutes > 0 && catalog.is_safe(&player.profile.current_map_id) {
        rest(player, minutes, catalog);
    }
}

fn rest(player: &mut Player, minutes: i64, catalog: &Catalog) {
    if minutes > 0 {
        let sheet = Sheet::of(player, catalog);
        vitals::heal(player, minutes * (sheet.max_hp / 20), catalog);
        vitals::restore_mp(player, minutes * (sheet.max_mp / 20), catalog);
    }
}
