//! A player's figures with their gear on.

use std::collections::BTreeMap;

use strum::EnumCount;

use super::{
    faith, injury,
    player::Player,
    proficiency::Weapon,
    sky::Period,
    stats::{self, Stat, Stats},
};
use crate::{
    catalog::{Catalog, Equipment, GearStat, Skill, Slot, Spell},
    figure::Amount,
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
    gear: [i64; GearStat::COUNT],
}

impl Sheet {
    /// One stat, summed over everything equipped.
    pub fn gear(&self, stat: GearStat) -> i64 {
        self.gear[stat as usize]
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

impl Player {
    pub fn sheet(&self, catalog: &Catalog) -> Sheet {
        let mut gear = [0; GearStat::COUNT];
        for (&stat, bonus) in self.outfit(catalog).flat_map(|worn| &worn.equipment.stats) {
            gear[stat as usize] += bonus.get();
        }
        let has_shield = self.worn(Slot::OffHand, catalog).is_some_and(Equipment::is_shield);
        if has_shield {
            gear[GearStat::BlockChance as usize] += self.proficiencies.of(Weapon::Shield) / 20;
        }
        let base = self.base_stats();
        let stats = Stats::from_fn(|stat| (base[stat] + gear[GearStat::from(stat) as usize]).max(0));
        let max_hp = stats::max_hp(stats.con, self.profile.level, gear[GearStat::Hp as usize]);
        Sheet {
            stats,
            max_hp,
            recoverable_hp: injury::recoverable_hp(
                max_hp,
                self.profile.injuries.iter().map(|hurt| hurt.severity),
            ),
            max_mp: stats::max_mp(stats.wis, stats.int, gear[GearStat::Mp as usize]),
            held: self
                .worn(Slot::MainHand, catalog)
                .and_then(|held| held.weapon_type)
                .unwrap_or(Weapon::Fist),
            has_shield,
            gear,
        }
    }

    pub fn has_learned(&self, skill: &Skill, sheet: &Sheet) -> bool {
        let required = &skill.requirements;
        let trained =
            skill.category.proficiency(sheet.held).map_or(0, |weapon| self.proficiencies.of(weapon));
        trained >= required.proficiency.get()
            && sheet.has_stats(&required.stats)
            && (required.equipment.is_none() || sheet.has_shield)
    }

    pub fn can_cast(&self, spell: &Spell) -> bool {
        let (required, own) = (&spell.requirements, self.profile.religion.as_ref());
        self.proficiencies.of(spell.school()) >= required.proficiency.get()
            && required.karma.is_none_or(|karma| faith::karma_suffices(self.profile.karma, karma.get()))
            && faith::piety_level(own) >= required.piety.get()
            && required.religion.as_ref().is_none_or(|id| own.is_some_and(|faith| faith.id == *id))
    }
}
