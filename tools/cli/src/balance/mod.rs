//! `./x catalog balance`: what good play earns, and whether anything earns too much.

mod findings;
mod sandbox;
mod strategy;
mod survey;

use anyhow::{Result, ensure};
use madang_rules::mud::{catalog::Catalog, edition::Edition};
use strum::VariantArray;

use self::{
    findings::Findings,
    sandbox::Rules,
    strategy::Game,
    survey::{Currency, Survey},
};
use crate::terminal::{plain, table};

pub fn run(catalog: &Catalog) -> Result<()> {
    let rules = Rules { catalog, edition: Edition::default() };
    let survey = Survey::of(rules)?;
    print(&survey)?;
    let Findings { faults, notes } = Findings::of(rules, &survey)?;
    for line in notes.iter().chain(&faults) {
        println!("{}", plain(line));
    }
    ensure!(
        faults.is_empty(),
        "The catalog {} is out of balance (findings: {}).",
        catalog.hash,
        faults.len()
    );
    println!("The catalog {} has no unbounded loop and no outlier.", catalog.hash);
    Ok(())
}

fn print(survey: &Survey<'_>) -> Result<()> {
    for &currency in Currency::VARIANTS {
        println!("The most {currency} for a point of stamina, and what that fight pays for a minute of play");
        let mut rows = vec![["level", "game", "a point", "a minute", "from"].map(str::to_owned)];
        for &level in &survey.levels {
            for best in Game::VARIANTS.iter().filter_map(|&game| survey.best(level, game, currency)) {
                rows.push([
                    level.to_string(),
                    best.strategy.game().to_string(),
                    format!("{:.1}", best.per_stamina(currency)),
                    format!("{:.0}", best.per_minute(currency)),
                    format!("{}, by {}", best.monster.id, best.strategy),
                ]);
            }
        }
        table(rows)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{
        strategy::{Earnings, Strategy},
        *,
    };

    fn experience_from_eight_dragons(rules: Rules<'_>) -> f64 {
        let dragon = rules.catalog.monster("ash_dragon").unwrap();
        let mut earnings = Earnings::default();
        Strategy::CircleEight.play(
            Strategy::CircleEight.character(rules, 10).unwrap(),
            dragon,
            0,
            &mut earnings,
        );
        earnings.experience
    }

    #[test]
    fn eight_dragons_pay_a_character_of_level_ten_about_what_their_own_level_would() {
        let catalog = &madang_content::catalog::check(None).unwrap().accept().unwrap();
        assert_eq!(experience_from_eight_dragons(Rules { catalog, edition: Edition::Unbounded }), 6000.0);
        assert_eq!(experience_from_eight_dragons(Rules { catalog, edition: Edition::Bounded }), 664.0);
    }

    #[test]
    fn without_the_bounds_it_names_the_food_loop_and_the_dragons() {
        let catalog = &madang_content::catalog::check(None).unwrap().accept().unwrap();
        let rules = Rules { catalog, edition: Edition::Unbounded };
        let faults = Findings::of(rules, &Survey::of(rules).unwrap()).unwrap().faults;
        let names = |start: &str, id: &str| faults.iter().any(|it| it.starts_with(start) && it.contains(id));
        assert!(names("loop", "rice_ball") && names("outlier: at level 10", "ash_dragon"), "{faults:#?}");
    }
}
