use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::{
    battle::{Move, view::BattleState},
    catalog::SkirmishSkillId,
    mud::{hit::HitResult, view::PlayerView},
    play::Turn,
    refusal::Refusal,
    request::BadRequest,
    skirmish::{
        plane::Target,
        view::{Effect, MonsterHit, SkirmishState},
    },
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
    /// Where a field opens.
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
    type Reply = CastReply;

    fn validate(&self) -> Result<(), BadRequest> {
        if self.spell_id.is_some() == self.skill_id.is_some() {
            return Err(BadRequest::new("spellId", "send either spellId or skillId"));
        }
        Ok(())
    }

    fn decide(&self, turn: &mut Turn<'_>) -> Result<CastReply, Refusal> {
        match self.skill_id {
            Some(id) => cast_in_skirmish(id, self.target, turn),
            None => cast_in_battle(self.spell_id.as_deref().unwrap_or_default(), turn),
        }
    }
}

fn cast_in_battle(id: &str, turn: &mut Turn<'_>) -> Result<CastReply, Refusal> {
    let outcome = turn.battle_move(Move::Spell(id))?;
    let battle = turn.battle_state()?;
    let own_entries = battle.battle_log.iter().filter(|entry| outcome.entries.contains(&entry.no));
    Ok(CastReply {
        message: own_entries.map(|entry| entry.message.as_str()).collect::<Vec<_>>().join(" "),
        battle: Some(battle),
        skirmish: None,
        player: turn.player_view()?,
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
    turn: &mut Turn<'_>,
) -> Result<CastReply, Refusal> {
    let (skirmish, mut stage) = turn.skirmish()?;
    let (skill, cast) = skirmish.cast(id, target.map(Into::into), &mut stage)?;
    let damage = cast.hits.iter().map(|hit| hit.damage).sum();
    let message = wording::battle::skirmish_cast(&skill.name_ko, cast.hits.len(), damage);
    turn.announce_skirmish(&cast.milestones, Some(cast.effects.clone()));
    Ok(CastReply {
        battle: None,
        skirmish: Some(turn.skirmish_state()?),
        player: turn.player_view()?,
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
