use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::{
    duel::{self, Challenge, view::DuelState},
    event::PlayerEvent,
    id::PlayerId,
    play::Turn,
    refusal::{Refusal, ensure},
    scene::Needs,
};

/// Challenges. The duel itself is played through `duel-action`.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[schemars(tag = "action")]
pub enum DuelCommand {
    /// Challenging someone who has challenged you accepts their challenge.
    Request {
        target_id: PlayerId,
    },
    Respond {
        challenger_id: PlayerId,
        accept: bool,
    },
    Cancel {},
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct DuelReply {
    /// The challenge that was made, declined or cancelled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<Challenge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duel: Option<DuelState>,
}

impl Action for DuelCommand {
    const FUNCTION: &'static str = "duel";
    const HAS_ACTIONS: bool = true;
    type Reply = DuelReply;

    fn needs(&self) -> Needs {
        let opponent = match *self {
            Self::Request { target_id: id } | Self::Respond { challenger_id: id, .. } => Some(id),
            Self::Cancel {} => None,
        };
        Needs { challenges: true, opponent, ..Needs::mud() }
    }

    fn decide(&self, turn: &mut Turn<'_>) -> Result<DuelReply, Refusal> {
        turn.require_stored()?;
        let caller = turn.caller()?;
        let challenged_by = |id| turn.scene.challenges.iter().any(|it| it.parties() == [id, caller]);
        let request = match *self {
            Self::Request { target_id: id } | Self::Respond { challenger_id: id, accept: true }
                if challenged_by(id) =>
            {
                check_opponent(id, turn)?;
                turn.start_duel(id)?;
                return Ok(DuelReply { request: None, duel: Some(turn.duel_state()?) });
            }
            Self::Request { target_id } => challenge(target_id, turn)?,
            Self::Respond { challenger_id, .. } => {
                let declined = withdraw(turn, |it| it.parties() == [challenger_id, caller])?;
                let target_name = declined.target_name.clone();
                let event = PlayerEvent::DuelResponse {
                    challenger_id,
                    target_id: caller,
                    target_name,
                    accepted: false,
                };
                turn.out.tell(&declined.parties(), event);
                declined
            }
            Self::Cancel {} => {
                let cancelled = withdraw(turn, |it| it.challenger_id == caller)?;
                let event = PlayerEvent::DuelCancel { challenger_id: caller, target_id: cancelled.target_id };
                turn.out.tell(&cancelled.parties(), event);
                cancelled
            }
        };
        Ok(DuelReply { request: Some(request), duel: None })
    }
}

/// What must hold when a challenge is made, and again when it is accepted.
fn check_opponent(id: PlayerId, turn: &mut Turn<'_>) -> Result<Challenge, Refusal> {
    turn.hero_at_peace()?;
    let hero = turn.player()?;
    ensure(id != hero.id, Refusal::NotYourself)?;
    let opponent =
        turn.scene.player(id).filter(|it| it.profile.character.is_some()).ok_or(Refusal::UnknownPlayer)?;
    ensure(opponent.profile.current_map_id == hero.profile.current_map_id, Refusal::DifferentMap)?;
    ensure(!turn.context.readings.opponent_is_fighting, Refusal::OpponentBusy)?;
    ensure(hero.profile.stamina >= duel::STAMINA, Refusal::NotEnoughStamina)?;
    Ok(Challenge::new(hero, opponent, turn.context.now))
}

fn challenge(target: PlayerId, turn: &mut Turn<'_>) -> Result<Challenge, Refusal> {
    let new = check_opponent(target, turn)?;
    ensure(
        turn.scene.challenges.iter().all(|it| it.challenger_id != new.challenger_id),
        Refusal::AlreadyChallenging,
    )?;
    let Challenge { challenger_id, challenger_name, target_id, target_name, map_id, requested_at, .. } =
        new.clone();
    let timestamp = requested_at;
    let event = PlayerEvent::DuelRequest {
        challenger_id,
        challenger_name,
        target_id,
        target_name,
        map_id,
        timestamp,
    };
    turn.out.tell(&new.parties(), event);
    turn.scene.challenges.push(new.clone());
    Ok(new)
}

fn withdraw(turn: &mut Turn<'_>, wanted: impl Fn(&Challenge) -> bool) -> Result<Challenge, Refusal> {
    let index = turn.scene.challenges.iter().position(wanted).ok_or(Refusal::NoChallenge)?;
    Ok(turn.scene.challenges.remove(index))
}
