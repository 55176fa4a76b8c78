use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, Failure};
use crate::{
    figure::{INT_MAX, Whole},
    id::MatchId,
    play::Turn,
    refusal::{Refusal, ensure},
    scene::{Needs, RoomQuery},
    word::{
        event::{Accepted, RoomEvent},
        game::Table,
        view::RoomView,
    },
    wording,
};

pub type TurnNo = Option<Whole<0, INT_MAX>>;

/// Plays a word.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct SubmitWord {
    pub room_id: MatchId,
    pub word: String,
    /// If given, the word is refused on any other turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_no: TurnNo,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WordReply {
    #[serde(flatten)]
    pub accepted: Accepted,
    pub message: String,
    pub room: RoomView,
}

/// Checks 1 to 3, then a move by the player on turn.
pub(super) fn on_own_turn<T>(
    turn: &mut Turn<'_>,
    turn_no: TurnNo,
    make: impl FnOnce(&mut Table<'_>) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let caller = turn.caller()?;
    let mut settled = turn.out.to_room.iter().map(|worded| &worded.event);
    let too_late = settled
        .any(|it| matches!(it, RoomEvent::Timeout { timed_out_player, .. } if *timed_out_player == caller));
    ensure(!too_late, Refusal::Timeout)?;
    turn.session()?.at_table(|table| {
        table.require_turn(caller, turn_no.map(Whole::get))?;
        make(table)
    })?
}

impl Action for SubmitWord {
    const FUNCTION: &'static str = "submit-word";
    type Reply = WordReply;

    fn needs(&self) -> Needs {
        Needs::room(RoomQuery::Id { id: self.room_id })
    }

    fn decide(&self, turn: &mut Turn<'_>) -> Result<WordReply, Refusal> {
        let now = turn.context.now;
        let accepted = on_own_turn(turn, self.turn_no, |table| table.submit(&self.word, now))?;
        Ok(WordReply { message: wording::word::accepted(&accepted), accepted, room: turn.room_view()? })
    }

    fn explain(&self, refusal: &Refusal, turn: &Turn<'_>) -> Failure {
        let suggestion =
            if let Refusal::NotInDictionary { suggestion, .. } = refusal { suggestion.clone() } else { None };
        Failure {
            valid: Some(false),
            suggestion: Some(suggestion),
            room: turn.own_room_view(),
            ..refusal.into()
        }
    }
}
