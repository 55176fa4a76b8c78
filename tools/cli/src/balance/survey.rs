//! Every strategy against every monster that each level can reach.

use anyhow::Result;
use madang_rules::mud::catalog::Monster;
use rayon::prelude::*;
use strum::VariantArray;

use super::{
    sandbox::Rules,
    strategy::{Earnings, Game, Strategy},
};

const SEEDS: u8 = 3;

#[derive(Debug, Clone, Copy, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Currency {
    Experience,
    Gold,
}

pub struct Trial<'a> {
    pub level: i64,
    pub monster: &'a Monster,
    pub strategy: Strategy,
    earnings: Earnings,
}

impl Trial<'_> {
    fn earned(&self, currency: Currency) -> f64 {
        match currency {
            Currency::Experience => self.earnings.experience,
            Currency::Gold => self.earnings.gold,
        }
    }

    pub fn per_stamina(&self, currency: Currency) -> f64 {
        self.earned(currency) / self.earnings.stamina
    }

    pub fn per_minute(&self, currency: Currency) -> f64 {
        self.earned(currency) / self.earnings.minutes
    }
}

pub struct Survey<'a> {
    pub levels: Vec<i64>,
    pub trials: Vec<Trial<'a>>,
}

impl<'a> Survey<'a> {
    /// At level 1, and at each fifth level up to the strongest monster's.
    pub fn of(rules: Rules<'a>) -> Result<Self> {
        let catalog = rules.catalog;
        let monster_levels = catalog.monsters.all().iter().map(|monster| monster.level.get());
        let top =
            monster_levels.chain(catalog.maps.all().iter().map(|map| map.min_level.get())).max().unwrap_or(1);
        let levels: Vec<i64> = [1].into_iter().chain((5..top + 5).step_by(5)).collect();
        let plans: Vec<_> =
            levels.iter().flat_map(|&level| Strategy::VARIANTS.iter().map(move |&it| (level, it))).collect();
        let trials: Result<Vec<_>> =
            plans.into_par_iter().map(|(level, strategy)| try_out(rules, level, strategy)).collect();
        Ok(Self { levels, trials: trials?.into_iter().flatten().collect() })
    }

    /// The one that makes the most of a point of stamina.
    pub fn best(&self, level: i64, game: Game, currency: Currency) -> Option<&Trial<'a>> {
        best_of(self.trials.iter().filter(|it| it.level == level && it.strategy.game() == game), currency)
    }
}

pub fn best_of<'t, 'a>(
    trials: impl Iterator<Item = &'t Trial<'a>>,
    currency: Currency,
) -> Option<&'t Trial<'a>> {
    trials.max_by(|a, b| a.per_stamina(currency).total_cmp(&b.per_stamina(currency)))
}

fn try_out(rules: Rules<'_>, level: i64, strategy: Strategy) -> Result<Vec<Trial<'_>>> {
    let character = strategy.character(rules, level)?;
    let is_open = |map_id: &str| rules.catalog.map(map_id).is_some_and(|map| map.min_level.get() <= level);
    let mut trials = Vec::new();
    for monster in rules.catalog.monsters.all().iter().filter(|monster| is_open(&monster.map_id)) {
        let mut earnings = Earnings::default();
        (0..SEEDS).for_each(|seed| strategy.play(character.clone(), monster, seed, &mut earnings));
        if earnings.stamina > 0.0 {
            trials.push(Trial { level, monster, strategy, earnings });
        }
    }
    Ok(trials)
}
