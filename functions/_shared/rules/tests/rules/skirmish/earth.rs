//! The rock, the quake and the armour.

use serde_json::{Value, json};

use super::{
    arena::{ARMOUR, Arena, QUAKE, ROCK, each},
    content::{catalog_with, look},
};

fn hits(arena: &Arena<'_>) -> Vec<Value> {
    arena.events().into_iter().filter(|event| event["type"] == "skirmish_hit").collect()
}

#[test]
fn a_rock_flies_past_its_target_and_hits_the_first_monster_within_48() {
    let mut arena = Arena::with("post", (100.0, 100.0), &[(600.0, 100.0), (300.0, 149.0), (400.0, 148.0)]);
    let reply = arena.cast_at(ROCK, (100.001, 100.0));
    let flight = &reply["effects"][0];
    assert_eq!((&flight["type"], &flight["lifetimeMs"]), (&json!("rock"), &json!(1750)));
    assert_eq!((&flight["to"], &reply["hits"]), (&json!({ "x": 800.0, "y": 100.0 }), &json!([])));

    assert_eq!(arena.after(700)["projectiles"][0]["position"], json!({ "x": 380.0, "y": 100.0 }));
    let landed = arena.after(50);
    assert_eq!((each(&landed, "hp"), &landed["projectiles"]), (json!([1000, 1000, 940]), &json!([])));
    let [hit] = &hits(&arena)[..] else { panic!("one hit") };
    assert_eq!((&hit["monsterId"], &hit["damage"]), (&json!(3), &json!(60)));
    assert_eq!((&hit["effects"][0]["type"], &hit["effects"][0]["y"]), (&json!("rock_impact"), &json!(148.0)));
}

#[test]
fn of_two_monsters_met_at_once_the_lower_id_is_hit() {
    let mut arena = Arena::with("post", (100.0, 100.0), &[(300.0, 130.0), (290.0, 100.0)]);
    arena.cast_at(ROCK, (900.0, 100.0));
    arena.skirmish().foes[1].at.x = 299_000;
    assert_eq!(each(&arena.after(2000), "hp"), json!([1000, 940]), "the nearer is met a step sooner");

    let mut arena = Arena::with("post", (100.0, 100.0), &[(300.0, 110.0), (295.0, 100.0)]);
    arena.cast_at(ROCK, (900.0, 100.0));
    assert_eq!(each(&arena.after(2000), "hp"), json!([940, 1000]));
}

#[test]
fn a_rock_falls_at_its_reach_which_grows_with_proficiency() {
    for (proficiency, x, hp) in [(0, 848.0, 940), (0, 848.1, 1000), (100, 988.0, 925), (100, 988.1, 1000)] {
        let mut arena = Arena::posts_at(&[x]);
        arena.train("earth", proficiency);
        assert_eq!(arena.cast_at(ROCK, (2000.0, 100.0))["skirmish"]["mana"], 75.0);
        assert_eq!(each(&arena.after(3000), "hp"), json!([hp]), "{x}");
    }
}

#[test]
fn a_rock_needs_a_direction_and_is_free_without_one() {
    let mut arena = Arena::posts_at(&[300.0]);
    assert_eq!(arena.cast(ROCK)["code"], "target_required");
    assert_eq!(arena.cast_at(ROCK, (100.0, 100.0))["code"], "invalid_target");
    assert_eq!(arena.after(0)["mana"], 100.0);
}

#[test]
fn a_stunned_monster_stands_for_one_second_and_does_not_attack() {
    let mut arena = Arena::with("wolf", (100.0, 100.0), &[(400.0, 100.0)]);
    arena.cast_at(ROCK, (400.0, 100.0));
    // They close at 500 a second, and are within 48 after eleven steps.
    let struck = arena.after(550);
    assert_eq!((each(&struck, "stunned"), each(&struck, "x")), (json!([true]), json!([345.0])));
    let recovered = arena.after(1000);
    assert_eq!((each(&recovered, "stunned"), each(&recovered, "x")), (json!([false]), json!([345.0])));
    assert_eq!(each(&arena.after(50), "x"), json!([340.0]));

    let mut arena = Arena::with("ogre", (100.0, 100.0), &[(130.0, 100.0)]);
    arena.cast_at(ROCK, (400.0, 100.0));
    assert_eq!(arena.after(1000)["player"]["hp"], 110);
    assert_eq!(arena.after(10_000)["result"], "defeat");
}

#[test]
fn a_quake_stays_where_the_caster_stood_and_ticks_eight_times() {
    let mut arena = Arena::posts_at(&[350.0, 350.1]);
    let reply = arena.cast_at(QUAKE, (1500.0, 1500.0));
    assert_eq!((&reply["effects"][0]["x"], &reply["effects"][0]["scale"]), (&json!(100.0), &json!(2.5)));
    arena.walk_to((100.0, 1900.0));
    let shaking = arena.after(500);
    assert_eq!(each(&shaking, "speedMultiplier"), json!([0.6, 1.0]));
    assert_eq!(
        (each(&shaking, "hp"), each(&shaking, "electrocuted")),
        (json!([985, 1000]), json!([false, false]))
    );
    assert_eq!(each(&arena.after(9000), "hp"), json!([880, 1000]));
}

#[test]
fn the_armour_heals_ten_at_each_of_eight_full_seconds() {
    let mut arena = Arena::posts_at(&[900.0]);
    arena.player().profile.current_hp = Some(10);
    assert_eq!(arena.cast(ARMOUR)["skirmish"]["wards"][0]["type"], "armor");
    assert_eq!(arena.after(950)["player"]["hp"], 10);
    assert_eq!(arena.after(50)["player"]["hp"], 20);
    let worn_off = arena.after(20_000);
    assert_eq!((&worn_off["player"]["hp"], &worn_off["wards"]), (&json!(90), &json!([])));
}

#[test]
fn the_armour_softens_blows_while_it_holds() {
    let lost_hp = |wears_armour: bool| {
        let mut arena = Arena::with("wolf", (100.0, 100.0), &[(130.0, 100.0); 8]);
        if wears_armour {
            arena.cast(ARMOUR);
        }
        110 - arena.after(50)["player"]["hp"].as_i64().unwrap()
    };
    // A blow is 12 less half the defense: 9.5 without it, and the least, 1, with it.
    assert!(lost_hp(true) <= 8 && lost_hp(false) >= 30, "{} and {}", lost_hp(true), lost_hp(false));
}

#[test]
fn a_ward_that_still_holds_is_refused_at_no_cost() {
    let quick = json!({ "id": 9, "nameKo": "막", "element": "earth", "damage": 0, "mana": 10, "cooldownMs": 50,
        "shape": { "ward": { "durationMs": 2000, "defense": 1, "healPerSecond": 0 } },
        "look": look("veil", 2000, [0.0; 3], [1.0; 2]) });
    let catalog = catalog_with(&[quick]);
    let mut arena = Arena::at_peace(&catalog, 1).set_up("post", (100.0, 100.0), &[(900.0, 100.0)]);
    arena.cast(9);
    arena.server.wait(1000);
    assert_eq!(arena.cast(9)["code"], "already_active");
    assert_eq!(arena.after(1000)["mana"], 100.0);
    assert_eq!(arena.cast(9)["success"], true);
}
