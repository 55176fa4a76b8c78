//! The bolt and the chain, and what every cast costs.

use serde_json::{Value, json};

use super::{
    arena::{Arena, BOLT, CHAIN, FIELD, each},
    content::{catalog_with, look},
};
use crate::{
    support::START,
    word::test_room::{assert_holds, assert_refused},
};

/// What a cast took from each post.
fn losses(reply: &Value) -> Vec<i64> {
    each(&reply["skirmish"], "hp").as_array().unwrap().iter().map(|hp| 1000 - hp.as_i64().unwrap()).collect()
}

fn drawn(mut look: Value, x: f64, to: Option<f64>) -> Value {
    (look["x"], look["y"], look["startedAt"]) = (json!(x), json!(100.0), json!(START));
    if let Some(x) = to {
        look["to"] = json!({ "x": x, "y": 100.0 });
    }
    look
}

#[test]
fn a_bolt_takes_70() {
    let mut arena = Arena::posts_at(&[200.0]);
    let reply = arena.cast(BOLT);
    assert_eq!(losses(&reply), [70]);
    let strike = drawn(look("strike", 200, [1.0, 1.0, 0.3], [1.0, 0.0]), 200.0, None);
    assert_holds(
        &reply,
        json!({ "damage": 70, "hitResult": null, "isCritical": false, "effects": [strike] }),
    );
    assert_holds(
        &reply["skirmish"],
        json!({ "mana": 75.0, "cooldowns": { "401": 4000, "402": 0, "403": 0, "501": 0, "502": 0, "503": 0 } }),
    );
    let update = json!({ "type": "skirmish_update", "skirmish": reply["skirmish"], "effects": [strike] });
    assert_eq!(arena.events().last(), Some(&update));
}

#[test]
fn a_chain_takes_50_35_24_and_16() {
    let reply = Arena::posts_at(&[200.0, 350.0, 500.0, 650.0]).cast(CHAIN);
    assert_eq!(losses(&reply), [50, 35, 24, 16]);
    assert_eq!((&reply["damage"], &reply["skirmish"]["mana"]), (&json!(125), &json!(65.0)));
    let flash = |x| drawn(look("chain", 300, [0.8, 0.8, 1.0], [1.0, 0.0]), x, None);
    let arc = |x| drawn(look("arc", 150, [0.9, 0.9, 1.0], [0.7, 0.0]), x, Some(x + 150.0));
    let effects =
        [flash(200.0), arc(200.0), flash(350.0), arc(350.0), flash(500.0), arc(500.0), flash(650.0)];
    assert_eq!(reply["effects"], json!(effects));
}

#[test]
fn reach_includes_its_limit_and_grows_with_rank() {
    for (skill, proficiency, reach, damage) in [
        (BOLT, 0, 700.0, 70),
        (BOLT, 20, 700.0, 73),
        (BOLT, 40, 735.0, 77),
        (BOLT, 100, 840.0, 87),
        (CHAIN, 0, 600.0, 50),
        (CHAIN, 100, 720.0, 62),
    ] {
        // On a 3-4-5 diagonal.
        let cast_from = |beyond: f64| {
            let mut arena = Arena::with("post", (0.0, 0.0), &[(reach * 0.6 + beyond, reach * 0.8)]);
            arena.train("lightning", proficiency);
            arena.cast(skill)
        };
        assert_eq!(losses(&cast_from(0.0)), [damage], "{skill} at {proficiency}");
        assert_refused(&cast_from(0.001), "no_target");
    }
}

#[test]
fn a_cast_with_no_target_costs_nothing() {
    let mut arena = Arena::posts_at(&[801.0]);
    let before = arena.server.stored.clone();
    assert_refused(&arena.cast(BOLT), "no_target");
    assert_refused(&arena.cast(CHAIN), "no_target");
    assert_refused(&arena.cast(FIELD), "target_required");
    assert_refused(&arena.cast(404), "unknown_skill");
    assert_eq!(arena.server.stored, before);
}

#[test]
fn a_bolt_hits_the_nearest_living_monster_wherever_it_is_aimed() {
    let mut arena = Arena::with("straw", (500.0, 500.0), &[(900.0, 500.0), (500.0, 700.0), (300.0, 500.0)]);
    for nearest in [2, 3, 1] {
        let hits = json!([{ "monsterId": nearest, "damage": 70, "killed": true }]);
        assert_eq!(arena.cast_at(BOLT, (900.0, 500.0))["hits"], hits);
        arena.server.wait(4000);
    }
}

#[test]
fn a_fifth_monster_is_never_chained() {
    assert_eq!(
        losses(&Arena::posts_at(&[200.0, 210.0, 220.0, 230.0, 240.0]).cast(CHAIN)),
        [50, 35, 24, 16, 0]
    );
}

#[test]
fn a_gap_of_more_than_200_ends_the_chain_at_any_rank() {
    let mut arena = Arena::posts_at(&[200.0, 400.0, 600.001, 650.0]);
    assert_eq!(losses(&arena.clone().cast(CHAIN)), [50, 35, 0, 0]);
    arena.train("lightning", 100);
    assert_eq!(losses(&arena.cast(CHAIN)), [62, 43, 0, 0]);
}

#[test]
fn a_chain_hits_no_monster_twice() {
    assert_eq!(losses(&Arena::posts_at(&[200.0, 210.0]).cast(CHAIN)), [50, 35]);
}

#[test]
fn each_hop_is_measured_from_the_last_monster_and_a_tie_goes_to_the_lowest_id() {
    // The fourth is nearer to the caster than the second, but out of any hop's reach.
    let places = [(600.0, 500.0), (700.0, 600.0), (700.0, 400.0), (350.0, 500.0)];
    assert_eq!(losses(&Arena::with("post", (500.0, 500.0), &places).cast(CHAIN)), [50, 35, 24, 0]);
}

#[test]
fn a_chain_goes_on_from_a_monster_that_it_kills_but_not_through_the_dead() {
    let mut arena = Arena::posts_at(&[200.0, 350.0, 500.0]);
    arena.skirmish().foes[1].hp = 35;
    let reply = arena.cast(CHAIN);
    assert_eq!(each(&reply["skirmish"], "hp"), json!([950, 0, 976]));
    assert_eq!(reply["hits"][1], json!({ "monsterId": 2, "damage": 35, "killed": true }));
    arena.server.wait(6000);
    assert_eq!(each(&arena.cast(CHAIN)["skirmish"], "hp"), json!([900, 0, 976]));
}

#[test]
fn each_skill_has_its_own_cooldown() {
    for (skill, cooldown_ms) in [(BOLT, 4000), (CHAIN, 6000), (FIELD, 9000)] {
        let mut arena = Arena::posts_at(&[200.0]);
        arena.cast_at(skill, (0.0, 0.0));
        for other in [BOLT, CHAIN, FIELD] {
            assert_eq!(arena.clone().cast_at(other, (0.0, 0.0))["success"], other != skill);
        }
        let waiting = arena.after(cooldown_ms - 1);
        assert_eq!(waiting["cooldowns"][skill.to_string()], 50);
        assert_refused(&arena.cast_at(skill, (0.0, 0.0)), "on_cooldown");
        assert_eq!(arena.after(0), waiting);
        arena.server.wait(1);
        assert_eq!(arena.cast_at(skill, (0.0, 0.0))["success"], true);
    }
}

#[test]
fn mana_is_spent_once_and_returns_at_5_a_second_up_to_100() {
    let mut arena = Arena::posts_at(&[200.0]);
    let own_mp = arena.sync()["player"]["currentMp"].take();
    for (skill, left) in [(BOLT, 75.0), (CHAIN, 40.0), (FIELD, 0.0)] {
        assert_eq!(arena.cast_at(skill, (0.0, 0.0))["skirmish"]["mana"], left);
    }
    assert_eq!(arena.after(4950)["mana"], 24.75);
    assert_refused(&arena.cast(BOLT), "not_enough_mana");
    arena.server.wait(50);
    let reply = arena.cast(BOLT);
    assert_eq!((&reply["skirmish"]["mana"], &reply["player"]["currentMp"]), (&json!(0.0), &own_mp));
    assert_eq!(arena.after(30_000)["mana"], 100.0);
}

#[test]
fn another_element_is_only_more_rows() {
    let row = |id: i64, damage: i64, shape: Value| {
        json!({ "id": id, "nameKo": "서리", "element": "ice", "damage": damage, "mana": 10, "cooldownMs": 1000,
            "shape": shape, "look": look("frost", 900, [0.5, 1.0, 1.0], [1.0, 0.5]) })
    };
    let shard = look("shard", 100, [1.0; 3], [1.0; 2]);
    let catalog = catalog_with(&[
        row(601, 8, json!({ "nearest": { "reach": 100 } })),
        row(
            602,
            16,
            json!({ "chain": { "reach": 100, "hop": 50, "targets": 2, "keepPercent": 50, "hopLook": shard } }),
        ),
        row(603, 16, json!({ "zone": { "radius": 100, "tickMs": 1000, "ticks": 2, "speedPercent": 20 } })),
    ]);
    let places = [(120.0, 0.0), (170.0, 0.0), (200.0, 0.0)];
    let mut arena = Arena::at_peace(&catalog, 1).set_up("straw", (0.0, 0.0), &places);
    arena.train("ice", 99);
    // A master of ice: 20% more damage and 15% more reach, which is not enough.
    assert_refused(&arena.cast(601), "no_target");
    arena.train("ice", 100);
    assert_eq!(arena.cast(601)["effects"][0]["type"], "frost");
    assert_eq!(each(&arena.cast(602)["skirmish"], "hp"), json!([10, 30, 40]));

    arena.train("ice", 80);
    let frozen = arena.cast_at(603, (150.0, 0.0))["skirmish"].take();
    assert_holds(&frozen["monsters"][2], json!({ "speedMultiplier": 0.2, "electrocuted": false }));
    assert_eq!(each(&arena.after(2000), "hp"), json!([0, 0, 2]));
    arena.cast_at(603, (150.0, 0.0));
    assert_holds(&arena.after(1000)["rewards"]["proficiencyGain"], json!({ "type": "ice", "amount": 1 }));
}
