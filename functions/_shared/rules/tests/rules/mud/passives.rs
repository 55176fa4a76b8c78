//! Skills that work by themselves. The ogre's hit is 100.

use std::sync::LazyLock;

use madang_rules::mud::{
    battle::{Move, log::Line},
    catalog::Catalog,
    combat::stance::Stance,
    refusal::Refusal,
    vocabulary::status::StatusKind,
};
use serde_json::{Value, json};

use super::{
    content::{catalog, table},
    scripted_battle::{ATTACK, HIGH, HIT, IDLE, MISS, ONE_HIT, ScriptedBattle, hero},
};

fn passive(id: &str, trigger: &str, effect: Value) -> Value {
    json!({ "id": id, "nameKo": id, "category": "defense", "spCost": 0, "passiveTrigger": trigger, "passiveEffect": effect })
}

fn thorns(trigger: &str) -> Value {
    passive("가시", trigger, json!({ "type": "thorns", "value": 5 }))
}

fn with_skills(skills: Value) -> Catalog {
    Catalog { skills: table(skills.to_string()), ..catalog() }
}

/// The client's two.
static BOTH: LazyLock<Catalog> = LazyLock::new(|| {
    let iron = passive("철갑", "on_hit", json!({ "type": "damage_reflect", "value": 20, "chance": 10 }));
    with_skills(json!([iron, thorns("on_hit")]))
});

fn scripted() -> ScriptedBattle {
    ScriptedBattle::new().with(|scripted| scripted.catalog = &BOTH)
}

#[test]
fn thorns_always_answer_a_hit_and_iron_skin_one_time_in_ten() {
    for (roll, monster_hp) in [(0.0999, 975), (0.1, 995)] {
        let mut scripted = scripted();
        scripted.play(IDLE, &[HIT, &[roll]]);
        assert_eq!(scripted.hp(), (50, monster_hp));
    }
}

#[test]
fn each_has_a_line_that_names_it() {
    let mut scripted = scripted();
    scripted.play(Move::Stance(Stance::Guard), &[HIT, &[0.0]]);
    let shown =
        scripted.battle.log_after(3).into_iter().map(|it| (it.action.into_owned(), it.damage, it.message));
    let line = |damage, message: &str| ("passive".to_owned(), Some(damage), message.to_owned());
    let expected = [
        line(10, "철갑 발동! 오우거에게 10 데미지를 되돌려주었다!"),
        line(5, "가시 발동! 오우거에게 5 데미지를 되돌려주었다!"),
    ];
    assert_eq!(shown.collect::<Vec<_>>(), expected);
}

#[test]
fn a_miss_and_a_fatal_hit_are_not_answered() {
    let mut missed = scripted();
    missed.play(IDLE, &[MISS]);
    assert_eq!(missed.hp(), (150, 1000));
    let mut slain = scripted().with(|scripted| scripted.hero.profile.current_hp = Some(100));
    slain.play(IDLE, &[HIT, &[HIGH]]);
    assert_eq!(slain.battle.monster_hp, 1000);
}

#[test]
fn a_hit_that_a_shield_absorbs_is_answered_in_full() {
    let mut scripted = scripted().affected(StatusKind::Shield, 500, 3);
    scripted.play(IDLE, &[HIT, &[0.0]]);
    assert_eq!(scripted.hp(), (150, 975));
}

#[test]
fn thorns_can_win_the_battle() {
    let mut scripted = scripted().with(|scripted| scripted.battle.monster_hp = 5);
    let played = scripted.begin(IDLE, &[HIT, &[HIGH]]);
    assert!(matches!(played.lines.last(), Some(Line::Won { .. })));
}

#[test]
fn only_on_every_hit_answers_the_opening_hit_and_the_one_after_a_basic_attack() {
    for (trigger, returned) in [("on_hit", 0), ("on_every_hit", 5)] {
        let catalog: &'static Catalog = Box::leak(with_skills(json!([thorns(trigger)])).into());
        let mut scripted = ScriptedBattle::new().with(|scripted| scripted.catalog = catalog);
        scripted.play(ATTACK, &[ONE_HIT, HIT]);
        assert_eq!(scripted.hp(), (50, 900 - returned), "{trigger}");
        assert_eq!(
            ScriptedBattle::under(catalog, "berserker", hero(), HIT).hp(),
            (50, 1000 - returned),
            "{trigger}"
        );
    }
}

#[test]
fn a_passive_skill_cannot_be_chosen_and_may_have_requirements() {
    assert_eq!(scripted().refusal(Move::Skill("가시")), Refusal::PassiveSkill);
    let mut demanding = thorns("on_hit");
    demanding["requirements"] = json!({ "stats": { "con": 33 } });
    let mut scripted = ScriptedBattle::new()
        .with(|scripted| scripted.catalog = Box::leak(with_skills(json!([demanding])).into()));
    scripted.play(IDLE, &[HIT]);
    assert_eq!(scripted.hp(), (50, 1000));
}
