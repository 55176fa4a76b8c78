use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::{
    battle::{Move, view::BattleState},
    mud::{hit::HitResult, proficiency::Art, view::PlayerView},
    play::Turn,
    refusal::Refusal,
    request::BadRequest,
};

/// A basic attack or a skill, in the caller's battle.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Attack {
    /// If given, it must be the type of the weapon held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack_type: Option<Art>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skill_id: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AttackReply {
    pub battle: BattleState,
    pub player: PlayerView,
    /// Summed over the action's strikes.
    pub damage: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heal: Option<i64>,
    /// Null for a skill that makes no strike.
    pub hit_result: Option<HitResult>,
    pub is_critical: bool,
    pub attack_type: Option<Art>,
}

impl Action for Attack {
    const FUNCTION: &'static str = "attack";
    type Reply = AttackReply;

    fn validate(&self) -> Result<(), BadRequest> {
        match (&self.attack_type, &self.skill_id) {
            (Some(_), Some(_)) => Err(BadRequest::new("skillId", "send attackType or skillId, not both")),
            _ => Ok(()),
        }
    }

    fn decide(&self, turn: &mut Turn<'_>) -> Result<AttackReply, Refusal> {
        let outcome =
            turn.battle_move(self.skill_id.as_deref().map_or(Move::Attack(self.attack_type), Move::Skill))?;
        Ok(AttackReply {
            battle: turn.battle_state()?,
            player: turn.player_view()?,
            damage: outcome.damage.unwrap_or(0),
            heal: outcome.heal,
            hit_result: outcome.hit_result,
            is_critical: outcome.is_critical,
            attack_type: outcome.art,
        })
    }
}
