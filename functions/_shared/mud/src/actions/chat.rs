use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{
    action::Action, bad_request::BadRequest, bounded::BoundedInt, id::PlayerId, refusal::ensure,
};

use crate::{
    Mud,
    activity::{
        chat::{self, ChatHistory, ChatMessage, HistoryQuery, LineKind},
        creation::tidy_name,
    },
    catalog::CrystalTier,
    decision::Decision,
    event::PlayerEvent,
    load::{LoadPlan, PersonQuery},
    player::crystal,
    refusal::Refusal,
};

const DEFAULT_PAGE: i64 = 50;

/// Map chat and whispers.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[schemars(tag = "action")]
pub enum ChatCommand {
    /// A line that looks like a command is refused, so that a mistyped whisper is not said aloud.
    Say { content: String },
    /// To a character's name, or to a player's id.
    Whisper { to: Option<String>, to_id: Option<PlayerId>, content: String },
    /// To whoever whispered last.
    Reply { content: String },
    /// A page of the map's lines and the caller's whispers, the newest page first.
    History {
        /// Both kinds if absent.
        only: Option<LineKind>,
        /// The caller's own map if absent.
        map_id: Option<String>,
        /// The `nextBefore` of the last page.
        before: Option<BoundedInt<0, 9_007_199_254_740_991>>,
        /// 50 if absent.
        limit: Option<BoundedInt<1, 200>>,
    },
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum ChatAnswer {
    Said(ChatReply),
    History(ChatHistory),
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChatReply {
    pub chat_message: ChatMessage,
}

impl Action for ChatCommand {
    const FUNCTION: &'static str = "chat";
    const HAS_ACTIONS: bool = true;
    type Game = Mud;
    type Reply = ChatAnswer;

    fn validate(&self) -> Result<(), BadRequest> {
        match self {
            Self::Whisper { to: None, to_id: None, .. } => Err(BadRequest::new("to", "send to or toId")),
            _ => Ok(()),
        }
    }

    fn load_plan(&self) -> LoadPlan {
        let person = match self {
            Self::History { only, map_id, before, limit } => {
                let query = HistoryQuery {
                    only: *only,
                    map_id: map_id.clone(),
                    before: before.map(BoundedInt::get),
                    limit: limit.map_or(DEFAULT_PAGE, BoundedInt::get),
                };
                return LoadPlan { players: false, chat_history: Some(query), ..LoadPlan::default() };
            }
            Self::Say { .. } => None,
            Self::Whisper { to_id: Some(id), .. } => Some(PersonQuery::Id { id: *id }),
            Self::Whisper { to, .. } => to.as_deref().map(|name| PersonQuery::Name { name: tidy_name(name) }),
            Self::Reply { .. } => Some(PersonQuery::LastWhisper),
        };
        LoadPlan { person, ..LoadPlan::default() }
    }

    fn decide(&self, decision: &mut Decision<'_>) -> Result<ChatAnswer, Refusal> {
        let chat_message = match self {
            Self::History { .. } => {
                let history = decision.stored.lookups.chat_history.clone();
                return history.map(ChatAnswer::History).ok_or(Refusal::NoProfile);
            }
            Self::Say { content } => say(content, decision)?,
            Self::Whisper { content, .. } => {
                whisper(content, CrystalTier::Basic, Refusal::UnknownPlayer, decision)?
            }
            Self::Reply { content } => {
                whisper(content, CrystalTier::Advanced, Refusal::NoWhisperToAnswer, decision)?
            }
        };
        Ok(ChatAnswer::Said(ChatReply { chat_message }))
    }
}

fn say(content: &str, decision: &mut Decision<'_>) -> Result<ChatMessage, Refusal> {
    let (now, mut dice) = (decision.context.now, decision.id_dice());
    let message = chat::say(decision.character()?, content, now, &mut dice)?;
    decision.outbox.to_maps.push(message.clone());
    decision.outbox.chat_history.push(message.clone());
    Ok(message)
}

/// To the one person whom the load found. `nobody` is the refusal if it found none.
fn whisper(
    content: &str,
    least: CrystalTier,
    nobody: Refusal,
    decision: &mut Decision<'_>,
) -> Result<ChatMessage, Refusal> {
    let (now, mut dice) = (decision.context.now, decision.id_dice());
    let people = &decision.stored.lookups.people;
    let sender = decision.character()?;
    crystal::spend_charge(&mut sender.profile, least)?;
    let recipient = people.first().ok_or(nobody)?;
    // Characters from before names were unique may share one.
    ensure(people.len() == 1, Refusal::AmbiguousName)?;
    ensure(recipient.id != sender.id, Refusal::NotYourself)?;
    let message = chat::whisper(sender, content, recipient, now, &mut dice)?;
    decision.outbox.tell(&[message.sender_id, recipient.id], PlayerEvent::Whisper(message.clone()));
    decision.outbox.chat_history.push(message.clone());
    Ok(message)
}
