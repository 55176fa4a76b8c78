//! Joining a religion, and offerings.

use madang_rules::{mud::vocabulary::id::StackId, time::Iso};
use serde_json::{Value, json};

use super::{
    content::{follow, wear},
    game::{Game, Reply},
};
use crate::support::START;

fn join(game: &mut Game, id: &str) -> Value {
    game.character(json!({ "action": "join-religion", "religionId": id }))
}

fn offer(game: &mut Game, stack: StackId) -> Value {
    game.character(json!({ "action": "offer", "inventoryId": stack }))
}

fn pilgrim(altar: &str, level: i64, karma: i64) -> Game {
    let mut game = Game::new();
    (game.place(altar).profile().level, game.profile().karma) = (level, karma);
    game
}

#[test]
fn one_joins_at_the_altar_with_the_level_and_karma_it_asks() {
    join(&mut pilgrim("starting_village", 3, 20), "solara").player(
        json!({ "religion": { "id": "solara", "piety": 0, "joinedAt": Iso(START) }, "pietyLevel": 1 }),
    );
    join(&mut pilgrim("starting_village", 2, 20), "solara").refused("requirements_not_met");
    join(&mut pilgrim("starting_village", 3, 19), "solara").refused("requirements_not_met");
    join(&mut pilgrim("market_square", 3, 20), "solara").refused("not_at_altar");
    join(&mut Game::new(), "mammon").refused("unknown_religion");
}

#[test]
fn a_dark_god_wants_karma_at_or_below_its_figure() {
    join(&mut pilgrim("ancient_ruins", 10, -50), "nethros").ok();
    join(&mut pilgrim("ancient_ruins", 10, -49), "nethros").refused("requirements_not_met");
}

#[test]
fn vows_count_gear_and_any_school_of_magic() {
    let mut game = pilgrim("starting_village", 5, -20);
    game.profile().character.as_mut().unwrap().stats.dex = 11;
    join(&mut game, "nocturn").refused("requirements_not_met");
    wear(game.hero(), "leather_bracelet");
    join(&mut game, "nocturn").ok();

    game.place("market_square").hero().proficiencies.magic = [("ice".into(), 19), ("dark".into(), 19)].into();
    join(&mut game, "lunaris").refused("requirements_not_met");
    game.hero().proficiencies.magic.insert("dark".into(), 20);
    join(&mut game, "lunaris").ok();
}

#[test]
fn a_convert_starts_again_and_a_follower_cannot() {
    let mut game = pilgrim("starting_village", 3, 20);
    follow(game.hero(), "verdantis", 80);
    join(&mut game, "solara").player(json!({ "religion": { "id": "solara", "piety": 0 } }));
    join(&mut game, "solara").refused("already_follower");
}

#[test]
fn an_offering_takes_one_item_and_piety_opens_spells() {
    let mut game = Game::new();
    follow(game.hero(), "solara", 15);
    game.hero().proficiencies.magic.insert("holy".into(), 25);
    let herbs = game.give("healing_herb", 3);
    let purifies =
        |reply: &Value| reply["player"]["usableSpells"].as_array().unwrap().contains(&json!("purify"));
    assert!(!purifies(&game.sync()));
    let after = json!({ "religion": { "piety": 25 }, "pietyLevel": 2, "inventory": [{ "quantity": 2 }] });
    assert!(purifies(&offer(&mut game, herbs).player(after)));

    follow(game.hero(), "solara", 95);
    offer(&mut game, herbs).player(json!({ "religion": { "piety": 100 }, "pietyLevel": 5 }));
    offer(&mut game, herbs).refused("piety_full");
}

#[test]
fn an_offering_needs_a_god_their_altar_and_a_gift_they_like() {
    let mut game = Game::new();
    let (herb, bone) = (game.give("healing_herb", 1), game.give("bone", 1));
    offer(&mut game, herb).refused("no_religion");
    follow(game.hero(), "solara", 0);
    offer(&mut game, bone).refused("offering_refused");
    offer(game.place("market_square"), herb).refused("not_at_altar");
}

#[test]
fn a_follower_may_leave_anywhere_and_takes_no_piety_back_in() {
    let mut game = pilgrim("market_square", 3, 20);
    let leave = |game: &mut Game| game.character(json!({ "action": "leave-religion" }));
    follow(game.hero(), "solara", 80);
    leave(&mut game).player(json!({ "religion": null, "pietyLevel": 0 }));
    leave(&mut game).refused("no_religion");
    join(game.place("starting_village"), "solara").player(json!({ "religion": { "piety": 0 } }));
}
