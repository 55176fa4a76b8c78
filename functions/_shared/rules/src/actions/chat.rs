use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::{
    catalog::CrystalTier,
    event::PlayerEvent,
    id::PlayerId,
    mud::{chat::ChatMessage, creation::tidy_name},
    play::{Context, Turn},
    refusal::{Refusal, ensure},
    request::BadRequest,
    scene::{Needs, PersonQuery},
};

/// Map chat and whispers.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[schemars(tag = "action")]
pub enum ChatCommand {
    Say {
        content: String,
    },
    /// To a character's name, or to a player's id.
    Whisper {
        to: Option<String>,
        to_id: Option<PlayerId>,
        content: String,
    },
    /// To whoever whispered last.
    Reply {
        content: String,
    },
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChatReply {
    pub chat_message: ChatMessage,
}

impl Action for ChatCommand {
    const FUNCTION: &'static str = "chat";
    const HAS_ACTIONS: bool = true;
    type Reply = ChatReply;

    fn validate(&self) -> Result<(), BadRequest> {
        match self {
            Self::Whisper { to: None, to_id: None, .. } => Err(BadRequest::new("to", "send to or toId")),
            _ => Ok(()),
        }
    }

    fn needs(&self) -> Needs {
        let person = match self {
            Self::Say { .. } => None,
            Self::Whisper { to_id: Some(id), .. } => Some(PersonQuery::Id { id: *id }),
            Self::Whisper { to, .. } => to.as_deref().map(|name| PersonQuery::Name { name: tidy_name(name) }),
            Self::Reply { .. } => Some(PersonQuery::LastWhisper),
        };
        Needs { person, ..Needs::mud() }
    }

    fn decide(&self, turn: &mut Turn<'_>) -> Result<ChatReply, Refusal> {
        let Context { now, readings, .. } = turn.context;
        let (hero, dice) = turn.hero()?;
        let (content, tier, nobody) = match self {
            Self::Say { content } => {
                let chat_message = hero.say(content, now, dice)?;
                turn.out.to_maps.push(chat_message.clone());
                turn.out.chat_history.push(chat_message.clone());
                return Ok(ChatReply { chat_message });
            }
            Self::Whisper { content, .. } => (content, CrystalTier::Basic, Refusal::UnknownPlayer),
            Self::Reply { content } => (content, CrystalTier::Advanced, Refusal::NoWhisperToAnswer),
        };
        hero.spend_whisper_charge(tier)?;
        let recipient = readings.people.first().ok_or(nobody)?;
        // Characters from before names were unique may share one.
        ensure(readings.people.len() == 1, Refusal::AmbiguousName)?;
        ensure(recipient.id != hero.id, Refusal::NotYourself)?;
        let chat_message = hero.say(content, now, dice)?.whispered_to(recipient);
        turn.out.tell(&[chat_message.sender_id, recipient.id], PlayerEvent::Whisper(chat_message.clone()));
        turn.out.chat_history.push(chat_message.clone());
        Ok(ChatReply { chat_message })
    }
}
