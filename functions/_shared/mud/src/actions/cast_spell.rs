use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{action::Action, bad_request::BadRequest};

use crate::{
    Mud,
    battle::Move,
    catalog::{Shape, SkirmishSkillId},
    combat::hit::HitResult,
    decision::Decision,
    refusal::Refusal,
    skirmish::{
        effect::{Effect, MonsterHit},
        plane::Target,
    },
    view::{battle::BattleState, player::PlayerView, skirmish::SkirmishState},
    wording,
};

/// `spellId` in a battle, or `skillId` in a skirmish.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CastSpell {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spell_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skill_id: Option<SkirmishSkillId>,
    /// Where a field opens, or what a projectile flies towards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CastReply {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub battle: Option<BattleState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skirmish: Option<SkirmishState>,
    pub player: PlayerView,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heal: Option<i64>,
    /// Null where there is no hit roll.
    pub hit_result: Option<HitResult>,
    pub is_critical: bool,
    /// The experience gained in this spell.
    pub proficiency_gained: i64,
    pub piety_change: i64,
    /// In a skirmish: the monsters hit, in order.
    pub hits: Vec<MonsterHit>,
    /// In a skirmish: what to draw.
    pub effects: Vec<Effect>,
}

impl Action for CastSpell {
    const FUNCTION: &'static str = "cast-spell";
    const IS_ABOUT_CALLER_ALONE: bool = true;
    type Game = Mud;
    type Reply = CastReply;

    fn validate(&self) -> Result<(), BadRequest> {
        if self.spell_id.is_some() == self.skill_id.is_some() {
            return Err(BadRequest::new("spellId", "send either spellId or skillId"));
        }
        Ok(())
    }

    fn is_move(&self) -> bool {
        true
    }

    fn decide(&self, decision: &mut Decision<'_>) -> Result<CastReply, Refusal> {
        match (self.skill_id, &self.spell_id) {
            (Some(id), _) => cast_in_skirmish(id, self.target, decision),
            (None, Some(id)) => cast_in_battle(id, decision),
            (None, None) => Err(Refusal::UnknownSpell),
        }
    }
}

fn cast_in_battle(id: &str, decision: &mut Decision<'_>) -> Result<CastReply, Refusal> {
    let outcome = decision.battle_move(Move::Spell(id))?;
    let battle = decision.battle_state()?;
    let own_entries = battle.battle_log.iter().filter(|entry| outcome.entries.contains(&entry.no));
    Ok(CastReply {
        message: own_entries.map(|entry| entry.message.as_str()).collect::<Vec<_>>().join(" "),
        battle: Some(battle),
        skirmish: None,
        player: decision.player_view()?,
        damage: outcome.damage,
        heal: outcome.heal,
        hit_result: outcome.hit_result,
        is_critical: outcome.is_critical,
        proficiency_gained: outcome.spell_experience,
        piety_change: outcome.piety_change,
        hits: Vec::new(),
        effects: Vec::new(),
    })
}

fn cast_in_skirmish(
    id: SkirmishSkillId,
    target: Option<Target>,
    decision: &mut Decision<'_>,
) -> Result<CastReply, Refusal> {
    let (skirmish, mut context) = decision.skirmish()?;
    let (skill, cast) = skirmish.cast(id, target.map(Into::into), &mut context)?;
    let damage = cast.hits.iter().map(|hit| hit.damage).sum();
    let is_thrown = matches!(skill.shape, Shape::Projectile { .. });
    let message = wording::battle::skirmish_cast(&skill.name_ko, is_thrown, cast.hits.len(), damage);
    decision.announce_milestones(&cast.milestones);
    decision.announce_skirmish(cast.effects.clone());
    Ok(CastReply {
        battle: None,
        skirmish: Some(decision.skirmish_state()?),
        player: decision.player_view()?,
        message,
        damage: Some(damage),
        heal: None,
        hit_result: None,
        is_critical: false,
        proficiency_gained: 0,
        piety_change: 0,
        hits: cast.hits,
        effects: cast.effects,
    })
}
