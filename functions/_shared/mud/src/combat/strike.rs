//! The arithmetic of one blow between a player and a monster, with every status counted.

use madang_core::dice::Dice;

use super::{
    damage::{self, Magic, Physical, Scaling},
    hit::{Hit, HitResult, Odds, PHYSICAL_MISS},
    stance::Stance,
    status::Statuses,
};
use crate::{
    catalog::{Ability, Catalog, GearStat, Monster},
    player::{Player, burden::Burden, sheet::Sheet},
    vocabulary::{
        attack_type::{Element, Weapon},
        numbers::{floor, plus_percent},
        sky::Sky,
        stats,
        status::Modifier,
    },
};

const MONSTER_LCK: i64 = 5;
const MONSTER_SECONDARY: i64 = 10;
/// The percentage that the guard stance takes off a blow that was announced.
const BRACED_GUARD: f64 = 80.0;
const OVERWEIGHT_SPEED: f64 = -50.0;

pub struct StrikeContext<'a> {
    pub player: &'a Player,
    pub sheet: Sheet,
    pub on_player: &'a Statuses,
    pub monster: &'a Monster,
    pub on_monster: &'a Statuses,
    pub sky: Sky,
    pub catalog: &'a Catalog,
}

fn dodge_chance(dex: i64, speed: f64, gear: i64, points: f64, statuses: &Statuses) -> f64 {
    if statuses.sum(Modifier::NoDodge) > 0.0 {
        return 0.0;
    }
    let quickened = floor(dex as f64 * plus_percent(speed.clamp(-90.0, 100.0)));
    stats::dodge_chance(quickened, gear) + statuses.sum(Modifier::Dodge) + points
}

impl StrikeContext<'_> {
    /// The player's speed, in percent.
    pub fn speed(&self) -> f64 {
        let trained =
            self.sheet.gear(GearStat::Speed) + self.player.proficiencies.rank(self.sheet.held).speed();
        let burden =
            if Burden::of(self.player, self.catalog).is_overweight() { OVERWEIGHT_SPEED } else { 0.0 };
        (self.on_player.sum(Modifier::Speed) + trained as f64 + burden).clamp(-90.0, 100.0)
    }

    fn monster_defense(&self) -> f64 {
        self.monster.stats.defense.real() * plus_percent(self.on_monster.sum(Modifier::Defense)).max(0.0)
    }

    fn odds_on_monster(&self, miss: f64, secondary: i64, crit_bonus: f64) -> Odds {
        let (lck, monster) = (self.sheet.stats.lck, &self.monster.stats);
        let bonus =
            self.sheet.gear(GearStat::CritRate) as f64 + crit_bonus + self.on_player.sum(Modifier::Crit);
        Odds {
            miss: miss + self.on_player.sum(Modifier::Miss),
            dodge: dodge_chance(
                monster.speed.get(),
                self.on_monster.sum(Modifier::Speed),
                0,
                0.0,
                self.on_monster,
            ),
            block: stats::block_chance(monster.defense.get() / 2, 0) + self.on_monster.sum(Modifier::Block),
            crit: stats::crit_chance(lck, secondary, bonus),
            crit_multiplier: stats::crit_multiplier(lck),
        }
    }

    pub fn physical_odds(&self, crit_bonus: f64) -> Odds {
        self.odds_on_monster(PHYSICAL_MISS, self.sheet.dex_at(self.sky.period), crit_bonus)
    }

    pub fn magic_odds(&self) -> Odds {
        self.odds_on_monster(0.0, self.sheet.stats.int, 0.0)
    }

    fn scale_on_monster(&self, raw: i64, dealt: f64, conditional: f64, hit: Hit) -> i64 {
        let dealt = dealt + self.on_player.sum(Modifier::AllDealt);
        let taken = self.on_monster.sum(Modifier::Taken);
        Scaling { dealt, conditional, hit: hit.multiplier, taken }.apply(raw).max(1)
    }

    pub fn physical_damage(&self, blow: &Blow, hit: Hit, dice: &mut dyn Dice) -> i64 {
        let mut stats = self.sheet.stats;
        stats.dex = self.sheet.dex_at(self.sky.period);
        let strike = Physical {
            base: blow.base,
            stat: stats[self.catalog.stat_of(blow.weapon)],
            gear_attack: self.sheet.gear(GearStat::Attack),
            rank: self.player.proficiencies.rank(blow.weapon),
            resistance: self.monster.resistance(blow.weapon.damage_kind()),
            defense: self.monster_defense(),
            penetration: blow.penetration,
        };
        self.scale_on_monster(strike.raw(dice), self.on_player.sum(Modifier::Attack), blow.conditional, hit)
    }

    pub fn magic_damage(&self, bolt: &Bolt, hit: Hit, dice: &mut dyn Dice) -> i64 {
        let strike = Magic {
            base: bolt.base,
            int: self.sheet.stats.int,
            gear_magic: self.sheet.gear(GearStat::Magic),
            rank: self.player.proficiencies.rank(bolt.element),
            element: bolt.element,
            target_element: self.monster.element,
            sky: self.sky,
            karma: self.player.profile.karma,
            magic_defense: if bolt.pierces {
                0.0
            } else {
                damage::monster_magic_defense(self.monster_defense())
            },
        };
        let storm = if bolt.element == Element::Lightning {
            self.on_player.sum(Modifier::LightningDealt)
        } else {
            0.0
        };
        let dealt = self.on_player.sum(Modifier::MagicDealt) + storm;
        self.scale_on_monster(strike.raw(dice), dealt, bolt.conditional, hit)
    }

    fn monster_strength(&self) -> f64 {
        (self.monster.stats.attack.real() * plus_percent(self.on_monster.sum(Modifier::Attack))).max(1.0)
    }

    /// What a ranged ability does to the monster itself.
    pub fn deflected_damage(&self, ability: &Ability, dice: &mut dyn Dice) -> i64 {
        let raw = damage::monster_raw(self.monster_strength(), self.monster_defense(), dice);
        let taken = self.on_monster.sum(Modifier::Taken);
        Scaling { dealt: 0.0, conditional: power_of(Some(ability)), hit: 1.0, taken }.apply(raw)
    }

    /// The monster's plain attack or an ability's, before `invincible`, `shield` and `death_save`.
    pub fn monster_attack(
        &self,
        ability: Option<&Ability>,
        stance: Option<Stance>,
        dice: &mut dyn Dice,
    ) -> (HitResult, i64) {
        let (sheet, on_player) = (&self.sheet, self.on_player);
        let from = |wanted: Stance| if stance == Some(wanted) { wanted.value(sheet.stats.con) } else { 0.0 };
        let (dex, gear_dodge) = (sheet.dex_at(self.sky.period), sheet.gear(GearStat::DodgeChance));
        let block = stats::block_chance(sheet.stats.con, sheet.gear(GearStat::BlockChance));
        let odds = Odds {
            miss: PHYSICAL_MISS + self.on_monster.sum(Modifier::Miss),
            dodge: dodge_chance(dex, self.speed(), gear_dodge, from(Stance::Dodge), on_player),
            block: (block + on_player.sum(Modifier::Block)).max(from(Stance::Counter)),
            crit: stats::crit_chance(MONSTER_LCK, MONSTER_SECONDARY, 0.0),
            crit_multiplier: stats::crit_multiplier(MONSTER_LCK),
        };
        let hit = odds.resolve(dice);
        if !hit.result.lands() {
            return (hit.result, 0);
        }

        let magic = ability.and_then(|ability| ability.element);
        let (defense, physical) = match magic {
            Some(_) => (sheet.stats.wis as f64, 0.0),
            None => (
                sheet.defense() as f64 * plus_percent(on_player.sum(Modifier::Defense)).max(0.0),
                on_player.sum(Modifier::PhysicalResist),
            ),
        };
        let elemental = match magic.or(self.monster.element) {
            Some(Element::Fire) => on_player.sum(Modifier::FireResist),
            Some(Element::Ice) => on_player.sum(Modifier::IceResist),
            Some(Element::Dark) => on_player.sum(Modifier::DarkResist),
            _ => 0.0,
        };
        let is_braced = stance == Some(Stance::Guard) && ability.is_some_and(|ability| ability.announced);
        let guard = if is_braced { BRACED_GUARD } else { from(Stance::Guard) };
        let taken = on_player.sum(Modifier::Taken) - (physical + elemental + guard);
        let scaling = Scaling { dealt: 0.0, conditional: power_of(ability), hit: hit.multiplier, taken };
        (hit.result, scaling.apply(damage::monster_raw(self.monster_strength(), defense, dice)))
    }
}

fn power_of(ability: Option<&Ability>) -> f64 {
    ability.and_then(|ability| ability.power).map_or(1.0, |power| power.get())
}

/// A player's physical strike.
pub struct Blow {
    pub weapon: Weapon,
    pub base: i64,
    pub penetration: f64,
    pub conditional: f64,
}

impl Blow {
    pub fn basic(weapon: Weapon) -> Self {
        Self { weapon, base: damage::BASIC_ATTACK, penetration: 0.0, conditional: 1.0 }
    }
}

/// A player's magic strike.
pub struct Bolt {
    pub element: Element,
    pub base: i64,
    pub pierces: bool,
    pub conditional: f64,
}
