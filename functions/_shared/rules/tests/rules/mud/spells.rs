//! Every spell. A hit is `floor(69 + 1.25 * base)`; see [`super::scripted_battle`].

use madang_rules::{
    mud::{
        battle::{Ending, Move, log::Line},
        catalog::Spell,
        combat::status::Status,
        player::{requirements::can_cast, spellbook::SpellPractice, vitals},
        refusal::Refusal,
        vocabulary::{attack_type::Element, status::StatusKind as S},
    },
    time::HOUR_MS,
};
use serde_json::json;

use super::{
    content::{CATALOG, follow, parsed},
    measure::{DISABLED, Measure::*},
    row::{Row, act, assert_covers, hit},
    scripted_battle::{BLOCKED, EVEN, HIGH, HIT, IDLE, LOW, MISS, ScriptedBattle},
};

fn lesser(kind: &str, scripted: &mut ScriptedBattle) {
    let hero = scripted.hero.clone();
    *scripted = ScriptedBattle::against("imp", hero.into_inner(), &[]);
    (scripted.battle.monster.kind, scripted.battle.monster_hp) = (kind.to_owned(), 700);
}

fn afflict(scripted: &mut ScriptedBattle) {
    for kind in [S::Blind, S::Slow, S::Weaken] {
        scripted.battle.player_statuses.apply(Status::new(kind, 10, 9));
    }
}

fn survives_once(mut scripted: ScriptedBattle) {
    scripted.play(IDLE, &[HIT]);
    assert!(scripted.play(IDLE, &[HIT]).lines.contains(&Line::SavedFromDeath));
    assert_eq!((scripted.hp().0, &scripted.battle.ending), (50, &None));
    scripted.play(IDLE, &[HIT, &[HIGH]]);
    assert!(matches!(scripted.battle.ending, Some(Ending::Defeat(_))));
}

/// Each with its cooldown.
fn elemental() -> Vec<(i64, Row)> {
    use Element::{Fire, Ice};
    let fire_shield = [(HurtBy(Ice), 50.0), (HurtBy(Fire), 100.0), (Reflected, 10.0)];
    vec![
        (0, hit("fireball", 10, 100)),
        (2, hit("flame_wave", 18, 112)),
        (0, hit("ignite", 12, 79).leaves(S::Burn, 4, &[(Tick, 8.0)])),
        (5, act("fire_shield", 20).leaves(S::FireShield, 5, &fire_shield)),
        (4, hit("meteor", 35, 144).takes(2)),
        (5, hit("inferno", 45, 169).changes_hp(-20)),
        (5, hit("inferno", 45, 169).when(|scripted| vitals::lose_hp(&mut scripted.hero, 145)).changes_hp(-4)),
        (0, hit("ice_spike", 10, 100)),
        (2, hit("frost_nova", 15, 94).leaves(S::Slow, 2, &[(FoeDodge, 8.6)])),
        (3, hit("blizzard", 25, 84).leaves(S::Blizzard, 5, &[(Tick, 12.0), (FoeDodge, 9.4)])),
        (5, act("ice_armor", 18).leaves(S::IceArmor, 5, &[(Hurt, 97.0), (HurtBy(Fire), 48.0)])),
        (2, hit("glacial_spike", 22, 125).percent(20.0).leaves(S::Freeze, 1, DISABLED)),
        (6, act("absolute_zero", 40).rolling(&[0.5], 30)),
        (0, act("absolute_zero", 40).rolling(&[0.499], 1000)),
        (0, hit("lightning_bolt", 10, 100)),
        (2, hit("chain_lightning", 20, 94)),
        (2, hit("thunder_shock", 18, 106).percent(30.0).leaves(S::Stun, 1, DISABLED)),
        (3, act("static_field", 15).leaves(S::Static, 5, &[(Blow, 125.0), (Fireball, 125.0)])),
        (5, act("storm_call", 25).leaves(S::StormPower, 5, &[(LightningBolt, 140.0), (Fireball, 100.0)])),
        (4, hit("thunderstrike", 40, 162)),
        (0, hit("rock_throw", 10, 100)),
        (3, hit("earthquake", 22, 112).percent(30.0).leaves(S::Knockdown, 1, DISABLED)),
        (5, act("stone_skin", 20).leaves(S::StoneSkin, 5, &[(Hurt, 60.0), (HurtBy(Fire), 60.0)])),
        (3, act("mud_trap", 18).leaves(S::Rooted, 3, &[(FoeDodge, 0.0)])),
        (2, hit("earth_spike", 20, 119).leaves(S::Bleed, 3, &[(Tick, 5.0)])),
        // In doubles, 100 * (1 - 0.8) is just under 20.
        (6, act("petrify", 35).leaves(S::Petrify, 3, &[(FoeActs, 0.0), (Blow, 19.0)])),
    ]
}

fn sacred() -> Vec<(i64, Row)> {
    let sacred_shield = [(HurtBy(Element::Dark), 50.0), (Hurt, 100.0)];
    vec![
        (0, hit("divine_light", 12, 106).when(|scripted| scripted.battle.monster.kind = "demon".into())),
        (0, hit("divine_light", 12, 159).when(|scripted| scripted.battle.monster.kind = "undead".into())),
        (2, hit("smite", 18, 125).when(|scripted| scripted.battle.monster.kind = "undead".into())),
        (2, hit("smite", 18, 187).when(|scripted| scripted.battle.monster.kind = "demon".into())),
        (3, act("purify", 15).when(afflict).then(|scripted| assert_eq!(scripted.statuses(), []))),
        (5, act("sacred_shield", 25).leaves(S::SacredShield, 5, &sacred_shield)),
        (0, act("exorcism", 40).when(|scripted| lesser("undead", scripted)).rolling(&[], 700)),
        (0, act("exorcism", 40).when(|scripted| lesser("demon", scripted)).rolling(&[], 700)),
        (0, act("divine_intervention", 50).then(survives_once)),
        (0, hit("shadow_bolt", 12, 106)),
        (2, hit("life_drain", 18, 100).changes_hp(50)),
        (3, act("curse", 15).leaves(S::Curse, 5, &[(Blow, 120.0), (Fireball, 120.0)])),
        (4, act("fear", 20).leaves(S::Fear, 3, &[(Hurt, 67.0), (CanFlee, 1.0)])),
        // The karma that these two require makes dark magic 1.1 times as strong.
        (3, hit("soul_rend", 25, 151)),
        (4, hit("death_coil", 30, 131).leaves(S::Stun, 2, DISABLED)),
        (4, hit("pestilence", 22, 81).leaves(S::Disease, 6, &[(Tick, 10.0)])),
        (0, act("minor_heal", 12).changes_hp(80)),
        (1, act("heal", 18).changes_hp(140)),
        (2, act("healing_prayer", 25).changes_hp(200)),
        (4, act("regeneration", 20).leaves(S::Regen, 5, &[(Regen, 32.0)])),
        (5, act("mass_heal", 40).changes_hp(100)),
        (8, act("divine_heal", 60).when(|scripted| vitals::lose_hp(&mut scripted.hero, 149)).changes_hp(399)),
    ]
}

fn rows() -> Vec<(i64, Row)> {
    [elemental(), sacred()].concat()
}

/// With just the karma and piety that the spell asks for.
fn devout_for(spell: &Spell) -> ScriptedBattle {
    let required = &spell.requirements;
    ScriptedBattle::new().with(|scripted| {
        scripted.hero.profile.karma = required.karma.map_or(0, |karma| karma.get());
        if required.piety.get() > 0 {
            let religion = required.religion.as_deref().unwrap_or("lunaris");
            follow(&mut scripted.hero, religion, (required.piety.get() - 1) * 25);
        }
    })
}

fn devout(id: &str) -> ScriptedBattle {
    devout_for(CATALOG.spell(id).unwrap())
}

fn practised(id: &str, experience: i64) -> ScriptedBattle {
    ScriptedBattle::new().with(|scripted| {
        scripted
            .hero
            .spells
            .practice
            .insert(id.to_owned(), SpellPractice { experience, ..SpellPractice::default() });
    })
}

#[test]
fn all_43_have_a_row() {
    let listed = CATALOG.spells.all().iter().map(|spell| spell.id.as_str());
    assert_covers(rows().iter().map(|(_, row)| row.id), listed, 43);
}

#[test]
fn each_does_what_its_row_says_and_then_cools_down() {
    for (cooldown, row) in rows() {
        let (id, action) = (row.id, Move::Spell(row.id));
        let (before, mut after) = row.check(devout(id), action);
        assert_eq!(before.hero.mp() - after.hero.mp(), row.cost, "{id}");
        assert_eq!(before.hero.profile.stamina - after.hero.profile.stamina, row.rounds, "{id}");
        assert_eq!(
            (after.hero.spells.practice[id].experience, after.hero.spells.practice[id].cast_count),
            (1, 1),
            "{id}"
        );
        for _ in 0..cooldown {
            assert_eq!(after.refusal(action), Refusal::OnCooldown, "{id}");
            after.begin(IDLE, &[]);
        }
        assert!(after.battle.cooldowns.is_empty(), "{id}");
    }
}

#[test]
fn each_is_usable_exactly_at_its_requirements() {
    for spell in CATALOG.spells.all() {
        let (id, required) = (&spell.id, &spell.requirements);
        let school = <&str>::from(spell.element);
        let mut hero = devout_for(spell).hero;
        hero.proficiencies.magic = [(school.to_owned(), required.proficiency.get())].into();
        assert!(can_cast(&hero, spell), "{id}");

        let [mut untrained, mut kinder, mut doubting, mut convert] = [(); 4].map(|()| hero.clone());
        untrained.proficiencies.magic = [(school.to_owned(), (required.proficiency.get() - 1).max(0))].into();
        assert_eq!(can_cast(&untrained, spell), required.proficiency.get() == 0, "{id}");
        kinder.profile.karma += 1;
        assert_eq!(can_cast(&kinder, spell), required.karma.is_none(), "{id}");
        doubting.profile.religion.iter_mut().for_each(|faith| faith.piety -= 1);
        assert_eq!(can_cast(&doubting, spell), required.piety.get() == 0, "{id}");
        follow(&mut convert, "tempestus", 100);
        assert_eq!(can_cast(&convert, spell), required.religion.is_none(), "{id}");
    }
}

#[test]
fn a_heal_of_any_element_counts_holy_and_positive_karma_is_a_floor() {
    let spell: Spell = parsed(json!({
        "id": "spring", "nameKo": "약수", "element": "earth", "type": "heal", "mpCost": 1,
        "requirements": { "proficiency": 10, "karma": 20 },
    }));
    for (school, karma, usable) in [("holy", 20, true), ("holy", 19, false), ("earth", 20, false)] {
        let mut hero = ScriptedBattle::new().hero;
        (hero.proficiencies.magic, hero.profile.karma) = ([(school.to_owned(), 10)].into(), karma);
        assert_eq!(can_cast(&hero, &spell), usable, "{school} {karma}");
    }
}

#[test]
fn what_cannot_be_cast_is_refused() {
    let with_mp = |mp| ScriptedBattle::new().with(|scripted| scripted.hero.profile.current_mp = Some(mp));
    assert_eq!(with_mp(9).refusal(Move::Spell("fireball")), Refusal::NotEnoughMp);
    assert!(with_mp(10).allows(Move::Spell("fireball")));
    assert_eq!(ScriptedBattle::new().refusal(Move::Spell("purify")), Refusal::RequirementsNotMet);
    assert_eq!(ScriptedBattle::new().refusal(Move::Spell("slash")), Refusal::UnknownSpell);
}

#[test]
fn practice_makes_a_spell_cheaper_stronger_and_quicker() {
    // Of 18 MP, base 35 and cooldown 2.
    for (experience, mp, damage, cooldown, gained) in
        [(19, 18, 112, 2, 1), (20, 17, 114, 2, 1), (60, 15, 119, 1, 1), (100, 13, 122, 0, 0)]
    {
        let mut scripted = practised("flame_wave", experience);
        let outcome = scripted.play(Move::Spell("flame_wave"), &[HIT, MISS]).outcome;
        let waits = scripted.battle.cooldowns.get("flame_wave").copied().unwrap_or(0);
        assert_eq!((185 - scripted.hero.mp(), outcome.damage, waits), (mp, Some(damage), cooldown));
        assert_eq!(
            (outcome.spell_experience, scripted.hero.spells.practice["flame_wave"].experience),
            (gained, experience + gained)
        );
    }
}

#[test]
fn a_dodged_spell_is_still_paid_for_practised_and_recoils() {
    let mut scripted = ScriptedBattle::new();
    scripted.play(Move::Spell("inferno"), &[&[0.109], MISS]);
    assert_eq!((scripted.hp(), scripted.hero.mp()), ((130, 1000), 140));
    assert_eq!(
        (scripted.hero.spells.practice["inferno"].experience, scripted.battle.cooldowns["inferno"]),
        (1, 5)
    );
}

#[test]
fn a_spell_never_misses_but_can_be_blocked_and_its_critical_goes_by_int() {
    let damage =
        |rolls: &[f64]| ScriptedBattle::new().play(Move::Spell("life_drain"), &[rolls, MISS]).outcome;
    assert_eq!((damage(&[0.111, EVEN]).damage, damage(&[0.111, EVEN]).heal), (Some(50), Some(25)));
    assert_eq!(damage(&[0.191, 0.117, EVEN]).damage, Some(160));
    assert_eq!(damage(&[0.191, 0.118, EVEN]).damage, Some(100));
}

#[test]
fn a_caster_who_falls_while_preparing_has_paid_for_nothing() {
    let mut scripted = ScriptedBattle::new().with(|scripted| vitals::lose_hp(&mut scripted.hero, 50));
    let played = scripted.play(Move::Spell("meteor"), &[HIT, &[HIGH]]);
    assert_eq!((played.outcome.damage, scripted.hp(), scripted.hero.mp()), (None, (1, 1000), 150));
    assert!(scripted.hero.spells.practice.is_empty());
}

#[test]
fn exorcism_is_only_for_the_unholy_five_levels_below() {
    for (kind, level, allowed) in [("undead", 16, true), ("undead", 15, false), ("beast", 16, false)] {
        let scripted = devout("exorcism").with(|scripted| {
            scripted.hero.profile.level = level;
            lesser(kind, scripted);
        });
        match allowed {
            true => assert!(scripted.allows(Move::Spell("exorcism"))),
            false => assert_eq!(scripted.refusal(Move::Spell("exorcism")), Refusal::InvalidTarget),
        }
    }
}

#[test]
fn divine_intervention_comes_once_a_korean_day_across_battles() {
    let spell = Move::Spell("divine_intervention");
    let first = devout("divine_intervention").with(|scripted| _ = scripted.play(spell, &[MISS]));
    let mut second = ScriptedBattle::against("ogre", first.hero.into_inner(), &[]);
    assert!(!second.battle.death_save);
    // It is noon.
    second.now += 12 * HOUR_MS - 1;
    assert_eq!(second.refusal(spell), Refusal::DailyLimit);
    second.now += 1;
    assert!(second.allows(spell));
}

#[test]
fn healing_grows_with_practice_and_with_the_right_faith() {
    for (religion, piety, hp) in
        [("solara", 0, 92), ("solara", 100, 114), ("verdantis", 50, 96), ("nocturn", 100, 88)]
    {
        let mut scripted =
            practised("minor_heal", 40).with(|scripted| follow(&mut scripted.hero, religion, piety));
        assert_eq!(scripted.play(Move::Spell("minor_heal"), &[MISS]).outcome.heal, Some(hp), "{religion}");
    }
    let mut scripted = ScriptedBattle::new().with(|scripted| follow(&mut scripted.hero, "solara", 100));
    scripted.play(Move::Spell("regeneration"), &[MISS]);
    scripted.play(IDLE, &[MISS]);
    assert_eq!(scripted.hp().0, 150 + 41);
}

#[test]
fn nethros_takes_piety_for_healing_spells_alone() {
    for (action, piety, change) in [
        (Move::Spell("minor_heal"), 40, -15),
        (Move::Spell("regeneration"), 40, -15),
        (Move::Spell("heal"), 4, -4),
        (Move::Spell("life_drain"), 40, 0),
        (Move::Skill("meditation"), 40, 0),
    ] {
        let mut scripted =
            ScriptedBattle::new().with(|scripted| follow(&mut scripted.hero, "nethros", piety));
        assert_eq!(scripted.begin(action, &[HIT]).outcome.piety_change, change, "{action:?}");
        assert_eq!(scripted.hero.profile.religion.as_ref().unwrap().piety, piety + change);
    }
}

#[test]
fn purify_leaves_buffs_and_the_monsters_debuffs() {
    let mut scripted = devout("purify").affected(S::AtkUp, 10, 5).affected(S::Blind, 10, 5);
    scripted.play(Move::Spell("curse"), &[MISS]);
    scripted.play(Move::Spell("purify"), &[MISS]);
    assert_eq!(scripted.statuses(), [(S::AtkUp, 3), (S::Curse, 4)]);
}

#[test]
fn a_fire_shield_burns_only_what_lands_and_flat_damage_ignores_statuses() {
    let mut scripted = ScriptedBattle::new();
    scripted.play(Move::Spell("curse"), &[MISS]);
    scripted.play(Move::Spell("fire_shield"), &[&[0.2]]);
    assert_eq!(scripted.hp(), (150, 1000));
    scripted.play(IDLE, &[BLOCKED]);
    assert_eq!(scripted.hp(), (100, 990));
    scripted.play(Move::Spell("absolute_zero"), &[&[HIGH, LOW]]);
    assert_eq!(scripted.hp(), (100, 960));
}
