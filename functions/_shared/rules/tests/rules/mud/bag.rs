//! Stacks, weight, consumables and the shop.

use madang_rules::mud::vocabulary::id::StackId;
use serde_json::{Value, json};

use super::{
    content::wear,
    game::{Game, Reply},
};

fn rich() -> Game {
    let mut game = Game::new();
    game.profile().gold = 10_000;
    game
}

fn several(game: &mut Game, action: &str, stack: StackId, quantity: i64) -> Value {
    game.inventory(json!({ "action": action, "inventoryId": stack, "quantity": quantity }))
}

/// The sizes of an item's stacks, largest first.
fn stacks(game: &mut Game, item_id: &str) -> Vec<i64> {
    let all = game.hero().inventory.stacks().iter().filter(|stack| stack.item_id == item_id);
    let mut sizes: Vec<_> = all.map(|stack| stack.quantity).collect();
    sizes.sort_by_key(|size| -size);
    sizes
}

#[test]
fn new_items_top_up_stacks_and_then_open_more() {
    let mut game = rich();
    game.give("antidote", 18);
    game.buy("antidote", 25).ok();
    game.buy("torch", 2).ok();
    game.give("acorn", 98);
    game.fight("pixie");
    assert_eq!(stacks(&mut game, "antidote"), [20, 20, 3]);
    assert_eq!(stacks(&mut game, "torch"), [1, 1]);
    assert_eq!(stacks(&mut game, "acorn"), [99, 2]);
}

#[test]
fn an_oversized_stack_from_the_old_client_is_left_alone() {
    let mut game = rich();
    game.give("antidote", 50);
    game.buy("antidote", 1).ok();
    assert_eq!(stacks(&mut game, "antidote"), [50, 1]);
}

#[test]
fn the_bag_lists_the_newest_first() {
    let mut game = rich();
    game.buy("torch", 1).ok();
    game.wait(1).buy("antidote", 1).player(json!({ "inventory": [
        { "itemId": "antidote", "itemType": "consumable", "quantity": 1, "acquiredAt": "2027-01-03T03:00:00.001Z" },
        { "itemId": "torch", "itemType": "equipment" },
    ]}));
}

#[test]
fn nothing_is_gained_beyond_one_and_a_half_times_capacity() {
    let mut game = rich();
    game.give("anvil", 2);
    game.sync()
        .player(json!({ "weight": { "carried": 70, "capacity": 70, "limit": 105, "overweight": false } }));
    wear(game.hero(), "leather_armor");
    game.buy("torch", 61).refused("too_heavy");
    game.buy("torch", 60).player(json!({ "gold": 9400, "weight": { "carried": 105, "overweight": true } }));
    game.buy("copper_ring", 1).refused("too_heavy");
}

#[test]
fn each_consumable_restores_its_own_measure() {
    for (item, restored) in [
        ("health_potion_small", json!({ "currentHp": 31 })),
        ("vitality_pill", json!({ "currentHp": 56 })),
        ("mana_potion_small", json!({ "currentMp": 21 })),
        ("clarity_pill", json!({ "currentMp": 31 })),
        ("rice_ball", json!({ "stamina": 16 })),
        ("antidote", json!({ "currentHp": 1, "currentMp": 1, "stamina": 1 })),
    ] {
        let mut game = Game::new();
        let profile = game.profile();
        (profile.current_hp, profile.current_mp, profile.stamina) = (Some(1), Some(1), 1);
        let stack = game.give(item, 5);
        game.handle("use", stack).player(restored).player(json!({ "inventory": [{ "quantity": 4 }] }));
    }
}

#[test]
fn consumables_are_used_up_even_to_no_effect() {
    let mut game = Game::new();
    game.profile().current_hp = Some(1);
    let (potions, rice) = (game.give("health_potion_small", 5), game.give("rice_ball", 1));
    several(&mut game, "use", potions, 6).refused("not_enough_items");
    several(&mut game, "use", potions, 2).player(json!({ "currentHp": 61 }));
    several(&mut game, "use", potions, 3).player(json!({ "currentHp": 110 }));
    game.handle("use", rice).player(json!({ "stamina": 100, "inventory": [] }));
    game.handle("use", rice).refused("item_not_owned");
    let acorn = game.give("acorn", 1);
    game.handle("use", acorn).refused("not_consumable");
}

#[test]
fn dropping_takes_one_unless_told_and_works_on_forgotten_items() {
    let mut game = Game::new();
    let relic = game.give("no_longer_in_the_catalog", 5);
    game.handle("sell", relic).refused("unknown_item");
    game.handle("drop", relic).player(json!({ "inventory": [{ "quantity": 4 }] }));
    several(&mut game, "drop", relic, 4).player(json!({ "inventory": [] }));
}

#[test]
fn moving_a_stack_onto_another_swaps_them() {
    let mut game = Game::new();
    let (acorn, bone) = (game.give("acorn", 1), game.give("bone", 1));
    let mut put =
        |stack, place| game.inventory(json!({ "action": "move", "inventoryId": stack, "targetSlot": place }));
    put(acorn, 3).ok();
    put(bone, 7).ok();
    put(acorn, 7)
        .player(json!({ "inventory": [{ "id": bone, "slotIndex": 3 }, { "id": acorn, "slotIndex": 7 }] }));
}

#[test]
fn the_shop_stocks_gear_and_consumables_cheapest_first() {
    let stock = Game::new().inventory(json!({ "action": "shop" }))["stock"].take();
    let stock = stock.as_array().unwrap();
    let price =
        |id: &str| stock.iter().find(|ware| ware["itemId"] == id).map(|ware| ware["price"].as_i64().unwrap());
    let asked = ["straw_hat", "iron_medium_sword", "crystal_superior", "acorn", "old_key"].map(price);
    assert_eq!(asked, [Some(15), Some(400), Some(2000), None, None]);
    assert!(stock.is_sorted_by_key(|ware| ware["price"].as_i64()));
}

#[test]
fn buying_takes_the_catalogs_price() {
    let mut game = Game::new();
    game.profile().gold = 74;
    game.buy("health_potion_small", 3).refused("not_enough_gold");
    game.buy("acorn", 1).refused("not_for_sale");
    game.buy("excalibur", 1).refused("unknown_item");
    game.inventory(json!({ "action": "buy", "itemId": "health_potion_small", "price": 1 }))
        .player(json!({ "gold": 49, "inventory": [{ "quantity": 1 }] }));
}

#[test]
fn selling_pays_by_rarity_up_to_a_full_purse() {
    let mut game = Game::new();
    let tails = game.give("squirrel_tail", 5);
    game.handle("sell", tails).player(json!({ "gold": 50 }));
    several(&mut game, "sell", tails, 5).refused("not_enough_items");
    several(&mut game, "sell", tails, 3).player(json!({ "gold": 200, "inventory": [{ "quantity": 1 }] }));
    game.profile().gold = i64::from(i32::MAX) - 49;
    game.handle("sell", tails).refused("purse_full");
}

#[test]
fn there_is_no_shop_in_the_wild() {
    let mut game = rich();
    let acorn = game.place("forest_entrance").give("acorn", 1);
    game.inventory(json!({ "action": "shop" })).refused("no_shop");
    game.buy("torch", 1).refused("no_shop");
    game.handle("sell", acorn).refused("no_shop");
}
