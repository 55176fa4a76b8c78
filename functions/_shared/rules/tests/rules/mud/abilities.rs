//! What monsters do besides their plain attack, and what players can do about it.

use madang_rules::mud::{
    battle::{
        Move,
        log::{Line, Side},
    },
    combat::{stance::Stance, status::Status},
    vocabulary::status::StatusKind,
};
use serde_json::{Value, json};

use super::{
    content::{follow, give, parsed},
    scripted_battle::{EVEN, HIGH, HIT, IDLE, LOW, MISS, ScriptedBattle},
};

const USES_IT: &[f64] = &[LOW];
const PASSES: &[f64] = &[HIGH];
const GUARD: Move = Move::Stance(Stance::Guard);

/// The hero has 400 HP, and the ogre's plain attack takes 100.
fn ogre_with(mut ability: Value) -> ScriptedBattle {
    (ability["id"], ability["nameKo"], ability["chance"]) = (json!("trick"), json!("재주"), json!(0.5));
    ScriptedBattle::new().with(|it| {
        it.battle.monster.abilities = vec![parsed(ability)];
        it.hero.profile.current_hp = Some(400);
    })
}

fn heavy_blow() -> ScriptedBattle {
    let mut scripted = ogre_with(
        json!({ "announced": true, "power": 3, "status": { "type": "bleed", "value": 5, "duration": 2 } }),
    );
    let lines = scripted.play(IDLE, &[USES_IT]).lines;
    assert_eq!(lines.last(), Some(&Line::MonsterAnnounced { name: "재주".to_owned() }));
    assert_eq!((scripted.hp(), scripted.battle.announced_ability().is_some()), ((400, 1000), true));
    scripted
}

#[test]
fn guarding_at_the_right_time_takes_four_fifths_off_an_announced_blow_and_keeps_its_status_off() {
    let (mut careless, mut braced) = (heavy_blow(), heavy_blow());
    careless.play(IDLE, &[HIT]);
    assert_eq!((careless.hp().0, careless.statuses()), (100, vec![(StatusKind::Bleed, 2)]));
    // 300 * 0.2 is a hair under 60 in doubles.
    braced.play(GUARD, &[HIT]);
    assert_eq!((braced.hp().0, braced.statuses()), (341, vec![]));
    assert!(braced.battle.announced_ability().is_none());
}

#[test]
fn a_disabled_monster_loses_its_announced_blow_but_a_taunted_one_does_not() {
    let mut stunned =
        heavy_blow().with(|it| it.battle.monster_statuses.apply(Status::new(StatusKind::Stun, 0, 2)));
    assert_eq!(
        stunned.play(IDLE, &[]).lines.last(),
        Some(&Line::MonsterInterrupted { name: "재주".to_owned() })
    );
    stunned.play(IDLE, &[PASSES, MISS]);

    let mut taunted = heavy_blow();
    taunted.play(Move::Skill("taunt"), &[HIT]);
    assert_eq!(taunted.hp().0, 100);
}

#[test]
fn a_taunt_leaves_a_monster_only_its_plain_attack_for_three_turns() {
    let mut scripted = ogre_with(json!({ "power": 2 }));
    scripted.play(Move::Skill("taunt"), &[MISS]);
    (0..2).for_each(|_| _ = scripted.play(IDLE, &[MISS]));
    scripted.play(IDLE, &[USES_IT, HIT]);
    assert_eq!(scripted.hp().0, 200);
}

#[test]
fn deflect_sends_a_ranged_attack_back_and_does_nothing_to_a_blow() {
    let poison = json!({ "type": "poison", "value": 5, "duration": 3 });
    let mut ranged = ogre_with(json!({ "power": 2, "ranged": true, "status": poison }));
    ranged.play(Move::Skill("deflect"), &[USES_IT, &[EVEN]]);
    // (108 - 20 * 0.5) * 2
    assert_eq!((ranged.hp(), ranged.statuses()), ((400, 804), vec![(StatusKind::ReflectRanged, 1)]));

    let mut close = ogre_with(json!({ "power": 2 }));
    close.play(Move::Skill("deflect"), &[USES_IT, HIT]);
    assert_eq!(close.hp(), (200, 1000));
}

#[test]
fn nothing_that_answers_a_blow_reaches_a_ranged_attacker() {
    let mut scripted = ogre_with(json!({ "power": 1, "ranged": true })).affected(StatusKind::Counter, 100, 5);
    scripted.play(IDLE, &[USES_IT, HIT]);
    assert_eq!(scripted.hp(), (300, 1000));
}

#[test]
fn a_status_needs_the_attack_to_land_and_the_antidote_and_purify_take_it_off() {
    let biter =
        || ogre_with(json!({ "power": 0.1, "status": { "type": "poison", "value": 7, "duration": 9 } }));
    assert!(!biter().play(IDLE, &[USES_IT, MISS]).lines.contains(&Line::Suffered(StatusKind::Poison)));

    let mut poisoned = biter().with(|it| follow(&mut it.hero, "solara", 50));
    poisoned.play(IDLE, &[USES_IT, HIT]);
    poisoned.play(IDLE, &[PASSES, MISS]);
    assert_eq!((poisoned.hp().0, poisoned.statuses()), (383, vec![(StatusKind::Poison, 8)]));
    let antidote = Move::Item(give(&mut poisoned.hero, "antidote", 1));
    for cure in [antidote, Move::Spell("purify")] {
        let mut cured = poisoned.clone();
        cured.play(cure, &[PASSES, MISS]);
        assert_eq!(cured.statuses(), []);
    }
}

#[test]
fn an_elemental_attack_meets_wisdom_and_its_own_resistance_and_not_armour() {
    let fiery = || ogre_with(json!({ "power": 1, "element": "fire" })).affected(StatusKind::DefUp, 500, 5);
    let mut plain = fiery();
    plain.play(IDLE, &[USES_IT, HIT]);
    // 108 - 30 * 0.5
    assert_eq!(plain.hp().0, 400 - 93);

    let ward =
        parsed(json!({ "type": "fire_shield", "duration": 5, "fireResist": 0.5, "physicalResist": 0.3 }));
    let mut warded =
        fiery().with(|it| it.battle.player_statuses.apply(Status::of_spell(&ward, None).unwrap()));
    warded.play(IDLE, &[USES_IT, HIT]);
    assert_eq!(warded.hp().0, 400 - 46);
}

#[test]
fn a_monster_heals_only_when_hurt_and_a_wound_or_silence_hinders_it() {
    let healer =
        |hp| ogre_with(json!({ "healPercent": 20, "belowHp": 0.5 })).with(|it| it.battle.monster_hp = hp);
    let under =
        |kind, value| healer(500).with(|it| it.battle.monster_statuses.apply(Status::new(kind, value, 5)));
    for (mut scripted, rolls, hp) in [
        (healer(501), MISS, 501),
        (healer(500), USES_IT, 700),
        (under(StatusKind::HealReduction, 50), USES_IT, 600),
        (under(StatusKind::Silence, 0), MISS, 500),
    ] {
        scripted.play(IDLE, &[rolls]);
        assert_eq!(scripted.hp().1, hp);
    }
}

#[test]
fn a_cooldown_counts_the_turns_after_the_use_whether_or_not_it_was_announced() {
    for announced in [false, true] {
        let mut scripted = ogre_with(json!({ "power": 1, "cooldown": 2, "announced": announced }));
        if announced {
            scripted.play(IDLE, &[USES_IT]);
        }
        scripted.play(IDLE, &[if announced { &[] } else { USES_IT }, MISS]);
        (0..2).for_each(|_| _ = scripted.play(IDLE, &[MISS]));
        scripted.play(IDLE, &[PASSES, MISS]);
    }
}

#[test]
fn the_rounds_that_a_stun_costs_are_played_at_once_with_plain_attacks() {
    let mut scripted = ogre_with(json!({ "status": { "type": "stun", "duration": 2 } }));
    let lines = scripted.play(GUARD, &[USES_IT, HIT, HIT]).lines;
    assert_eq!(lines.iter().filter(|line| **line == Line::LostTurn(Side::Player)).count(), 2);
    assert_eq!((scripted.hp().0, scripted.statuses(), scripted.battle.round), (200, vec![], 4));
}

#[test]
fn a_buff_goes_on_the_monster() {
    let mut scripted = ogre_with(json!({ "status": { "type": "atk_up", "value": 100, "duration": 2 } }));
    scripted.play(IDLE, &[USES_IT]);
    scripted.play(IDLE, &[PASSES, HIT]);
    assert_eq!(scripted.hp().0, 400 - 208);
}
