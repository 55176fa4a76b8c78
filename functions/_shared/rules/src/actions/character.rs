use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, travel::PlayerReply};
use crate::{
    figure::Amount,
    id::{InjuryId, StackId},
    mud::{
        account::CharacterDocument,
        creation::{NewCharacter, tidy_name},
        injury::{Method, WhichInjury},
    },
    play::{Context, Turn},
    refusal::Refusal,
    request::BadRequest,
    scene::{Needs, PersonQuery},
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
    Offer {
        inventory_id: StackId,
    },
}

impl Action for CharacterCommand {
    const FUNCTION: &'static str = "character";
    const HAS_ACTIONS: bool = true;
    type Reply = PlayerReply;

    fn validate(&self) -> Result<(), BadRequest> {
        match self {
            Self::Treat { injury_id: None, injury_index: None, .. } => {
                Err(BadRequest::new("injuryIndex", "send injuryId or injuryIndex"))
            }
            _ => Ok(()),
        }
    }

    fn needs(&self) -> Needs {
        let Self::Create { character } = self else { return Needs::mud() };
        Needs { person: Some(PersonQuery::Name { name: tidy_name(&character.name) }), ..Needs::mud() }
    }

    fn decide(&self, turn: &mut Turn<'_>) -> Result<PlayerReply, Refusal> {
        let Context { catalog, now, readings, .. } = turn.context;
        match self {
            Self::Create { character } => {
                let created = turn.player_mut()?.create_character(
                    character,
                    !readings.people.is_empty(),
                    catalog,
                    now,
                )?;
                turn.player_mut()?.account.character = CharacterDocument::of(&created);
                turn.out.new_character = Some(created);
            }
            Self::Treat { injury_id, injury_index, method } => {
                let by_index = WhichInjury::Index(injury_index.unwrap_or_default().get() as usize);
                let which = injury_id.as_ref().map_or(by_index, WhichInjury::Id);
                turn.hero_at_peace()?.0.treat(which, *method, catalog)?;
            }
            Self::JoinReligion { religion_id } => {
                turn.hero_at_peace()?.0.join_religion(religion_id, catalog, now)?
            }
            Self::Offer { inventory_id } => _ = turn.hero_at_peace()?.0.offer(*inventory_id, catalog)?,
        }
        Ok(PlayerReply { player: turn.player_view()? })
    }
}
