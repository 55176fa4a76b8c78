//! Map chat and whispers. On both routes, `madang.line_denial` in SQL has the last word on a line.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use madang_core::{
    dice::Dice,
    id::PlayerId,
    refusal::ensure,
    time::{Iso, Millis},
};

use super::chat_command::looks_like_command;
use crate::{player::Player, refusal::Refusal};

const MAX_LENGTH: usize = 200;

/// Someone who can be addressed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub id: PlayerId,
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MessageType {
    Normal,
    Whisper,
    System,
}

/// `content` and the names are plain text, never markup.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChatMessage {
    pub id: String,
    pub map_id: String,
    pub sender_id: PlayerId,
    pub sender_name: String,
    pub message_type: MessageType,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recipient_id: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recipient_name: Option<String>,
    pub content: String,
    pub created_at: Iso,
}

/// Which page of the history to read.
#[derive(Debug, Clone, Serialize)]
pub struct HistoryQuery {
    pub only: Option<LineKind>,
    pub map_id: Option<String>,
    /// A row's id.
    pub before: Option<i64>,
    pub limit: i64,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ChatLineKind")]
pub enum LineKind {
    /// What was said on the map.
    Map,
    /// What the caller whispered or was whispered, on any map.
    Whispers,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChatHistory {
    /// Oldest first.
    #[schemars(with = "Vec<ChatMessage>")]
    pub messages: Vec<Box<RawValue>>,
    /// Send it as `before` for older lines. Null if there are none.
    pub next_before: Option<i64>,
}

pub fn say(player: &Player, content: &str, now: Millis, dice: &mut dyn Dice) -> Result<ChatMessage, Refusal> {
    ensure(!looks_like_command(content), Refusal::UnknownCommand)?;
    compose(player, content, now, dice)
}

pub fn whisper(
    player: &Player,
    content: &str,
    to: &Person,
    now: Millis,
    dice: &mut dyn Dice,
) -> Result<ChatMessage, Refusal> {
    Ok(ChatMessage {
        message_type: MessageType::Whisper,
        recipient_id: Some(to.id),
        recipient_name: Some(to.name.clone()),
        ..compose(player, content, now, dice)?
    })
}

fn compose(player: &Player, content: &str, now: Millis, dice: &mut dyn Dice) -> Result<ChatMessage, Refusal> {
    let content = content.trim();
    let fits = (1..=MAX_LENGTH).contains(&content.chars().count());
    ensure(fits && !content.chars().any(char::is_control), Refusal::InvalidMessage)?;
    Ok(message(player, MessageType::Normal, content.to_owned(), now, dice))
}

/// A message from this player on their map, or a notice about them.
pub fn message(
    player: &Player,
    kind: MessageType,
    content: String,
    now: Millis,
    dice: &mut dyn Dice,
) -> ChatMessage {
    ChatMessage {
        id: dice.mint().to_string(),
        map_id: player.profile.current_map_id.clone(),
        sender_id: player.id,
        sender_name: player.name().to_owned(),
        message_type: kind,
        recipient_id: None,
        recipient_name: None,
        content,
        created_at: Iso(now),
    }
}
