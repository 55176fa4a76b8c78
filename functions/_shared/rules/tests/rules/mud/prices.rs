//! Each price that the player is shown is the one that is then charged or paid.

use madang_rules::mud::{player::spellbook::SpellPractice, vocabulary::injury::Severity};
use serde_json::json;

use super::{
    content::{CATALOG, injure},
    game::{Game, Reply},
};

#[test]
fn a_stack_sells_for_its_shown_price_whatever_its_rarity() {
    let mut differs_from_listed = 0;
    for item in CATALOG.items.all() {
        let mut game = Game::new();
        let stack = game.give(&item.id, 1);
        let shown = game.sync()["player"]["inventory"][0]["sellPrice"].take();
        game.handle("sell", stack).player(json!({ "gold": shown }));
        differs_from_listed += usize::from(shown != item.sell_price.get());
    }
    assert!(differs_from_listed > 0);
}

#[test]
fn an_item_that_the_catalog_lacks_has_no_price() {
    let mut game = Game::new();
    let stack = game.give("relic_of_another_age", 1);
    game.sync().player(json!({ "inventory": [{ "sellPrice": null }] }));
    game.handle("sell", stack).refused("unknown_item");
}

#[test]
fn a_spell_costs_what_this_player_is_shown() {
    for (experience, cost) in [(0, 10), (100, 7)] {
        let mut game = Game::new();
        game.hero()
            .spells
            .practice
            .insert("fireball".to_owned(), SpellPractice { experience, ..SpellPractice::default() });
        let player = game.place("training_ground").engage("scarecrow")["player"].take();
        assert_eq!(player["spellCosts"]["fireball"], cost);
        assert_eq!(
            player["spellCosts"].as_object().unwrap().len(),
            player["usableSpells"].as_array().unwrap().len()
        );
        game.cast(json!({ "spellId": "fireball" })).player(json!({ "currentMp": 60 - cost }));
    }
}

#[test]
fn an_injury_shows_its_own_cap_and_the_local_healers_price() {
    let mut game = Game::new();
    [Severity::Light, Severity::Critical].into_iter().for_each(|severity| injure(game.hero(), severity));
    let injuries = |light, critical| {
        json!({ "recoverableHp": 44, "injuries": [
            { "hpCap": 99, "treatmentPrice": light }, { "hpCap": 55, "treatmentPrice": critical },
        ] })
    };
    game.sync().player(injuries(Some(50), Some(500)));
    game.place("deep_forest").sync().player(injuries(Some(40), Some(400)));
    game.place("training_ground").sync().player(injuries(None, None));
}
