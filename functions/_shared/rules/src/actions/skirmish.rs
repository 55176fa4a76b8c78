use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::{
    figure::Whole,
    mud::view::PlayerView,
    play::Turn,
    refusal::Refusal,
    skirmish::{
        plane::{Coordinate, Target},
        view::SkirmishState,
    },
};

const DEFAULT_COUNT: u8 = 4;

/// Starting, walking in and leaving a skirmish. Its skills are cast through `cast-spell`.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[schemars(tag = "action")]
pub enum SkirmishCommand {
    Start { monster_id: String, count: Option<Whole<1, 8>> },
    Move { x: Coordinate, y: Coordinate },
    Leave {},
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SkirmishReply {
    pub skirmish: SkirmishState,
    pub player: PlayerView,
}

impl Action for SkirmishCommand {
    const FUNCTION: &'static str = "skirmish";
    const HAS_ACTIONS: bool = true;
    type Reply = SkirmishReply;

    fn decide(&self, turn: &mut Turn<'_>) -> Result<SkirmishReply, Refusal> {
        match *self {
            Self::Start { ref monster_id, count } => {
                turn.start_skirmish(monster_id, count.map_or(DEFAULT_COUNT, |count| count.get() as u8))?;
            }
            Self::Move { x, y } => {
                turn.skirmish()?.0.walk_to(Target { x, y }.into())?;
                turn.announce_skirmish(&[], Some(Vec::new()));
            }
            Self::Leave {} => {
                let (skirmish, mut stage) = turn.skirmish()?;
                skirmish.leave(&mut stage)?;
                turn.announce_skirmish(&[], Some(Vec::new()));
            }
        }
        Ok(SkirmishReply { skirmish: turn.skirmish_state()?, player: turn.player_view()? })
    }
}
