//! Stamina and rest.

use madang_rules::{
    mud::vocabulary::injury::Severity,
    time::{Iso, MINUTE_MS, SECOND_MS},
};
use serde_json::json;

use super::{
    content::injure,
    game::{Game, Reply},
};
use crate::support::START;

/// At 1 HP and no MP. A minute's rest gives 5 and 3.
fn worn_out() -> Game {
    let mut game = Game::new();
    (game.profile().current_hp, game.profile().current_mp) = (Some(1), Some(0));
    game
}

#[test]
fn stamina_is_spent_whole_or_not_at_all() {
    let mut game = Game::new();
    game.spend(60).has(json!({ "success": true, "remaining": 40, "consumed": 60, "max": 100 }));
    let shortage = json!({ "message": "피로도가 부족합니다", "remaining": 40, "consumed": 0, "max": 100 });
    game.spend(41).refused("not_enough_stamina").has(shortage);
    game.spend(40).has(json!({ "remaining": 0 }));
}

#[test]
fn leftover_seconds_carry_over_except_at_the_maximum() {
    let mut game = Game::new();
    game.wait(59 * SECOND_MS).spend(10).ok();
    game.wait(MINUTE_MS - 1).sync().player(json!({ "stamina": 90 }));
    game.wait(30 * SECOND_MS + 1).spend(1).has(json!({ "remaining": 90 }));
    game.wait(30 * SECOND_MS).sync().player(json!({ "stamina": 91 }));
    game.wait_minutes(500).sync().player(json!({ "stamina": 100 }));
}

#[test]
fn a_battle_costs_three_and_a_round_one_while_stamina_returns() {
    let mut game = Game::new();
    game.profile().stamina = 2;
    game.engage("toothless").refused("not_enough_stamina");
    game.wait_minutes(2).engage("toothless").player(json!({ "stamina": 1 }));
    game.attack(json!({})).player(json!({ "stamina": 0 }));
    game.attack(json!({})).player(json!({ "stamina": 0 }));
    game.wait_minutes(5).attack(json!({})).player(json!({ "stamina": 4 }));
}

#[test]
fn stamina_stored_after_a_fight_fell_due_is_not_counted_again() {
    let mut game = Game::new();
    game.spend(97).ok();
    game.engage("toothless").player(json!({ "stamina": 0 }));
    // The battle expired after 30 minutes. The scheduled recovery got there before any sweep.
    game.wait_minutes(50);
    (game.profile().stamina, game.profile().stamina_updated_at) = (50, Iso(START + 50 * MINUTE_MS));
    game.sync().player(json!({ "stamina": 50 })).has(json!({ "battle": { "result": "fled" } }));
}

#[test]
fn each_full_minute_on_a_safe_map_restores_a_twentieth() {
    let mut game = worn_out();
    game.wait(MINUTE_MS - 1).sync().player(json!({ "currentHp": 1, "currentMp": 0 }));
    game.wait(1).sync().player(json!({ "currentHp": 6, "currentMp": 3 }));
    game.wait_minutes(9).sync().player(json!({ "currentHp": 51, "currentMp": 30 }));
    game.wait_minutes(60 * 24 * 365).sync().player(json!({ "currentHp": 110, "currentMp": 60 }));
}

#[test]
fn rest_counts_from_arrival_and_not_in_the_wild() {
    let mut game = worn_out();
    game.wait(90 * SECOND_MS).travel("forest_entrance").player(json!({ "currentHp": 6 }));
    game.wait(630 * SECOND_MS).travel("training_ground").player(json!({ "currentHp": 6 }));
    game.wait(MINUTE_MS - 1).sync().player(json!({ "currentHp": 6 }));
    game.wait(1).sync().player(json!({ "currentHp": 11 }));
}

#[test]
fn a_battle_stops_the_rest_until_its_end() {
    let mut game = worn_out();
    game.wait(50 * SECOND_MS).engage("toothless").ok();
    game.wait_minutes(29).sync().player(json!({ "currentHp": 1 }));
    // It expired a minute later.
    game.wait_minutes(3).sync().player(json!({ "currentHp": 11, "currentMp": 6 }));
}

#[test]
fn an_injury_caps_only_the_rest_taken_before_it_heals() {
    let mut game = worn_out();
    injure(game.hero(), Severity::Light);
    game.wait_minutes(30).sync().player(json!({ "currentHp": 99, "recoverableHp": 110, "injuries": [] }));
    game.wait_minutes(1).sync().player(json!({ "currentHp": 104 }));
}

#[test]
fn rest_banked_by_a_direct_change_of_map_is_paid_once() {
    let mut game = worn_out();
    game.place("forest_entrance").profile().rest_minutes = 4;
    game.spend(1).ok();
    game.wait_minutes(5).sync().player(json!({ "currentHp": 21, "currentMp": 12 }));
}
