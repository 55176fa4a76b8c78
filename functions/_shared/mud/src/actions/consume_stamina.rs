use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{
    action::Action,
    bounded::{BoundedInt, INT_MAX},
    refusal::Failure,
};

use crate::{
    Mud,
    decision::Decision,
    player::{Player, stamina},
    refusal::Refusal,
};

/// Spends stamina, after adding what time has given back.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ConsumeStamina {
    pub amount: BoundedInt<1, INT_MAX>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct StaminaReply {
    pub remaining: i64,
    pub consumed: i64,
    pub max: i64,
}

impl StaminaReply {
    fn of(player: &Player, consumed: i64) -> Self {
        Self { remaining: player.profile.stamina, consumed, max: stamina::max(player) }
    }
}

impl Action for ConsumeStamina {
    const FUNCTION: &'static str = "consume-stamina";
    type Game = Mud;
    type Reply = StaminaReply;

    fn decide(&self, decision: &mut Decision<'_>) -> Result<StaminaReply, Refusal> {
        let player = decision.player_mut()?;
        stamina::spend(player, self.amount.get())?;
        Ok(StaminaReply::of(player, self.amount.get()))
    }

    fn explain(&self, refusal: &Refusal, settled: &Decision<'_>) -> String {
        let stamina = settled.player().ok().map(|player| StaminaReply::of(player, 0));
        Failure::of(refusal).to_json_with(&stamina)
    }
}
