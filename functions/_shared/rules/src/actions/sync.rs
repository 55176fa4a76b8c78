use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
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
pub struct Sync {
    /// The caller's own stream if absent.
    pub stream: Option<Stream>,
    /// Without it, no events are returned.
    pub after: Option<Whole<0, 9_007_199_254_740_991>>,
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
        Needs { challenges: true, room: Some(RoomQuery::Own), page, ..Needs::mud() }
    }

    fn decide(&self, turn: &mut Turn<'_>) -> Result<SyncReply, Refusal> {
        // The events of settling have no numbers until they are stored.
        turn.require_stored()?;
        let (player, Context { now, catalog, readings, .. }) = (turn.player()?, turn.context);
        let page = readings.page.clone().ok_or(Refusal::NotMember)?;
        let own = |challenge: &&Challenge| challenge.parties().contains(&player.id);
        Ok(SyncReply {
            player: player.view(catalog),
            world: World::seen_from(&player.profile.current_map_id, &readings.world.calendar, catalog, now),
            battle: turn.battle_state().ok(),
            duel: turn.duel_state().ok(),
            skirmish: turn.skirmish_state().ok(),
            room: turn.own_room_view(),
            challenges: turn.scene.challenges.iter().filter(own).cloned().collect(),
            stream: self.stream.unwrap_or(Stream::Player(player.id)),
            seq: page.seq,
            events: page.events,
            more: page.more,
            reset: page.reset,
        })
    }
}
