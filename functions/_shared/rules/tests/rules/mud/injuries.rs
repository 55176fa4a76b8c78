//! Injuries, and both ways to treat them.

use madang_rules::{
    mud::vocabulary::injury::Severity::{self, Critical, Light, Medium},
    time::MINUTE_MS,
};
use serde_json::{Value, json};

use super::{
    content::{injure, parsed},
    game::{Game, Reply},
};

fn hurt(injuries: &[Severity]) -> Game {
    let mut game = Game::new();
    injuries.iter().for_each(|&severity| injure(game.hero(), severity));
    game
}

fn treat(game: &mut Game, index: i64, method: Option<&str>) -> Value {
    game.character(json!({ "action": "treat", "injuryIndex": index, "method": method }))
}

#[test]
fn injuries_add_up_to_four_fifths_and_leave_the_maximum() {
    hurt(&[Light, Medium]).sync().player(json!({ "maxHp": 110, "recoverableHp": 71, "currentHp": 71 }));
    hurt(&[Critical, Medium, Light]).sync().player(json!({ "maxHp": 110, "recoverableHp": 22 }));
}

#[test]
fn time_heals_all_but_the_critical() {
    let mut game = hurt(&[Light, Medium, Critical]);
    let mut left = |ms| game.wait(ms).sync()["player"]["injuries"].as_array().unwrap().len();
    assert_eq!(
        [30 * MINUTE_MS - 1, 1, 90 * MINUTE_MS - 1, 1, 9999 * MINUTE_MS].map(&mut left),
        [3, 2, 2, 1, 1]
    );
}

#[test]
fn each_healer_has_their_prices() {
    for (map, prices) in [
        ("starting_village", [50, 200, 500]),
        ("market_square", [45, 180, 450]),
        ("deep_forest", [40, 160, 400]),
        ("arena", [60, 250, 600]),
        ("ancient_ruins", [30, 120, 300]),
    ] {
        for (severity, price) in [Light, Medium, Critical].into_iter().zip(prices) {
            let mut game = hurt(&[severity]);
            game.place(map).profile().gold = price - 1;
            treat(&mut game, 0, None).refused("not_enough_gold");
            game.profile().gold = price;
            treat(&mut game, 0, None).player(json!({ "gold": 0, "injuries": [], "stamina": 100 }));
        }
    }
    treat(hurt(&[Light]).place("training_ground"), 0, None).refused("no_healer");
}

#[test]
fn a_cure_takes_the_chosen_unhealed_injury_and_restores_no_hp() {
    let mut game = hurt(&[Light, Critical, Medium]);
    game.place("deep_forest").wait_minutes(30).profile().gold = 1000;
    treat(&mut game, 2, None).refused("unknown_injury");
    treat(&mut game, 0, None).player(
        json!({ "gold": 600, "injuries": [{ "type": "medium" }], "recoverableHp": 82, "currentHp": 22 }),
    );
}

#[test]
fn self_treatment_needs_the_method_or_a_better_one_and_skill_in_it() {
    for (severity, method, skill, refusal) in [
        (Light, "first_aid", 0, None),
        (Light, "surgery", 0, None),
        (Medium, "first_aid", 100, Some("method_too_weak")),
        (Medium, "herbalism", 19, Some("requirements_not_met")),
        (Medium, "herbalism", 20, None),
        (Medium, "surgery", 20, None),
        (Critical, "herbalism", 100, Some("method_too_weak")),
        (Critical, "surgery", 49, Some("requirements_not_met")),
        (Critical, "surgery", 50, None),
        (Critical, "surgery", 100, None),
    ] {
        let mut game = hurt(&[severity]);
        game.place("forest_entrance").hero().proficiencies.medical.insert(method.to_owned(), skill);
        let reply = treat(&mut game, 0, Some(method));
        let practised = json!({ "medical": { method: (skill + 1).min(100) } });
        match refusal {
            Some(code) => reply.refused(code),
            None => reply.player(json!({ "injuries": [], "stamina": 90, "proficiencies": practised })),
        };
    }
    let mut tired = hurt(&[Light]);
    tired.spend(91).ok();
    treat(&mut tired, 0, Some("first_aid")).refused("not_enough_stamina");
}

fn ids(game: &mut Game) -> Vec<Value> {
    game.sync()["player"]["injuries"].as_array().unwrap().iter().map(|injury| injury["id"].clone()).collect()
}

fn treat_by_id(game: &mut Game, id: &Value) -> Value {
    game.character(json!({ "action": "treat", "injuryId": id }))
}

#[test]
fn a_click_on_an_injury_that_has_just_healed_pays_for_no_other() {
    let mut game = hurt(&[Light, Critical]);
    game.profile().gold = 1000;
    let seen = ids(&mut game);
    treat_by_id(game.wait_minutes(30), &seen[0]).refused("unknown_injury");
    assert_eq!(ids(&mut game), seen[1..]);
    treat_by_id(&mut game, &seen[1]).player(json!({ "gold": 500, "injuries": [] }));
}

#[test]
fn injuries_that_are_alike_have_ids_of_their_own_and_keep_them() {
    let mut game = hurt(&[Medium, Medium, Medium]);
    game.profile().gold = 1000;
    let store_and_load = |game: &mut Game| *game.hero() = parsed(json!(game.hero()));
    store_and_load(&mut game);
    let seen = ids(&mut game);
    for treated in 0..3 {
        treat_by_id(&mut game, &seen[treated]).ok();
        store_and_load(&mut game);
        treat_by_id(&mut game, &seen[treated]).refused("unknown_injury");
        assert_eq!(ids(&mut game), seen[treated + 1..]);
    }
}

#[test]
fn a_defeat_names_its_injury_by_the_id_that_the_player_then_has() {
    let defeats = (0..20).map(|seed| Game::of(&["길동"], seed).place("forest_entrance").fight("reaper"));
    let injured: Vec<Value> =
        defeats.filter(|reply| reply["battle"]["defeat"]["injury"].is_object()).collect();
    assert!(!injured.is_empty());
    for reply in injured {
        assert_eq!(
            reply["battle"]["defeat"]["injury"]["id"].as_str().unwrap(),
            reply["player"]["injuries"][0]["id"]
        );
    }
}
