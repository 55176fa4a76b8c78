use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use madang_core::{action::Action, id::MatchId, refusal::Failure};

use super::{TurnNo, on_own_turn};
use crate::{
    WordChain,
    decision::Decision,
    event::Accepted,
    hangul::{self, Word},
    load::{LoadPlan, RoomQuery},
    refusal::Refusal,
    view::RoomView,
    wording,
};

/// Plays a word.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct SubmitWord {
    pub room_id: MatchId,
    #[serde(serialize_with = "without_padding")]
    pub word: String,
    /// If given, the word is refused on any other turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_no: TurnNo,
}

/// A step records the command, and must not keep 16 KiB of spaces around an accepted word.
fn without_padding<S: Serializer>(typed: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&hangul::normalise(typed))
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WordReply {
    #[serde(flatten)]
    pub accepted: Accepted,
    pub message: String,
    pub room: RoomView,
}

/// What a refusal of a word adds to the common fields.
#[derive(Debug, Serialize, JsonSchema)]
pub struct WordFailure {
    /// From `submit-word`, always false.
    valid: bool,
    /// From `submit-word`: a playable word one slip away, or null.
    suggestion: Option<Word>,
    /// From the word functions, to a member.
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<RoomView>,
}

impl Action for SubmitWord {
    const FUNCTION: &'static str = "submit-word";
    type Game = WordChain;
    type Reply = WordReply;

    fn load_plan(&self) -> LoadPlan {
        LoadPlan::room(RoomQuery::Id { id: self.room_id })
    }

    fn is_move(&self) -> bool {
        true
    }

    fn decide(&self, decision: &mut Decision<'_>) -> Result<WordReply, Refusal> {
        let now = decision.context.now;
        let accepted = on_own_turn(decision, self.turn_no, |game| game.submit(&self.word, now))?;
        Ok(WordReply { message: wording::accepted(&accepted), accepted, room: decision.room_view()? })
    }

    fn explain(&self, refusal: &Refusal, settled: &Decision<'_>) -> String {
        let suggestion = match refusal {
            Refusal::NotInDictionary { suggestion, .. } => suggestion.clone(),
            _ => None,
        };
        Failure::of(refusal).to_json_with(&WordFailure {
            valid: false,
            suggestion,
            room: settled.own_room_view(),
        })
    }
}
