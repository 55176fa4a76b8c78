//! Content that no player can reach by play.
//!
//! Each requirement is judged against the best that a player could do for it alone, so this finds
//! what is certainly out of reach, and may miss what is only jointly so.

use std::collections::{BTreeMap, BTreeSet};

use madang_rules::mud::{
    activity::creation,
    catalog::{Alignment, Catalog, Equipment, Instant, Monster, Religion, STARTING_MAP, SkillCategory, Slot},
    player::character::{Preset, Race},
    vocabulary::{
        attack_type::Weapon,
        numbers::Amount,
        stats::{MAX_LEVEL, Stat},
    },
};
use strum::VariantArray;

use super::{Findings, HEALERS, ITEMS, MAPS, MONSTERS, RELIGIONS, SKILLS, SPELLS};

struct Reach<'a> {
    catalog: &'a Catalog,
    maps: BTreeSet<&'a str>,
    monsters: Vec<&'a Monster>,
    items: BTreeSet<&'a str>,
    level: i64,
}

impl<'a> Reach<'a> {
    fn explore(catalog: &'a Catalog) -> Self {
        let mut reach =
            Self { catalog, maps: [STARTING_MAP].into(), monsters: Vec::new(), items: [].into(), level: 1 };
        loop {
            let appears =
                |it: &&Monster| it.spawn_condition.as_ref().is_none_or(|when| !when.period.is_empty());
            let near =
                catalog.monsters.all().iter().filter(|monster| reach.maps.contains(monster.map_id.as_str()));
            reach.monsters = near.filter(appears).collect();
            // Monsters are unlimited, so any that gives experience leads to the cap.
            reach.level =
                if reach.monsters.iter().any(|it| it.rewards.exp.get() > 0) { MAX_LEVEL } else { 1 };
            let links =
                reach.maps.iter().filter_map(|id| catalog.map(id)).flat_map(|map| &map.connected_maps);
            let open =
                links.filter_map(|id| catalog.map(id)).filter(|map| map.min_level.get() <= reach.level);
            let new: Vec<&str> =
                open.map(|map| map.id.as_str()).filter(|id| !reach.maps.contains(id)).collect();
            if new.is_empty() {
                break;
            }
            reach.maps.extend(new);
        }
        let drops =
            reach.monsters.iter().flat_map(|monster| &monster.drops).filter(|drop| drop.chance.get() > 0.0);
        reach.items = drops.map(|drop| drop.item_id.as_str()).collect();
        let has_income = reach.monsters.iter().any(|monster| monster.rewards.gold.get() > 0)
            || reach.items.iter().filter_map(|id| catalog.item(id)).any(|item| item.resale() > 0);
        if has_income && reach.maps.iter().any(|id| catalog.is_safe(id)) {
            reach.items.extend(
                catalog.items.all().iter().filter(|it| it.price().is_some()).map(|it| it.id.as_str()),
            );
        }
        reach
    }

    fn gear(&self) -> impl Iterator<Item = &'a Equipment> {
        let owned = self.items.iter().filter_map(|id| self.catalog.item(id)?.equipment_data.as_ref());
        owned.filter(|gear| gear.required_level.get() <= self.level)
    }

    fn has_stats(&self, required: &BTreeMap<Stat, Amount>) -> bool {
        required.iter().all(|(&stat, least)| {
            let births =
                Race::VARIANTS.iter().flat_map(|&race| Preset::VARIANTS.iter().map(move |&it| (race, it)));
            let born = births.map(|(race, preset)| creation::bonuses(race, preset)[stat]).max().unwrap_or(0);
            let best_in = |slot: &Slot| {
                let fitting = self.gear().filter(|gear| gear.slot.fitting().contains(slot));
                fitting
                    .filter_map(|gear| gear.stats.get(&stat.into()))
                    .fold(0, |best, bonus| bonus.get().max(best))
            };
            creation::ATTRIBUTE_RANGE.end() + born + Slot::VARIANTS.iter().map(best_in).sum::<i64>()
                >= least.get()
        })
    }

    fn has_karma(&self, required: i64) -> bool {
        let prey = if required < 0 { Alignment::Good } else { Alignment::Evil };
        required == 0 || self.monsters.iter().any(|monster| monster.alignment == prey)
    }

    fn can_join(&self, religion: &Religion) -> bool {
        let vows = &religion.requirements;
        self.maps.contains(religion.altar_map_id.as_str())
            && vows.min_level.is_none_or(|level| level.get() <= self.level)
            && vows.min_karma.is_none_or(|karma| self.has_karma(karma.get()))
            && self.has_stats(&vows.min_stats)
    }

    fn has_piety(&self, level: i64, wanted: Option<&str>) -> bool {
        let mut religions =
            self.catalog.religions.all().iter().filter(|it| wanted.is_none_or(|id| it.id == id));
        let can_offer = |it: &Religion| {
            it.offerings.iter().any(|offering| self.items.contains(offering.item_id.as_str()))
        };
        (level == 0 && wanted.is_none())
            || religions.any(|it| self.can_join(it) && (level <= 1 || can_offer(it)))
    }

    fn can_wield(&self, category: SkillCategory) -> bool {
        self.gear()
            .filter_map(|gear| gear.weapon_type)
            .chain([Weapon::Fist])
            .any(|held| category.works_with(held))
    }
}

pub fn check(catalog: &Catalog, findings: &mut Findings) {
    let reach = Reach::explore(catalog);
    let mut need = |reached: bool, file, id: &str, field, why: &str| {
        if !reached {
            findings.warn(file, id, field, format!("unreachable: {why}"));
        }
    };
    for map in catalog.maps.all() {
        need(reach.maps.contains(map.id.as_str()), MAPS, &map.id, "connectedMaps", "no open road leads here");
    }
    for monster in catalog.monsters.all() {
        need(
            reach.monsters.contains(&monster),
            MONSTERS,
            &monster.id,
            "mapId",
            "it never appears where players can go",
        );
    }
    for healer in catalog.healers.all() {
        need(
            reach.maps.contains(healer.map_id.as_str()),
            HEALERS,
            &healer.id,
            "mapId",
            "players cannot go there",
        );
    }
    for item in catalog.items.all() {
        need(
            reach.items.contains(item.id.as_str()),
            ITEMS,
            &item.id,
            "type",
            "no monster drops it and no shop sells it",
        );
    }
    for religion in catalog.religions.all() {
        need(
            reach.can_join(religion),
            RELIGIONS,
            &religion.id,
            "requirements",
            "nobody can meet these at its altar",
        );
    }
    for skill in catalog.skills.all() {
        let (id, required) = (&skill.id, &skill.requirements);
        let has_shield = required.equipment.is_none() || reach.gear().any(Equipment::is_shield);
        need(reach.can_wield(skill.category), SKILLS, id, "category", "no such weapon can be had");
        need(
            reach.has_stats(&required.stats),
            SKILLS,
            id,
            "requirements.stats",
            "no character and gear reach these",
        );
        let has_prey = skill
            .bonus_vs_type
            .as_ref()
            .is_none_or(|bonus| reach.monsters.iter().any(|it| it.is_a(&bonus.kind)));
        need(has_prey, SKILLS, id, "bonusVsType.type", "no monster is of this type");
        need(has_shield, SKILLS, id, "requirements.equipment", "no shield can be had");
    }
    for spell in catalog.spells.all() {
        let (id, required) = (&spell.id, &spell.requirements);
        let has_karma = required.karma.is_none_or(|karma| reach.has_karma(karma.get()));
        let has_piety = reach.has_piety(required.piety.get(), required.religion.as_deref());
        let banished = spell.effect.is(Instant::InstantKillEvil);
        let has_target = !banished || reach.monsters.iter().any(|it| it.is_a("undead") || it.is_a("demon"));
        need(has_karma, SPELLS, id, "requirements.karma", "no monster moves karma that way");
        need(has_piety, SPELLS, id, "requirements.piety", "no religion can be followed that far");
        need(has_target, SPELLS, id, "effect.type", "there is no undead or demon to cast it on");
    }
}
