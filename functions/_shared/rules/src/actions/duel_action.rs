use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::{
    duel::view::{DuelAction, DuelResult, DuelState},
    mud::proficiency::Art,
    play::{Context, Turn},
    refusal::Refusal,
};

/// One turn of the caller's duel.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[schemars(tag = "action")]
pub enum DuelMove {
    Attack { attack_type: Art },
    Flee {},
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct DuelMoveReply {
    pub duel: DuelState,
    pub action: DuelAction,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<DuelResult>,
}

impl Action for DuelMove {
    const FUNCTION: &'static str = "duel-action";
    const HAS_ACTIONS: bool = true;
    type Reply = DuelMoveReply;

    fn decide(&self, turn: &mut Turn<'_>) -> Result<DuelMoveReply, Refusal> {
        let (caller, Context { now, catalog, readings, .. }) = (turn.caller()?, turn.context);
        let sky = readings.world.calendar.sky(now);
        let action = turn.duel_move(|duel, dice| match *self {
            Self::Attack { attack_type } => duel.attack(caller, attack_type, sky, catalog, now, dice),
            Self::Flee {} => duel.flee(caller, now, dice),
        })?;
        let (fight, duel) = turn.duel()?;
        Ok(DuelMoveReply { duel: duel.view(fight), action, result: duel.result(fight) })
    }
}
