//! The fixed rules that a screen needs, so that it need not repeat them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use strum::VariantArray;

use crate::{
    activity::{creation, travel::TRAVEL_STAMINA, treatment::SELF_TREATMENT_STAMINA},
    catalog::SkillCategory,
    duel,
    player::{
        character::{Preset, Race},
        proficiency::Rank,
    },
    vocabulary::{
        attack_type::{AttackType, Element, Weapon},
        injury::{Method, Severity},
        stats::Stat,
    },
};

/// The fixed rules that a screen needs, so that it need not repeat them.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "CatalogRules")]
pub struct RulesView {
    creation: CreationRules,
    /// For each weapon type, the categories of skill that can be used while holding it. No weapon is `fist`.
    skill_categories: Vec<WeaponSkills>,
    duel_attacks: Vec<AttackType>,
    /// Lowest first.
    proficiency_ranks: Vec<RankStep>,
    self_treatments: Vec<SelfTreatment>,
    stamina_costs: StaminaCosts,
}

/// A new character's stat is the points put into it, plus its race's and its preset's bonuses.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct CreationRules {
    /// For all the stats together.
    points: i64,
    least_per_stat: i64,
    most_per_stat: i64,
    races: Vec<RaceChoice>,
    presets: Vec<PresetChoice>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct RaceChoice {
    id: Race,
    body_types: Vec<i64>,
    bonuses: BTreeMap<Stat, i64>,
}

#[derive(Serialize, JsonSchema)]
struct PresetChoice {
    id: Preset,
    bonuses: BTreeMap<Stat, i64>,
}

#[derive(Serialize, JsonSchema)]
struct WeaponSkills {
    weapon: Weapon,
    categories: Vec<SkillCategory>,
}

#[derive(Serialize, JsonSchema)]
struct RankStep {
    rank: Rank,
    /// The least proficiency that has this rank.
    from: i64,
}

#[derive(Serialize, JsonSchema)]
struct SelfTreatment {
    severity: Severity,
    methods: Vec<Method>,
    /// Needed in the method that is used.
    proficiency: i64,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct StaminaCosts {
    travel: i64,
    duel: i64,
    self_treatment: i64,
}

impl RulesView {
    pub fn current() -> Self {
        let weapons = || Weapon::VARIANTS.iter().copied();
        let skills_of = |weapon| WeaponSkills {
            weapon,
            categories: SkillCategory::VARIANTS.iter().copied().filter(|it| it.works_with(weapon)).collect(),
        };
        let attacks = weapons().map(AttackType::from).chain(Element::VARIANTS.iter().map(|&it| it.into()));
        let mut ranks: Vec<_> = (0..=100).map(|from| RankStep { rank: Rank::of(from), from }).collect();
        ranks.dedup_by_key(|step| step.rank);
        Self {
            creation: CreationRules::current(),
            skill_categories: weapons().map(skills_of).collect(),
            duel_attacks: attacks.filter(|&it| duel::allows(it)).collect(),
            proficiency_ranks: ranks,
            self_treatments: Severity::VARIANTS.iter().map(|&severity| SelfTreatment::of(severity)).collect(),
            stamina_costs: StaminaCosts {
                travel: TRAVEL_STAMINA,
                duel: duel::STAMINA,
                self_treatment: SELF_TREATMENT_STAMINA,
            },
        }
    }
}

impl CreationRules {
    fn current() -> Self {
        let race = |&id: &Race| RaceChoice {
            id,
            body_types: id.body_types().collect(),
            bonuses: id.bonuses().iter().copied().collect(),
        };
        let preset = |&id: &Preset| PresetChoice { id, bonuses: id.bonuses().iter().copied().collect() };
        Self {
            points: creation::POINT_BUDGET,
            least_per_stat: *creation::ATTRIBUTE_RANGE.start(),
            most_per_stat: *creation::ATTRIBUTE_RANGE.end(),
            races: Race::VARIANTS.iter().map(race).collect(),
            presets: Preset::VARIANTS.iter().map(preset).collect(),
        }
    }
}

impl SelfTreatment {
    fn of(severity: Severity) -> Self {
        let methods = Method::VARIANTS.iter().copied().filter(|&method| severity.is_treated_by(method));
        Self { severity, methods: methods.collect(), proficiency: severity.proficiency_to_treat() }
    }
}
