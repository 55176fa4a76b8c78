//! The load: one read of all that a command needs.

use std::{cell::RefCell, rc::Rc};

use madang_rules::{
    duel::Challenge,
    id::PlayerId,
    journal::{Document, FORMAT, Journal, Versions},
    mud::player::Player,
    scene::{Fight, Needs, Readings, Scene, WorldSettings},
    time::Millis,
    word::dictionary::Edits,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{fault::Fault, rooms::Rooms, store::Store};

#[derive(Default, Deserialize)]
pub struct WordEdits {
    pub revision: i64,
    pub words: Edits,
}

// The load sends the edits only when they differ from these.
thread_local!(static EDITS: RefCell<Rc<WordEdits>> = RefCell::default());

#[derive(Serialize)]
struct Arguments<'a> {
    p_request: Request<'a>,
}

#[derive(Serialize)]
struct Request<'a> {
    caller: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<&'a str>,
    edits_revision: i64,
    #[serde(flatten)]
    needs: &'a Needs,
}

/// The stored reply to a request that was committed before.
#[derive(Deserialize)]
pub struct Receipt {
    pub fingerprint: String,
    pub reply: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Receipt(Receipt),
    Snapshot(Box<Rows>),
}

#[derive(Deserialize)]
struct Rows {
    now: Millis,
    /// Null where there is no such player.
    players: Vec<Option<PlayerRow>>,
    fight: Option<MatchRow<Fight>>,
    challenges: Option<Vec<Challenge>>,
    word_chain: Option<Box<RawValue>>,
    world: Option<WorldSettings>,
    readings: Option<Readings>,
}

#[derive(Deserialize)]
struct PlayerRow {
    version: i64,
    player: Player,
}

#[derive(Deserialize)]
pub struct MatchRow<T> {
    version: i64,
    document: Document<T>,
}

/// What the commit needs to know of a loaded match.
#[derive(Default)]
pub struct Bookmark {
    pub version: i64,
    pub journal: Journal,
}

pub struct Snapshot {
    pub now: Millis,
    pub scene: Scene,
    pub readings: Readings,
    pub edits: Rc<WordEdits>,
    pub versions: Versions,
    pub fight: Bookmark,
    pub room: Bookmark,
}

pub enum Loaded {
    Repeat(Receipt),
    Fresh(Box<Snapshot>),
}

pub fn open<T>(row: Option<MatchRow<T>>) -> Result<(Option<T>, Bookmark), Fault> {
    match row {
        None => Ok((None, Bookmark::default())),
        Some(MatchRow { version, document: Document { format: FORMAT, state, journal } }) => {
            Ok((Some(state), Bookmark { version, journal }))
        }
        // After a rollback. Writing it back in our format would lose what we cannot read.
        Some(row) => Err(Fault::Internal(format!(
            "a match has format {}; this release reads {FORMAT}",
            row.document.format
        ))),
    }
}

pub async fn load(
    store: &Store<'_>,
    caller: Option<PlayerId>,
    key: Option<&str>,
    needs: &Needs,
    rooms: Option<&Rooms>,
) -> Result<Loaded, Fault> {
    let edits = EDITS.with_borrow(Rc::clone);
    let p_request = Request { caller, key, edits_revision: edits.revision, needs };
    let rows = match store.call("madang_load", &Arguments { p_request }).await? {
        Answer::Receipt(receipt) => return Ok(Loaded::Repeat(receipt)),
        Answer::Snapshot(rows) => *rows,
    };
    let (mut players, mut versions) = (Vec::new(), Versions::new());
    for PlayerRow { version, mut player } in rows.players.into_iter().flatten() {
        player.tidy_inventory();
        versions.insert(player.id, version);
        players.push(player);
    }
    let (fight, bookmark) = open(rows.fight)?;
    let mut snapshot = Box::new(Snapshot {
        now: rows.now,
        scene: Scene { players, fight, room: None, challenges: rows.challenges.unwrap_or_default() },
        readings: Readings { world: rows.world.unwrap_or_default(), ..rows.readings.unwrap_or_default() },
        edits,
        versions,
        fight: bookmark,
        room: Bookmark::default(),
    });
    if let Some((rooms, rows)) = rooms.zip(rows.word_chain) {
        (rooms.read)(&rows, &mut snapshot)?;
        EDITS.set(Rc::clone(&snapshot.edits));
    }
    // Time never runs backwards for a match.
    snapshot.now = snapshot.now.max(snapshot.fight.journal.at).max(snapshot.room.journal.at);
    Ok(Loaded::Fresh(snapshot))
}
