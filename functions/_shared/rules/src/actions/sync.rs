use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::Action;
use crate::{
    battle::view::BattleState,
    duel::{Challenge, view::DuelState},
    event::{PlayerEvent, Stream},
    figure::Whole,
    mud::view::{PlayerView, World},
    play::{Context, Turn},
    refusal::Refusal,
    scene::{Needs, PageQuery, RoomQuery},
    skirmish::view::SkirmishState,
    word::{event::WordedRoomEvent, view::RoomView},
};

/// The caller's whole present state, and the events that they missed.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Sync {
    /// The caller's own stream if absent.
    pub stream: Option<Stream>,
    /// Without it, no events are returned.
    pub after: Option<Whole<0, 9_007_199_254_740_991>>,
    /// Asks that the battle's or the duel's `battleLog` start from its first entry.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub whole_log: bool,
    /// An `Idempotency-Key`, to learn what came of that request without sending it again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome_of: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SyncReply {
    pub player: PlayerView,
    pub world: World,
    /// Of the three fights, the current or else the last one is set.
    pub battle: Option<BattleState>,
    pub duel: Option<DuelState>,
    pub skirmish: Option<SkirmishState>,
    pub room: Option<RoomView>,
    /// Open challenges, to and from the caller.
    pub challenges: Vec<Challenge>,
    pub stream: Stream,
    /// The stream's latest number.
    pub seq: i64,
    #[schemars(with = "Vec<StreamEvent>")]
    pub events: Vec<Box<RawValue>>,
    /// More events follow these: ask again after the last.
    pub more: bool,
    /// The events asked for are gone. Take the state here, and go on from `seq`.
    pub reset: bool,
    /// The reply to the request that `outcomeOf` names. Absent unless that was committed in the last hour.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    pub outcome: Option<Box<RawValue>>,
}

/// An event as it is stored and broadcast. The commit adds the number.
#[derive(Debug, Serialize, JsonSchema)]
pub struct StreamEvent {
    pub seq: i64,
    #[serde(flatten)]
    pub event: AnyEvent,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum AnyEvent {
    Player(PlayerEvent),
    Room(WordedRoomEvent),
}

impl Action for Sync {
    const FUNCTION: &'static str = "sync";
    type Reply = SyncReply;

    fn needs(&self) -> Needs {
        let page = Some(PageQuery { stream: self.stream, after: self.after.map(Whole::get) });
        let (fight_log, outcome_of) = (self.whole_log, self.outcome_of.clone());
        Needs { challenges: true, room: Some(RoomQuery::Own), page, fight_log, outcome_of, ..Needs::mud() }
    }

    fn decide(&self, turn: &mut Turn<'_>) -> Result<SyncReply, Refusal> {
        // The events of settling have no numbers until they are stored.
        turn.require_stored()?;
        let (player, Context { now, catalog, readings, .. }) = (turn.player()?, turn.context);
        let page = readings.page.clone().ok_or(Refusal::NotMember)?;
        let own = |challenge: &&Challenge| challenge.parties().contains(&player.id);
        let (mut battle, mut duel) = (turn.battle_state().ok(), turn.duel_state().ok());
        if let Some(battle) = &mut battle {
            prepend(&readings.fight_log, &mut battle.battle_log, |entry| entry.no);
        }
        if let Some(duel) = &mut duel {
            prepend(&readings.fight_log, &mut duel.battle_log, |entry| entry.heading.no);
        }
        Ok(SyncReply {
            player: player.view(catalog),
            world: World::seen_from(&player.profile.current_map_id, &readings.world.calendar, catalog, now),
            battle,
            duel,
            skirmish: turn.skirmish_state().ok(),
            room: turn.own_room_view(),
            challenges: turn.scene.challenges.iter().filter(own).cloned().collect(),
            stream: self.stream.unwrap_or(Stream::Player(player.id)),
            seq: page.seq,
            events: page.events,
            more: page.more,
            reset: page.reset,
            outcome: readings.outcome.clone(),
        })
    }
}

/// Puts the entries that the fight's events hold in front of the few that its document keeps.
fn prepend<Entry: DeserializeOwned>(
    announced: &[Box<RawValue>],
    log: &mut Vec<Entry>,
    no: fn(&Entry) -> u32,
) {
    let first_kept = log.first().map_or(u32::MAX, no);
    // A duel's move that an older release announced has no heading, and so is no entry.
    let entries = announced.iter().filter_map(|entry| serde_json::from_str(entry.get()).ok());
    log.splice(..0, entries.filter(|entry| no(entry) < first_kept));
}
