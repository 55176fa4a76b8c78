//! The world's content, in the client's file formats. `tools/content` checks it at build time.

mod ability;
mod enum_keys;
mod item;
mod lazy_table;
mod monster;
mod skill;
mod skirmish_skill;
mod spell;
mod world;

use std::borrow::Cow;

pub use self::{
    ability::*, item::*, lazy_table::*, monster::*, skill::*, skirmish_skill::*, spell::*, world::*,
};
use crate::vocabulary::{attack_type::Weapon, stats::Stat};

#[derive(Debug, Clone)]
pub struct Catalog {
    pub skills: LazyTable<Skill>,
    pub spells: LazyTable<Spell>,
    pub skirmish_skills: LazyTable<SkirmishSkill>,
    pub weapon_stats: LazyTable<WeaponStat>,
    pub items: LazyTable<Item>,
    pub monsters: LazyTable<Monster>,
    pub maps: LazyTable<Map>,
    pub atmospheres: LazyTable<Atmosphere>,
    pub healers: LazyTable<Healer>,
    pub religions: LazyTable<Religion>,
    pub hash: Cow<'static, str>,
}

impl Catalog {
    pub fn skill(&self, id: &str) -> Option<&Skill> {
        self.skills.find(id, |skill| &skill.id)
    }

    /// For replaying a fight from a release that had none.
    pub fn without_passives(&self) -> Self {
        Self { skills: self.skills.filtered(|skill| !skill.is_passive()), ..self.clone() }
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
