//! The word chain's part of the load, the decision and the commit.
//!
//! The pipeline reaches it only through [`ROOMS`], so a function that does not name that links none of it.

use std::rc::Rc;

use madang_rules::{
    actions::Command,
    journal::Recorder,
    play::{Context, Played, play},
    scene::Scene,
    word::{
        dictionary::Dictionary,
        ranking::GameResult,
        room::Room,
        view::{Leaderboard, RoomListing},
    },
};
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::{
    change::MatchChange,
    content::DICTIONARY,
    fault::Fault,
    snapshot::{self, MatchRow, Snapshot, WordEdits},
};

pub struct Rooms {
    pub dictionary: &'static Dictionary<'static>,
    pub read: fn(&RawValue, &mut Snapshot) -> Result<(), Fault>,
    pub play: fn(&Scene, Option<&dyn Command>, Context<'_>) -> Played,
    pub write: fn(&Snapshot, &Recorder<'_>) -> RoomChange,
}

pub static ROOMS: Rooms = Rooms { dictionary: &DICTIONARY, read, play, write };

#[derive(Default, Deserialize)]
#[serde(default)]
struct Rows {
    room: Option<MatchRow<Room>>,
    /// Only if they differ from the Worker's.
    edits: Option<WordEdits>,
    report: Option<Report>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Report {
    Rooms(Vec<RoomListing>),
    Leaderboard(Leaderboard),
    History(Vec<GameResult>),
}

fn read(rows: &RawValue, snapshot: &mut Snapshot) -> Result<(), Fault> {
    let rows: Rows =
        serde_json::from_str(rows.get()).map_err(|error| Fault::Internal(format!("madang_load: {error}")))?;
    (snapshot.scene.room, snapshot.room) = snapshot::open(rows.room)?;
    if let Some(newer) = rows.edits {
        snapshot.edits = Rc::new(newer);
    }
    match rows.report {
        Some(Report::Rooms(rooms)) => snapshot.readings.rooms = rooms,
        Some(Report::Leaderboard(leaderboard)) => snapshot.readings.leaderboard = leaderboard,
        Some(Report::History(history)) => snapshot.readings.history = history,
        None => {}
    }
    Ok(())
}

#[derive(Default)]
pub struct RoomChange {
    /// The room, and a game that has just ended in it.
    pub matches: Vec<MatchChange>,
    pub events: Vec<Box<RawValue>>,
    pub result: Option<Box<RawValue>>,
}

fn write(snapshot: &Snapshot, recorder: &Recorder<'_>) -> RoomChange {
    let (old, played) = (snapshot.scene.room.as_ref(), recorder.played);
    let Some((room, record)) = played.scene.room.as_ref().zip(recorder.room(&snapshot.room.journal)) else {
        return RoomChange::default();
    };
    let old_game = old.and_then(|old| old.game.as_ref());
    let result = old_game.and(room.result.as_ref());
    // A finished game keeps the room as it stood, for replay.
    let finished = result.map(|result| MatchChange {
        id: result.game_id,
        kind: "word",
        version: None,
        due_at: None,
        document: record.document.clone(),
        step: None,
        seed_hash: Some(result.seed_hash.clone()),
        seats: None,
        listing: None,
    });

    let humans = |room: &Room| room.humans().map(|member| member.id).collect::<Vec<_>>();
    let steps_of = room.game.as_ref().or(old_game).map_or(room.id, |game| game.id);
    let change = MatchChange {
        version: old.map(|_| snapshot.room.version),
        seats: Some(humans(room)).filter(|seats| old.map(humans).as_ref() != Some(seats)),
        listing: room.listing().and_then(|listing| to_raw_value(&listing).ok()),
        ..MatchChange::new(room.id, "room", room.due_at(), record, steps_of)
    };
    RoomChange {
        matches: std::iter::once(change).chain(finished).collect(),
        events: played.out.to_room.iter().filter_map(|event| to_raw_value(event).ok()).collect(),
        result: result.and_then(|result| to_raw_value(result).ok()),
    }
}
