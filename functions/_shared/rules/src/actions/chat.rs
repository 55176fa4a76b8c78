use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::{
    catalog::CrystalTier,
    event::PlayerEvent,
    figure::Whole,
    id::PlayerId,
    mud::{
        chat::{ChatHistory, ChatMessage, HistoryQuery, LineKind},
        creation::tidy_name,
    },
    play::{Context, Turn},
    refusal::{Refusal, ensure},
    request::BadRequest,
    scene::{Needs, PersonQuery},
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
        before: Option<Whole<0, 9_007_199_254_740_991>>,
        /// 50 if absent.
        limit: Option<Whole<1, 200>>,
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
    type Reply = ChatAnswer;

    fn validate(&self) -> Result<(), BadRequest> {
        match self {
            Self::Whisper { to: None, to_id: None, .. } => Err(BadRequest::new("to", "send to or toId")),
            _ => Ok(()),
        }
    }

    fn needs(&self) -> Needs {
        let person = match self {
            Self::History { only, map_id, before, limit } => {
                let (before, limit) = (before.map(Whole::get), limit.map_or(DEFAULT_PAGE, Whole::get));
                let query = HistoryQuery { only: *only, map_id: map_id.clone(), before, limit };
                return Needs { chat_history: Some(query), ..Needs::default() };
            }
            Self::Say { .. } => None,
            Self::Whisper { to_id: Some(id), .. } => Some(PersonQuery::Id { id: *id }),
            Self::Whisper { to, .. } => to.as_deref().map(|name| PersonQuery::Name { name: tidy_name(name) }),
            Self::Reply { .. } => Some(PersonQuery::LastWhisper),
        };
        Needs { person, ..Needs::mud() }
    }

    fn decide(&self, turn: &mut Turn<'_>) -> Result<ChatAnswer, Refusal> {
        let chat_message = match self {
            Self::History { .. } => {
                return Ok(ChatAnswer::History(turn.context.readings.chat_history.clone()));
            }
            Self::Say { content } => say(content, turn)?,
            Self::Whisper { content, .. } => {
                whisper(content, CrystalTier::Basic, Refusal::UnknownPlayer, turn)?
            }
            Self::Reply { content } => {
                whisper(content, CrystalTier::Advanced, Refusal::NoWhisperToAnswer, turn)?
            }
        };
        Ok(ChatAnswer::Said(ChatReply { chat_message }))
    }
}

fn say(content: &str, turn: &mut Turn<'_>) -> Result<ChatMessage, Refusal> {
    let now = turn.context.now;
    let (hero, dice) = turn.hero()?;
    let message = hero.say(content, now, dice)?;
    turn.out.to_maps.push(message.clone());
    turn.out.chat_history.push(message.clone());
    Ok(message)
}

/// To the one person whom the load found. `nobody` is the refusal if it found none.
fn whisper(
    content: &str,
    least: CrystalTier,
    nobody: Refusal,
    turn: &mut Turn<'_>,
) -> Result<ChatMessage, Refusal> {
    let Context { now, readings, .. } = turn.context;
    let (hero, dice) = turn.hero()?;
    hero.spend_whisper_charge(least)?;
    let recipient = readings.people.first().ok_or(nobody)?;
    // Characters from before names were unique may share one.
    ensure(readings.people.len() == 1, Refusal::AmbiguousName)?;
    ensure(recipient.id != hero.id, Refusal::NotYourself)?;
    let message = hero.whisper(content, recipient, now, dice)?;
    turn.out.tell(&[message.sender_id, recipient.id], PlayerEvent::Whisper(message.clone()));
    turn.out.chat_history.push(message.clone());
    Ok(message)
}
