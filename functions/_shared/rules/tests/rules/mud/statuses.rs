//! Every status by itself, and how statuses combine.

use madang_rules::mud::{
    battle::{
        Ending, Move,
        log::{Line, Side},
    },
    combat::{hit::HitResult, stance::Stance, status::Status},
    refusal::Refusal,
    vocabulary::status::StatusKind as S,
};
use strum::VariantArray;

use super::{
    content::give,
    measure::{
        Measure::{self, *},
        Moment, unchanged,
    },
    scripted_battle::{ATTACK, HIGH, HIT, IDLE, LOW, MISS, ONE_HIT, ScriptedBattle},
};

/// What a status of value 20 changes: a buff on the hero, a debuff on the ogre.
fn readings(kind: S) -> Vec<(Measure, f64)> {
    match kind {
        S::AtkUp => vec![(Blow, 120.0), (Fireball, 100.0)],
        S::Berserk => vec![(Blow, 120.0), (Hurt, 130.0)],
        S::MagicBoost => vec![(Blow, 100.0), (Fireball, 120.0)],
        S::DamageUp | S::Empower | S::Vulnerable => vec![(Blow, 120.0), (Fireball, 120.0)],
        S::DefUp => vec![(Hurt, 98.0)],
        S::DamageReduction | S::Shield => vec![(Hurt, 80.0), (CanFlee, 1.0)],
        S::Fortify => vec![(Hurt, 80.0), (CanFlee, 0.0)],
        S::Parry => vec![(Hurt, 30.0)],
        S::Invincible => vec![(Hurt, 0.0)],
        S::SpdUp | S::Haste | S::InitiativeUp => vec![(SecondStrike, 40.0), (Dodge, 19.8)],
        S::DodgeUp | S::DodgeNext => vec![(Dodge, 37.4)],
        S::BlockUp | S::BlockNext => vec![(Block, 34.6)],
        S::CritUp => vec![(Crit, 29.5)],
        S::Regen => vec![(Regen, 20.0)],
        S::Counter => vec![(FreeStrike, 20.0)],
        S::PoisonWeapon => vec![(Venom, 20.0)],
        S::Poison | S::Burn | S::Bleed | S::Disease | S::Blizzard => vec![(Tick, 20.0)],
        S::Stun | S::Freeze | S::Knockdown | S::Knockback | S::Petrify => vec![(FoeActs, 0.0)],
        S::Slow => vec![(FoeDodge, 9.4)],
        S::Weaken | S::AtkDown => vec![(Hurt, 78.0)],
        S::Disarm => vec![(Hurt, 46.0)],
        S::DefDown => vec![(Blow, 104.0), (Fireball, 101.0)],
        S::BlockDown => vec![(FoeBlock, 0.0)],
        S::Blind | S::AccuracyDown => vec![(FoeMiss, 30.0)],
        // Monsters neither shoot, heal, cast nor choose a target.
        S::ReflectRanged | S::HealReduction | S::Silence | S::Taunt => unchanged(),
        // These act through a spell's fields alone.
        S::FireShield | S::IceArmor | S::StoneSkin | S::SacredShield | S::StormPower => unchanged(),
        S::Static | S::Rooted | S::Curse | S::Fear => unchanged(),
    }
}

fn read(scripted: ScriptedBattle, measure: Measure) -> f64 {
    (Moment::idle(scripted).read(measure) * 10.0).round() / 10.0
}

#[test]
fn each_changes_what_it_should_until_it_ends() {
    for &kind in S::VARIANTS {
        let mut scripted = ScriptedBattle::new();
        let holder = if kind.is_buff() {
            &mut scripted.battle.player_statuses
        } else {
            &mut scripted.battle.monster_statuses
        };
        // The first round's countdown takes one of the two.
        holder.apply(Status::new(kind, 20, 2));
        Moment::idle(scripted).assert_lasts(1, &readings(kind), kind.into());
    }
}

#[test]
fn debuffs_work_on_a_player_too() {
    let under = |kind| ScriptedBattle::new().affected(kind, 20, 9);
    assert_eq!(read(under(S::Weaken), Blow), 80.0);
    assert_eq!(read(under(S::Vulnerable), Hurt), 120.0);
    assert_eq!(read(under(S::DefDown), Hurt), 101.0);
    assert_eq!((read(under(S::Slow), SecondStrike), read(under(S::Slow), Dodge)), (0.0, 15.0));
    assert_eq!(under(S::Blind).begin(ATTACK, &[&[0.299]]).outcome.hit_result, Some(HitResult::Missed));
    assert_eq!(under(S::HealReduction).play(Move::Spell("minor_heal"), &[MISS]).outcome.heal, Some(64));
    assert_eq!(under(S::Silence).refusal(Move::Spell("fireball")), Refusal::Silenced);
    assert!(under(S::Silence).allows(Move::Skill("punch")));
    assert_eq!(under(S::Fortify).refusal(Move::Flee), Refusal::CannotFlee);
}

#[test]
fn a_disabled_player_pays_and_loses_the_action() {
    let mut scripted = ScriptedBattle::new().affected(S::Stun, 0, 1);
    let played = scripted.play(Move::Spell("fireball"), &[HIT]);
    assert_eq!(
        (&played.lines[0], scripted.hp(), scripted.hero.mp()),
        (&Line::LostTurn(Side::Player), (50, 1000), 175)
    );
    assert_eq!(scripted.play(Move::Spell("fireball"), &[HIT, MISS]).outcome.damage, Some(100));
}

#[test]
fn different_statuses_add_up() {
    let scripted = ScriptedBattle::new().affected(S::AtkUp, 10, 9).affected(S::Berserk, 50, 9).affected(
        S::Empower,
        40,
        9,
    );
    assert_eq!(read(scripted.clone(), Blow), 200.0);
    assert_eq!(read(scripted.affected(S::DamageReduction, 55, 9), Hurt), 75.0);
}

#[test]
fn damage_taken_falls_by_nine_tenths_at_most() {
    let mut scripted = ScriptedBattle::new().affected(S::Parry, 0, 9);
    scripted.play(Move::Stance(Stance::Guard), &[HIT]);
    // In doubles, 100 * (1 - 0.9) is just under 10.
    assert_eq!(scripted.hp().0, 141);
}

#[test]
fn a_weakened_monster_still_attacks_with_one() {
    let mut scripted = ScriptedBattle::new();
    scripted.battle.monster_statuses.apply(Status::new(S::Weaken, 150, 9));
    assert_eq!(read(scripted, Hurt), 1.0);
}

#[test]
fn status_points_go_beyond_the_dodge_cap_but_not_the_critical_cap() {
    let nimble = ScriptedBattle::new()
        .with(|scripted| scripted.hero.profile.character.as_mut().unwrap().stats.dex = 200);
    assert_eq!(read(nimble.clone(), Dodge), 40.0);
    assert_eq!(read(nimble.affected(S::DodgeUp, 25, 9), Dodge), 65.0);
    assert_eq!(read(ScriptedBattle::new().affected(S::CritUp, 90, 9), Crit), 60.0);
}

#[test]
fn a_burn_stacks_three_times() {
    let mut scripted = ScriptedBattle::new();
    let ticks = [(); 4].map(|()| {
        let before = scripted.hp().1;
        scripted.play(Move::Spell("ignite"), &[HIT, MISS]);
        before - scripted.hp().1 - 79
    });
    assert_eq!((ticks, scripted.statuses()), ([8, 16, 24, 24], vec![(S::Burn, 4)]));
}

#[test]
fn a_second_source_renews_a_status_and_keeps_its_value() {
    let mut scripted = ScriptedBattle::new();
    scripted.play(Move::Skill("low_kick"), &[HIT, MISS]);
    scripted.play(Move::Spell("frost_nova"), &[HIT, MISS]);
    assert_eq!((scripted.statuses(), read(scripted, FoeDodge)), (vec![(S::Slow, 2)], 9.4));
}

#[test]
fn a_monster_that_lost_its_last_turn_cannot_be_disabled() {
    let (mut scripted, kick) = (ScriptedBattle::new(), Move::Skill("side_kick"));
    assert!(scripted.play(kick, &[HIT]).lines.contains(&Line::LostTurn(Side::Monster)));
    assert!(scripted.play(kick, &[HIT, MISS]).lines.contains(&Line::Resisted(S::Knockback)));
    assert!(scripted.play(kick, &[HIT]).lines.contains(&Line::LostTurn(Side::Monster)));
}

#[test]
fn a_shield_absorbs_its_value_in_all_and_invincibility_spares_it() {
    let mut scripted = ScriptedBattle::new().affected(S::Shield, 130, 9).affected(S::Invincible, 0, 2);
    let hp = [(); 3].map(|()| {
        scripted.play(IDLE, &[HIT]);
        scripted.hp().0
    });
    assert_eq!((hp, scripted.statuses()), ([150, 150, 80], vec![]));
}

#[test]
fn ticks_pass_shields_and_only_a_death_save_stops_them() {
    let mut scripted = ScriptedBattle::new()
        .affected(S::Shield, 500, 9)
        .affected(S::Invincible, 0, 9)
        .affected(S::Poison, 80, 9);
    scripted.battle.death_save = true;
    scripted.play(IDLE, &[MISS]);
    scripted.play(IDLE, &[MISS]);
    assert_eq!(scripted.hp().0, 70);
    scripted.play(IDLE, &[&[HIGH]]);
    assert!(matches!(scripted.battle.ending, Some(Ending::Defeat(_))));
}

#[test]
fn a_counter_answers_a_dodged_attack_but_not_a_missed_one() {
    let scripted = ScriptedBattle::new().affected(S::Counter, 50, 9);
    assert_eq!(scripted.clone().play(IDLE, &[MISS]).strikes(), []);
    let played = scripted.clone().play(IDLE, &[&[0.2, LOW], HIT]);
    assert_eq!((played.strikes(), played.outcome.damage), (vec![(HitResult::Hit, 100)], None));
}

#[test]
fn a_poisoned_weapon_poisons_once_for_each_physical_action_that_lands() {
    let after = |action, rolls: &[&[f64]]| {
        let scripted = ScriptedBattle::new()
            .affected(S::PoisonWeapon, 5, 9)
            .with(|scripted| _ = scripted.play(action, rolls));
        scripted.battle.monster_statuses.all().iter().map(|it| (it.kind, it.duration, it.stacks)).next()
    };
    assert_eq!(after(ATTACK, &[HIT, &[LOW], HIT, MISS]), Some((S::Poison, 4, 1)));
    assert_eq!(after(Move::Skill("kick"), &[HIT, MISS]), Some((S::Poison, 4, 1)));
    assert_eq!(after(ATTACK, &[MISS, &[HIGH], MISS]), None);
    assert_eq!(after(Move::Spell("fireball"), &[HIT, MISS]), None);
}

#[test]
fn an_antidote_cures_poison_alone_after_that_rounds_tick() {
    let mut scripted = ScriptedBattle::new().affected(S::Poison, 10, 9).affected(S::Burn, 1, 9);
    let antidote = give(&mut scripted.hero, "antidote", 1);
    scripted.play(Move::Item(antidote), &[MISS]);
    scripted.play(ATTACK, &[ONE_HIT, MISS]);
    assert_eq!((scripted.hp().0, scripted.statuses()), (138, vec![(S::Burn, 7)]));
}
