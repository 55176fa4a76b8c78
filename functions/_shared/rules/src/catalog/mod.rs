//! The world's content, in the client's file formats. `tools/content` checks it at build time.

mod item;
mod monster;
mod skill;
mod skirmish_skill;
mod spell;
mod table;
mod world;

use std::{borrow::Cow, sync::OnceLock};

use serde::de::DeserializeOwned;

pub use self::{item::*, monster::*, skill::*, skirmish_skill::*, spell::*, world::*};
use crate::mud::{proficiency::Weapon, stats::Stat};

/// One catalog file, parsed on first use: a Worker's first request has 10 ms of CPU.
#[derive(Debug)]
pub struct Shelf<T> {
    json: Cow<'static, str>,
    entries: OnceLock<Vec<T>>,
}

impl<T: DeserializeOwned> Shelf<T> {
    /// `json` is an array that the catalog check has accepted.
    pub const fn new(json: Cow<'static, str>) -> Self {
        Self { json, entries: OnceLock::new() }
    }

    pub fn all(&self) -> &[T] {
        self.entries.get_or_init(|| serde_json::from_str(&self.json).unwrap_or_default())
    }

    pub fn json(&self) -> &str {
        &self.json
    }
}

#[derive(Debug)]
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
        self.skills.all().iter().find(|skill| skill.id == id)
    }

    pub fn spell(&self, id: &str) -> Option<&Spell> {
        self.spells.all().iter().find(|spell| spell.id == id)
    }

    pub fn item(&self, id: &str) -> Option<&Item> {
        self.items.all().iter().find(|item| item.id == id)
    }

    pub fn monster(&self, id: &str) -> Option<&Monster> {
        self.monsters.all().iter().find(|monster| monster.id == id)
    }

    pub fn map(&self, id: &str) -> Option<&Map> {
        self.maps.all().iter().find(|map| map.id == id)
    }

    pub fn religion(&self, id: &str) -> Option<&Religion> {
        self.religions.all().iter().find(|religion| religion.id == id)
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
