//! What a word command asks to have loaded, and what it gets.

use std::rc::Rc;

use madang_core::{
    id::{MatchId, PlayerId},
    load::{Loaded, MatchRow, StoredMatch, open_match, read_rows},
    rating::Stakes,
    time::Millis,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};
use serde_json::value::RawValue;

use crate::{
    dictionary::Edits, game::Terms, join_code::JoinCode, leaderboard::Leaderboard, lobby::RoomListing,
    ranking::PastGame, room::Room, settings::Preset,
};

#[derive(Debug, Clone, Default, Serialize)]
pub struct LoadPlan {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomQuery>,
    pub own_names: bool,
    /// Those of the room's members.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stakes: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<ReportQuery>,
    /// Those that the Worker has already. The load sends the edits only if they have changed since.
    #[serde(rename = "edits_revision", serialize_with = "revision")]
    pub known_edits: Rc<RevisedEdits>,
}

fn revision<S: Serializer>(edits: &RevisedEdits, serializer: S) -> Result<S::Ok, S::Error> {
    edits.revision.serialize(serializer)
}

impl LoadPlan {
    pub fn room(query: RoomQuery) -> Self {
        Self { room: Some(query), ..Self::default() }
    }
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum RoomQuery {
    Id { id: MatchId },
    Own,
    OwnElseId { id: MatchId },
    OwnElseCode { code: JoinCode },
    OwnElseOpen(RoomFilter),
}

/// Fields that an open room's listing must have. One that is `None` matches any.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct RoomFilter {
    pub preset: Option<Preset>,
    wants_strangers: bool,
}

impl RoomFilter {
    pub fn for_quick_match(preset: Option<Preset>) -> Self {
        Self { preset, wants_strangers: true }
    }
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ReportQuery {
    Rooms,
    Leaderboard,
    History,
}

#[derive(Debug, Clone, Default)]
pub struct Snapshot {
    pub room: Option<StoredMatch<Room>>,
    /// The room's members who have lost their seats to a ban, or with their accounts.
    pub departed: Vec<PlayerId>,
    pub edits: Rc<RevisedEdits>,
    /// It changes whenever `edits` may have.
    pub settings_version: String,
    /// `None` for a caller who has no profile, or if the plan did not ask.
    pub own_names: Option<OwnNames>,
    pub report: Report,
    /// For a game that starts now.
    pub terms: Terms,
}

impl Snapshot {
    pub(crate) fn paused_ms(&self) -> i64 {
        self.room.as_ref().map_or(0, |stored| stored.paused_ms)
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct RevisedEdits {
    pub revision: i64,
    pub words: Edits,
}

/// What the caller's profile calls them.
#[derive(Debug, Clone, Deserialize)]
pub struct OwnNames {
    pub character: Option<String>,
    pub nickname: Option<String>,
}

/// Only the part that the plan asked for is set.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Report {
    #[serde(deserialize_with = "readable_entries")]
    pub rooms: Option<Vec<RoomListing>>,
    pub leaderboard: Option<Leaderboard>,
    #[serde(deserialize_with = "readable_entries")]
    pub history: Option<Vec<PastGame>>,
}

/// Each entry comes from another match. One that a later release wrote must not hide the rest.
fn readable_entries<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    input: D,
) -> Result<Option<Vec<T>>, D::Error> {
    let entries = Vec::<&RawValue>::deserialize(input)?;
    Ok(Some(entries.iter().filter_map(|entry| serde_json::from_str(entry.get()).ok()).collect()))
}

#[derive(Deserialize)]
struct Rows<'a> {
    now: Millis,
    #[serde(default)]
    settings_version: String,
    #[serde(borrow)]
    word_chain: Option<WordRows<'a>>,
}

#[derive(Default, Deserialize)]
struct WordRows<'a> {
    #[serde(borrow)]
    room: Option<MatchRow<'a>>,
    #[serde(default)]
    seated: Vec<PlayerId>,
    edits: Option<RevisedEdits>,
    own_names: Option<OwnNames>,
    report: Option<Report>,
    stakes: Option<Stakes>,
}

pub(crate) fn open(answer: &str, plan: &LoadPlan) -> serde_json::Result<Loaded<Snapshot>> {
    let Rows { now, settings_version, word_chain } = read_rows(answer)?;
    let WordRows { room, seated, edits, own_names, report, stakes } = word_chain.unwrap_or_default();
    Ok(open_match::<Room>(room, now).map(|room| Snapshot {
        departed: room
            .iter()
            .flat_map(|room| room.state.humans())
            .map(|it| it.id)
            .filter(|id| !seated.contains(id))
            .collect(),
        room,
        edits: edits.map_or_else(|| Rc::clone(&plan.known_edits), Rc::new),
        settings_version,
        own_names,
        report: report.unwrap_or_default(),
        terms: Terms { stakes, ..Terms::default() },
    }))
}
