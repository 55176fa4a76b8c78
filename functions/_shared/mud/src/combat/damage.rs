//! The damage formulas. Each keeps the order of its factors, because the result is rounded down.

use madang_core::{bounded::INT_MAX, dice::Dice};

use crate::{
    player::{faith, proficiency::Rank},
    vocabulary::{
        attack_type::Element,
        numbers::{floor, plus_percent},
        sky::Sky,
    },
};

pub const BASIC_ATTACK: i64 = 10;

fn vary(damage: f64, dice: &mut dyn Dice) -> i64 {
    floor(damage * (1.0 + (dice.roll() * 2.0 - 1.0) * 0.15)).max(1)
}

#[derive(Debug, Clone, Copy)]
pub struct Physical {
    pub base: i64,
    /// STR, unless the catalog gives the weapon type another stat.
    pub stat: i64,
    pub gear_attack: i64,
    pub rank: Rank,
    pub resistance: f64,
    pub defense: f64,
    pub penetration: f64,
}

impl Physical {
    pub fn raw(&self, dice: &mut dyn Dice) -> i64 {
        let power = self.base as f64 + self.stat as f64 * 0.5 + self.gear_attack as f64;
        vary(power * self.rank.multiplier() * self.resistance - self.defense * (1.0 - self.penetration), dice)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Magic {
    pub base: i64,
    pub int: i64,
    pub gear_magic: i64,
    pub rank: Rank,
    pub element: Element,
    pub target_element: Option<Element>,
    pub sky: Sky,
    pub karma: i64,
    pub magic_defense: f64,
}

impl Magic {
    pub fn raw(&self, dice: &mut dyn Dice) -> i64 {
        let power = self.base as f64 + self.int as f64 * 0.8 + self.gear_magic as f64;
        let [weekday, period, weather] = self.sky.multipliers(self.element);
        let matchup = self.target_element.map_or(1.0, |target| matchup(self.element, target));
        let karma = faith::karma_multiplier(self.karma, self.element);
        vary(
            power * self.rank.multiplier() * matchup * weekday * period * weather * karma
                - self.magic_defense,
            dice,
        )
    }
}

fn matchup(attack: Element, target: Element) -> f64 {
    use Element::*;
    match (attack, target) {
        (Fire, Ice) | (Ice, Lightning) | (Lightning, Earth) | (Earth, Fire) | (Holy, Dark) | (Dark, Holy) => {
            1.5
        }
        (Fire, Earth) | (Ice, Fire) | (Lightning, Ice) | (Earth, Lightning) => 0.5,
        _ => 1.0,
    }
}

pub fn monster_magic_defense(defense: f64) -> f64 {
    defense * 0.3
}

pub fn monster_raw(attack: f64, player_defense: f64, dice: &mut dyn Dice) -> i64 {
    vary(attack - player_defense * 0.5, dice)
}

/// What stands between raw and final damage. `dealt` and `taken` are summed percentages.
#[derive(Debug, Clone, Copy)]
pub struct Scaling {
    pub dealt: f64,
    pub conditional: f64,
    pub hit: f64,
    pub taken: f64,
}

impl Scaling {
    pub fn apply(&self, raw: i64) -> i64 {
        [plus_percent(self.dealt), self.conditional, self.hit, plus_percent(self.taken.max(-90.0))]
            .into_iter()
            .fold(raw, |damage, factor| floor(damage as f64 * factor))
            .clamp(0, INT_MAX)
    }
}
