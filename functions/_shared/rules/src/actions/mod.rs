//! One command type for each function: its body, what it needs loaded, its decision and its reply.

pub mod attack;
pub mod battle;
pub mod cast_spell;
pub mod character;
pub mod chat;
pub mod consume_stamina;
pub mod duel;
pub mod duel_action;
pub mod inventory;
pub mod skirmish;
pub mod submit_word;
pub mod sync;
pub mod travel;
pub mod word_room;

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    id::MatchId,
    mud::view::PlayerView,
    play::Turn,
    refusal::Refusal,
    request::BadRequest,
    scene::Needs,
    to_json,
    word::{hangul::Word, view::RoomView},
    wording,
};

pub trait Action: Serialize + DeserializeOwned + JsonSchema + 'static {
    /// Its name under `/functions/v1/`.
    const FUNCTION: &'static str;
    /// Whether it is an enum that the body's `action` field chooses from.
    const HAS_ACTIONS: bool = false;
    type Reply: Serialize + JsonSchema;

    /// For what the types cannot say, such as "one of these two fields".
    fn validate(&self) -> Result<(), BadRequest> {
        Ok(())
    }

    fn needs(&self) -> Needs {
        Needs::mud()
    }

    fn decide(&self, turn: &mut Turn<'_>) -> Result<Self::Reply, Refusal>;

    /// `turn` is as it was before the refused command.
    fn explain(&self, refusal: &Refusal, _turn: &Turn<'_>) -> Failure {
        refusal.into()
    }
}

/// An [`Action`] without its type, so that the pipeline is compiled once for all functions.
pub trait Command {
    fn function(&self) -> &'static str;
    /// The function and its action, as the ledger names it.
    fn label(&self) -> String;
    /// The same for any two bodies that mean the same.
    fn canonical(&self) -> String;
    fn needs(&self) -> Needs;
    fn decide(&self, turn: &mut Turn<'_>) -> Result<String, Refusal>;
    fn explain(&self, refusal: &Refusal, turn: &Turn<'_>) -> Failure;
}

impl<A: Action> Command for A {
    fn function(&self) -> &'static str {
        A::FUNCTION
    }
    fn label(&self) -> String {
        match self.canonical().split('"').nth(1) {
            Some(action) if A::HAS_ACTIONS => format!("{} {action}", A::FUNCTION),
            _ => A::FUNCTION.to_owned(),
        }
    }
    fn canonical(&self) -> String {
        to_json(self)
    }
    fn needs(&self) -> Needs {
        Action::needs(self)
    }
    fn decide(&self, turn: &mut Turn<'_>) -> Result<String, Refusal> {
        Action::decide(self, turn).map(|reply| to_json(&Success { success: true, reply }))
    }
    fn explain(&self, refusal: &Refusal, turn: &Turn<'_>) -> Failure {
        Action::explain(self, refusal, turn)
    }
}

/// Something to do with each action type in turn.
pub trait Visitor {
    fn visit<A: Action>(&mut self);
}

pub fn visit_all(visitor: &mut impl Visitor) {
    visitor.visit::<attack::Attack>();
    visitor.visit::<cast_spell::CastSpell>();
    visitor.visit::<consume_stamina::ConsumeStamina>();
    visitor.visit::<duel_action::DuelMove>();
    visitor.visit::<submit_word::SubmitWord>();
    visitor.visit::<character::CharacterCommand>();
    visitor.visit::<travel::Travel>();
    visitor.visit::<battle::BattleCommand>();
    visitor.visit::<inventory::InventoryCommand>();
    visitor.visit::<duel::DuelCommand>();
    visitor.visit::<chat::ChatCommand>();
    visitor.visit::<word_room::RoomCommand>();
    visitor.visit::<skirmish::SkirmishCommand>();
    visitor.visit::<sync::Sync>();
}

#[derive(Debug, Serialize)]
pub struct Success<R> {
    pub success: bool,
    #[serde(flatten)]
    pub reply: R,
}

/// Every reply with `success: false`.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Failure {
    #[schemars(extend("const" = false))]
    pub success: bool,
    /// Stable. Branch on this.
    pub code: &'static str,
    /// Korean, for the player.
    pub message: String,
    /// With status 400: the field at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// With status 400: what is wrong with it, in English.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    #[serde(flatten)]
    pub stamina: Option<consume_stamina::StaminaReply>,
    /// From `submit-word`, always false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid: Option<bool>,
    /// From `submit-word`: a playable word one slip away, or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<Option<Word>>,
    /// From the word functions, to a member.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomView>,
    /// With `already_in_room`: that room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room_id: Option<MatchId>,
}

impl From<&Refusal> for Failure {
    fn from(refusal: &Refusal) -> Self {
        let room_id = if let Refusal::AlreadyInRoom { room } = refusal { Some(*room) } else { None };
        Self { code: refusal.code(), message: wording::refusal::message(refusal), room_id, ..Self::default() }
    }
}

impl Turn<'_> {
    fn player_view(&self) -> Result<PlayerView, Refusal> {
        Ok(self.player()?.view(self.context.catalog))
    }

    fn room_view(&self) -> Result<RoomView, Refusal> {
        let (room, lexicon) = self.scene.room.as_ref().zip(self.lexicon()).ok_or(Refusal::RoomNotFound)?;
        Ok(room.view(self.caller()?, &lexicon, self.context.now))
    }

    /// The loaded room, if the caller is in it.
    fn own_room_view(&self) -> Option<RoomView> {
        self.scene.room.as_ref().filter(|room| self.caller().is_ok_and(|id| room.has(id)))?;
        self.room_view().ok()
    }
}
