//! Loops, which give back more than they take, and outliers, which pay far more than their like.

use anyhow::Result;
use madang_rules::{
    mud::{actions::inventory::InventoryCommand, catalog::Item},
    time::MINUTE_MS,
};
use serde_json::json;
use strum::VariantArray;

use super::{
    sandbox::{Rules, Sandbox},
    strategy::Game,
    survey::{Currency, Survey, best_of},
};

/// Times what the best battle of the same level pays for a point of stamina.
const MOST_A_SKIRMISH_PAYS: f64 = 2.0;
/// Times what the median monster pays, each for a level of its own.
const MOST_A_MONSTER_PAYS: f64 = 5.0;
/// Food that gives more than this in an hour has no bound that matters. Time itself gives 60.
const MOST_FOOD_AN_HOUR: i64 = 300;

#[derive(Default)]
pub struct Findings {
    pub faults: Vec<String>,
    /// Loops that time bounds.
    pub notes: Vec<String>,
}

impl Findings {
    pub fn of(rules: Rules<'_>, survey: &Survey<'_>) -> Result<Self> {
        let mut findings = Self::default();
        for item in rules.catalog.items.all() {
            findings.look_at_ware(item, rules, survey)?;
        }
        for &currency in Currency::VARIANTS {
            findings.compare_games(survey, currency);
            findings.compare_monsters(rules, survey, currency);
        }
        Ok(findings)
    }

    /// A ware that sells for more than it costs is an error in the catalog, and never gets this far.
    fn look_at_ware(&mut self, item: &Item, rules: Rules<'_>, survey: &Survey<'_>) -> Result<()> {
        let Some(price) = item.price() else { return Ok(()) };
        let Some((points, richest)) = item.food_points().zip(best_of(survey.trials.iter(), Currency::Gold))
        else {
            return Ok(());
        };
        let returned = richest.per_stamina(Currency::Gold) * points as f64 / price as f64;
        if returned <= 1.0 {
            return Ok(());
        }
        let eaten = eaten_in_an_hour(item, rules)?;
        let text = format!(
            "a point of stamina spent on {} at level {} buys {returned:.1} points of {}, and a character with 150 stamina can use {eaten} in the first hour",
            richest.monster.id, richest.level, item.id
        );
        if eaten > MOST_FOOD_AN_HOUR {
            self.faults.push(format!("loop: {text}"));
        } else {
            self.notes.push(format!("bounded by appetite: {text}"));
        }
        Ok(())
    }

    fn compare_games(&mut self, survey: &Survey<'_>, currency: Currency) {
        for &level in &survey.levels {
            let best = |game| survey.best(level, game, currency);
            let Some((battle, skirmish)) = best(Game::Battle).zip(best(Game::Skirmish)) else { continue };
            let (fair, paid) = (battle.per_stamina(currency), skirmish.per_stamina(currency));
            if paid > MOST_A_SKIRMISH_PAYS * fair.max(1.0) {
                self.faults.push(format!(
                    "outlier: at level {level}, a skirmish with {} pays {paid:.1} {currency} a point of stamina, and the best battle {fair:.1}",
                    skirmish.monster.id
                ));
            }
        }
    }

    fn compare_monsters(&mut self, rules: Rules<'_>, survey: &Survey<'_>, currency: Currency) {
        let mut rates = Vec::new();
        for monster in rules.catalog.monsters.all() {
            let against_it = survey.trials.iter().filter(|trial| trial.monster.id == monster.id);
            let rate =
                best_of(against_it, currency).map(|best| best.per_stamina(currency) / monster.level.real());
            rates.extend(rate.filter(|&rate| rate > 0.0).map(|rate| (rate, &monster.id)));
        }
        rates.sort_by(|a, b| a.0.total_cmp(&b.0));
        let Some(&(median, _)) = rates.get(rates.len().saturating_sub(1) / 2) else { return };
        for (rate, id) in rates.into_iter().filter(|&(rate, _)| rate > MOST_A_MONSTER_PAYS * median) {
            self.faults.push(format!(
                "outlier: for its level, {id} pays {:.1} times the {currency} of the median monster",
                rate / median
            ));
        }
    }
}

/// The stamina that a rich player gets from this food, who spends each point at once and eats whenever they may.
fn eaten_in_an_hour(food: &Item, rules: Rules<'_>) -> Result<i64> {
    const MEALS_TRIED_A_MINUTE: usize = 5;
    let mut sandbox = Sandbox::new(rules, 1, json!({ "con": 20 }))?;
    let mut eaten = 0;
    for _minute in 0..60 {
        for _ in 0..MEALS_TRIED_A_MINUTE {
            let player = sandbox.player();
            (player.profile.gold, player.profile.stamina) = (food.price().unwrap_or(0), 0);
            if player.inventory.stacks().is_empty() {
                sandbox.send::<InventoryCommand>(json!({ "action": "buy", "itemId": food.id }));
            }
            let stack = sandbox.player().inventory.stacks().first().map(|stack| stack.id);
            sandbox.send::<InventoryCommand>(json!({ "action": "use", "inventoryId": stack }));
            eaten += sandbox.player().profile.stamina;
        }
        sandbox.wait(MINUTE_MS);
    }
    Ok(eaten)
}
