//! One player against one monster, in rounds.

mod cast;
pub mod log;
mod monster_turn;
mod passive;
mod round;
mod technique;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::round::{Move, MoveOutcome};
use self::{log::Line, round::Round};
use madang_core::time::{MINUTE_MS, Millis};

use crate::{
    catalog::{Ability, Behavior, Monster},
    combat::{
        FightContext,
        log::Log,
        spoils::{Defeat, Rewards},
        stance::Stance,
        status::Statuses,
    },
    refusal::Refusal,
    vocabulary::attack_type::AttackType,
};

const IDLE_LIMIT_MS: i64 = 30 * MINUTE_MS;
/// A match's steps are pruned only after its end, so no match may go on for ever.
const MOST_ROUNDS: i64 = 1000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Victory(Rewards),
    Defeat(Defeat),
    Fled,
}

/// The player's HP and MP as the last round left them. An ended battle goes on showing these.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Vitals {
    pub hp: i64,
    pub max_hp: i64,
    pub mp: i64,
    pub max_mp: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub monster: Monster,
    pub monster_hp: i64,
    /// The round that the next action plays.
    pub round: i64,
    pub player_statuses: Statuses,
    pub monster_statuses: Statuses,
    /// Rounds left, by spell id or by `skill:` and skill id.
    pub cooldowns: BTreeMap<String, i64>,
    pub death_save: bool,
    pub ending: Option<Ending>,
    pub log: Log<Line>,
    pub vitals: Vitals,
    level_diff: i64,
    last_action_at: Millis,
    /// The stance of the latest round.
    pub(crate) stance: Option<Stance>,
    /// The attack type of the last action that did damage: it gains on victory.
    #[serde(rename = "last_art")]
    pub(crate) last_attack_type: Option<AttackType>,
    blocked_with_shield: bool,
    monster_lost_turn: bool,
    /// Rounds left, by ability id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    monster_cooldowns: BTreeMap<String, i64>,
    /// The id of the ability that the monster will use on its next turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    announced: Option<String>,
}

impl Battle {
    pub fn start(monster_id: &str, mut context: FightContext<'_>) -> Result<Self, Refusal> {
        let monster = context.engage(monster_id, 1)?;
        let mut battle = Self {
            monster_hp: monster.stats.hp.get(),
            level_diff: monster.level.get() - context.player.profile.level,
            monster,
            round: 1,
            player_statuses: Statuses::default(),
            monster_statuses: Statuses::default(),
            cooldowns: BTreeMap::new(),
            death_save: false,
            ending: None,
            log: Log::default(),
            vitals: Vitals::default(),
            last_action_at: context.now,
            stance: None,
            last_attack_type: None,
            blocked_with_shield: false,
            monster_lost_turn: false,
            monster_cooldowns: BTreeMap::new(),
            announced: None,
        };
        Round::new(&mut battle, context).open();
        Ok(battle)
    }

    /// Plays the round, or rounds, that one action takes. No refusal depends on a roll.
    pub fn act(&mut self, action: Move<'_>, context: FightContext<'_>) -> Result<MoveOutcome, Refusal> {
        Round::new(self, context).play(action)
    }

    pub fn due_at(&self) -> Option<Millis> {
        self.ending.is_none().then_some(self.last_action_at + IDLE_LIMIT_MS)
    }

    pub(crate) fn postpone(&mut self, ms: i64) {
        self.last_action_at += ms;
    }

    pub fn is_overlong(&self) -> bool {
        self.round >= MOST_ROUNDS
    }

    /// Ends a battle that was left idle, has gone on too long, or whose player was banned.
    pub fn abandon(&mut self, context: FightContext<'_>) {
        Round::new(self, context).abandon();
    }

    pub fn announced_ability(&self) -> Option<&Ability> {
        self.monster.ability(self.announced.as_deref()?)
    }

    pub fn monster_goes_first(&self) -> bool {
        self.monster.behavior == Behavior::Aggressive && self.monster.ever_attacks()
    }
}
