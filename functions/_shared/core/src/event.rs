//! What a decision announces, and to whom.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    id::{MatchId, PlayerId},
    json::to_raw,
};

/// One message on a Realtime topic.
#[derive(Debug, Clone, Serialize)]
pub struct Event {
    pub topic: String,
    /// Its number, where a match counts its own events. Otherwise the commit gives it the stream's next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seq: Option<i64>,
    /// Set where one player addresses another. The commit drops the event if `to` has blocked `from`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contact: Option<Contact>,
    /// An object with a `type`.
    pub payload: Box<RawValue>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Contact {
    pub from: PlayerId,
    pub to: PlayerId,
}

impl Event {
    pub fn new(topic: impl Into<String>, payload: &impl Serialize) -> Self {
        Self { topic: topic.into(), seq: None, contact: None, payload: to_raw(payload) }
    }
}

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
