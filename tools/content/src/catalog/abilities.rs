//! Monsters' abilities that could not do what their fields say.

use madang_rules::mud::{
    catalog::{Ability, Catalog, Monster},
    vocabulary::status::StatusKind,
};

use super::{Findings, MONSTERS};

/// The player sits through these rounds with nothing to do.
const LONGEST_DISABLE: i64 = 3;

pub fn check(catalog: &Catalog, findings: &mut Findings) {
    for monster in catalog.monsters.all() {
        if !monster.abilities.is_empty() && !monster.ever_attacks() {
            findings.error(
                MONSTERS,
                &monster.id,
                "battleAbilities",
                "a monster that is passive, or has no attack, uses none",
            );
        }
        for (index, ability) in monster.abilities.iter().enumerate() {
            for (field, _, problem) in
                rules(monster, index, ability).into_iter().filter(|(_, broken, _)| *broken)
            {
                findings.error(MONSTERS, &monster.id, &format!("battleAbilities[{index}].{field}"), problem);
            }
        }
    }
}

/// Each is a field, whether it is wrong, and why.
fn rules(monster: &Monster, index: usize, ability: &Ability) -> Vec<(&'static str, bool, &'static str)> {
    let (strikes, status) = (ability.power.is_some(), ability.status.as_ref());
    let afflicts = status.is_some_and(|status| !status.kind.is_buff());
    let is_repeated = monster.abilities[..index].iter().any(|earlier| earlier.id == ability.id);
    let is_idle = !strikes && ability.heal_percent.is_none() && status.is_none();
    vec![
        ("id", is_repeated, "this monster has another with that id"),
        ("power", is_idle, "an ability needs power, healPercent or status"),
        ("element", ability.element.is_some() && !strikes, "does nothing without power"),
        ("ranged", ability.ranged && !strikes && !afflicts, "does nothing without power or a debuff"),
        (
            "status.type",
            status.is_some_and(|it| !has_effect(it.kind)),
            "this status does nothing when a monster gives it",
        ),
        (
            "status.value",
            status.is_some_and(|it| it.kind.needs_value() && it.value.is_none()),
            "this status needs it",
        ),
        (
            "status.duration",
            status.is_some_and(|it| it.kind.disables() && it.duration.get() > LONGEST_DISABLE),
            "a player may be disabled for 3 rounds at most",
        ),
        (
            "status.duration",
            status.is_some_and(|it| acts_on_the_monsters_attack(it.kind) && it.duration.get() < 2),
            "must be 2 or more, or it would end before the monster's next attack",
        ),
    ]
}

fn has_effect(kind: StatusKind) -> bool {
    use StatusKind::*;
    if kind.is_buff() {
        matches!(kind, AtkUp | Berserk | DefUp | DamageReduction | Parry | SpdUp | Haste | DodgeUp | BlockUp)
    } else {
        kind != Taunt && !kind.is_only_a_name()
    }
}

fn acts_on_the_monsters_attack(kind: StatusKind) -> bool {
    use StatusKind::*;
    matches!(kind, AtkUp | Berserk | Vulnerable | DefDown | BlockDown)
}
