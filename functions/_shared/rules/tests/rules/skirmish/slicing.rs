//! The outcome does not depend on how often anyone asks.

use madang_rules::{
    mud::{
        actions::{chat::ChatCommand, inventory::InventoryCommand},
        player::injury::Injury,
        vocabulary::injury::Severity,
    },
    time::Iso,
};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use super::{
    arena::{ARMOUR, Arena, BOLT, CHAIN, FIELD, Place, QUAKE, ROCK},
    content::{CATALOG, POTIONS},
};
use crate::support::{START, player_id, seeded};

#[derive(Debug, Clone, Copy)]
enum Order {
    Cast(i64, Place),
    Walk(Place),
    Drink,
}

fn order() -> impl Strategy<Value = Order> {
    let place = || (600.0..1400.0, 600.0..1400.0);
    prop_oneof![
        5 => (select(vec![BOLT, CHAIN, FIELD, ROCK, QUAKE, ARMOUR]), place()).prop_map(|(skill, at)| Order::Cast(skill, at)),
        3 => place().prop_map(Order::Walk),
        1 => Just(Order::Drink),
    ]
}

fn give(arena: &mut Arena<'_>, order: Order) -> Value {
    match order {
        Order::Cast(skill, at) => arena.cast_at(skill, at),
        Order::Walk(to) => arena.walk_to(to),
        Order::Drink => arena
            .server
            .send::<InventoryCommand>(player_id(1), json!({ "action": "use", "inventoryId": POTIONS })),
    }
}

/// Lets `ms` pass, looking in at each cut. A sync or a sweep stores only what made an event; a chat stores all.
fn poll_through(arena: &mut Arena<'_>, ms: i64, cuts: &[f64]) {
    let end = arena.server.now + ms;
    for (index, cut) in cuts.iter().enumerate() {
        arena.server.wait(((end - arena.server.now) as f64 * cut) as i64);
        match index % 3 {
            0 => {
                _ = arena
                    .server
                    .send::<ChatCommand>(player_id(1), json!({ "action": "say", "content": "앗" }))
            }
            1 => _ = arena.sync(),
            _ => arena.server.sweep(),
        }
    }
    arena.server.now = end;
}

fn hurt_until(arena: &mut Arena<'_>, healed_after_ms: i64) {
    let mut injury = Injury::new(Severity::Light, "늑대", START);
    injury.natural_heal_at = Some(Iso(START + healed_after_ms));
    arena.player().profile.injuries.push(injury);
}

#[test]
fn an_injury_caps_the_rest_after_a_victory_that_is_noticed_late() {
    let mut arena = Arena::with("straw", (100.0, 100.0), &[(900.0, 900.0)]);
    hurt_until(&mut arena, 150_000);
    arena.cast_at(FIELD, (900.0, 900.0));
    // Won at 3 s. The rests at 63 s and 123 s find the player at their cap of 99; the one at 183 s does not.
    arena.server.wait(183_000);
    assert_eq!(arena.sync()["player"]["currentHp"], 104);
}

#[test]
fn the_armour_heals_past_an_injury_from_the_moment_that_it_mends() {
    for cuts in [&[][..], &[0.3; 9]] {
        let mut arena = Arena::posts_at(&[900.0]);
        hurt_until(&mut arena, 7500);
        arena.player().profile.current_hp = Some(90);
        arena.cast(ARMOUR);
        poll_through(&mut arena, 9000, cuts);
        // The cap of 99 held for seven seconds, and was gone for the eighth.
        assert_eq!(arena.sync()["player"]["currentHp"], 109);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn one_jump_in_time_equals_any_slicing_of_it(
        seed: u8,
        monster in select(vec!["imp", "wolf", "boar", "straw"]),
        count in 1..=8_usize,
        healed_after_ms in 0..200_000_i64,
        orders in vec((0..4000_i64, vec(0.0..1.0, 0..5), order()), 0..14),
        last_gap_ms in 0..240_000_i64,
        last_cuts in vec(0.0..0.5, 1..12),
    ) {
        let mut jumped = Arena::at_peace(&CATALOG, seed);
        hurt_until(&mut jumped, healed_after_ms);
        jumped.start(monster, count);
        let mut sliced = jumped.clone();
        for (gap_ms, cuts, order) in orders {
            jumped.server.wait(gap_ms);
            poll_through(&mut sliced, gap_ms, &cuts);
            prop_assert_eq!(give(&mut jumped, order), give(&mut sliced, order));
        }
        jumped.server.wait(last_gap_ms);
        poll_through(&mut sliced, last_gap_ms, &last_cuts);
        prop_assert_eq!(jumped.sync(), sliced.sync());
        prop_assert_eq!(jumped.events(), sliced.events());
    }
}
