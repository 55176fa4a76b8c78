//! What a MUD decision has to store.

mod fight;
mod player;

use madang_core::{
    changes::{Cause, Changes},
    id::PlayerId,
    rating::RatingWrite,
    time::Iso,
    tracked::Changed,
};
use serde::Serialize;

pub use self::player::PlayerWrite;
use crate::{
    activity::chat::{ChatMessage, MessageType},
    decision::{Decision, challenges::ChallengeChanges},
};

#[derive(Debug, Serialize)]
pub struct Writes {
    /// For the ledger.
    pub reason: String,
    /// By id, which is the order in which they are locked.
    pub players: Vec<PlayerWrite>,
    #[serde(skip_serializing_if = "ChallengeChanges::is_empty")]
    pub challenges: ChallengeChanges,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chat: Vec<ChatRow>,
    /// Of a duel that has just ended.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub duel_ratings: Vec<RatingWrite>,
}

/// A row of `chat_messages`.
#[derive(Debug, Serialize)]
pub struct ChatRow {
    pub message_id: String,
    pub map_id: String,
    pub sender_id: PlayerId,
    pub sender_name: String,
    pub message_type: MessageType,
    pub recipient_id: Option<PlayerId>,
    pub recipient_name: Option<String>,
    pub content: String,
    pub created_at: Iso,
}

impl From<ChatMessage> for ChatRow {
    fn from(message: ChatMessage) -> Self {
        Self {
            message_id: message.id,
            map_id: message.map_id,
            sender_id: message.sender_id,
            sender_name: message.sender_name,
            message_type: message.message_type,
            recipient_id: message.recipient_id,
            recipient_name: message.recipient_name,
            content: message.content,
            created_at: message.created_at,
        }
    }
}

pub(crate) fn of(decision: &Decision<'_>, cause: Cause<'_>) -> Changes<Writes> {
    let fight = fight::write(decision, cause);
    let reason = match &fight {
        Some(fight) => format!("{} in {} {}", cause.label, fight.kind, fight.id),
        None => cause.label.to_owned(),
    };
    let pairs = decision.stored.players.iter().zip(&decision.players);
    let changed = pairs.filter(|(_, player)| player.changed() != Changed::No);
    let mut players: Vec<PlayerWrite> = changed
        .map(|(stored, player)| match decision.context.caller {
            Some(caller) if caller != player.id => {
                PlayerWrite::of_opponent(stored, player, decision.context.now)
            }
            _ => PlayerWrite::of(stored, player, decision.new_character.as_ref()),
        })
        .collect();
    players.sort_unstable_by_key(|player| player.id);
    Changes {
        matches: fight.into_iter().collect(),
        events: decision.outbox.events(),
        writes: Writes {
            reason,
            players,
            challenges: decision.challenges.clone(),
            chat: decision.outbox.chat_history.iter().cloned().map(ChatRow::from).collect(),
            duel_ratings: fight::ratings(decision),
        },
    }
}
