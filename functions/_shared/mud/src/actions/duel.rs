use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{action::Action, id::PlayerId, refusal::ensure};

use crate::{
    Mud,
    decision::Decision,
    duel::{
        self,
        challenge::{Challenge, Unaccepted},
    },
    event::PlayerEvent,
    load::LoadPlan,
    refusal::Refusal,
    view::duel::{DuelLeaderboard, DuelState},
};

/// Challenges, and the ratings. The duel itself is played through `duel-action`.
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
    Leaderboard {},
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct DuelReply {
    /// The challenge that was made, declined or cancelled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<Challenge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duel: Option<DuelState>,
    /// From `leaderboard`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leaderboard: Option<DuelLeaderboard>,
}

impl Action for DuelCommand {
    const FUNCTION: &'static str = "duel";
    const HAS_ACTIONS: bool = true;
    type Game = Mud;
    type Reply = DuelReply;

    fn load_plan(&self) -> LoadPlan {
        let opponent = match *self {
            Self::Request { target_id: id } | Self::Respond { challenger_id: id, .. } => Some(id),
            Self::Cancel {} => None,
            Self::Leaderboard {} => {
                return LoadPlan { players: false, duel_leaderboard: true, ..LoadPlan::default() };
            }
        };
        LoadPlan { challenges: true, opponent, ..LoadPlan::default() }
    }

    fn decide(&self, decision: &mut Decision<'_>) -> Result<DuelReply, Refusal> {
        let caller = decision.caller()?;
        let challenged_by = |id| decision.open_challenges().any(|it| it.parties() == [id, caller]);
        let request = match *self {
            Self::Request { target_id: id } | Self::Respond { challenger_id: id, accept: true }
                if challenged_by(id) =>
            {
                check_opponent(id, decision)?;
                decision.start_duel(id)?;
                return Ok(DuelReply { duel: Some(decision.duel_state()?), ..DuelReply::default() });
            }
            Self::Leaderboard {} => {
                let leaderboard = decision.stored.lookups.duel_leaderboard.clone();
                return Ok(DuelReply { leaderboard, ..DuelReply::default() });
            }
            Self::Request { target_id } => challenge(target_id, decision)?,
            Self::Respond { challenger_id, .. } => {
                let declined = decision
                    .withdraw_challenge(|it| it.parties() == [challenger_id, caller])
                    .ok_or(Refusal::NoChallenge)?;
                decision.challenges.declined = Some(declined.clone());
                let target_name = declined.target_name.clone();
                let event = PlayerEvent::DuelResponse {
                    challenger_id,
                    target_id: caller,
                    target_name,
                    accepted: false,
                };
                decision.outbox.tell(&declined.parties(), event);
                declined
            }
            Self::Cancel {} => {
                decision.cancel_challenge(|it| it.challenger_id == caller).ok_or(Refusal::NoChallenge)?
            }
        };
        Ok(DuelReply { request: Some(request), ..DuelReply::default() })
    }
}

/// What must hold when a challenge is made, and again when it is accepted.
fn check_opponent(id: PlayerId, decision: &mut Decision<'_>) -> Result<Challenge, Refusal> {
    decision.character_outside_fight()?;
    let caller = decision.player()?;
    ensure(id != caller.id, Refusal::NotYourself)?;
    let opponent =
        decision.find_player(id).filter(|it| it.profile.character.is_some()).ok_or(Refusal::UnknownPlayer)?;
    ensure(opponent.profile.current_map_id == caller.profile.current_map_id, Refusal::DifferentMap)?;
    ensure(!decision.stored.lookups.opponent_is_fighting, Refusal::OpponentBusy)?;
    ensure(caller.profile.stamina >= duel::STAMINA, Refusal::NotEnoughStamina)?;
    Ok(Challenge::new(caller, opponent, decision.context.now))
}

fn challenge(target: PlayerId, decision: &mut Decision<'_>) -> Result<Challenge, Refusal> {
    let new = check_opponent(target, decision)?;
    ensure(
        decision.open_challenges().all(|it| it.challenger_id != new.challenger_id),
        Refusal::AlreadyChallenging,
    )?;
    if let Some(until) = decision.stored.lookups.unaccepted.and_then(Unaccepted::next_allowed_at) {
        ensure(
            until <= decision.context.now,
            Refusal::ChallengeTooSoon { until, wait_ms: until - decision.context.now },
        )?;
    }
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
    decision.outbox.tell(&new.parties(), event);
    decision.make_challenge(new.clone());
    Ok(new)
}
