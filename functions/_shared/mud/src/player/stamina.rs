//! Stamina, which follows from a stored value and its timestamp.

use madang_core::{
    refusal::ensure,
    time::{Iso, MINUTE_MS, Millis},
};

use super::Player;
use crate::{refusal::Refusal, vocabulary::stats};

/// Stamina and its timestamp at `now`. Leftover seconds carry over, except at the maximum.
pub fn stamina_at(stamina: i64, since: Millis, max: i64, now: Millis) -> (i64, Millis) {
    let minutes = now.minutes_since(since);
    match stamina.max(0) + minutes {
        regained if regained >= max => (max, now),
        regained => (regained, since.min(now) + minutes * MINUTE_MS),
    }
}

pub fn max(player: &Player) -> i64 {
    stats::max_stamina(player.base_stats().con)
}

/// Adds `points` to what time has given.
pub fn restore(player: &mut Player, points: i64, now: Millis) {
    let Iso(since) = player.profile.stamina_updated_at;
    let (stamina, updated_at) = stamina_at(player.profile.stamina.max(0) + points, since, max(player), now);
    player.profile.stamina = stamina;
    player.profile.stamina_updated_at = Iso(updated_at);
}

pub fn spend(player: &mut Player, cost: i64) -> Result<(), Refusal> {
    ensure(player.profile.stamina >= cost, Refusal::NotEnoughStamina)?;
    player.profile.stamina -= cost;
    Ok(())
}
