//! One command type for each function: its body, what it needs loaded, its decision and its reply.

pub mod submit_word;
pub mod word_room;

use madang_core::{
    action::{Actions, Visitor},
    bounded::{BoundedInt, INT_MAX},
    refusal::ensure,
};

use crate::{WordChain, decision::Decision, event::RoomEvent, play::GameContext, refusal::Refusal};

impl Actions for WordChain {
    fn visit_all(visitor: &mut impl Visitor<Self>) {
        visitor.visit::<submit_word::SubmitWord>();
        visitor.visit::<word_room::RoomCommand>();
    }
}

pub type TurnNo = Option<BoundedInt<0, INT_MAX>>;

/// Checks 1 to 3, then a move by the player on turn.
fn on_own_turn<T>(
    decision: &mut Decision<'_>,
    turn_no: TurnNo,
    make: impl FnOnce(&mut GameContext<'_>) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let caller = decision.caller()?;
    let mut settled = decision.news.events.iter().map(|worded| &worded.event);
    let too_late = settled
        .any(|it| matches!(it, RoomEvent::Timeout { timed_out_player, .. } if *timed_out_player == caller));
    ensure(!too_late, Refusal::Timeout)?;
    decision.in_room()?.in_game(|game| {
        game.require_turn(caller, turn_no.map(BoundedInt::get))?;
        make(game)
    })?
}
