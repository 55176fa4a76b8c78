//! The twelve slots.

use serde_json::{Value, json};

use super::game::{Game, Reply};

fn veteran() -> Game {
    let mut game = Game::new();
    game.profile().level = 5;
    game
}

fn put_on(game: &mut Game, item_id: &str, slot: Option<&str>) -> Value {
    let stack = game.give(item_id, 1);
    game.inventory(json!({ "action": "equip", "inventoryId": stack, "slot": slot }))
}

fn take_off(game: &mut Game, slot: &str) -> Value {
    game.inventory(json!({ "action": "unequip", "slot": slot }))
}

#[test]
fn all_twelve_fill_and_empty() {
    let outfit = [
        ("mainHand", "wooden_medium_sword"),
        ("offHand", "wooden_shield"),
        ("helmet", "leather_cap"),
        ("armor", "leather_armor"),
        ("cloth", "linen_shirt"),
        ("pants", "leather_pants"),
        ("ring1", "copper_ring"),
        ("ring2", "bear_ring"),
        ("necklace", "silver_necklace"),
        ("earring1", "pearl_earring"),
        ("earring2", "pearl_earring"),
        ("bracelet", "leather_bracelet"),
    ];
    let mut game = veteran();
    for (slot, item) in outfit {
        put_on(&mut game, item, None).player(json!({ "equipment": { slot: { "itemId": item } } }));
    }
    // Stamina goes by CON without gear.
    game.sync().player(json!({
        "stats": { "con": 13, "wis": 14, "dex": 11 }, "maxHp": 180, "maxMp": 72, "maxStamina": 100,
        "equipment": {
            "mainHand": { "itemType": "medium_sword", "handType": "one_handed", "stats": { "attack": 5 } },
            "offHand": { "offHandType": "shield" },
        },
    }));
    for (slot, _) in outfit {
        take_off(&mut game, slot).player(json!({ "equipment": { slot: null } }));
    }
    take_off(&mut game, "helmet").refused("slot_empty");
    assert_eq!(
        (game.hero().inventory.stacks().len(), game.sync()["player"]["equipment"].as_object().unwrap().len()),
        (12, 12)
    );
}

#[test]
fn gear_must_suit_the_level_and_the_slot() {
    let mut game = Game::new();
    put_on(&mut game, "iron_medium_sword", None).refused("level_too_low");
    put_on(&mut game, "leather_cap", Some("armor")).refused("wrong_slot");
    put_on(&mut game, "copper_ring", Some("earring1")).refused("wrong_slot");
    put_on(&mut game, "acorn", None).refused("not_equipment");
}

#[test]
fn new_gear_replaces_the_old_which_stays_in_the_bag() {
    let mut game = Game::new();
    put_on(&mut game, "straw_hat", None).ok();
    let reply = put_on(&mut game, "leather_cap", None)
        .player(json!({ "inventory": [{ "equippedSlot": "helmet" }, { "itemId": "straw_hat" }] }));
    assert!(reply["player"]["inventory"][1].get("equippedSlot").is_none());
}

#[test]
fn a_ring_moves_between_its_two_slots_and_counts_once() {
    let mut game = veteran();
    let ring = game.give("bear_ring", 1);
    game.handle("equip", ring).ok();
    game.handle("equip", ring)
        .player(json!({ "equipment": { "ring1": { "inventoryId": ring }, "ring2": null } }));
    game.inventory(json!({ "action": "equip", "inventoryId": ring, "slot": "ring2" })).player(
        json!({ "equipment": { "ring1": null, "ring2": { "inventoryId": ring } }, "stats": { "con": 13 } }),
    );
}

#[test]
fn two_hands_hold_a_great_weapon_or_two_things() {
    let mut game = Game::new();
    put_on(&mut game, "torch", None).ok();
    put_on(&mut game, "plain_bow", None)
        .refused("off_hand_occupied")
        .has(json!({ "message": "보조 장비를 먼저 해제하세요" }));
    take_off(&mut game, "offHand").ok();
    put_on(&mut game, "plain_bow", None).ok();
    put_on(&mut game, "wooden_shield", None)
        .refused("two_handed_equipped")
        .has(json!({ "message": "양손 무기 장착 중" }));
}

#[test]
fn gear_refills_nothing_and_taking_it_off_clamps() {
    let mut game = veteran();
    game.profile().current_hp = None;
    put_on(&mut game, "silver_necklace", None).player(json!({ "maxHp": 165, "currentHp": 150 }));
    game.wait_minutes(5).sync().player(json!({ "currentHp": 165 }));
    put_on(&mut game, "charm", None).player(json!({ "currentHp": 150, "maxMp": 75, "currentMp": 60 }));
    take_off(game.wait_minutes(5), "necklace").player(json!({ "currentMp": 60 }));
}

#[test]
fn what_is_worn_is_neither_dropped_nor_sold() {
    let mut game = Game::new();
    let cap = game.give("leather_cap", 1);
    game.handle("equip", cap).ok();
    game.handle("drop", cap).refused("item_equipped");
    game.handle("sell", cap).refused("item_equipped");
}

#[test]
fn one_piece_comes_off_the_old_clients_pile() {
    let mut game = Game::new();
    let pile = game.give("leather_cap", 3);
    game.wait(1).handle("equip", pile).player(json!({
        "inventory": [{ "quantity": 1, "equippedSlot": "helmet" }, { "id": pile, "quantity": 2 }],
    }));
}
