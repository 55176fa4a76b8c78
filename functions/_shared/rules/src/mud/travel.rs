//! Getting about, and who can be met there.

use super::{player::Player, sky::Period};
use crate::{
    catalog::{Catalog, Monster, STARTING_MAP},
    refusal::{Refusal, ensure},
    time::Millis,
};

const TRAVEL_STAMINA: i64 = 5;

impl Player {
    /// Naming the current map is free and changes nothing.
    pub fn travel(&mut self, map_id: &str, catalog: &Catalog, now: Millis) -> Result<(), Refusal> {
        let destination = catalog.map(map_id).ok_or(Refusal::UnknownMap)?;
        if destination.id == self.profile.current_map_id {
            return Ok(());
        }
        let linked = match catalog.map(&self.profile.current_map_id) {
            Some(here) => here.connected_maps.contains(&destination.id),
            // A player on a map that no longer exists must not be stranded.
            None => destination.id == STARTING_MAP,
        };
        ensure(linked, Refusal::NotConnected)?;
        let level = destination.min_level.get();
        ensure(self.profile.level >= level, Refusal::LevelTooLow { level })?;
        self.spend_stamina(TRAVEL_STAMINA)?;
        self.profile.current_map_id.clone_from(&destination.id);
        self.start_resting(now);
        Ok(())
    }

    /// The monster, if it can be fought here and now.
    pub fn find_monster<'a>(
        &self,
        id: &str,
        period: Period,
        catalog: &'a Catalog,
    ) -> Result<&'a Monster, Refusal> {
        let monster = catalog.monster(id).ok_or(Refusal::UnknownMonster)?;
        ensure(monster.map_id == self.profile.current_map_id, Refusal::MonsterNotHere)?;
        ensure(monster.appears_at(period), Refusal::MonsterNotOut)?;
        Ok(monster)
    }
}
