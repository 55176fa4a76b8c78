//! One player against one monster, in rounds.

mod cast;
pub mod exchange;
pub mod log;
mod passive;
mod round;
pub mod status;
mod technique;
pub mod view;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::round::{Move, Outcome};
use self::{
    log::{Line, Log},
    round::Round,
    status::Statuses,
};
use crate::{
    catalog::{Behavior, Catalog, Monster},
    dice::Dice,
    mud::{
        player::Player,
        proficiency::Art,
        sky::Calendar,
        spoils::{Defeat, Rewards},
    },
    refusal::Refusal,
    time::{MINUTE_MS, Millis},
};

pub const START_STAMINA: i64 = 3;
const IDLE_LIMIT_MS: i64 = 30 * MINUTE_MS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Guard,
    Dodge,
    Counter,
}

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

/// What a fight with monsters acts on, besides its own state.
pub struct Stage<'a> {
    pub player: &'a mut Player,
    pub catalog: &'a Catalog,
    pub calendar: Calendar,
    pub now: Millis,
    pub dice: &'a mut dyn Dice,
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
    stance: Option<Stance>,
    /// The art of the last action that did damage: it gains on victory.
    last_art: Option<Art>,
    blocked_with_shield: bool,
    monster_lost_turn: bool,
}

impl Battle {
    pub fn start(monster_id: &str, stage: Stage<'_>) -> Result<Self, Refusal> {
        let (period, _) = stage.calendar.period(stage.now);
        let monster = stage.player.find_monster(monster_id, period, stage.catalog)?.clone();
        stage.player.spend_stamina(START_STAMINA)?;
        stage.player.stop_resting();
        let mut battle = Self {
            monster_hp: monster.stats.hp.get(),
            level_diff: monster.level.get() - stage.player.profile.level,
            monster,
            round: 1,
            player_statuses: Statuses::default(),
            monster_statuses: Statuses::default(),
            cooldowns: BTreeMap::new(),
            death_save: false,
            ending: None,
            log: Log::default(),
            vitals: Vitals::default(),
            last_action_at: stage.now,
            stance: None,
            last_art: None,
            blocked_with_shield: false,
            monster_lost_turn: false,
        };
        Round::new(&mut battle, stage).open();
        Ok(battle)
    }

    /// Plays the round, or rounds, that one action takes. No refusal depends on a roll.
    pub fn act(&mut self, action: Move<'_>, stage: Stage<'_>) -> Result<Outcome, Refusal> {
        Round::new(self, stage).play(action)
    }

    pub fn due_at(&self) -> Option<Millis> {
        self.ending.is_none().then_some(self.last_action_at + IDLE_LIMIT_MS)
    }

    /// Ends a battle that was left idle. The stage's time is [`Self::due_at`].
    pub fn abandon(&mut self, stage: Stage<'_>) {
        Round::new(self, stage).abandon();
    }

    pub fn monster_goes_first(&self) -> bool {
        self.monster.behavior == Behavior::Aggressive && self.monster.ever_attacks()
    }
}
