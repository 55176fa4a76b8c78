//! What the three kinds of fight share: formulas, statuses, spoils and the log.

pub mod damage;
pub mod hit;
pub mod log;
pub mod spoils;
pub mod stance;
pub mod status;
pub mod strike;

use madang_core::{dice::Dice, refusal::ensure, time::Millis, tracked::Tracked};

use crate::{
    catalog::{Catalog, Monster},
    player::{Player, recovery, stamina},
    refusal::Refusal,
    vocabulary::sky::Calendar,
};

const STAMINA_PER_MONSTER: i64 = 3;

/// What a fight with monsters acts on, besides its own state.
pub struct FightContext<'a> {
    pub player: &'a mut Tracked<Player>,
    pub catalog: &'a Catalog,
    pub calendar: Calendar,
    pub now: Millis,
    pub dice: &'a mut dyn Dice,
}

impl FightContext<'_> {
    /// Pays to fight `count` of a monster, if it can be met here and now. Returns the fight's own copy of it.
    pub fn engage(&mut self, monster_id: &str, count: u8) -> Result<Monster, Refusal> {
        let monster = self.catalog.monster(monster_id).ok_or(Refusal::UnknownMonster)?;
        let (period, _) = self.calendar.period(self.now);
        ensure(monster.map_id == self.player.profile.current_map_id, Refusal::MonsterNotHere)?;
        ensure(monster.appears_at(period), Refusal::MonsterNotOut)?;
        stamina::spend(self.player, STAMINA_PER_MONSTER * i64::from(count))?;
        recovery::stop_resting(self.player);
        Ok(monster.clone())
    }
}
