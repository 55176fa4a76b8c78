//! The shape of `GET /catalog`, for the OpenAPI document. `tools/content` writes the JSON at build time.

use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

use super::rules::RulesView;
use crate::catalog::{
    Atmosphere, Description, Healer, Item, Map, Monster, Religion, Skill, SkirmishSkill, Spell, WeaponStat,
};

/// The deployed content. Each entry has every field that its file gave it, and the defaults of the rest.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Catalog")]
pub struct CatalogView {
    /// Changes with anything that the rules read.
    hash: String,
    skills: Vec<Displayed<Skill>>,
    spells: Vec<Displayed<Spell>>,
    skirmish_skills: Vec<Displayed<SkirmishSkill>>,
    weapon_stats: Vec<WeaponStat>,
    items: Vec<Displayed<Item>>,
    monsters: Vec<Monster>,
    maps: Vec<Map>,
    atmospheres: Vec<Atmosphere>,
    healers: Vec<Displayed<Healer>>,
    religions: Vec<Displayed<Religion>>,
    rules: RulesView,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Catalog{Entry}")]
struct Displayed<Entry> {
    #[serde(flatten)]
    display: DisplayFields,
    #[serde(flatten)]
    entry: Entry,
}

/// What only a screen reads. The catalog check does not look at these.
#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct DisplayFields {
    name_en: Option<String>,
    icon: Option<String>,
    description: Option<DisplayText>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum DisplayText {
    Korean(String),
    ByLanguage(Description),
}
