use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{action::Action, bad_request::BadRequest};

use super::travel::PlayerReply;
use crate::{
    Mud,
    activity::{
        altar,
        creation::{self, tidy_name},
        treatment::{self, WhichInjury},
    },
    decision::Decision,
    load::{LoadPlan, PersonQuery},
    player::character::NewCharacter,
    refusal::Refusal,
    vocabulary::{
        id::{InjuryId, StackId},
        injury::Method,
        numbers::Amount,
    },
};

/// Creation, treatment and religion.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[schemars(tag = "action")]
pub enum CharacterCommand {
    Create {
        character: NewCharacter,
    },
    /// With no `method`, the map's healer treats it for gold.
    Treat {
        #[serde(skip_serializing_if = "Option::is_none")]
        injury_id: Option<InjuryId>,
        /// Prefer `injuryId`: an injury that heals moves the later ones up.
        injury_index: Option<Amount>,
        method: Option<Method>,
    },
    JoinReligion {
        religion_id: String,
    },
    LeaveReligion {},
    Offer {
        inventory_id: StackId,
    },
}

impl Action for CharacterCommand {
    const FUNCTION: &'static str = "character";
    const HAS_ACTIONS: bool = true;
    const IS_ABOUT_CALLER_ALONE: bool = true;
    type Game = Mud;
    type Reply = PlayerReply;

    fn validate(&self) -> Result<(), BadRequest> {
        match self {
            Self::Treat { injury_id: None, injury_index: None, .. } => {
                Err(BadRequest::new("injuryIndex", "send injuryId or injuryIndex"))
            }
            _ => Ok(()),
        }
    }

    fn load_plan(&self) -> LoadPlan {
        let Self::Create { character } = self else { return LoadPlan::default() };
        LoadPlan {
            person: Some(PersonQuery::Name { name: tidy_name(&character.name) }),
            ..LoadPlan::default()
        }
    }

    fn decide(&self, decision: &mut Decision<'_>) -> Result<PlayerReply, Refusal> {
        let (catalog, now) = (decision.catalog, decision.context.now);
        match self {
            Self::Create { character } => {
                let name_is_taken = !decision.stored.lookups.people.is_empty();
                let player = decision.player_mut()?;
                let created = creation::create_character(player, character, name_is_taken, catalog, now)?;
                decision.new_character = Some(created);
            }
            Self::Treat { injury_id, injury_index, method } => {
                let which = match (injury_id, injury_index) {
                    (Some(id), _) => WhichInjury::Id(id),
                    (None, Some(index)) => WhichInjury::Index(index.get() as usize),
                    (None, None) => return Err(Refusal::UnknownInjury),
                };
                treatment::treat(decision.character_outside_fight()?, which, *method, catalog)?;
            }
            Self::JoinReligion { religion_id } => {
                altar::join_religion(decision.character_outside_fight()?, religion_id, catalog, now)?;
            }
            Self::LeaveReligion {} => altar::leave_religion(decision.character_outside_fight()?)?,
            Self::Offer { inventory_id } => {
                altar::offer(decision.character_outside_fight()?, *inventory_id, catalog)?
            }
        }
        Ok(PlayerReply { player: decision.player_view()? })
    }
}
