//! A battle in the client's `BattleState` shape.

use std::{borrow::Cow, collections::BTreeMap};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{dice::SeedProof, id::MatchId, time::Millis};

use super::player::DefeatView;
use crate::{
    battle::{Battle, Ending, log::Line},
    catalog::{Ability, Monster},
    combat::{
        log::Entry,
        spoils::Rewards,
        stance::Stance,
        status::{Status, Statuses},
    },
    fight::Fight,
    vocabulary::{attack_type::AttackType, status::StatusKind},
    wording,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BattleResult {
    Ongoing,
    Victory,
    Defeat,
    Fled,
}

/// How a battle stands, and what its end brought.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Verdict {
    pub result: BattleResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rewards: Option<Rewards>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defeat: Option<DefeatView>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BattleState {
    pub id: MatchId,
    #[serde(flatten)]
    pub proof: SeedProof,
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Always true: the client hides its result screen otherwise. `result` tells whether it is over.
    pub is_in_battle: bool,
    pub monster: Monster,
    pub monster_current_hp: i64,
    pub player_current_hp: i64,
    pub player_max_hp: i64,
    pub player_mp: i64,
    pub player_max_mp: i64,
    pub turn: i64,
    /// The latest action's entries and up to four before them. `sync` with `wholeLog` gives them all.
    pub battle_log: Vec<BattleLogEntry>,
    pub used_weapon_type: Option<AttackType>,
    /// Always false: the server has already resolved the opening strike.
    pub is_preemptive_phase: bool,
    pub monster_goes_first: bool,
    pub player_buffs: Vec<StatusEffect>,
    pub player_debuffs: Vec<StatusEffect>,
    pub monster_buffs: Vec<StatusEffect>,
    pub monster_debuffs: Vec<StatusEffect>,
    /// The stance of the round just played.
    pub defensive_stance: DefensiveStance,
    pub defensive_value: f64,
    /// Rounds left, by spell id or by `skill:` and skill id.
    pub cooldowns: BTreeMap<String, i64>,
    /// What the monster will do after the player's next action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub announced_ability: Option<Ability>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DefensiveStance {
    None,
    Guard,
    Dodge,
    Counter,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Player,
    Monster,
    System,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BattleLogEntry {
    /// Counts from 1 through the battle, so that a client can append what it has not seen.
    pub no: u32,
    pub turn: i64,
    pub actor: Actor,
    pub action: Cow<'static, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heal: Option<i64>,
    pub message: String,
    pub timestamp: Millis,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StatusCategory {
    Buff,
    Debuff,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StatusEffect {
    pub id: &'static str,
    #[serde(rename = "type")]
    pub kind: StatusKind,
    pub category: StatusCategory,
    pub name_ko: &'static str,
    pub name_en: &'static str,
    pub icon: &'static str,
    pub duration: i64,
    pub value: i64,
    pub stackable: bool,
    pub current_stacks: i64,
    pub max_stacks: i64,
}

impl From<&Status> for StatusEffect {
    fn from(&Status { kind, value, duration, stacks, .. }: &Status) -> Self {
        let (name_ko, name_en, icon) = wording::names::status(kind);
        Self {
            id: kind.into(),
            kind,
            category: if kind.is_buff() { StatusCategory::Buff } else { StatusCategory::Debuff },
            name_ko,
            name_en,
            icon,
            duration,
            value,
            stackable: kind.max_stacks() > 1,
            current_stacks: stacks,
            max_stacks: kind.max_stacks(),
        }
    }
}

/// The `action`s are those that the existing client styles, and `announce`.
fn log_entry(entry: &Entry<Line>, monster: &str) -> BattleLogEntry {
    let (actor, action, damage) = match entry.line {
        Line::Began => (Actor::System, "start", None),
        Line::Struck { damage, .. } | Line::FailedToSlay(damage) => (Actor::Player, "attack", Some(damage)),
        Line::Reflected(damage) if entry.passive.is_some() => (Actor::Player, "passive", Some(damage)),
        Line::Reflected(damage) | Line::Countered(damage) | Line::Deflected(damage) => {
            (Actor::Player, "counter", Some(damage))
        }
        Line::WasStruck { damage, .. } => (Actor::Monster, "attack", Some(damage)),
        Line::Slain => (Actor::Player, "attack", None),
        Line::Preparing { .. } | Line::Used { .. } => (Actor::Player, "skill", None),
        Line::TookStance(_) => (Actor::Player, "defense", None),
        Line::Healed(_) => (Actor::Player, "heal", None),
        Line::Gained(kind) => (Actor::Player, if kind.is_buff() { "buff" } else { "debuff" }, None),
        Line::Cleansed | Line::SavedFromDeath => (Actor::System, "buff", None),
        Line::Resisted(_) | Line::LostTurn(_) => (Actor::System, "debuff", None),
        Line::Ticked { damage, .. } | Line::Recoiled(damage) => (Actor::System, "dot", Some(damage)),
        Line::FailedToFlee => (Actor::Player, "flee_fail", None),
        Line::Fled => (Actor::Player, "flee", None),
        Line::Abandoned => (Actor::System, "timeout", None),
        Line::Won { .. } => (Actor::System, "victory", None),
        Line::Lost => (Actor::System, "defeat", None),
        Line::MonsterUsed { .. } => (Actor::Monster, "skill", None),
        Line::MonsterAnnounced { .. } => (Actor::Monster, "announce", None),
        Line::MonsterInterrupted { .. } => (Actor::System, "debuff", None),
        Line::MonsterHealed(_) => (Actor::Monster, "heal", None),
        Line::MonsterGained(_) => (Actor::Monster, "buff", None),
        Line::Suffered(_) => (Actor::Monster, "debuff", None),
    };
    let heal = if let Line::Healed(hp) | Line::MonsterHealed(hp) = entry.line { Some(hp) } else { None };
    BattleLogEntry {
        no: entry.no,
        turn: entry.turn,
        actor,
        action: action.into(),
        damage,
        heal,
        message: wording::battle::message(entry, monster),
        timestamp: entry.at,
    }
}

impl Battle {
    pub fn verdict(&self) -> Verdict {
        let (result, rewards, defeat) = match self.ending.clone() {
            None => (BattleResult::Ongoing, None, None),
            Some(Ending::Victory(rewards)) => (BattleResult::Victory, Some(rewards), None),
            Some(Ending::Defeat(defeat)) => (BattleResult::Defeat, None, Some((&defeat).into())),
            Some(Ending::Fled) => (BattleResult::Fled, None, None),
        };
        Verdict { result, rewards, defeat }
    }

    pub fn log_after(&self, no: u32) -> Vec<BattleLogEntry> {
        let entries = self.log.entries().iter().filter(|entry| entry.no > no);
        entries.map(|entry| log_entry(entry, &self.monster.name_ko)).collect()
    }

    pub fn view(&self, fight: &Fight, player_con: i64) -> BattleState {
        let shown = |statuses: &Statuses, buffs: bool| {
            statuses.all().iter().filter(|status| status.kind.is_buff() == buffs).map(Into::into).collect()
        };
        BattleState {
            id: fight.id,
            proof: fight.proof(),
            verdict: self.verdict(),
            is_in_battle: true,
            monster: self.monster.clone(),
            monster_current_hp: self.monster_hp,
            player_current_hp: self.vitals.hp,
            player_max_hp: self.vitals.max_hp,
            player_mp: self.vitals.mp,
            player_max_mp: self.vitals.max_mp,
            turn: self.round,
            battle_log: self.log_after(0),
            used_weapon_type: self.last_attack_type,
            is_preemptive_phase: false,
            monster_goes_first: self.monster_goes_first(),
            player_buffs: shown(&self.player_statuses, true),
            player_debuffs: shown(&self.player_statuses, false),
            monster_buffs: shown(&self.monster_statuses, true),
            monster_debuffs: shown(&self.monster_statuses, false),
            defensive_stance: match self.stance {
                None => DefensiveStance::None,
                Some(Stance::Guard) => DefensiveStance::Guard,
                Some(Stance::Dodge) => DefensiveStance::Dodge,
                Some(Stance::Counter) => DefensiveStance::Counter,
            },
            defensive_value: self.stance.map_or(0.0, |stance| stance.value(player_con)),
            cooldowns: self.cooldowns.clone(),
            announced_ability: self.announced_ability().cloned(),
        }
    }
}
