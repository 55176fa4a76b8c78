//! A duel in the client's shapes.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{
    dice::SeedProof,
    id::{MatchId, PlayerId},
    rating::RatingChange,
    time::Millis,
};

use crate::{
    combat::log::Entry,
    duel::{Corner, Duel, Duelist, Line, Reason},
    fight::Fight,
    player::proficiency::{Proficiencies, ProficiencyGain},
    vocabulary::{
        attack_type::AttackType,
        stats::{self, Stats},
    },
    wording,
};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DuelState {
    pub duel_id: MatchId,
    #[serde(flatten)]
    pub proof: SeedProof,
    /// The challenger.
    pub player1: DuelPlayer,
    pub player2: DuelPlayer,
    pub current_turn_id: PlayerId,
    pub turn: i64,
    pub turn_deadline: Option<Millis>,
    /// The latest entries. `sync` with `wholeLog` gives them all.
    pub battle_log: Vec<DuelLogEntry>,
    pub result: DuelStanding,
    pub started_at: Millis,
    /// By player. Absent until the end, and for a duel that is not rated.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub ratings: BTreeMap<PlayerId, RatingChange>,
    /// By player. Absent unless it ended in a knockout.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub proficiency_gains: BTreeMap<PlayerId, ProficiencyGain>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DuelStanding {
    Ongoing,
    Player1Win,
    Player2Win,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DuelPlayer {
    pub id: PlayerId,
    pub name: String,
    pub stats: Stats,
    pub current_hp: i64,
    pub max_hp: i64,
    pub proficiencies: Proficiencies,
}

impl From<&Duelist> for DuelPlayer {
    fn from(duelist: &Duelist) -> Self {
        Self {
            id: duelist.id,
            name: duelist.name.clone(),
            stats: duelist.stats,
            current_hp: duelist.hp,
            max_hp: stats::max_hp(duelist.stats.con, duelist.level, 0),
            proficiencies: duelist.proficiencies.clone(),
        }
    }
}

/// A failed flight is a `skill`, because the client ends the duel on any `flee`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DuelVerb {
    Start,
    Attack,
    Skill,
    Flee,
    End,
}

/// What a log entry and an action have in common.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Deed {
    /// A player's id, or `system`.
    pub actor_id: String,
    pub action: DuelVerb,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack_type: Option<AttackType>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_critical: Option<bool>,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DuelLogEntry {
    #[serde(flatten)]
    pub heading: LogHeading,
    #[serde(flatten)]
    pub deed: Deed,
}

/// What a `DuelAction` lacks to be an entry of the log.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "DuelLogHeading")]
pub struct LogHeading {
    pub no: u32,
    pub turn: i64,
    pub actor_name: String,
    pub timestamp: Millis,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DuelAction {
    pub duel_id: MatchId,
    #[serde(flatten)]
    pub deed: Deed,
    pub target_hp_after: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DuelResult {
    pub duel_id: MatchId,
    pub winner_id: PlayerId,
    pub loser_id: PlayerId,
    pub reason: Reason,
    pub seed: String,
    /// By player. Absent for a duel that is not rated.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub ratings: BTreeMap<PlayerId, RatingChange>,
}

/// A row of the duels' leaderboard.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DuelRanking {
    pub rank: i64,
    #[serde(alias = "player_id")]
    pub player_id: PlayerId,
    pub name: String,
    pub rating: i64,
    pub games: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DuelLeaderboard {
    /// The best fifty.
    pub top: Vec<DuelRanking>,
    /// The caller's place. Null until they have been rated.
    pub own: Option<DuelRanking>,
}

impl Line {
    fn actor(self) -> Option<Corner> {
        match self {
            Self::Attacked { by, .. } | Self::Fled { by } | Self::FailedToFlee { by } => Some(by),
            Self::Began { .. } | Self::Ended(_) => None,
        }
    }
}

impl Duel {
    fn deed(&self, line: Line) -> Deed {
        let (action, attack) = match line {
            Line::Began { .. } => (DuelVerb::Start, None),
            Line::Attacked { attack_type, damage, critical, .. } => {
                (DuelVerb::Attack, Some((attack_type, damage, critical)))
            }
            Line::Fled { .. } => (DuelVerb::Flee, None),
            Line::FailedToFlee { .. } => (DuelVerb::Skill, None),
            Line::Ended(_) => (DuelVerb::End, None),
        };
        Deed {
            actor_id: line.actor().map_or("system".to_owned(), |by| self.duelist(by).id.to_string()),
            action,
            attack_type: attack.map(|(attack_type, ..)| attack_type),
            damage: attack.map(|(_, damage, _)| damage),
            is_critical: attack.map(|(.., critical)| critical),
            message: wording::duel::message(line, self),
        }
    }

    fn entry(&self, &Entry { no, turn, at, line, .. }: &Entry<Line>) -> DuelLogEntry {
        let actor_name = line.actor().map_or(wording::SYSTEM_NAME, |by| &self.duelist(by).name).to_owned();
        DuelLogEntry { heading: LogHeading { no, turn, actor_name, timestamp: at }, deed: self.deed(line) }
    }

    /// Of the latest entry that is a player's move.
    pub fn last_move_heading(&self) -> Option<LogHeading> {
        self.log
            .entries()
            .iter()
            .rfind(|entry| entry.line.actor().is_some())
            .map(|entry| self.entry(entry).heading)
    }

    /// For the move that was just made.
    pub fn action(&self, line: Line, fight: &Fight) -> DuelAction {
        let target = line.actor().map_or(self.to_move, Corner::other);
        DuelAction { duel_id: fight.id, deed: self.deed(line), target_hp_after: self.duelist(target).hp }
    }

    pub fn result(&self, fight: &Fight) -> Option<DuelResult> {
        self.ending.map(|ending| DuelResult {
            duel_id: fight.id,
            winner_id: self.duelist(ending.winner).id,
            loser_id: self.duelist(ending.winner.other()).id,
            reason: ending.reason,
            seed: fight.dice.seed.reveal(),
            ratings: self.rating_changes(),
        })
    }

    pub fn view(&self, fight: &Fight) -> DuelState {
        DuelState {
            duel_id: fight.id,
            proof: fight.proof(),
            player1: self.duelist(Corner::Challenger).into(),
            player2: self.duelist(Corner::Target).into(),
            current_turn_id: self.duelist(self.to_move).id,
            turn: self.turn,
            turn_deadline: self.due_at(),
            battle_log: self.log.entries().iter().map(|entry| self.entry(entry)).collect(),
            result: match self.ending.map(|ending| ending.winner) {
                None => DuelStanding::Ongoing,
                Some(Corner::Challenger) => DuelStanding::Player1Win,
                Some(Corner::Target) => DuelStanding::Player2Win,
            },
            started_at: self.started_at,
            ratings: self.rating_changes(),
            proficiency_gains: self.proficiency_gains(),
        }
    }

    /// From the copies made at the start: nothing can change a proficiency during a duel.
    fn proficiency_gains(&self) -> BTreeMap<PlayerId, ProficiencyGain> {
        let duelists = [Corner::Challenger, Corner::Target].map(|corner| self.duelist(corner));
        let gain = |(id, attack_type, level_diff)| {
            let mut known = duelists.iter().find(|it| it.id == id)?.proficiencies.clone();
            Some((id, known.learn_from_victory(attack_type, level_diff)))
        };
        self.lessons().into_iter().filter_map(gain).collect()
    }
}
