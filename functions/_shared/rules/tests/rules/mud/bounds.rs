//! What keeps one player from taking without end: stamina from food, room in the bag, and others' attention.

use madang_rules::{
    id::Uuid,
    mud::{duel::challenge::Unaccepted, fight::FightKind, player::inventory::Stack, vocabulary::id::StackId},
    time::{HOUR_MS, MINUTE_MS, SECOND_MS},
};
use serde_json::{Value, json};

use super::{
    content::wear,
    game::{Game, Reply},
};
use crate::support::{START, player_id};

fn eat(game: &mut Game, quantity: i64) -> Value {
    let stack = game.give("rice_ball", quantity);
    game.inventory(json!({ "action": "use", "inventoryId": stack, "quantity": quantity }))
}

#[test]
fn a_stomach_holds_100_points_and_digests_one_in_two_minutes() {
    let mut game = Game::new();
    assert_eq!(eat(&mut game, 7).refused("too_full").get("until"), None);
    let mut game = Game::new();
    eat(&mut game, 6).ok();
    // 90 are in it, and 15 more fit once 5 are gone.
    eat(&mut game, 1).has(json!({ "code": "too_full", "until": START + 10 * MINUTE_MS }));
    eat(game.wait(10 * MINUTE_MS - 1), 1).refused("too_full");
    eat(game.wait(1), 1).ok();
    game.engage("pixie").ok();
    eat(&mut game, 1).refused("too_full");
}

#[test]
fn the_shop_fills_no_more_than_200_stacks_and_tops_up_any() {
    let mut game = Game::new();
    game.profile().gold = 100_000;
    let held = game.give("antidote", 1);
    let mut stacks = game.hero().inventory.stacks().to_vec();
    let filler = Stack { item_id: "unknown".to_owned(), ..stacks[0].clone() };
    stacks.extend((100..298).map(|number| {
        let id = StackId(Uuid::from_u128(number));
        Stack { id, ..filler.clone() }
    }));
    game.hero().inventory = stacks.into();
    game.buy("torch", 2).refused("bag_full");
    game.buy("torch", 1).ok();
    game.buy("antidote", 19).ok();
    game.buy("antidote", 1).refused("bag_full");
    assert_eq!(game.hero().inventory.stack(held).unwrap().quantity, 20);
}

#[test]
fn a_command_that_changes_nothing_stores_nothing() {
    let mut game = Game::new();
    wear(game.hero(), "torch");
    let stack = game.hero().inventory.stacks()[0].id;
    let place = json!({ "action": "move", "inventoryId": stack, "targetSlot": 3 });
    game.inventory(place.clone()).ok();
    let commits = game.server.commits.len();
    game.wait_minutes(5).inventory(place).ok();
    game.handle("equip", stack).ok();
    game.inventory(json!({ "action": "shop" })).ok();
    game.travel("starting_village").ok();
    assert_eq!(game.server.commits.len(), commits);
}

#[test]
fn the_wait_between_unaccepted_challenges_doubles() {
    let wait_ms = |count, was_declined| {
        Unaccepted { count, ends_at: START, was_declined }.next_allowed_at().map(|at| at - START)
    };
    let seconds = |count: i64| Some(count * SECOND_MS);
    assert_eq!([1, 2, 3].map(|count| wait_ms(count, true)), [seconds(30), seconds(60), seconds(120)]);
    assert_eq!([1, 2, 3].map(|count| wait_ms(count, false)), [None, seconds(30), seconds(60)]);
    assert_eq!(wait_ms(u32::MAX, true), Some(4 * HOUR_MS));

    let mut game = Game::of(&["길동", "춘향"], 1);
    game.server.lookups.unaccepted = Some(Unaccepted { count: 3, ends_at: START, was_declined: true });
    let challenge = json!({ "action": "request", "targetId": player_id(2) });
    let refusal = game.by(1).duel(challenge.clone()).refused("challenge_too_soon");
    refusal
        .has(json!({ "until": START + 2 * MINUTE_MS, "message": "2분 뒤에 다시 결투를 신청할 수 있습니다" }));
    game.wait_minutes(2).duel(challenge).ok();
}

#[test]
fn no_battle_outlasts_1000_rounds() {
    let mut game = Game::new();
    game.engage("pixie").ok();
    let Some(FightKind::Battle(battle)) = game.server.stored.fight.as_mut().map(|fight| &mut fight.kind)
    else {
        panic!()
    };
    battle.round = 999;
    let guard = json!({ "action": "stance", "stance": "guard" });
    game.battle(guard.clone()).has(json!({ "battle": { "result": "ongoing" } }));
    game.battle(guard).refused("not_in_battle");
    assert!(game.server.stored.fight.unwrap().is_over());
}
