use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{
    action::Action,
    dice::Dice,
    id::{MatchId, PlayerId},
    refusal::{Failure, ensure},
    tracked::Tracked,
};

use super::{TurnNo, on_own_turn};
use crate::{
    WordChain,
    computer::ComputerLevel,
    decision::{Decision, Pace},
    item::Item,
    join_code::JoinCode,
    leaderboard::Leaderboard,
    load::{LoadPlan, Report, ReportQuery, RoomFilter, RoomQuery},
    lobby::RoomListing,
    ranking::PastGame,
    refusal::Refusal,
    room::Room,
    settings::{Preset, Settings, SettingsChange},
    view::RoomView,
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
        /// A private room is in no list, and is entered by its `join_code` alone.
        #[serde(skip_serializing_if = "Option::is_none")]
        private: Option<bool>,
    },
    List {},
    /// Joins a room that wants strangers, near in rating and then the fullest, or opens one. Without `preset`, a `default` or `classic` one.
    QuickMatch {
        preset: Option<Preset>,
    },
    Leaderboard {},
    History {},
    Join {
        room_id: MatchId,
    },
    /// Joins a private room.
    JoinByCode {
        code: String,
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
    pub history: Option<Vec<PastGame>>,
    /// From `item`: `ok`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<&'static str>,
    /// From the item `word_hint`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hints: Option<Vec<String>>,
}

/// What a refusal adds to the common fields.
#[derive(Debug, Serialize, JsonSchema)]
pub struct RoomFailure {
    /// From the word functions, to a member.
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<RoomView>,
    /// With `already_in_room`: that room.
    #[serde(skip_serializing_if = "Option::is_none")]
    room_id: Option<MatchId>,
}

impl Action for RoomCommand {
    const FUNCTION: &'static str = "word-room";
    const HAS_ACTIONS: bool = true;
    type Game = WordChain;
    type Reply = RoomReply;

    fn load_plan(&self) -> LoadPlan {
        let report = |query| LoadPlan { report: Some(query), ..LoadPlan::default() };
        let to_enter = |query| LoadPlan { own_names: true, ..LoadPlan::room(query) };
        match *self {
            Self::List {} => report(ReportQuery::Rooms),
            Self::Leaderboard {} => report(ReportQuery::Leaderboard),
            Self::History {} => report(ReportQuery::History),
            Self::Create { .. } => to_enter(RoomQuery::Own),
            Self::QuickMatch { preset } => {
                to_enter(RoomQuery::OwnElseOpen(RoomFilter::for_quick_match(preset)))
            }
            Self::Join { room_id } => to_enter(RoomQuery::OwnElseId { id: room_id }),
            Self::JoinByCode { ref code } => to_enter(RoomQuery::OwnElseCode { code: JoinCode::typed(code) }),
            Self::Start { room_id } => {
                LoadPlan { stakes: true, ..LoadPlan::room(RoomQuery::Id { id: room_id }) }
            }
            Self::Ready { room_id, .. }
            | Self::Leave { room_id }
            | Self::Tick { room_id }
            | Self::Item { room_id, .. }
            | Self::AddComputer { room_id, .. }
            | Self::Kick { room_id, .. }
            | Self::Settings { room_id, .. } => LoadPlan::room(RoomQuery::Id { id: room_id }),
        }
    }

    fn is_move(&self) -> bool {
        matches!(self, Self::Item { .. } | Self::Tick { .. })
    }

    fn decide(&self, decision: &mut Decision<'_>) -> Result<RoomReply, Refusal> {
        let (caller, context) = (decision.caller()?, decision.context);
        let mut reply = RoomReply::default();
        match self {
            Self::List {} | Self::Leaderboard {} | Self::History {} => {
                let Report { rooms, leaderboard, history } = decision.stored.report.clone();
                return Ok(RoomReply { rooms, leaderboard, history, ..reply });
            }
            Self::Create { preset, settings, private } => {
                require_no_other_room(|_| false, decision)?;
                open(
                    preset.unwrap_or_default(),
                    &settings.clone().unwrap_or_default(),
                    *private == Some(true),
                    decision,
                )?;
            }
            Self::QuickMatch { preset } if decision.room.is_none() => {
                decision.found_no_room = Some(RoomFilter::for_quick_match(*preset));
                open(preset.unwrap_or_default(), &SettingsChange::default(), false, decision)?;
            }
            Self::QuickMatch { .. } => join(decision)?,
            Self::Join { room_id } => {
                require_no_other_room(|room| room.id == *room_id, decision)?;
                let is_shut_out = |room: &Room| room.join_code.is_some() && !room.has(caller);
                ensure(!decision.room.as_deref().is_some_and(is_shut_out), Refusal::RoomNotFound)?;
                join(decision)?;
            }
            Self::JoinByCode { code } => {
                require_no_other_room(|room| room.join_code == Some(JoinCode::typed(code)), decision)?;
                join(decision)?;
            }
            Self::Item { item, turn_no, .. } => {
                reply.hints = on_own_turn(decision, *turn_no, |game| game.use_item(*item, context.now))?;
                reply.code = Some("ok");
                reply.message = Some(wording::ITEM_USED);
            }
            Self::Tick { .. } => _ = decision.in_own_room()?,
            Self::Ready { ready, .. } => decision.in_own_room()?.set_ready(caller, *ready)?,
            Self::Start { .. } => {
                let terms = decision.stored.terms.clone();
                decision.in_own_room()?.start(caller, terms, context.new_dice())?;
            }
            Self::Leave { .. } => decision.in_own_room()?.leave(caller),
            Self::AddComputer { level, .. } => {
                let id = PlayerId(context.new_dice().mint());
                decision.in_own_room()?.add_computer(caller, id, *level)?;
            }
            Self::Kick { player_id, .. } => decision.in_own_room()?.kick(caller, *player_id)?,
            Self::Settings { settings, .. } => decision.in_own_room()?.change_settings(caller, settings)?,
        }
        let is_shared = decision.room.iter().flat_map(|room| room.humans()).any(|member| member.id != caller);
        decision.pace = self.pace().filter(|_| is_shared);
        Ok(RoomReply { room: Some(decision.room_view()?), ..reply })
    }

    fn explain(&self, refusal: &Refusal, settled: &Decision<'_>) -> String {
        let room_id = match refusal {
            Refusal::AlreadyInRoom { room } => Some(*room),
            _ => None,
        };
        Failure::of(refusal).to_json_with(&RoomFailure { room: settled.own_room_view(), room_id })
    }
}

impl RoomCommand {
    /// `None` for what cannot be repeated at will.
    fn pace(&self) -> Option<Pace> {
        match self {
            Self::QuickMatch { .. }
            | Self::Join { .. }
            | Self::JoinByCode { .. }
            | Self::Ready { .. }
            | Self::AddComputer { .. }
            | Self::Kick { .. }
            | Self::Settings { .. } => Some(Pace::Limited),
            Self::Leave { .. } => Some(Pace::Counted),
            Self::Create { .. }
            | Self::List {}
            | Self::Leaderboard {}
            | Self::History {}
            | Self::Start { .. }
            | Self::Tick { .. }
            | Self::Item { .. } => None,
        }
    }
}

/// A player has one room. If another than the wanted one was loaded, it is theirs.
fn require_no_other_room(is_wanted: impl Fn(&Room) -> bool, decision: &Decision<'_>) -> Result<(), Refusal> {
    match decision.room.as_deref() {
        Some(room) if !is_wanted(room) => Err(Refusal::AlreadyInRoom { room: room.id }),
        _ => Ok(()),
    }
}

fn open(
    preset: Preset,
    settings: &SettingsChange,
    is_private: bool,
    decision: &mut Decision<'_>,
) -> Result<(), Refusal> {
    let mut dice = decision.context.new_dice();
    let room = Room::new(MatchId(dice.mint()), preset, Settings::from(preset).with(settings)?);
    let join_code = is_private.then(|| JoinCode::draw(&mut dice));
    decision.room = Some(Tracked::created(Room { join_code, ..room }));
    join(decision)
}

fn join(decision: &mut Decision<'_>) -> Result<(), Refusal> {
    let (caller, name) = (decision.caller()?, decision.caller_name()?);
    decision.in_room()?.join(caller, name)
}
