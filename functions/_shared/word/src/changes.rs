//! What a word decision has to store.

use madang_core::{
    changes::{Cause, Changes, MatchWrite, NewStep, Seats, StepWrite, record},
    event::{Event, Stream},
    journal::{Journal, Nothing},
    json::to_raw,
    rating::RatingWrite,
    tracked::Changed,
};
use serde::Serialize;

use crate::{
    decision::{Decision, Pace},
    event::RoomEvent,
    hangul::Word,
    leaderboard::{self, Placing},
    load::RoomFilter,
    lobby::StoredListing,
    ranking::PastGame,
    room::Room,
    stored::{GAME_KIND, GameInputs, GameSetup, ROOM_KIND},
};

/// A player is in one room at a time, whatever else they play.
const SLOT: &str = "room";

#[derive(Debug, Default, Serialize)]
pub struct Writes {
    /// Of a game that has just ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub word_result: Option<PastGame>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub word_placings: Vec<Placing>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub word_ratings: Vec<RatingWrite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found_no_room: Option<RoomFilter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
}

pub(crate) fn of(mut decision: Decision<'_>, cause: Cause<'_>) -> Changes<Writes> {
    let is_commanded = decision.room.as_ref().is_some_and(|room| room.changed() == Changed::ByCommand);
    decision.mark_caller_present();
    let Some(room) = decision.room.as_ref().filter(|room| room.changed() != Changed::No) else {
        return Changes { matches: Vec::new(), events: Vec::new(), writes: Writes::default() };
    };

    let stored = decision.stored.room.as_ref();
    let (document, step) = record_room(&decision, room, cause, is_commanded);
    let was_playing = stored.is_some_and(|stored| stored.state.game.is_some());
    let result = room.result.as_ref().filter(|_| was_playing);
    let finished_game = result.map(|result| MatchWrite {
        id: result.game_id,
        kind: GAME_KIND,
        version: None,
        due_at: None,
        document: document.clone(),
        step: None,
        seed_hash: Some(result.seed_hash.clone()),
        seats: None,
        listing: None,
    });
    let seats = || Seats { slot: SLOT, players: room.humans().map(|member| member.id).collect() };
    let room_write = MatchWrite {
        id: room.id,
        kind: ROOM_KIND,
        version: stored.map(|stored| stored.version),
        due_at: room.due_at(),
        document,
        step,
        seed_hash: None,
        seats: decision.news.members_changed.then(seats),
        listing: StoredListing::of(room).as_ref().map(to_raw),
    };
    Changes {
        matches: std::iter::once(room_write).chain(finished_game).collect(),
        events: events(&decision),
        writes: Writes {
            word_result: result.map(|result| PastGame::new(result.clone(), words_played(&decision))),
            word_placings: result.into_iter().flat_map(Placing::all_of).collect(),
            word_ratings: result.into_iter().flat_map(leaderboard::rating_writes).collect(),
            found_no_room: decision.found_no_room,
            pace: decision.pace,
        },
    }
}

/// Of a game that has just ended, and is no longer in the room.
fn words_played(decision: &Decision<'_>) -> Vec<Word> {
    let stored = decision.stored.room.iter().flat_map(|room| &room.state.game).flat_map(|game| &game.used);
    let new = decision.news.events.iter().filter_map(|worded| match &worded.event {
        RoomEvent::WordAccepted(accepted) => Some(&accepted.word),
        _ => None,
    });
    stored.chain(new).cloned().collect()
}

/// Each game has a journal of its own. A room between games has no steps.
fn record_room(
    decision: &Decision<'_>,
    room: &Room,
    cause: Cause<'_>,
    is_commanded: bool,
) -> (String, Option<StepWrite>) {
    let Some(stored) = &decision.stored.room else {
        return record(room, Journal::default(), None, decision.context);
    };
    let (game_id, mut journal, setup) = match (&stored.state.game, &room.game) {
        (Some(running), _) => (running.id, stored.journal.clone(), None),
        (None, Some(begun)) => (
            begun.id,
            Journal::default(),
            Some(GameSetup { room: stored.state.clone(), terms: begun.terms.clone() }),
        ),
        (None, None) => return record(room, Journal::default(), None, decision.context),
    };
    let edits = &decision.stored.edits;
    let inputs = GameInputs {
        edits: (journal.edits_revision != edits.revision).then(|| edits.words.clone()),
        departed: decision.stored.departed.clone(),
        paused_ms: Some(stored.paused_ms).filter(|&ms| ms > 0),
    };
    journal.edits_revision = edits.revision;
    let content = decision.lexicon.dictionary.hash;
    let step =
        NewStep { match_id: game_id, cause, is_commanded, setup, content, settings: Nothing {}, inputs };
    record(room, journal, Some(step), decision.context)
}

pub(crate) fn events(decision: &Decision<'_>) -> Vec<Event> {
    let Some(room) = &decision.room else { return Vec::new() };
    let events = &decision.news.events;
    let first_seq = room.seq + 1 - events.len() as i64;
    let numbered = events.iter().zip(first_seq..);
    numbered
        .map(|(event, seq)| Event { seq: Some(seq), ..Event::new(Stream::Room(room.id), event) })
        .collect()
}
