//! The order of a round, the three stances, flight, and how a battle ends.

use madang_rules::{
    mud::{
        battle::{
            Ending, Move,
            log::{Line, Side, StruckWith},
        },
        combat::{
            hit::HitResult::{self, Blocked, Critical, Dodged, Hit, Missed},
            spoils::Rewards,
            stance::Stance,
            status::Status,
        },
        player::vitals,
        refusal::Refusal,
        vocabulary::{
            attack_type::{AttackType, Element, Weapon},
            injury::Severity,
            status::StatusKind as S,
        },
    },
    time::MINUTE_MS,
};
use serde_json::json;

use super::{
    content::{catalog, follow, give, injure, parsed, table, wear},
    measure::{
        Measure::{self, *},
        Moment,
    },
    scripted_battle::{
        ATTACK, BLOCKED, CRITICAL, EVEN, HIGH, HIT, IDLE, LOW, MISS, ONE_HIT, ScriptedBattle, hero,
    },
};
use crate::support::START;

#[track_caller]
fn assert_reads(moment: &Moment, readings: &[(Measure, f64)]) {
    for &(measure, expected) in readings {
        assert!((moment.read(measure) - expected).abs() < 0.01, "{measure:?} is {}", moment.read(measure));
    }
}

fn rewards(scripted: &ScriptedBattle) -> &Rewards {
    let Some(Ending::Victory(rewards)) = &scripted.battle.ending else { panic!("no victory") };
    rewards
}

/// What the victory taught, the main proficiency first.
fn lessons(scripted: &ScriptedBattle) -> Vec<(AttackType, i64)> {
    let rewards = rewards(scripted);
    rewards
        .proficiency_gain
        .iter()
        .chain(&rewards.other_proficiency_gains)
        .map(|it| (it.attack_type, it.amount))
        .collect()
}

/// With every proficiency 0, and so no speed.
fn novice() -> ScriptedBattle {
    ScriptedBattle::new().with(|scripted| scripted.hero.proficiencies = Default::default())
}

#[test]
fn a_round_runs_in_its_order() {
    let mut scripted =
        ScriptedBattle::new().affected(S::Poison, 3, 9).affected(S::Regen, 7, 9).affected(S::Counter, 50, 9);
    scripted.play(Move::Spell("fire_shield"), &[MISS]);
    let played = scripted.play(Move::Spell("ignite"), &[HIT, HIT, &[LOW], HIT]);
    let expected = [
        Line::Ticked { on: Side::Player, status: S::Poison, damage: 3 },
        Line::Healed(7),
        Line::Struck { with: StruckWith::Named("점화".into()), result: Hit, damage: 79 },
        Line::Gained(S::Burn),
        Line::Ticked { on: Side::Monster, status: S::Burn, damage: 8 },
        Line::WasStruck { result: Hit, damage: 100 },
        Line::Reflected(10),
        Line::Struck { with: StruckWith::Weapon(Weapon::Fist), result: Hit, damage: 100 },
    ];
    assert_eq!(played.lines, expected);
    assert_eq!((scripted.hp(), scripted.battle.round), ((58, 803), 3));
}

#[test]
fn only_an_aggressive_monster_strikes_before_round_one() {
    let scripted = ScriptedBattle::against("berserker", hero(), HIT);
    assert_eq!((scripted.hp().0, scripted.battle.round, scripted.hero.profile.stamina), (50, 1, 207));
    assert_eq!(ScriptedBattle::against("berserker", hero(), &[0.2]).hp().0, 150);
    assert!(scripted.battle.monster_goes_first() && !ScriptedBattle::new().battle.monster_goes_first());
}

#[test]
fn the_opening_strike_can_end_the_battle() {
    let scripted = ScriptedBattle::against("berserker", hero(), &[CRITICAL, &[HIGH]].concat());
    assert!(matches!(scripted.battle.ending, Some(Ending::Defeat(_))));
    assert_eq!((scripted.battle.vitals.hp, scripted.hp().0), (0, 1));
}

#[test]
fn a_passive_monster_and_one_with_no_attack_never_strike() {
    let passive =
        ScriptedBattle::new().with(|scripted| scripted.battle.monster.behavior = parsed(json!("passive")));
    for mut scripted in [passive, ScriptedBattle::against("toothless", hero(), &[])] {
        scripted.play(ATTACK, &[ONE_HIT]);
        assert_eq!(scripted.hp(), (150, 900));
    }
}

#[test]
fn one_roll_decides_miss_dodge_and_block_and_a_second_the_critical() {
    let cases: [(&[f64], HitResult, i64); 8] = [
        (&[0.099], Missed, 0),
        (&[0.101], Dodged, 0),
        (&[0.209], Dodged, 0),
        (&[0.211, EVEN], Blocked, 50),
        (&[0.289, EVEN], Blocked, 50),
        (&[0.291, 0.094, EVEN], Critical, 160),
        (&[0.291, 0.096, LOW], Hit, 85),
        (&[0.291, 0.096, HIGH], Hit, 114),
    ];
    for (rolls, result, damage) in cases {
        let outcome = ScriptedBattle::new().play(ATTACK, &[rolls, &[HIGH], MISS]).outcome;
        assert_eq!((outcome.hit_result, outcome.damage), (Some(result), Some(damage)), "{rolls:?}");
        assert_eq!(outcome.is_critical, result == Critical);
    }
}

#[test]
fn a_monsters_critical_comes_seven_times_in_a_hundred() {
    for (roll, hp) in [(0.069, 245), (0.071, 300)] {
        let mut scripted =
            ScriptedBattle::new().with(|scripted| scripted.hero.profile.current_hp = Some(400));
        scripted.play(IDLE, &[&[HIGH, roll, EVEN]]);
        assert_eq!(scripted.hp().0, hp);
    }
}

#[test]
fn a_players_strike_deals_at_least_one_and_a_monsters_may_deal_none() {
    let mut scripted = ScriptedBattle::new();
    scripted.battle.monster.stats = parsed(json!({ "hp": 1000, "attack": 1, "defense": 900, "speed": 0 }));
    scripted.play(ATTACK, &[BLOCKED, &[HIGH], BLOCKED]);
    assert_eq!(scripted.hp(), (150, 999));
}

#[test]
fn speed_gives_a_second_strike_with_its_own_hit_roll() {
    let played = ScriptedBattle::new().play(ATTACK, &[MISS, &[0.199], CRITICAL, MISS]);
    assert_eq!(played.strikes(), [(Missed, 0), (Critical, 160)]);
    assert_eq!((played.outcome.hit_result, played.outcome.damage), (Some(Critical), Some(160)));
    // Without speed there is no roll for it.
    assert_eq!(novice().play(ATTACK, &[HIT, MISS]).strikes(), [(Hit, 76)]);
}

#[test]
fn gear_counts_in_every_figure() {
    let moment = Moment::idle(ScriptedBattle::new().with(|scripted| wear(&mut scripted.hero, "charm")));
    assert_reads(&moment, &[(Blow, 110.0), (Fireball, 105.0), (Hurt, 98.0), (SecondStrike, 30.0)]);
    assert_reads(&moment, &[(Crit, 14.5), (Dodge, 20.6), (Block, 17.6)]);
    assert_reads(
        &Moment::idle(ScriptedBattle::new().with(|scripted| wear(&mut scripted.hero, "plain_shield"))),
        &[(Block, 19.6)],
    );
}

#[test]
fn too_heavy_a_bag_slows() {
    // 420 kg, against a capacity of 394: speed -30, so DEX 21.
    let scripted = ScriptedBattle::new().with(|scripted| _ = give(&mut scripted.hero, "anvil", 12));
    assert_reads(&Moment::idle(scripted), &[(SecondStrike, 0.0), (Dodge, 11.4)]);
}

#[test]
fn night_adds_a_tenth_of_dex_but_teaches_no_skill() {
    let mut scripted = ScriptedBattle::new().with(|scripted| scripted.calendar.day.epoch = START);
    scripted.hero.profile.character.as_mut().unwrap().stats.dex = 20;
    // DEX 22, and 26 at speed 20.
    assert_reads(&Moment::idle(scripted.clone()), &[(Dodge, 13.4), (Crit, 9.1)]);
    assert_eq!(scripted.refusal(Move::Skill("deflect")), Refusal::RequirementsNotMet);
}

#[test]
fn the_sky_and_the_matchup_are_read_as_a_spell_resolves() {
    let mut scripted =
        ScriptedBattle::new().with(|scripted| scripted.battle.monster.element = Some(Element::Earth));
    let mut bolt = |after_minutes: i64| {
        scripted.now = START + after_minutes * MINUTE_MS;
        scripted.play(Move::Spell("lightning_bolt"), &[HIT, MISS]).outcome.damage.unwrap()
    };
    // 106.25 * 1.5 - 6; then in the rain; then on a cloudy Wednesday.
    assert_eq!([bolt(0), bolt(10), bolt(3 * 24 * 60)], [153, 177, 185]);
}

#[test]
fn each_weapon_meets_the_resistance_of_its_kind() {
    let kinds = [
        (40, &["medium_sword", "great_sword", "axe"][..]),
        (160, &["light_sword", "dagger", "spear", "bow", "crossbow"]),
        (220, &["mace", "staff"]),
    ];
    let mut scripted = ScriptedBattle::new();
    scripted.battle.monster.stats.resistance =
        parsed(json!({ "slashResist": 0.5, "pierceResist": 1.5, "crushResist": 2 }));
    for (damage, weapon) in kinds.iter().flat_map(|(damage, all)| all.iter().map(move |it| (damage, it))) {
        let mut scripted =
            scripted.clone().with(|scripted| wear(&mut scripted.hero, &format!("plain_{weapon}")));
        assert_eq!(scripted.play(ATTACK, &[ONE_HIT, MISS]).outcome.damage, Some(*damage), "{weapon}");
        assert_eq!(scripted.play(Move::Skill("kick"), &[HIT, MISS]).outcome.damage, Some(230), "{weapon}");
    }
    assert_eq!(scripted.play(ATTACK, &[ONE_HIT, MISS]).outcome.damage, Some(220));
}

#[test]
fn the_catalog_can_give_a_weapon_type_another_stat() {
    let mut own = catalog();
    own.weapon_stats = table(r#"[{"id": "bow", "stat": "dex"}]"#);
    let mut scripted = ScriptedBattle { catalog: Box::leak(Box::new(own)), ..ScriptedBattle::new() };
    assert_eq!(scripted.play(ATTACK, &[ONE_HIT, MISS]).outcome.damage, Some(100));
    wear(&mut scripted.hero, "plain_bow");
    assert_eq!(scripted.play(ATTACK, &[ONE_HIT, MISS]).outcome.damage, Some(11));
}

#[test]
fn a_basic_attack_is_made_with_what_is_held() {
    let scripted = ScriptedBattle::new().with(|scripted| wear(&mut scripted.hero, "plain_axe"));
    assert!(scripted.allows(Move::Attack(Some(Weapon::Axe.into()))));
    for art in [Weapon::Fist.into(), Weapon::Kick.into(), Element::Fire.into()] {
        assert_eq!(scripted.refusal(Move::Attack(Some(art))), Refusal::WrongWeapon);
    }
}

#[test]
fn a_stance_lasts_for_its_own_round() {
    for (stance, reading) in
        [(Stance::Guard, (Hurt, 50.0)), (Stance::Dodge, (Dodge, 57.4)), (Stance::Counter, (Block, 25.6))]
    {
        let moment =
            Moment { scripted: ScriptedBattle::new(), action: Move::Stance(stance), rolls: Vec::new() };
        moment.assert_lasts(1, &[reading], "stance");
    }
}

#[test]
fn the_counter_stance_answers_a_block_alone_and_never_lowers_it() {
    let (mut scripted, action) = (ScriptedBattle::new(), Move::Stance(Stance::Counter));
    scripted.play(action, &[BLOCKED]);
    assert_eq!(scripted.hp(), (100, 1000 - 258));
    scripted.play(action, &[&[0.2]]);
    assert_eq!(scripted.hp(), (100, 1000 - 258));
    let scripted = ScriptedBattle::new().affected(S::BlockUp, 30, 9);
    assert_reads(&Moment { scripted, action, rolls: Vec::new() }, &[(Block, 44.6)]);
}

#[test]
fn flight_succeeds_half_the_time_and_pays_nothing() {
    let mut scripted = ScriptedBattle::new();
    assert_eq!(scripted.play(Move::Flee, &[&[0.5], HIT]).lines[0], Line::FailedToFlee);
    scripted.play(Move::Flee, &[&[0.499]]);
    assert_eq!(
        (&scripted.battle.ending, scripted.hp().0, scripted.hero.profile.experience),
        (&Some(Ending::Fled), 50, 0)
    );
    assert_eq!(scripted.refusal(ATTACK), Refusal::NotInBattle);
}

#[test]
fn the_battle_ends_the_moment_a_side_has_no_hp() {
    let dying = || ScriptedBattle::new().with(|scripted| scripted.battle.monster_hp = 100);
    // No second strike, no rest of a combination, and no answer from the monster.
    dying().play(ATTACK, &[HIT]);
    assert_eq!(
        dying().play(Move::Skill("combo_punch"), &[&[HIGH, HIGH, HIGH, EVEN, EVEN]]).strikes().len(),
        2
    );
    let mut burnt = dying();
    burnt.battle.monster_statuses.apply(Status::new(S::Burn, 100, 9));
    burnt.play(Move::Spell("stone_skin"), &[]);
    assert_eq!((rewards(&burnt).exp, burnt.statuses(), burnt.battle.cooldowns.len()), (100, vec![], 0));

    // Nor does a fallen hero regenerate, act or reflect.
    let mut poisoned = dying().affected(S::Poison, 150, 9).affected(S::Regen, 50, 9);
    poisoned.play(ATTACK, &[&[HIGH]]);
    let mut shielded = dying();
    shielded.play(Move::Spell("fire_shield"), &[CRITICAL, &[HIGH]]);
    assert_eq!([poisoned.hp(), shielded.hp()], [(1, 100); 2]);
}

#[test]
fn a_potion_takes_the_round_and_stops_at_what_injuries_allow() {
    let mut scripted = ScriptedBattle::new().with(|scripted| injure(&mut scripted.hero, Severity::Critical));
    let potions = give(&mut scripted.hero, "health_potion_small", 2);
    assert_eq!(scripted.play(Move::Item(potions), &[MISS]).outcome.heal, Some(30));
    assert_eq!(scripted.play(Move::Item(potions), &[HIT]).outcome.heal, Some(20));
    assert_eq!((scripted.hp().0, scripted.refusal(Move::Item(potions))), (100, Refusal::ItemNotOwned));
}

#[test]
fn victory_teaches_the_last_action_that_did_damage() {
    let mut scripted = novice().with(|scripted| scripted.battle.monster_hp = 300);
    scripted.play(Move::Skill("kick"), &[HIT, MISS]);
    scripted.play(Move::Spell("fireball"), &[HIT, MISS]);
    scripted.play(Move::Spell("ice_spike"), &[MISS, MISS]);
    scripted.play(Move::Stance(Stance::Counter), &[BLOCKED]);
    assert_eq!(
        (lessons(&scripted), scripted.hero.proficiencies.of(Element::Fire)),
        (vec![(Element::Fire.into(), 1)], 1)
    );

    let mut untouched = novice().with(|scripted| scripted.battle.monster_hp = 50).affected(S::Counter, 50, 9);
    untouched.play(IDLE, &[&[0.2, LOW], HIT]);
    assert_eq!(lessons(&untouched), []);
}

#[test]
fn fists_and_feet_teach_martial_arts_and_a_block_teaches_the_shield() {
    let mut scripted = novice().with(|scripted| wear(&mut scripted.hero, "plain_shield"));
    scripted.play(IDLE, &[BLOCKED]);
    scripted.battle.monster_hp = 1;
    let bare = novice()
        .with(|scripted| _ = scripted.play(IDLE, &[BLOCKED]))
        .with(|scripted| scripted.battle.monster_hp = 1);
    let won = |scripted: ScriptedBattle, action| {
        lessons(&scripted.with(|scripted| _ = scripted.play(action, &[HIT])))
    };
    let each_one = |all: &[Weapon]| all.iter().map(|&weapon| (weapon.into(), 1)).collect::<Vec<_>>();
    assert_eq!(won(scripted, ATTACK), each_one(&[Weapon::Fist, Weapon::Martial, Weapon::Shield]));
    assert_eq!(won(bare, Move::Skill("kick")), each_one(&[Weapon::Kick, Weapon::Martial]));
}

#[test]
fn each_drop_rolls_in_order_for_itself_and_then_its_quantity() {
    let drops = |rolls: &[f64]| {
        let mut hunter = hero();
        hunter.profile.current_map_id = "forest_entrance".to_owned();
        let mut scripted = ScriptedBattle::against("squirrel", hunter, MISS);
        scripted.play(ATTACK, &[HIT, rolls]);
        rewards(&scripted)
            .drops
            .iter()
            .map(|it| format!("{} {}", it.quantity, it.item_id))
            .collect::<Vec<_>>()
    };
    // A grand tail falls at 0.15 * 0.6.
    assert_eq!(drops(&[0.499, HIGH, 0.089, LOW]), ["3 acorn", "1 squirrel_tail"]);
    assert_eq!(drops(&[LOW, LOW, 0.091]), ["1 acorn"]);
    assert!(drops(&[0.5, HIGH]).is_empty());
}

#[test]
fn a_critical_killing_blow_doubles_the_odds_of_injury() {
    let injury = |blow: &[f64], roll: f64| {
        let mut scripted = ScriptedBattle::new().with(|scripted| vitals::lose_hp(&mut scripted.hero, 100));
        scripted.play(IDLE, &[blow, &[roll]]);
        scripted.hero.profile.injuries.first().map(|injury| injury.severity)
    };
    let (critical, medium, light) = (Some(Severity::Critical), Some(Severity::Medium), Some(Severity::Light));
    assert_eq!([0.04, 0.09, 0.39, 0.51].map(|roll| injury(HIT, roll)), [critical, medium, light, None]);
    assert_eq!(
        [0.04, 0.09, 0.39, 0.51].map(|roll| injury(CRITICAL, roll)),
        [critical, critical, medium, light]
    );
}

#[test]
fn the_fallen_wake_at_their_altar_whatever_their_level() {
    for (religion, altar) in [
        ("solara", "starting_village"),
        ("nocturn", "starting_village"),
        ("lunaris", "market_square"),
        ("tempestus", "arena"),
        ("verdantis", "deep_forest"),
        ("nethros", "ancient_ruins"),
        ("a forgotten god", "starting_village"),
    ] {
        let mut scripted = ScriptedBattle::new().with(|scripted| follow(&mut scripted.hero, religion, 0));
        (scripted.hero.profile.level, scripted.hero.profile.current_map_id) =
            (1, "forest_entrance".to_owned());
        scripted.play(ATTACK, &[ONE_HIT, CRITICAL, &[HIGH]]);
        assert_eq!(
            (scripted.hero.profile.current_map_id.as_str(), scripted.hero.profile.stamina),
            (altar, 206)
        );
    }
}
