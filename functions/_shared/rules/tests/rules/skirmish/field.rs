//! The field, and the monsters that it electrocutes.

use madang_rules::{
    mud::actions::{cast_spell::CastSpell, skirmish::SkirmishCommand},
    request::parse,
};
use serde_json::{Value, json};

use super::arena::{Arena, FIELD, each};
use crate::{support::START, word::test_room::assert_holds};

/// A wolf on its way to the player at 100 a second, and a field from x = 720 to 1080 across its path.
fn wolf_from(x: f64) -> Arena<'static> {
    let mut arena = Arena::with("wolf", (1900.0, 1000.0), &[(x, 1000.0)]);
    arena.cast_at(FIELD, (900.0, 1000.0));
    arena
}

fn wolf(x: f64, hp: i64, slowed: bool) -> Value {
    let multiplier = if slowed { 0.5 } else { 1.0 };
    json!([{ "id": 1, "x": x, "y": 1000.0, "hp": hp, "maxHp": 200, "speed": 100.0 * multiplier,
        "speedMultiplier": multiplier, "electrocuted": slowed, "stunned": false }])
}

#[test]
fn a_monster_in_a_field_is_electrocuted_a_tenth_of_a_second_later() {
    let mut arena = Arena::with("post", (100.0, 100.0), &[(300.0, 300.0)]);
    let reply = arena.cast_at(FIELD, (300.0, 300.0));
    let effect = json!({ "type": "field", "x": 300.0, "y": 300.0, "scale": 1.8, "lifetimeMs": 5000,
        "color": [0.7, 0.7, 1.0], "alpha": [0.4, 0.4], "startedAt": START });
    assert_holds(&reply, json!({ "damage": 0, "effects": [effect] }));

    let skirmish = arena.after(100);
    assert_holds(
        &skirmish["monsters"][0],
        json!({ "electrocuted": true, "speedMultiplier": 0.5, "hp": 1000 }),
    );
    // A client that missed the cast can still draw it.
    assert_holds(&skirmish["fields"][0], effect);
    assert_holds(&skirmish["fields"][0], json!({ "skillId": 403, "radius": 180.0, "endsAt": START + 5000 }));
}

#[test]
fn a_field_ticks_ten_times_out_to_its_very_edge() {
    for (proficiency, radius, tick) in [(0, 180.0, 7), (100, 216.0, 9)] {
        let mut arena = Arena::posts_at(&[1000.0, 1000.0 + radius, 1000.001 + radius]);
        arena.train("lightning", proficiency);
        assert_eq!(arena.cast_at(FIELD, (1000.0, 100.0))["effects"][0]["scale"], radius / 100.0);
        let after_ticks = |ticks: i64| json!([1000 - ticks * tick, 1000 - ticks * tick, 1000]);
        for ticks in 0..10 {
            assert_eq!(each(&arena.after(499), "hp"), after_ticks(ticks));
            assert_eq!(each(&arena.after(1), "hp"), after_ticks(ticks + 1));
        }
        assert_eq!(arena.after(0)["fields"], json!([]));
        assert_eq!(each(&arena.after(5000), "hp"), after_ticks(10));
    }
}

#[test]
fn a_monster_that_walks_in_late_takes_only_the_ticks_that_are_left() {
    let mut arena = wolf_from(500.0);
    assert_eq!(arena.after(2150)["monsters"], wolf(715.0, 200, false));
    assert_eq!(arena.after(50)["monsters"], wolf(720.0, 200, true));
    assert_eq!(arena.after(2800)["monsters"], wolf(860.0, 200 - 6 * 7, false));
}

#[test]
fn a_monster_that_walks_out_is_free_at_once() {
    let mut arena = wolf_from(1000.0);
    assert_eq!(arena.after(1600)["monsters"], wolf(1080.0, 200 - 3 * 7, true));
    assert_eq!(arena.after(50)["monsters"], wolf(1082.5, 200 - 3 * 7, false));
    assert_eq!(arena.after(4000)["monsters"], wolf(1482.5, 200 - 3 * 7, false));
}

#[test]
fn the_slow_lasts_as_long_as_the_field() {
    let mut arena = wolf_from(720.0);
    for step in 1..100 {
        assert_eq!(arena.after(50)["monsters"], wolf(720.0 + 2.5 * step as f64, 200 - step / 10 * 7, true));
    }
    assert_eq!(arena.after(50)["monsters"], wolf(970.0, 130, false));
}

#[test]
fn two_fields_both_tick_but_slow_only_once() {
    let mut arena = wolf_from(720.0);
    // No novice's cooldown allows it; a designer's row could.
    let mut document = json!(arena.skirmish());
    document["ready_at"] = json!({});
    *arena.skirmish() = serde_json::from_value(document).unwrap();
    arena.cast_at(FIELD, (800.0, 1000.0));
    assert_eq!(arena.after(1000)["monsters"], wolf(770.0, 200 - 4 * 7, true));
}

#[test]
fn a_field_needs_no_monster_and_opens_anywhere_on_the_plane() {
    for corner in [(0.0, 0.0), (2000.0, 2000.0), (0.125, 1999.875)] {
        let reply = Arena::posts_at(&[900.0]).cast_at(FIELD, corner);
        assert_holds(&reply["skirmish"]["fields"][0], json!({ "x": corner.0, "y": corner.1 }));
    }
}

#[test]
fn a_place_off_the_plane_or_not_a_finite_number_is_a_bad_request() {
    for bad in ["-0.001", "2000.001", "1e308", "1e999", "-1e999", "NaN", "Infinity", "null", "\"5\"", "[5]"] {
        let cast = format!(r#"{{"skillId": 403, "target": {{"x": 5, "y": {bad}}}}}"#);
        assert_eq!(parse::<CastSpell>(cast.as_bytes()).unwrap_err().field, "target.y", "{bad}");
        let walk = format!(r#"{{"action": "move", "x": {bad}, "y": 5}}"#);
        assert_eq!(parse::<SkirmishCommand>(walk.as_bytes()).unwrap_err().field, "x", "{bad}");
    }
    let error = parse::<SkirmishCommand>(br#"{"action": "move", "x": 2001, "y": 5}"#).unwrap_err();
    assert_eq!(error.problem, "invalid value: 2001, expected a number from 0 to 2000");
}
