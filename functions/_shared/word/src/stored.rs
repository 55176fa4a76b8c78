//! A room as a stored match: its formats, and what the steps of its games record.

use madang_core::{
    format::{Match, Upgrade},
    id::PlayerId,
    journal::Nothing,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{dictionary::Edits, game::Terms, room::Room};

/// The kind of a room's own row. It outlives its games.
pub const ROOM_KIND: &str = "room";
/// The kind of a finished game's row, which keeps the room as that game left it.
pub const GAME_KIND: &str = "word";

#[derive(Serialize, Deserialize)]
pub struct GameSetup {
    /// As it stood before the start.
    pub room: Room,
    pub terms: Terms,
}

#[derive(Default, Serialize, Deserialize)]
pub struct GameInputs {
    /// The operator's edits of the dictionary, if they changed since the last step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edits: Option<Edits>,
    /// Those who have been banned, or whose accounts have been deleted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub departed: Vec<PlayerId>,
    /// How long maintenance has lasted since the step before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paused_ms: Option<i64>,
}

impl Match for Room {
    const UPGRADES: &'static [Upgrade] = &[Upgrade {
        state: |room| name_first_edition(room.get_mut("game")),
        step: |step| name_first_edition(step.get_mut("opening")),
    }];

    type Setup = GameSetup;
    type Settings = Nothing;
    type Inputs = GameInputs;

    fn check(&self) -> Result<(), &'static str> {
        match &self.game {
            Some(game) if game.current >= game.seats.len() => {
                Err("the turn is on a seat that does not exist")
            }
            _ => Ok(()),
        }
    }
}

/// Format 2 added the modes, which default to none, and a game's terms.
fn name_first_edition(game_or_opening: Option<&mut Value>) -> Result<(), &'static str> {
    if let Some(Value::Object(fields)) = game_or_opening {
        fields.insert("terms".to_owned(), json!({ "edition": "first" }));
    }
    Ok(())
}
