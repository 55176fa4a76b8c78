//! Starting, walking, the monsters' blows, and the four ways that a skirmish ends.

use madang_rules::{
    mud::{
        actions::{
            attack::Attack, battle::BattleCommand, cast_spell::CastSpell, inventory::InventoryCommand,
            travel::Travel,
        },
        combat::FightContext,
        vocabulary::sky::Calendar,
    },
    time::Iso,
    tracked::Tracked,
};
use serde_json::{Value, json};

use super::{
    arena::{Arena, BOLT, CHAIN, FIELD, each},
    content::{CATALOG, POTIONS, SWORD},
};
use crate::mud::game::agrees;
use crate::{
    support::{START, Scripted, player_id},
    word::test_room::{assert_holds, assert_refused, types},
};

fn two_straws() -> Arena<'static> {
    Arena::with("straw", (100.0, 100.0), &[(200.0, 100.0), (600.0, 100.0)])
}

fn twigs(player: &Value) -> &Value {
    let stack = player["inventory"].as_array().unwrap().iter().find(|stack| stack["itemId"] == "twig");
    &stack.unwrap()["quantity"]
}

#[test]
fn a_start_brings_four_monsters_for_3_stamina_each() {
    let mut arena = Arena::at_peace(&CATALOG, 1);
    let reply = arena.command(json!({ "action": "start", "monsterId": "wolf" }));
    let skirmish = &reply["skirmish"];
    assert_eq!(reply["player"]["stamina"], 88);
    assert_eq!((each(skirmish, "id"), each(skirmish, "hp")), (json!([1, 2, 3, 4]), json!(vec![200; 4])));
    let player =
        json!({ "x": 1000.0, "y": 1000.0, "destination": null, "speed": 200.0, "hp": 110, "maxHp": 110 });
    assert_holds(
        skirmish,
        json!({ "result": "ongoing", "serverTime": START, "endsAt": START + 180_000, "mana": 100.0,
            "manaPerSecond": 5.0, "meleeReach": 40.0, "fields": [], "player": player }),
    );
    assert_eq!(skirmish.get("seed"), None);
    assert_eq!(arena.events(), [json!({ "type": "skirmish_update", "skirmish": skirmish, "effects": [] })]);
}

#[test]
fn monsters_are_placed_all_around_from_300_to_550_away() {
    let mut offsets = Vec::new();
    for seed in 0..30 {
        let mut arena = Arena::at_peace(&CATALOG, seed);
        arena.start("post", 8);
        offsets.extend(arena.skirmish().foes.iter().map(|foe| (foe.at.x - 1_000_000, foe.at.y - 1_000_000)));
    }
    let distances = || offsets.iter().map(|(x, y)| (x * x + y * y).isqrt());
    assert!((300_000..310_000).contains(&distances().min().unwrap()));
    assert!((540_000..=550_000).contains(&distances().max().unwrap()));
    for quarter in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        assert!(offsets.iter().filter(|(x, y)| (x.signum(), y.signum()) == quarter).count() > 35);
    }
}

#[test]
fn a_start_has_the_conditions_of_a_battle() {
    let mut arena = Arena::at_peace(&CATALOG, 1);
    for (monster, code) in
        [("nobody", "unknown_monster"), ("rat", "monster_not_here"), ("bat", "monster_not_out")]
    {
        assert_refused(&arena.start(monster, 1), code);
    }
    arena.player().profile.stamina = 23;
    assert_refused(&arena.start("post", 8), "not_enough_stamina");
    assert_eq!(arena.clone().start("post", 7)["player"]["stamina"], 2);
    assert_refused(&arena.cast(BOLT), "not_in_skirmish");

    arena.server.send::<BattleCommand>(player_id(1), json!({ "action": "start", "monsterId": "post" }));
    assert_refused(&arena.start("post", 1), "in_fight");
    assert_refused(&arena.walk_to((5.0, 5.0)), "not_in_skirmish");
}

#[test]
fn a_skirmish_bars_what_a_battle_bars_but_allows_a_potion() {
    let mut arena = Arena::posts_at(&[200.0]);
    arena.player().profile.current_hp = Some(50);
    assert_refused(&arena.start("post", 1), "in_fight");
    let (server, hero) = (&mut arena.server, player_id(1));
    let barred = [
        server.send::<Travel>(hero, json!({ "mapId": "starting_village" })),
        server.send::<BattleCommand>(hero, json!({ "action": "start", "monsterId": "post" })),
        server.send::<InventoryCommand>(hero, json!({ "action": "equip", "inventoryId": SWORD })),
        server.send::<InventoryCommand>(hero, json!({ "action": "shop" })),
    ];
    barred.iter().for_each(|reply| assert_refused(reply, "in_fight"));
    assert_refused(&server.send::<Attack>(hero, json!({})), "not_in_battle");
    assert_refused(&server.send::<CastSpell>(hero, json!({ "spellId": "spark" })), "not_in_battle");

    server.send::<InventoryCommand>(hero, json!({ "action": "use", "inventoryId": POTIONS }));
    // The yard is safe, but nobody rests in a fight.
    assert_eq!(arena.after(150_000)["player"]["hp"], 80);
}

#[test]
fn the_player_walks_200_a_second_in_whole_steps_and_stops_on_the_spot() {
    let mut arena = Arena::posts_at(&[900.0]);
    let goal = json!({ "x": 403.0, "y": 504.0 });
    assert_eq!(arena.walk_to((403.0, 504.0))["skirmish"]["player"]["destination"], goal);
    let underway = arena.after(1049);
    assert_eq!(underway["serverTime"], json!(START + 1000));
    assert_holds(&underway["player"], json!({ "x": 220.0, "y": 260.0, "destination": goal }));
    assert_holds(&arena.after(1451)["player"], json!({ "x": 400.0, "y": 500.0 }));
    assert_holds(&arena.after(50)["player"], json!({ "x": 403.0, "y": 504.0, "destination": null }));
}

#[test]
fn a_passive_monster_stands_and_a_defensive_one_waits_until_it_is_hurt() {
    for (monster, untouched, hurt) in
        [("straw", 500.0, 500.0), ("boar", 500.0, 400.0), ("wolf", 400.0, 300.0)]
    {
        let mut arena = Arena::with(monster, (100.0, 100.0), &[(500.0, 100.0)]);
        assert_eq!(each(&arena.after(1000), "x"), json!([untouched]), "{monster}");
        // Any command that changes something stores the walk so far. This field is far from both.
        arena.cast_at(403, (1900.0, 1900.0));
        arena.skirmish().foes[0].hp -= 1;
        assert_eq!(each(&arena.after(1000), "x"), json!([hurt]), "{monster}");
    }
    for monster in ["straw", "boar"] {
        assert_eq!(
            Arena::with(monster, (100.0, 100.0), &[(110.0, 100.0)]).after(20_000)["player"]["hp"],
            110
        );
    }
}

#[test]
fn within_40_a_monster_stops_and_attacks_every_one_and_a_half_seconds() {
    let mut arena = Arena::with("wolf", (100.0, 100.0), &[(240.0, 100.0)]);
    let (mut skirmish, mut player) = (arena.skirmish().clone(), Tracked::new(arena.player().clone()));
    // It lands, is not critical and does not vary: 12 less half the defense of 5.
    let (blow, miss) = ([0.99, 0.99, 0.5], [0.0]);
    let script: [(i64, &[f64], i64); 5] =
        [(950, &[], 110), (1000, &blow, 101), (2450, &[], 101), (2500, &miss, 101), (4000, &blow, 92)];
    for (ms, rolls, hp) in script {
        let (mut dice, calendar) = (Scripted::new(rolls), Calendar::default());
        let now = START + ms;
        skirmish.advance(&mut FightContext {
            player: &mut player,
            catalog: &CATALOG,
            calendar,
            now,
            dice: &mut dice,
        });
        dice.assert_spent();
        assert_eq!(player.hp(), hp, "at {ms}");
    }
    assert_holds(&arena.after(4000)["monsters"][0], json!({ "x": 140.0, "speed": 0.0 }));
}

#[test]
fn each_kill_pays_at_once_and_killing_all_teaches_once() {
    let mut arena = two_straws();
    let reply = arena.cast(BOLT);
    assert_holds(&reply["player"], json!({ "experience": 10, "gold": 3, "karma": 5 }));
    assert_eq!(twigs(&reply["player"]), 12);
    assert_eq!(reply["player"]["proficiencies"]["magic"]["lightning"], 0);

    let reply = arena.cast(CHAIN);
    let drop = json!({ "itemId": "twig", "quantity": 2 });
    let gain = json!({ "type": "lightning", "amount": 1, "gained": true, "levelDiff": 0 });
    assert_holds(
        &reply["skirmish"]["rewards"],
        json!({ "exp": 20, "gold": 6, "karmaChange": 10, "drops": [drop, drop], "proficiencyGain": gain }),
    );
    assert_eq!(reply["skirmish"]["result"], "victory");
    assert!(reply["skirmish"]["seed"].is_string());
    let kill = ["skirmish_kill", "skirmish_update"];
    assert_eq!(types(&arena.events()[1..]), kill.repeat(2));

    assert_refused(&arena.cast_at(FIELD, (5.0, 5.0)), "not_in_skirmish");
    assert_eq!(arena.after(600_000), reply["skirmish"]);
    assert_eq!((arena.player().profile.gold, arena.player().proficiencies.magic["lightning"]), (6, 1));
}

#[test]
fn a_field_wins_with_nobody_watching() {
    let mut arena = Arena::with("straw", (100.0, 100.0), &[(900.0, 900.0), (950.0, 900.0)]);
    arena.cast_at(FIELD, (900.0, 900.0));
    arena.server.wait(3_600_000);
    arena.server.sweep();
    let events = arena.events().split_off(2);
    assert_eq!(types(&events), ["skirmish_kill", "skirmish_kill", "skirmish_update"]);
    // The sixth tick of 7 is past 40.
    assert_holds(&events[1], json!({ "monsterId": 2, "at": START + 3000 }));
    assert_holds(
        &events[2]["skirmish"],
        json!({ "result": "victory", "serverTime": START + 3000, "fields": [] }),
    );
    assert_eq!(arena.player().profile.gold, 6);
}

#[test]
fn rewards_go_by_the_level_at_the_start() {
    let mut arena = Arena::at_peace(&CATALOG, 1);
    // At level 6 these monsters would be five below, and worth half.
    (arena.player().profile.level, arena.player().profile.experience) = (5, 499);
    let mut arena = arena.set_up("straw", (100.0, 100.0), &[(200.0, 100.0), (600.0, 100.0)]);
    arena.cast(BOLT);
    let rewards = json!({ "exp": 20, "levelUp": { "newLevel": 6, "levelsGained": 1 } });
    assert_holds(&arena.cast(CHAIN)["skirmish"]["rewards"], rewards);
}

#[test]
fn with_rewards_off_at_the_start_a_victory_pays_nothing() {
    let mut arena = Arena::at_peace(&CATALOG, 1);
    arena.server.world.skirmish_rewards = false;
    let mut arena = arena.set_up("straw", (100.0, 100.0), &[(200.0, 100.0)]);
    arena.server.world.skirmish_rewards = true;
    let before = arena.sync()["player"].take();
    let reply = arena.cast(BOLT);
    assert_eq!((&reply["skirmish"]["result"], &reply["player"]), (&json!("victory"), &before));
    assert_holds(&reply["skirmish"]["rewards"], json!({ "exp": 0, "gold": 0, "drops": [] }));
}

#[test]
fn at_no_hp_the_player_is_defeated_as_in_a_battle() {
    let mut arena = Arena::with("ogre", (100.0, 100.0), &[(110.0, 100.0), (90.0, 100.0)]);
    arena.server.wait(10_000);
    // The blow fell before this request came.
    assert_refused(&arena.cast(BOLT), "not_in_skirmish");
    let reply = arena.sync();
    assert_eq!(
        (&reply["skirmish"]["result"], &reply["skirmish"]["player"]["hp"]),
        (&json!("defeat"), &json!(0))
    );
    assert_eq!(reply["skirmish"]["defeat"]["respawnMapId"], "starting_village");
    assert_holds(&reply["player"], json!({ "currentHp": 1, "currentMapId": "starting_village" }));
    let injuries = Vec::from_iter(reply["skirmish"]["defeat"]["injury"].as_object());
    assert!(agrees(&reply["player"]["injuries"], &json!(injuries)));
    assert_eq!(arena.events().last().unwrap()["skirmish"], reply["skirmish"]);
}

#[test]
fn leaving_keeps_what_was_earned_and_teaches_nothing() {
    let mut arena = two_straws();
    arena.cast(BOLT);
    arena.cast_at(FIELD, (600.0, 100.0));
    arena.server.wait(1000);
    let reply = arena.command(json!({ "action": "leave" }));
    assert_holds(&reply["skirmish"], json!({ "result": "left", "fields": [] }));
    assert_eq!(reply["skirmish"]["rewards"].get("proficiencyGain"), None);
    assert_eq!(each(&arena.after(10_000), "hp"), json!([0, 26]));
    assert_eq!(arena.player().profile.gold, 3);
    assert_refused(&arena.command(json!({ "action": "leave" })), "not_in_skirmish");
    assert_ne!(arena.start("post", 1)["skirmish"]["seedHash"], reply["skirmish"]["seedHash"]);
}

#[test]
fn after_180_seconds_it_ends_with_what_was_earned_and_rest_begins() {
    let mut arena = two_straws();
    arena.cast(BOLT);
    arena.player().profile.current_hp = Some(50);
    assert_eq!(arena.server.stored.fight.as_ref().unwrap().due_at(), Some(START + 180_000));
    assert_eq!(arena.after(179_999)["result"], "ongoing");
    assert_holds(&arena.clone().after(1), json!({ "result": "timeout", "serverTime": START + 180_000 }));

    arena.server.wait(120_001);
    let reply = arena.start("post", 1);
    assert_holds(&reply["player"], json!({ "gold": 3, "currentHp": 50 + 2 * 5 }));
}

#[test]
fn stamina_that_was_written_after_the_end_is_not_earned_twice() {
    let mut arena = Arena::posts_at(&[200.0; 8]);
    // The scheduler comes by before the sweep does.
    arena.server.wait(600_000);
    let profile = &mut arena.player().profile;
    (profile.stamina, profile.stamina_updated_at) = (76 + 10, Iso(START + 600_000));
    assert_eq!(arena.sync()["player"]["stamina"], 86);
}
