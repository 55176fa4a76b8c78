//! Every skill. A hit is `floor(87.5 + 1.25 * base + 20 * armorPenetration)`; see [`super::scripted_battle`].

use madang_rules::mud::{
    battle::Move,
    catalog::{Skill, SkillCategory},
    refusal::Refusal,
    vocabulary::{attack_type::Weapon, status::StatusKind as S},
};

use super::{
    content::{CATALOG, catalog, table, wear},
    measure::{DISABLED, Measure::*, unchanged},
    row::{Row, act, assert_covers, hit},
    scripted_battle::{EVEN, HIGH, HIT, IDLE, MISS, ScriptedBattle},
};

fn blades() -> Vec<Row> {
    vec![
        hit("slash", 0, 106),
        hit("thrust", 5, 114),
        hit("blade_dance", 10, 102).times(2, 3),
        act("riposte", 8).leaves(S::Counter, 3, &[(FreeStrike, 50.0)]),
        hit("cross_slash", 15, 137),
        // No monster heals.
        hit("mortal_strike", 20, 131).leaves(S::HealReduction, 3, &unchanged()),
        hit("chop", 0, 110),
        hit("cleave", 8, 115),
        act("sunder_armor", 10).leaves(S::DefDown, 3, &[(Blow, 104.0), (Fireball, 101.0), (FoeBlock, 8.0)]),
        hit("execute", 15, 118).when(|scripted| scripted.battle.monster_hp = 301),
        hit("execute", 15, 236).when(|scripted| scripted.battle.monster_hp = 300),
        hit("whirlwind", 18, 122),
        hit("crushing_blow", 25, 163),
        hit("stab", 0, 102),
        hit("backstab", 10, 224),
        hit("backstab", 10, 112).when(|scripted| _ = scripted.play(IDLE, &[MISS])),
        act("poison_blade", 8).leaves(S::PoisonWeapon, 5, &[(Venom, 5.0)]),
        act("evade", 12).leaves(S::DodgeUp, 3, &[(Dodge, 42.4)]),
        hit("flurry", 15, 97).times(3, 5),
        act("assassinate", 30).rolling(&[HIGH, HIGH, EVEN, 0.5], 125),
        act("assassinate", 30).rolling(&[HIGH, HIGH, EVEN, 0.499], 1000),
    ]
}

fn hafts() -> Vec<Row> {
    vec![
        hit("smash", 0, 108),
        hit("stun_strike", 8, 110).percent(30.0).leaves(S::Stun, 1, DISABLED),
        act("armor_break", 10).leaves(S::BlockDown, 3, &[(FoeBlock, 0.0)]),
        act("concussion", 12).leaves(S::AccuracyDown, 3, &[(FoeMiss, 30.0)]),
        hit("earthquake", 20, 112).percent(100.0).leaves(S::Knockdown, 1, DISABLED),
        act("skull_crusher", 22).rolling(&[HIGH, 0.394, EVEN], 209),
        act("skull_crusher", 22).rolling(&[HIGH, 0.396, EVEN], 131),
        hit("pierce", 0, 107),
        hit("sweep", 6, 105).leaves(S::Slow, 3, &[(FoeDodge, 8.6)]),
        hit("impale", 10, 110).leaves(S::Bleed, 3, &[(Tick, 5.0)]),
        act("reach", 12).leaves(S::InitiativeUp, 5, &[(SecondStrike, 70.0), (Dodge, 23.4)]),
        hit("spear_dance", 18, 102).times(4, 4),
        hit("dragon_pierce", 25, 170),
        hit("swing", 0, 102),
        hit("knock_back", 5, 100).leaves(S::Knockback, 1, DISABLED),
        act("trip", 8).leaves(S::Knockdown, 1, DISABLED),
        act("staff_guard", 10).leaves(S::BlockUp, 3, &[(Block, 34.6)]),
        hit("whirling_staff", 15, 100).times(3, 3),
        // In doubles, 100 * 1.15 is just under 115.
        act("staff_mastery", 20).leaves(S::DamageUp, 5, &[(Blow, 114.0), (Fireball, 114.0)]),
    ]
}

fn bows() -> Vec<Row> {
    vec![
        hit("quick_shot", 0, 105),
        act("aimed_shot", 5).rolling(&[HIGH, 0.294, EVEN], 179),
        act("aimed_shot", 5).rolling(&[HIGH, 0.296, EVEN], 112),
        hit("multi_shot", 10, 100).times(2, 3),
        hit("piercing_arrow", 12, 128),
        hit("rain_of_arrows", 20, 115),
        hit("snipe", 25, 336).takes(2),
        hit("bolt", 0, 110),
        hit("heavy_bolt", 8, 125),
        hit("explosive_bolt", 15, 112),
        hit("armor_piercing_bolt", 12, 132),
        act("rapid_reload", 10).leaves(S::Haste, 3, &[(SecondStrike, 100.0), (Dodge, 27.0)]),
        hit("siege_bolt", 20, 131),
        hit("siege_bolt", 20, 196).when(|scripted| scripted.battle.monster.kind = "construct".into()),
        hit("siege_bolt", 20, 196).when(|scripted| scripted.battle.monster.kind = "dragon".into()),
    ]
}

fn unarmed() -> Vec<Row> {
    vec![
        hit("punch", 0, 102),
        hit("jab", 3, 100).leaves(S::InitiativeUp, 1, &[(SecondStrike, 50.0), (Dodge, 21.0)]),
        hit("uppercut", 5, 110).percent(20.0).leaves(S::Stun, 1, DISABLED),
        hit("hook", 8, 115),
        hit("palm_strike", 12, 118).percent(30.0).leaves(S::Stun, 1, DISABLED),
        hit("combo_punch", 10, 97).times(2, 4),
        hit("iron_fist", 15, 131),
        hit("one_inch_punch", 25, 160),
        hit("kick", 0, 105),
        hit("low_kick", 5, 102).leaves(S::Slow, 2, &[(FoeDodge, 9.4)]),
        hit("side_kick", 6, 107).leaves(S::Knockback, 1, DISABLED),
        hit("roundhouse", 8, 115),
        hit("axe_kick", 10, 117).percent(25.0).leaves(S::Stun, 1, DISABLED),
        hit("spinning_kick", 12, 102).times(2, 3),
        hit("flying_kick", 15, 125).leaves(S::InitiativeUp, 1, &[(SecondStrike, 70.0)]),
        hit("dragon_kick", 25, 157),
        act("fighting_stance", 5).leaves(S::AtkUp, 5, &[(Blow, 110.0), (Fireball, 100.0)]),
        act("iron_body", 10).leaves(S::DamageReduction, 3, &[(Hurt, 75.0)]),
        act("counter_stance", 12).leaves(S::Counter, 3, &[(FreeStrike, 50.0)]),
        act("meditation", 8).changes_hp(60),
        hit("pressure_point", 15, 106).leaves(S::DefDown, 3, &[(Blow, 106.0)]),
        act("chi_focus", 15).leaves(S::Empower, 1, &[(Blow, 200.0), (Fireball, 200.0)]),
        act("berserker_rage", 20).leaves(S::Berserk, 5, &[(Blow, 150.0), (Hurt, 130.0)]),
        hit("chi_burst", 25, 143),
    ]
}

fn tactics() -> Vec<Row> {
    vec![
        // Every roll that is neither missed nor dodged.
        act("block", 3).leaves(S::BlockNext, 1, &[(Block, 72.6)]),
        act("parry", 5).leaves(S::Parry, 1, &[(Hurt, 30.0)]),
        act("dodge", 5).leaves(S::DodgeNext, 1, &[(Dodge, 90.0)]),
        // Without the 5 points that a shield's proficiency adds.
        act("shield_wall", 10)
            .when(|scripted| _ = scripted.hero.proficiencies.weapon.remove("shield"))
            .leaves(S::BlockUp, 3, &[(Block, 44.6)]),
        act("evasion_up", 12).leaves(S::DodgeUp, 5, &[(Dodge, 37.4)]),
        act("deflect", 8).leaves(S::ReflectRanged, 1, &unchanged()),
        act("fortress", 15).leaves(S::Fortify, 3, &[(Hurt, 60.0), (CanFlee, 0.0)]),
        act("perfect_guard", 25).leaves(S::Invincible, 1, &[(Hurt, 0.0)]),
        act("taunt", 5).leaves(S::Taunt, 3, &unchanged()),
        act("intimidate", 8).leaves(S::AtkDown, 3, &[(Hurt, 78.0)]),
        act("rally", 10).leaves(S::AtkUp, 3, &[(Blow, 110.0)]),
        act("sprint", 5).leaves(S::Haste, 2, &[(SecondStrike, 70.0), (Dodge, 23.4)]),
        act("adrenaline", 12).leaves(S::CritUp, 3, &[(Crit, 29.5)]),
        act("second_wind", 15).changes_hp(80),
        act("disarm", 10).leaves(S::Disarm, 2, &[(Hurt, 46.0)]),
        act("weakpoint", 12).leaves(S::Vulnerable, 3, &[(Blow, 125.0), (Fireball, 125.0)]),
    ]
}

fn rows() -> Vec<Row> {
    [blades(), hafts(), bows(), unarmed(), tactics()].concat()
}

/// The proficiency that the skill's requirement counts.
fn trained_by(skill: &Skill) -> String {
    match serde_json::to_value(skill.category).unwrap().as_str().unwrap() {
        "sword" => "medium_sword".to_owned(),
        other => other.to_owned(),
    }
}

fn armed_for(skill: &Skill) -> ScriptedBattle {
    ScriptedBattle::new().with(|scripted| {
        let gear = skill.requirements.equipment.map_or_else(|| trained_by(skill), |_| "shield".to_owned());
        if let Some(item) = CATALOG.item(&format!("plain_{gear}")) {
            wear(&mut scripted.hero, &item.id);
        }
    })
}

#[test]
fn all_88_have_a_row() {
    assert_covers(rows().iter().map(|row| row.id), CATALOG.skills.all().iter().map(|it| it.id.as_str()), 88);
}

#[test]
fn each_does_what_its_row_says_for_stamina_and_no_mp() {
    for row in rows() {
        let (before, after) = row.check(armed_for(CATALOG.skill(row.id).unwrap()), Move::Skill(row.id));
        assert_eq!(
            before.hero.profile.stamina - after.hero.profile.stamina,
            row.cost + row.rounds,
            "{}",
            row.id
        );
        assert_eq!((after.hero.mp(), after.battle.cooldowns.len()), (185, 0), "{}", row.id);
    }
}

#[test]
fn each_is_learned_exactly_at_its_requirements() {
    for skill in CATALOG.skills.all() {
        let (action, required) = (Move::Skill(&skill.id), &skill.requirements);
        let at = |proficiency: i64, shortfall: i64| {
            armed_for(skill).with(|scripted| {
                scripted.hero.proficiencies.weapon = [(trained_by(skill), proficiency)].into();
                let stats = &mut scripted.hero.profile.character.as_mut().unwrap().stats;
                required.stats.iter().for_each(|(&stat, least)| stats[stat] = least.get() - shortfall);
            })
        };
        let least = required.proficiency.get();
        assert!(at(least, 0).allows(action), "{}", skill.id);
        assert_eq!(at((least - 1).max(0), 0).allows(action), least == 0, "{}", skill.id);
        assert_eq!(at(least, 1).allows(action), required.stats.is_empty(), "{}", skill.id);
    }
}

#[test]
fn weapon_skills_need_their_weapon_and_fist_skills_an_empty_hand() {
    use SkillCategory::*;
    for skill in CATALOG.skills.all() {
        let other = if skill.category == Axe { "plain_mace" } else { "plain_axe" };
        let scripted = armed_for(skill).with(|scripted| wear(&mut scripted.hero, other));
        if matches!(skill.category, Kick | Martial | Defense | Utility) {
            assert!(scripted.allows(Move::Skill(&skill.id)), "{}", skill.id);
        } else {
            assert_eq!(scripted.refusal(Move::Skill(&skill.id)), Refusal::WrongWeapon, "{}", skill.id);
        }
    }
}

#[test]
fn a_sword_skill_goes_by_the_sword_held() {
    let holding = |sword| {
        ScriptedBattle::new().with(|scripted| {
            scripted.hero.proficiencies.weapon = [("light_sword".to_owned(), 10)].into();
            wear(&mut scripted.hero, sword);
        })
    };
    assert_eq!(holding("plain_great_sword").refusal(Move::Skill("thrust")), Refusal::RequirementsNotMet);
    let played = holding("plain_light_sword").play(Move::Skill("thrust"), &[HIT, MISS]);
    assert_eq!(
        (played.outcome.attack_type, played.outcome.damage),
        (Some(Weapon::LightSword.into()), Some(88))
    );
}

#[test]
fn a_torch_is_no_shield() {
    let scripted = ScriptedBattle::new().with(|scripted| wear(&mut scripted.hero, "torch"));
    assert_eq!(scripted.refusal(Move::Skill("shield_wall")), Refusal::RequirementsNotMet);
}

#[test]
fn the_last_stamina_pays_for_a_skill_and_its_round_is_waived() {
    let with = |stamina| ScriptedBattle::new().with(|scripted| scripted.hero.profile.stamina = stamina);
    assert_eq!(with(7).refusal(Move::Skill("hook")), Refusal::NotEnoughStamina);
    let scripted = with(8).with(|scripted| _ = scripted.play(Move::Skill("hook"), &[HIT, MISS]));
    assert_eq!(scripted.hero.profile.stamina, 0);
}

#[test]
fn each_strike_of_a_combination_varies_by_itself() {
    let played =
        ScriptedBattle::new().play(Move::Skill("combo_punch"), &[&[HIGH, HIGH, EVEN, 0.0, EVEN, HIGH], MISS]);
    let damages: Vec<_> = played.strikes().iter().map(|(_, damage)| *damage).collect();
    assert_eq!(damages, [82, 97, 112]);
}

#[test]
fn a_new_skill_is_only_a_row_and_its_cooldown_is_not_a_spells() {
    let mut own = catalog();
    own.skills = table(
        r#"[{"id": "fireball", "nameKo": "불주먹", "category": "fist", "spCost": 2, "baseDamage": 10, "cooldown": 1,
             "statusEffect": "burn", "statusValue": 7, "statusDuration": 2}]"#,
    );
    let mut scripted = ScriptedBattle { catalog: Box::leak(Box::new(own)), ..ScriptedBattle::new() };
    scripted.play(Move::Skill("fireball"), &[HIT, MISS]);
    assert_eq!(
        (scripted.hp().1, &scripted.battle.cooldowns),
        (893, &[("skill:fireball".to_owned(), 1)].into())
    );
    assert_eq!(scripted.refusal(Move::Skill("fireball")), Refusal::OnCooldown);
    scripted.play(Move::Spell("fireball"), &[HIT, MISS]);
    assert!(scripted.allows(Move::Skill("fireball")));
    assert_eq!(scripted.refusal(Move::Skill("slash")), Refusal::UnknownSkill);
}
