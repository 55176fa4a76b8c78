//! What types alone cannot check: references between entries, and fields that only work together.

use madang_rules::{
    battle::status::{Status, StatusKind},
    catalog::{
        Catalog, ConsumableKind, EffectKind, Instant, Item, ItemKind, STARTING_MAP, Shape, Skill,
        SkillCategory, Slot, Spell, SpellKind,
    },
    mud::proficiency::Weapon,
    skirmish::STEP_MS,
};

use super::{
    ATMOSPHERES, File, Findings, HEALERS, ITEMS, MAPS, MONSTERS, RELIGIONS, SKILLS, SKIRMISH_SKILLS, SPELLS,
    read::Ids,
};

/// A field, whether it is wrong, and why.
type Rule = (&'static str, bool, &'static str);

pub fn check(catalog: &Catalog, ids: &Ids, findings: &mut Findings) {
    references(catalog, ids, findings);
    let mut apply = |file: File, id: &str, rules: &[Rule]| {
        for (field, _, problem) in rules.iter().filter(|(_, broken, _)| *broken) {
            findings.error(file, id, field, problem);
        }
    };
    catalog.skills.all().iter().for_each(|skill| apply(SKILLS, &skill.id, &skill_rules(skill)));
    catalog.spells.all().iter().for_each(|spell| apply(SPELLS, &spell.id, &spell_rules(spell)));
    catalog.items.all().iter().for_each(|item| apply(ITEMS, &item.id, &item_rules(item)));
    for skill in catalog.skirmish_skills.all() {
        let Shape::Zone { tick_ms, ticks, .. } = skill.shape else { continue };
        let lasts_as_long = skill.look.lifetime_ms.get() == tick_ms.get() * ticks.get();
        let rules = [
            ("shape.zone.tickMs", tick_ms.get() % STEP_MS != 0, "must be a multiple of 50"),
            ("look.lifetimeMs", !lasts_as_long, "must equal tickMs times ticks"),
        ];
        apply(SKIRMISH_SKILLS, &skill.id.get().to_string(), &rules);
    }
    for (index, healer) in catalog.healers.all().iter().enumerate() {
        let second = catalog.healers.all()[..index].iter().any(|other| other.map_id == healer.map_id);
        apply(HEALERS, &healer.id, &[("mapId", second, "this map already has a healer")]);
    }
    for monster in catalog.monsters.all() {
        for (index, _) in
            monster.drops.iter().enumerate().filter(|(_, drop)| drop.quantity[0] > drop.quantity[1])
        {
            findings.error(
                MONSTERS,
                &monster.id,
                &format!("drops[{index}].quantity"),
                "the least is above the most",
            );
        }
    }
}

fn references(catalog: &Catalog, ids: &Ids, findings: &mut Findings) {
    // A file that could not be read has its own error, and nothing can be said of references into it.
    let lacks = |file: File, id: &str| ids.get(file.path).is_some_and(|known| !known.contains(id));
    let mut refer = |file: File, id: &str, field: &str, target_file: File, target: &str| {
        if lacks(target_file, target) {
            findings.error(file, id, field, format!("`{target}` is not in {}", target_file.path));
        }
    };
    refer(MAPS, "", "", MAPS, STARTING_MAP);
    for map in catalog.maps.all() {
        for (index, link) in map.connected_maps.iter().enumerate() {
            refer(MAPS, &map.id, &format!("connectedMaps[{index}]"), MAPS, link);
        }
    }
    for monster in catalog.monsters.all() {
        refer(MONSTERS, &monster.id, "mapId", MAPS, &monster.map_id);
        for (index, drop) in monster.drops.iter().enumerate() {
            refer(MONSTERS, &monster.id, &format!("drops[{index}].itemId"), ITEMS, &drop.item_id);
        }
    }
    for spell in catalog.spells.all() {
        if let Some(religion) = &spell.requirements.religion {
            refer(SPELLS, &spell.id, "requirements.religion", RELIGIONS, religion);
        }
    }
    catalog.atmospheres.all().iter().for_each(|it| refer(ATMOSPHERES, &it.id, "", MAPS, &it.id));
    catalog.healers.all().iter().for_each(|it| refer(HEALERS, &it.id, "mapId", MAPS, &it.map_id));
    catalog
        .religions
        .all()
        .iter()
        .for_each(|it| refer(RELIGIONS, &it.id, "altarMapId", MAPS, &it.altar_map_id));
    for religion in catalog.religions.all() {
        for (index, offering) in
            religion.offerings.iter().enumerate().filter(|(_, it)| lacks(ITEMS, &it.item_id))
        {
            let problem =
                format!("`{}` is not in {}, so it can never be offered", offering.item_id, ITEMS.path);
            findings.warn(RELIGIONS, &religion.id, &format!("offerings[{index}].itemId"), problem);
        }
    }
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
    let mut rules = vec![
        (
            "hitCount",
            skill.hit_count.is_some_and(|[least, most]| least > most),
            "the least is above the most",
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

fn spell_rules(spell: &Spell) -> Vec<Rule> {
    let effect = &spell.effect;
    let is_status = matches!(effect.kind, Some(EffectKind::Status(_)));
    // Asking the rules what they would make of the fields keeps this list from drifting.
    let mut probe = effect.clone();
    (probe.kind, probe.duration) = (Some(EffectKind::Status(StatusKind::Curse)), Some(Default::default()));
    let regen = effect.heal_percent_per_turn.map(|_| 1);
    let has_modifiers = Status::of_spell(&probe, regen).is_some_and(|status| status.value > 0);
    vec![
        ("effect.duration", is_status && effect.duration.is_none(), "a status needs a duration"),
        (
            "effect.type",
            !is_status && (effect.duration.is_some() || has_modifiers),
            "lasting fields need a status as their type",
        ),
        (
            "effect.healPercent",
            (spell.kind == SpellKind::Heal || effect.is(Instant::Heal))
                && effect.heal_percent.is_none()
                && regen.is_none(),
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
