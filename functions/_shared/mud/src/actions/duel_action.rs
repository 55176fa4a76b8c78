use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::action::Action;

use crate::{
    Mud,
    decision::Decision,
    refusal::Refusal,
    view::duel::{DuelAction, DuelResult, DuelState},
    vocabulary::attack_type::AttackType,
};

/// One turn of the caller's duel.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[schemars(tag = "action")]
pub enum DuelMove {
    Attack { attack_type: AttackType },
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
    type Game = Mud;
    type Reply = DuelMoveReply;

    fn is_move(&self) -> bool {
        true
    }

    fn decide(&self, decision: &mut Decision<'_>) -> Result<DuelMoveReply, Refusal> {
        let caller = decision.caller()?;
        let (catalog, now) = (decision.catalog, decision.context.now);
        let sky = decision.stored.world.calendar.sky(now);
        let action = decision.duel_move(|duel, dice| match *self {
            Self::Attack { attack_type } => duel.attack(caller, attack_type, sky, catalog, now, dice),
            Self::Flee {} => duel.flee(caller, now, dice),
        })?;
        let (fight, duel) = decision.duel()?;
        Ok(DuelMoveReply { duel: duel.view(fight), action, result: duel.result(fight) })
    }
}
