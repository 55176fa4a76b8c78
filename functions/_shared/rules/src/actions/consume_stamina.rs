use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, Failure};
use crate::{
    figure::{INT_MAX, Whole},
    mud::player::Player,
    play::Turn,
    refusal::Refusal,
};

/// Spends stamina, after adding what time has given back.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ConsumeStamina {
    pub amount: Whole<1, INT_MAX>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct StaminaReply {
    pub remaining: i64,
    pub consumed: i64,
    pub max: i64,
}

impl StaminaReply {
    fn of(player: &Player, consumed: i64) -> Self {
        Self { remaining: player.profile.stamina, consumed, max: player.max_stamina() }
    }
}

impl Action for ConsumeStamina {
    const FUNCTION: &'static str = "consume-stamina";
    type Reply = StaminaReply;

    fn decide(&self, turn: &mut Turn<'_>) -> Result<StaminaReply, Refusal> {
        let player = turn.player_mut()?;
        player.spend_stamina(self.amount.get())?;
        Ok(StaminaReply::of(player, self.amount.get()))
    }

    fn explain(&self, refusal: &Refusal, turn: &Turn<'_>) -> Failure {
        Failure { stamina: turn.player().ok().map(|player| StaminaReply::of(player, 0)), ..refusal.into() }
    }
}
