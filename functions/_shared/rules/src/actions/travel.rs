use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::{
    mud::view::PlayerView,
    play::{Context, Turn},
    refusal::Refusal,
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
    type Reply = PlayerReply;

    fn decide(&self, turn: &mut Turn<'_>) -> Result<PlayerReply, Refusal> {
        let Context { catalog, now, .. } = turn.context;
        turn.hero_at_peace()?.0.travel(&self.map_id, catalog, now)?;
        Ok(PlayerReply { player: turn.player_view()? })
    }
}
