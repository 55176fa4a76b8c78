use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Action, Failure,
    submit_word::{TurnNo, on_own_turn},
};
use crate::{
    dice::{Dice, SeededDice},
    event::NoOpenRoom,
    id::{MatchId, PlayerId},
    mud::chat::Person,
    play::{Context, Turn},
    refusal::{Refusal, ensure},
    scene::{Needs, Report, RoomQuery},
    word::{
        computer::ComputerLevel,
        item::Item,
        ranking::GameResult,
        room::{Room, Session},
        settings::{Preset, SettingsChange},
        view::{Leaderboard, RoomListing, RoomView},
    },
    wording,
};

/// Everything in the word chain but playing a word.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(tag = "action")]
pub enum RoomCommand {
    Create {
        preset: Option<Preset>,
        settings: Option<SettingsChange>,
    },
    List {},
    /// Joins the fullest open room, of `preset` if given, or opens one.
    QuickMatch {
        preset: Option<Preset>,
    },
    Leaderboard {},
    History {},
    Join {
        room_id: MatchId,
    },
    Ready {
        room_id: MatchId,
        ready: bool,
    },
    Start {
        room_id: MatchId,
    },
    Leave {
        room_id: MatchId,
    },
    /// Applies what is due, and returns the snapshot.
    Tick {
        room_id: MatchId,
    },
    Item {
        room_id: MatchId,
        item: Item,
        turn_no: TurnNo,
    },
    AddComputer {
        room_id: MatchId,
        level: ComputerLevel,
    },
    Kick {
        room_id: MatchId,
        player_id: PlayerId,
    },
    Settings {
        room_id: MatchId,
        settings: SettingsChange,
    },
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct RoomReply {
    /// From all but `list`, `leaderboard` and `history`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rooms: Option<Vec<RoomListing>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leaderboard: Option<Leaderboard>,
    /// The caller's last twenty games, newest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<Vec<GameResult>>,
    /// From `item`: `ok`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<&'static str>,
    /// From the item `word_hint`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hints: Option<Vec<String>>,
}

impl Action for RoomCommand {
    const FUNCTION: &'static str = "word-room";
    const HAS_ACTIONS: bool = true;
    type Reply = RoomReply;

    fn needs(&self) -> Needs {
        let report = |report| Needs { report: Some(report), ..Needs::default() };
        match *self {
            Self::List {} => report(Report::Rooms),
            Self::Leaderboard {} => report(Report::Leaderboard),
            Self::History {} => report(Report::History),
            Self::Create { .. } => Needs::room(RoomQuery::Own),
            Self::QuickMatch { preset } => Needs::room(RoomQuery::OwnElseOpen { preset }),
            Self::Join { room_id } => Needs::room(RoomQuery::OwnElseId { id: room_id }),
            Self::Ready { room_id, .. }
            | Self::Start { room_id }
            | Self::Leave { room_id }
            | Self::Tick { room_id }
            | Self::Item { room_id, .. }
            | Self::AddComputer { room_id, .. }
            | Self::Kick { room_id, .. }
            | Self::Settings { room_id, .. } => Needs::room(RoomQuery::Id { id: room_id }),
        }
    }

    fn decide(&self, turn: &mut Turn<'_>) -> Result<RoomReply, Refusal> {
        let (caller, Context { now, entropy, readings, .. }) = (turn.caller()?, turn.context);
        let mut reply = RoomReply::default();
        match self {
            Self::List {} => return Ok(RoomReply { rooms: Some(readings.rooms.clone()), ..reply }),
            Self::Leaderboard {} => {
                return Ok(RoomReply { leaderboard: Some(readings.leaderboard.clone()), ..reply });
            }
            Self::History {} => return Ok(RoomReply { history: Some(readings.history.clone()), ..reply }),
            Self::Create { preset, settings } => {
                require_only(None, turn)?;
                open(preset.unwrap_or_default(), &settings.clone().unwrap_or_default(), turn)?;
            }
            Self::QuickMatch { preset } if turn.scene.room.is_none() => {
                turn.out.found_no_room = Some(NoOpenRoom { preset: *preset });
                open(preset.unwrap_or_default(), &SettingsChange::default(), turn)?;
            }
            Self::QuickMatch { .. } => join(turn)?,
            Self::Join { room_id } => {
                require_only(Some(*room_id), turn)?;
                join(turn)?;
            }
            Self::Item { item, turn_no, .. } => {
                reply.hints = on_own_turn(turn, *turn_no, |table| table.use_item(*item, now))?;
                (reply.code, reply.message) = (Some("ok"), Some(wording::word::ITEM_USED));
            }
            Self::Tick { .. } => ensure(turn.session()?.room.has(caller), Refusal::NotMember)?,
            Self::Ready { ready, .. } => as_member(turn)?.set_ready(caller, *ready)?,
            Self::Start { .. } => as_member(turn)?.start(caller, SeededDice::new(entropy))?,
            Self::Leave { .. } => as_member(turn)?.leave(caller),
            Self::AddComputer { level, .. } => {
                let id = PlayerId(turn.fresh.mint());
                as_member(turn)?.add_computer(caller, id, *level)?;
            }
            Self::Kick { player_id, .. } => as_member(turn)?.kick(caller, *player_id)?,
            Self::Settings { settings, .. } => as_member(turn)?.change_settings(caller, settings)?,
        }
        Ok(RoomReply { room: Some(turn.room_view()?), ..reply })
    }

    fn explain(&self, refusal: &Refusal, turn: &Turn<'_>) -> Failure {
        Failure { room: turn.own_room_view(), ..refusal.into() }
    }
}

fn as_member<'a>(turn: &'a mut Turn<'_>) -> Result<Session<'a>, Refusal> {
    turn.require_stored()?;
    let caller = turn.caller()?;
    let session = turn.session()?;
    ensure(session.room.has(caller), Refusal::NotMember)?;
    Ok(session)
}

/// A player has one room. If another than `wanted` was loaded, it is theirs.
fn require_only(wanted: Option<MatchId>, turn: &Turn<'_>) -> Result<(), Refusal> {
    turn.require_stored()?;
    match &turn.scene.room {
        Some(room) if Some(room.id) != wanted => Err(Refusal::AlreadyInRoom { room: room.id }),
        _ => Ok(()),
    }
}

fn open(preset: Preset, settings: &SettingsChange, turn: &mut Turn<'_>) -> Result<(), Refusal> {
    turn.scene.room = Some(Room::new(MatchId(turn.fresh.mint()), preset, settings));
    join(turn)
}

fn join(turn: &mut Turn<'_>) -> Result<(), Refusal> {
    turn.require_stored()?;
    let id = turn.caller()?;
    let name = turn.context.readings.display_name.clone().ok_or(Refusal::NoProfile)?;
    turn.session()?
        .join(&Person { id, name: if name.is_empty() { wording::word::guest_name(id) } else { name } })
}
