use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::{
    battle::{Move, Stance, view::BattleState},
    mud::view::PlayerView,
    play::Turn,
    refusal::Refusal,
};

/// Starting a battle, and the moves in it that are neither attacks nor spells.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[schemars(tag = "action")]
pub enum BattleCommand {
    Start { monster_id: String },
    Stance { stance: Stance },
    Flee {},
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct BattleReply {
    pub battle: BattleState,
    pub player: PlayerView,
}

impl Action for BattleCommand {
    const FUNCTION: &'static str = "battle";
    const HAS_ACTIONS: bool = true;
    type Reply = BattleReply;

    fn decide(&self, turn: &mut Turn<'_>) -> Result<BattleReply, Refusal> {
        match self {
            Self::Start { monster_id } => turn.start_battle(monster_id)?,
            Self::Stance { stance } => _ = turn.battle_move(Move::Stance(*stance))?,
            Self::Flee {} => _ = turn.battle_move(Move::Flee)?,
        }
        Ok(BattleReply { battle: turn.battle_state()?, player: turn.player_view()? })
    }
}
