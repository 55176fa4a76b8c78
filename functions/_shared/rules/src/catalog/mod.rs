//! The world's content, in the client's file formats. `tools/content` checks it at build time.

mod item;
mod monster;
mod shelf;
mod skill;
mod skirmish_skill;
mod spell;
mod table;
pub mod view;
mod world;

use std::borrow::Cow;

pub use self::{item::*, monster::*, shelf::*, skill::*, skirmish_skill::*, spell::*, world::*};
use crate::{
    mud::{proficiency::Weapon, stats::Stat},
    to_json,
};

#[derive(Debug, Clone)]
pub struct Catalog {
    pub skills: Shelf<Skill>,
    pub spells: Shelf<Spell>,
    pub skirmish_skills: Shelf<SkirmishSkill>,
    pub weapon_stats: Shelf<WeaponStat>,
    pub items: Shelf<Item>,
    pub monsters: Shelf<Monster>,
    pub maps: Shelf<Map>,
    pub atmospheres: Shelf<Atmosphere>,
    pub healers: Shelf<Healer>,
    pub religions: Shelf<Religion>,
    pub hash: Cow<'static, str>,
}

impl Catalog {
    pub fn skill(&self, id: &str) -> Option<&Skill> {
        self.skills.find(id, |skill| &skill.id)
    }

    pub fn without_passives(&self) -> Self {
        let active: Vec<&Skill> = self.skills.all().iter().filter(|skill| !skill.is_passive()).collect();
        Self { skills: Shelf::new(to_json(&active).into()), ..self.clone() }
    }

    pub fn spell(&self, id: &str) -> Option<&Spell> {
        self.spells.find(id, |spell| &spell.id)
    }

    pub fn item(&self, id: &str) -> Option<&Item> {
        self.items.find(id, |item| &item.id)
    }

    pub fn monster(&self, id: &str) -> Option<&Monster> {
        self.monsters.find(id, |monster| &monster.id)
    }

    pub fn map(&self, id: &str) -> Option<&Map> {
        self.maps.find(id, |map| &map.id)
    }

    pub fn religion(&self, id: &str) -> Option<&Religion> {
        self.religions.find(id, |religion| &religion.id)
    }

    pub fn healer_on(&self, map_id: &str) -> Option<&Healer> {
        self.healers.all().iter().find(|healer| healer.map_id == map_id)
    }

    pub fn is_safe(&self, map_id: &str) -> bool {
        self.map(map_id).is_some_and(|map| map.is_safe_zone)
    }

    /// The stat behind a weapon type's damage.
    pub fn stat_of(&self, weapon: Weapon) -> Stat {
        let listed = self.weapon_stats.all().iter().find(|entry| entry.id == weapon);
        listed.map_or(Stat::Str, |entry| entry.stat)
    }
}
