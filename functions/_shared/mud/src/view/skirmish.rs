//! A skirmish as a client draws it: plain units, and speeds to move things by between replies.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use madang_core::{dice::SeedProof, id::MatchId, time::Millis};

use super::player::DefeatView;
use crate::{
    catalog::Catalog,
    combat::spoils::Rewards,
    fight::Fight,
    player::{Player, sheet::Sheet},
    skirmish::{
        MANA_PER_SECOND, MAX_MANA, MELEE_REACH, PLAYER_SPEED, Skirmish, SkirmishResult, TIME_LIMIT_MS,
        effect::Effect,
        plane::{Position, in_units},
    },
    vocabulary::attack_type::Element,
};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SkirmishState {
    pub id: MatchId,
    #[serde(flatten)]
    pub proof: SeedProof,
    pub result: SkirmishResult,
    /// The instant that this state describes.
    pub server_time: Millis,
    pub ends_at: Millis,
    pub monster_id: String,
    pub mana: f64,
    pub max_mana: f64,
    pub mana_per_second: f64,
    /// Milliseconds left, by skill id.
    pub cooldowns: BTreeMap<String, i64>,
    pub player: SkirmishPlayer,
    /// The dead stay, with `hp` 0.
    pub monsters: Vec<SkirmishMonster>,
    /// Monsters stop walking this near to the player.
    pub melee_reach: f64,
    pub fields: Vec<SkirmishField>,
    /// Those in flight.
    pub projectiles: Vec<SkirmishProjectile>,
    /// Those that the player wears.
    pub wards: Vec<SkirmishWard>,
    /// Earned so far.
    pub rewards: Rewards,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defeat: Option<DefeatView>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SkirmishPlayer {
    #[serde(flatten)]
    pub at: Position,
    pub destination: Option<Position>,
    /// Units a second, when walking.
    pub speed: f64,
    pub hp: i64,
    pub max_hp: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SkirmishMonster {
    pub id: u8,
    #[serde(flatten)]
    pub at: Position,
    pub hp: i64,
    pub max_hp: i64,
    /// Units a second towards the player, at this instant.
    pub speed: f64,
    pub speed_multiplier: f64,
    pub electrocuted: bool,
    /// It neither walks nor attacks.
    pub stunned: bool,
}

/// Its effect is the whole flight, from `x` and `y` to `to`.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SkirmishProjectile {
    pub skill_id: i64,
    /// Where it is now.
    pub position: Position,
    /// Units a second.
    pub speed: f64,
    #[serde(flatten)]
    pub effect: Effect,
}

/// Its effect follows the player.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SkirmishWard {
    pub skill_id: i64,
    pub defense: i64,
    pub ends_at: Millis,
    #[serde(flatten)]
    pub effect: Effect,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SkirmishField {
    pub skill_id: i64,
    pub radius: f64,
    pub ends_at: Millis,
    #[serde(flatten)]
    pub effect: Effect,
}

impl Skirmish {
    pub fn view(&self, fight: &Fight, player: &Player, catalog: &Catalog) -> SkirmishState {
        let cooldown = |id: i64| self.ready_at.get(&id).map_or(0, |&ready| (ready - self.clock).max(0));
        let skills = catalog.skirmish_skills.all().iter().map(|skill| skill.id.get());
        let monsters = self.foes.iter().map(|foe| SkirmishMonster {
            id: foe.id,
            at: foe.at.into(),
            hp: foe.hp,
            max_hp: self.monster.stats.hp.get(),
            speed: in_units(self.pace(foe)),
            speed_multiplier: self.speed_percent(foe) as f64 / 100.0,
            electrocuted: self.fields_over(foe).any(|field| field.element == Element::Lightning),
            stunned: self.is_stunned(foe),
        });
        let projectiles = self.projectiles.iter().map(|projectile| SkirmishProjectile {
            skill_id: projectile.skill_id,
            position: projectile.at(self.clock).into(),
            speed: in_units(projectile.speed),
            effect: projectile.effect(),
        });
        let wards = self.wards.iter().map(|ward| SkirmishWard {
            skill_id: ward.skill_id,
            defense: ward.defense,
            ends_at: ward.ends_at,
            effect: Effect::new(&ward.look, self.player_at, ward.raised_at),
        });
        let fields = self.fields.iter().map(|field| SkirmishField {
            skill_id: field.skill_id,
            radius: in_units(field.radius),
            ends_at: field.ends_at,
            effect: field.effect(),
        });
        SkirmishState {
            id: fight.id,
            proof: fight.proof(),
            result: self.result,
            server_time: self.clock,
            ends_at: self.started_at + TIME_LIMIT_MS,
            monster_id: self.monster.id.clone(),
            mana: in_units(self.mana),
            max_mana: in_units(MAX_MANA),
            mana_per_second: in_units(MANA_PER_SECOND),
            cooldowns: skills.map(|id| (id.to_string(), cooldown(id))).collect(),
            player: SkirmishPlayer {
                at: self.player_at.into(),
                destination: self.destination.map(Into::into),
                speed: in_units(PLAYER_SPEED),
                hp: self.final_hp.unwrap_or(player.hp()),
                max_hp: Sheet::of(player, catalog).max_hp,
            },
            monsters: monsters.collect(),
            melee_reach: in_units(MELEE_REACH),
            fields: fields.collect(),
            projectiles: projectiles.collect(),
            wards: wards.collect(),
            rewards: self.rewards.clone(),
            defeat: self.defeat.as_ref().map(Into::into),
        }
    }
}
