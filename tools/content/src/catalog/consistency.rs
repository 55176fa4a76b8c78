//! What types alone cannot check within an entry: fields that only work together.

use madang_rules::mud::{
    catalog::{
        Catalog, ConsumableKind, EffectKind, Instant, Item, ItemKind, Shape, Skill, SkillCategory,
        SkirmishSkill, Slot, Spell, SpellEffect, SpellKind,
    },
    combat::status::Status,
    skirmish::STEP_MS,
    vocabulary::{attack_type::Weapon, status::StatusKind},
};
use madang_rules::time::SECOND_MS;

use super::{File, Finding, Findings, HEALERS, ITEMS, SKILLS, SKIRMISH_SKILLS, SPELLS, Severity};

/// A field, whether it is wrong, and why.
type Rule = (&'static str, bool, &'static str);

pub fn check(catalog: &Catalog, findings: &mut Findings) {
    let unreadable = findings.0.clone();
    let mut report = |severity: Severity, file: File, id: &str, rules: &[Rule]| {
        for &(field, _, problem) in rules.iter().filter(|(_, broken, _)| *broken) {
            // A field that could not be read was left out, and its absence is no second mistake.
            let explains = |earlier: &Finding| {
                (earlier.file, earlier.id.as_str()) == (file.path, id)
                    && (earlier.field.starts_with(field) || problem.contains(outermost(&earlier.field)))
            };
            if !unreadable.iter().any(explains) {
                findings.add(severity, file, id, field, problem);
            }
        }
    };
    for skill in catalog.skills.all() {
        report(Severity::Error, SKILLS, &skill.id, &skill_rules(skill));
        let idle =
            Status::of_skill(skill).iter().any(|status| status.kind.needs_value() && status.value == 0);
        report(
            Severity::Warning,
            SKILLS,
            &skill.id,
            &[("statusValue", idle, "the status does nothing without it")],
        );
    }
    for spell in catalog.spells.all() {
        report(Severity::Error, SPELLS, &spell.id, &spell_rules(spell));
        let idle = !has_lasting_fields(&spell.effect)
            && matches!(spell.effect.kind, Some(EffectKind::Status(kind)) if kind.needs_value() || kind.is_only_a_name());
        report(
            Severity::Warning,
            SPELLS,
            &spell.id,
            &[("effect", idle, "no field gives the status an effect")],
        );
    }
    let mut apply = |file: File, id: &str, rules: &[Rule]| report(Severity::Error, file, id, rules);
    catalog.items.all().iter().for_each(|item| apply(ITEMS, &item.id, &item_rules(item)));
    for skill in catalog.skirmish_skills.all() {
        apply(SKIRMISH_SKILLS, &skill.id.get().to_string(), &skirmish_rules(skill));
    }
    for (index, healer) in catalog.healers.all().iter().enumerate() {
        let second = catalog.healers.all()[..index].iter().any(|other| other.map_id == healer.map_id);
        apply(HEALERS, &healer.id, &[("mapId", second, "this map already has a healer")]);
    }
}

fn skirmish_rules(skill: &SkirmishSkill) -> Vec<Rule> {
    const IN_STEPS: &str = "must be a multiple of 50";
    let lifetime_ms = skill.look.lifetime_ms.get();
    match skill.shape {
        Shape::Nearest { .. } | Shape::Chain { .. } => Vec::new(),
        Shape::Zone { tick_ms, ticks, .. } | Shape::Quake { tick_ms, ticks, .. } => {
            let field = if matches!(skill.shape, Shape::Zone { .. }) {
                "shape.zone.tickMs"
            } else {
                "shape.quake.tickMs"
            };
            vec![
                (field, tick_ms.get() % STEP_MS != 0, IN_STEPS),
                (
                    "look.lifetimeMs",
                    lifetime_ms != tick_ms.get() * ticks.get(),
                    "must equal tickMs times ticks",
                ),
            ]
        }
        Shape::Projectile { speed, hit_radius, .. } => vec![(
            "shape.projectile.hitRadius",
            speed.get() * STEP_MS > 2 * hit_radius.get() * SECOND_MS,
            "must be a fortieth of speed or more, or it could pass through a monster between two steps",
        )],
        Shape::Ward { duration_ms, .. } => vec![
            ("shape.ward.durationMs", duration_ms.get() % STEP_MS != 0, IN_STEPS),
            ("look.lifetimeMs", lifetime_ms != duration_ms.get(), "must equal durationMs"),
            ("damage", skill.damage.get() != 0, "must be 0, since a ward hurts nothing"),
        ],
    }
}

/// An object that could not be read for one of its fields is left out whole.
fn outermost(field: &str) -> &str {
    field.split('.').next().unwrap_or(field)
}

fn skill_rules(skill: &Skill) -> Vec<Rule> {
    let (strikes, status) = (skill.base_damage.is_some(), skill.status_effect);
    let untrained = matches!(skill.category, SkillCategory::Defense | SkillCategory::Utility);
    let strike_fields = [
        ("hitCount", skill.hit_count.is_some()),
        ("armorPenetration", skill.armor_penetration.is_some()),
        ("critBonus", skill.crit_bonus.is_some()),
        ("damageMultiplier", skill.damage_multiplier.is_some()),
        ("executeMultiplier", skill.execute_multiplier.is_some()),
        ("firstStrikeMultiplier", skill.first_strike_multiplier.is_some()),
        ("bonusVsType", skill.bonus_vs_type.is_some()),
        ("instantKillChance", skill.instant_kill_chance.is_some()),
    ];
    let acts = strikes || skill.heal_percent.is_some() || !Status::of_skill(skill).is_empty();
    let mut rules = vec![
        ("passiveTrigger", skill.passive_trigger.is_some() != skill.is_passive(), "goes with passiveEffect"),
        (
            "passiveEffect",
            skill.is_passive() && acts,
            "a passive skill is never used, so it cannot also strike, heal or give a status",
        ),
        (
            "executeThreshold",
            skill.execute_threshold.is_some() != skill.execute_multiplier.is_some(),
            "goes with executeMultiplier",
        ),
        ("statusDuration", status.is_some() && skill.status_duration.is_none(), "a status needs a duration"),
        (
            "statusEffect",
            status.is_some_and(|kind| kind.is_only_a_name()),
            "only a spell's fields give this status an effect",
        ),
        (
            "requirements.proficiency",
            untrained && skill.requirements.proficiency.get() > 0,
            "this category has no proficiency",
        ),
    ];
    rules.extend(
        strike_fields.map(|(field, given)| (field, given && !strikes, "does nothing without baseDamage")),
    );
    rules
}

/// Asking the rules what they would make of the fields keeps this from drifting.
fn has_lasting_fields(effect: &SpellEffect) -> bool {
    let mut probe = effect.clone();
    (probe.kind, probe.duration) = (Some(EffectKind::Status(StatusKind::Curse)), Some(Default::default()));
    Status::of_spell(&probe, effect.heal_percent_per_turn.map(|_| 1)).is_some_and(|status| status.value > 0)
}

fn spell_rules(spell: &Spell) -> Vec<Rule> {
    let effect = &spell.effect;
    let is_status = matches!(effect.kind, Some(EffectKind::Status(_)));
    vec![
        ("effect.duration", is_status && effect.duration.is_none(), "a status needs a duration"),
        (
            "effect.type",
            !is_status && (effect.duration.is_some() || has_lasting_fields(effect)),
            "lasting fields need a status as their type",
        ),
        (
            "effect.healPercent",
            (spell.kind == SpellKind::Heal || effect.is(Instant::Heal))
                && effect.heal_percent.is_none()
                && effect.heal_percent_per_turn.is_none(),
            "a heal needs this",
        ),
        ("effect.amount", effect.is(Instant::Lifesteal) && effect.amount.is_none(), "lifesteal needs this"),
        (
            "effect.chance",
            effect.is(Instant::InstantKill) && effect.chance.is_none(),
            "instant_kill needs this",
        ),
    ]
}

fn item_rules(item: &Item) -> Vec<Rule> {
    let (gear, effect) = (item.equipment_data.as_ref(), item.consumable_effect.as_ref());
    let weapon = gear.filter(|gear| gear.slot == Slot::MainHand).map(|gear| gear.weapon_type);
    let is_wieldable =
        |weapon| !matches!(weapon, None | Some(Weapon::Shield | Weapon::Kick | Weapon::Martial));
    let unknown_status = effect.is_some_and(|effect| match effect.kind {
        ConsumableKind::Cure => effect.cures().is_none(),
        ConsumableKind::Buff => effect.crystal().is_none(),
        _ => false,
    });
    vec![
        (
            "equipmentData",
            (item.kind == ItemKind::Equipment) != gear.is_some(),
            "belongs on equipment, and on all of it",
        ),
        (
            "consumableEffect",
            (item.kind == ItemKind::Consumable) != effect.is_some(),
            "belongs on consumables, and on all of them",
        ),
        (
            "equipmentData.weaponType",
            weapon.is_some_and(|weapon| !is_wieldable(weapon)),
            "a main-hand item needs a weapon type",
        ),
        (
            "consumableEffect.statusEffect",
            unknown_status,
            "unknown effect: a cure names a status, a buff one of the three whisper effects",
        ),
        (
            "sellPrice",
            item.price().is_some_and(|price| item.resale() > price),
            "is above value, so buying and selling would mint gold",
        ),
    ]
}
