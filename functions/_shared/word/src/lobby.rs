//! A room between games, as its members and those looking for one see it.

use madang_core::{
    id::{MatchId, PlayerId},
    time::Millis,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    computer::ComputerLevel,
    join_code::JoinCode,
    room::Room,
    settings::{Preset, Settings},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoomStatus {
    Waiting,
    Playing,
    Closed,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct RoomMember {
    pub id: PlayerId,
    pub name: String,
    pub computer: Option<ComputerLevel>,
    pub ready: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Lobby {
    pub status: RoomStatus,
    pub host: Option<PlayerId>,
    pub members: Vec<RoomMember>,
    /// The ids of those who are ready.
    pub ready: Vec<PlayerId>,
    pub settings: Settings,
}

/// A row of the list of open rooms.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RoomListing {
    pub id: MatchId,
    pub preset: Preset,
    pub host_name: String,
    pub member_count: usize,
    pub settings: Settings,
}

impl Lobby {
    pub fn of(room: &Room) -> Self {
        let members = room.members.iter();
        Self {
            status: match (room.host(), &room.game) {
                (None, _) => RoomStatus::Closed,
                (_, None) => RoomStatus::Waiting,
                (_, Some(_)) => RoomStatus::Playing,
            },
            host: room.host(),
            ready: members.clone().filter(|member| member.ready).map(|member| member.id).collect(),
            members: members
                .map(|it| RoomMember {
                    id: it.id,
                    name: it.name.clone(),
                    computer: it.computer,
                    ready: it.ready,
                })
                .collect(),
            settings: room.settings.clone(),
        }
    }
}

impl RoomListing {
    /// `None` unless it can be joined.
    pub fn of(room: &Room) -> Option<Self> {
        let host = room.humans().next().filter(|_| room.is_open())?;
        Some(Self {
            id: room.id,
            preset: room.preset,
            host_name: host.name.clone(),
            member_count: room.members.len(),
            settings: room.settings.clone(),
        })
    }
}

/// What the database finds a room by.
#[derive(Serialize)]
#[serde(untagged)]
pub enum StoredListing<'a> {
    /// Kept during a game too, so that a friend who comes late is told `in_progress`.
    Private { join_code: &'a JoinCode },
    Public {
        /// The list, and a quick match, take the highest first. That is the fullest, which is nearest to starting.
        priority: usize,
        wants_strangers: bool,
        host_away_at: Millis,
        #[serde(flatten)]
        listing: RoomListing,
    },
}

impl<'a> StoredListing<'a> {
    pub fn of(room: &'a Room) -> Option<Self> {
        let host_away_at = room.host_away_at()?;
        Some(match &room.join_code {
            Some(join_code) => Self::Private { join_code },
            None => Self::Public {
                priority: room.members.len(),
                wants_strangers: room.wants_strangers(),
                host_away_at,
                listing: RoomListing::of(room)?,
            },
        })
    }
}
