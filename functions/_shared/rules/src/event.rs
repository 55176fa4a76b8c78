//! What a decision announces, and to whom.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::{
    battle::view::{BattleLogEntry, Verdict},
    duel::view::{DuelAction, DuelResult, DuelState, LogHeading},
    id::{MatchId, PlayerId},
    mud::{chat::ChatMessage, creation::CreatedCharacter},
    scene::SeedProof,
    skirmish::view::{Effect, SkirmishState},
    time::Millis,
    word::{event::WordedRoomEvent, settings::Preset},
};

/// A private topic whose events are stored and numbered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Stream {
    Player(PlayerId),
    Room(MatchId),
}

impl fmt::Display for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(id) => write!(f, "player:{id}"),
            Self::Room(id) => write!(f, "room:{id}"),
        }
    }
}

impl From<Stream> for String {
    fn from(stream: Stream) -> Self {
        stream.to_string()
    }
}

impl TryFrom<String> for Stream {
    type Error = &'static str;
    fn try_from(topic: String) -> Result<Self, Self::Error> {
        match topic.split_once(':').map(|(kind, id)| (kind, id.parse())) {
            Some(("player", Ok(id))) => Ok(Self::Player(PlayerId(id))),
            Some(("room", Ok(id))) => Ok(Self::Room(MatchId(id))),
            _ => Err("expected player:{id} or room:{id}"),
        }
    }
}

impl JsonSchema for Stream {
    fn schema_name() -> Cow<'static, str> {
        "StreamName".into()
    }
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^(player|room):[0-9a-fA-F-]{36}$" })
    }
}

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

/// What the public `map:{id}` topic carries.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum MapEvent {
    ChatMessage(ChatMessage),
}

/// What a decision produces besides the next scene.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Outbox {
    pub to_players: Vec<(PlayerId, PlayerEvent)>,
    pub to_room: Vec<WordedRoomEvent>,
    /// Broadcast on their map.
    pub to_maps: Vec<ChatMessage>,
    /// Kept in `chat_messages`.
    pub chat_history: Vec<ChatMessage>,
    pub new_character: Option<CreatedCharacter>,
    /// A quick match opened this room for want of another, which must still be so at commit.
    pub found_no_room: Option<NoOpenRoom>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct NoOpenRoom {
    pub preset: Option<Preset>,
}

impl Outbox {
    pub fn has_events(&self) -> bool {
        !(self.to_players.is_empty() && self.to_room.is_empty() && self.to_maps.is_empty())
    }

    pub fn tell(&mut self, players: &[PlayerId], event: PlayerEvent) {
        self.to_players.extend(players.iter().map(|&player| (player, event.clone())));
    }
}
