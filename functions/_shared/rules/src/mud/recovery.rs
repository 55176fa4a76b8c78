//! What time alone gives back: stamina, rest and healed injuries.
//!
//! Settling in one step or in many gives the same player, so a request that changes nothing else
//! need not store it.

use super::player::Player;
use crate::{
    catalog::Catalog,
    time::{Iso, MINUTE_MS, Millis},
};

/// Stamina and its timestamp at `now`. Leftover seconds carry over, except at the maximum.
pub fn stamina_at(stamina: i64, since: Millis, max: i64, now: Millis) -> (i64, Millis) {
    let minutes = now.minutes_since(since);
    match stamina.max(0) + minutes {
        regained if regained >= max => (max, now),
        regained => (regained, since.min(now) + minutes * MINUTE_MS),
    }
}

impl Player {
    pub fn settle(&mut self, now: Millis, catalog: &Catalog) {
        self.clamp_vitals(catalog);
        let banked = std::mem::take(&mut self.profile.rest_minutes);
        self.rest(banked, catalog);

        // Each injury caps the rest that was taken before it healed.
        while let Some(healed) = self.next_healing().filter(|&at| at.0 <= now) {
            self.rest_until(healed.0, catalog);
            self.profile.injuries.retain(|injury| injury.natural_heal_at != Some(healed));
        }
        self.rest_until(now, catalog);
        self.restore_stamina(0, now);
    }

    /// Adds `points` to what time has given. Returns how many of them fitted.
    pub fn restore_stamina(&mut self, points: i64, now: Millis) -> i64 {
        let (stored, since, max) =
            (self.profile.stamina, self.profile.stamina_updated_at.0, self.max_stamina());
        let (stamina, updated_at) = stamina_at(stored.max(0) + points, since, max, now);
        (self.profile.stamina, self.profile.stamina_updated_at) = (stamina, Iso(updated_at));
        stamina - stamina_at(stored, since, max, now).0
    }

    pub fn stop_resting(&mut self) {
        self.profile.rest_since = None;
    }

    pub fn start_resting(&mut self, now: Millis) {
        self.profile.rest_since = Some(Iso(now));
    }

    fn next_healing(&self) -> Option<Iso> {
        self.profile.injuries.iter().filter_map(|injury| injury.natural_heal_at).min()
    }

    fn rest_until(&mut self, until: Millis, catalog: &Catalog) {
        let Some(Iso(since)) = self.profile.rest_since else { return };
        let minutes = until.minutes_since(since);
        self.start_resting(since + minutes * MINUTE_MS);
        if minutes > 0 && catalog.is_safe(&self.profile.current_map_id) {
            self.rest(minutes, catalog);
        }
    }

    fn rest(&mut self, minutes: i64, catalog: &Catalog) {
        if minutes > 0 {
            let sheet = self.sheet(catalog);
            self.heal(minutes * (sheet.max_hp / 20), catalog);
            self.restore_mp(minutes * (sheet.max_mp / 20), catalog);
        }
    }
}
