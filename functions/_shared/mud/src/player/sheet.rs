//! A player's figures with their gear on.

use std::collections::BTreeMap;

use super::{Player, injury};
use crate::{
    catalog::{Catalog, Equipment, GearStat, Slot},
    vocabulary::{
        attack_type::Weapon,
        numbers::Amount,
        sky::Period,
        stats::{self, Stat, Stats},
    },
};

#[derive(Debug, Clone)]
pub struct Sheet {
    pub stats: Stats,
    pub max_hp: i64,
    pub recoverable_hp: i64,
    pub max_mp: i64,
    /// The main-hand weapon's type, or the fist.
    pub held: Weapon,
    pub has_shield: bool,
    gear: BTreeMap<GearStat, i64>,
}

impl Sheet {
    pub fn of(player: &Player, catalog: &Catalog) -> Self {
        let Player { inventory, profile, proficiencies, .. } = player;
        let mut gear = BTreeMap::new();
        for (&stat, bonus) in inventory.outfit(catalog).flat_map(|worn| &worn.equipment.stats) {
            *gear.entry(stat).or_default() += bonus.get();
        }
        let has_shield = inventory.worn(Slot::OffHand, catalog).is_some_and(Equipment::is_shield);
        if has_shield {
            *gear.entry(GearStat::BlockChance).or_default() += proficiencies.of(Weapon::Shield) / 20;
        }
        let from_gear = |stat: GearStat| gear.get(&stat).copied().unwrap_or(0);
        let base = player.base_stats();
        let stats = Stats::from_fn(|stat| (base[stat] + from_gear(stat.into())).max(0));
        let max_hp = stats::max_hp(stats.con, profile.level, from_gear(GearStat::Hp));
        let weapon = inventory.worn(Slot::MainHand, catalog).and_then(|held| held.weapon_type);
        Self {
            stats,
            max_hp,
            recoverable_hp: injury::recoverable_hp(max_hp, profile.injuries.iter().map(|it| it.severity)),
            max_mp: stats::max_mp(stats.wis, stats.int, from_gear(GearStat::Mp)),
            held: weapon.unwrap_or(Weapon::Fist),
            has_shield,
            gear,
        }
    }

    /// One stat, summed over everything equipped.
    pub fn gear(&self, stat: GearStat) -> i64 {
        self.gear.get(&stat).copied().unwrap_or(0)
    }

    pub fn with_more_defense(mut self, points: i64) -> Self {
        *self.gear.entry(GearStat::Defense).or_default() += points;
        self
    }

    pub fn defense(&self) -> i64 {
        stats::defense(self.stats.con, self.gear(GearStat::Defense))
    }

    /// DEX against monsters: the dark favours the nimble.
    pub fn dex_at(&self, period: Period) -> i64 {
        self.stats.dex + if period == Period::Night { self.stats.dex / 10 } else { 0 }
    }

    pub fn has_stats(&self, required: &BTreeMap<Stat, Amount>) -> bool {
        required.iter().all(|(&stat, least)| self.stats[stat] >= least.get())
    }
}
