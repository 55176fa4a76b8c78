use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::action::Action;

use crate::{
    Mud, activity::travel::travel, decision::Decision, load::LoadPlan, refusal::Refusal,
    view::player::PlayerView,
};

/// Moves to a linked map.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Travel {
    pub map_id: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PlayerReply {
    pub player: PlayerView,
}

impl Action for Travel {
    const FUNCTION: &'static str = "travel";
    const IS_ABOUT_CALLER_ALONE: bool = true;
    type Game = Mud;
    type Reply = PlayerReply;

    fn load_plan(&self) -> LoadPlan {
        LoadPlan { challenges: true, ..LoadPlan::default() }
    }

    fn decide(&self, decision: &mut Decision<'_>) -> Result<PlayerReply, Refusal> {
        let (catalog, now) = (decision.catalog, decision.context.now);
        let is_leaving = decision.player()?.profile.current_map_id != self.map_id;
        travel(decision.character_outside_fight()?, &self.map_id, catalog, now)?;
        // They could only be refused now, as `different_map`.
        let caller = decision.caller()?;
        while is_leaving && decision.cancel_challenge(|it| it.parties().contains(&caller)).is_some() {}
        Ok(PlayerReply { player: decision.player_view()? })
    }
}
