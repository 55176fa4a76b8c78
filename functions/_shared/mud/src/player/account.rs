//! The columns of `profiles` that no rule reads. They pass from the load to the player's screen as stored.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use madang_core::{json::to_raw, time::Iso};

use super::character::CreatedCharacter;
use crate::vocabulary::lenient;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    /// Null until a character exists.
    #[serde(deserialize_with = "lenient::or_default")]
    pub character: Option<CharacterDocument>,
    #[serde(deserialize_with = "lenient::or_default")]
    pub gems: i64,
    #[serde(deserialize_with = "lenient::valid_entries")]
    pub traits: Vec<Trait>,
    #[serde(deserialize_with = "lenient::or_default")]
    pub is_premium: bool,
    #[serde(deserialize_with = "lenient::or_default")]
    pub premium_until: Option<Iso>,
}

/// Any JSON object, unparsed: the client keeps fields of its own in these.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Box<RawValue>")]
struct Object(Box<RawValue>);

impl TryFrom<Box<RawValue>> for Object {
    type Error = &'static str;
    fn try_from(raw: Box<RawValue>) -> Result<Self, Self::Error> {
        if raw.get().starts_with('{') { Ok(Self(raw)) } else { Err("expected an object") }
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CharacterDocument(Object);

impl CharacterDocument {
    pub fn of(created: &CreatedCharacter) -> Self {
        Self(Object(to_raw(created)))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trait(Object);

impl JsonSchema for CharacterDocument {
    fn schema_name() -> Cow<'static, str> {
        "CharacterDocument".into()
    }
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "`profiles.character` as it is stored: a `NewCharacter` with `isMain` and `createdAt`. \
                One from an adopted database may have any shape. Its stats are without gear.",
            "type": "object",
            "additionalProperties": true,
        })
    }
}

impl JsonSchema for Trait {
    fn schema_name() -> Cow<'static, str> {
        "Trait".into()
    }
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "An entry of `profiles.traits` as the client wrote it: `id`, `source` and `acquiredAt`.",
            "type": "object",
            "additionalProperties": true,
        })
    }
}
