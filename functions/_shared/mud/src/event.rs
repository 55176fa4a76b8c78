//! What the MUD's topics carry.

use schemars::JsonSchema;
use serde::Serialize;

use madang_core::{
    dice::SeedProof,
    id::{MatchId, PlayerId},
    time::Millis,
};

use crate::{
    activity::chat::ChatMessage,
    skirmish::effect::{Effect, MonsterHit},
    view::{
        battle::{BattleLogEntry, Verdict},
        duel::{DuelAction, DuelResult, DuelState, LogHeading},
        skirmish::SkirmishState,
    },
};

/// What a `player:{id}` stream carries.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum PlayerEvent {
    /// The start of a battle, one action in it, or its expiry.
    BattleLog {
        battle_id: MatchId,
        entries: Vec<BattleLogEntry>,
        #[serde(flatten)]
        verdict: Verdict,
    },
    BattleEnd {
        battle_id: MatchId,
        #[serde(flatten)]
        proof: SeedProof,
    },
    /// After a command, and at the end.
    SkirmishUpdate {
        skirmish: Box<SkirmishState>,
        effects: Vec<Effect>,
    },
    /// A projectile met a monster.
    SkirmishHit {
        skirmish_id: MatchId,
        #[serde(flatten)]
        hit: MonsterHit,
        effects: Vec<Effect>,
    },
    SkirmishKill {
        skirmish_id: MatchId,
        monster_id: u8,
        at: Millis,
    },
    DuelRequest {
        challenger_id: PlayerId,
        challenger_name: String,
        target_id: PlayerId,
        target_name: String,
        map_id: String,
        timestamp: Millis,
    },
    /// Sent for a decline only. An acceptance is a `duel_start`.
    DuelResponse {
        challenger_id: PlayerId,
        target_id: PlayerId,
        target_name: String,
        accepted: bool,
    },
    DuelCancel {
        challenger_id: PlayerId,
        target_id: PlayerId,
    },
    DuelStart {
        duel_state: Box<DuelState>,
    },
    DuelAction {
        action: DuelAction,
        turn_deadline: Option<Millis>,
        #[serde(skip_serializing_if = "Option::is_none")]
        heading: Option<LogHeading>,
    },
    DuelEnd {
        result: DuelResult,
    },
    Whisper(ChatMessage),
}

impl PlayerEvent {
    /// Of those events that one player can send another unasked, and which a block therefore stops.
    pub fn sender(&self) -> Option<PlayerId> {
        match self {
            Self::Whisper(message) => Some(message.sender_id),
            Self::DuelRequest { challenger_id, .. } | Self::DuelCancel { challenger_id, .. } => {
                Some(*challenger_id)
            }
            _ => None,
        }
    }
}

/// What a map's topics carry: `map-chat:{id}`, and the public `map:{id}`.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum MapEvent {
    ChatMessage(ChatMessage),
}
