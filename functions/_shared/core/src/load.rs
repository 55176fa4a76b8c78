//! What the one read of a request returns, whichever game asked.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    document::Document,
    format::{FormatError, Match},
    id::MatchId,
    journal::Journal,
    time::Millis,
};

/// Reads a game's own rows from the answer of `madang_load`.
pub fn read_rows<'a, Rows: Deserialize<'a>>(answer: &'a str) -> serde_json::Result<Rows> {
    #[derive(Deserialize)]
    struct Answer<Rows> {
        snapshot: Rows,
    }
    serde_json::from_str::<Answer<Rows>>(answer).map(|answer| answer.snapshot)
}

/// A row of `madang.match`. Its document is still text, so that a bad one spoils nothing else in the load.
#[derive(Deserialize)]
pub struct MatchRow<'a> {
    id: MatchId,
    version: i64,
    is_running: bool,
    is_set_aside: bool,
    #[serde(borrow)]
    document: &'a RawValue,
    pauses: Option<Vec<Pause>>,
}

/// A time of maintenance, which no match's clocks count.
#[derive(Deserialize)]
struct Pause {
    from: Millis,
    /// `None` while it lasts.
    to: Option<Millis>,
}

impl Pause {
    fn ms_between(&self, earlier: Millis, later: Millis) -> i64 {
        (self.to.map_or(later, |to| to.min(later)) - self.from.max(earlier)).max(0)
    }
}

#[derive(Debug, Clone)]
pub struct StoredMatch<M> {
    pub version: i64,
    pub state: M,
    pub journal: Journal,
    /// How long maintenance has lasted since its last commit. A game puts its deadlines off by this before it settles.
    pub paused_ms: i64,
}

impl<M> StoredMatch<M> {
    /// For a replay, which has no row.
    pub fn without_row(state: M) -> Self {
        Self { version: 0, state, journal: Journal::default(), paused_ms: 0 }
    }
}

/// A match that this release cannot open. The request goes on as if it were not there.
#[derive(Debug, Clone)]
pub struct UnreadableMatch {
    pub id: MatchId,
    pub version: i64,
    pub is_running: bool,
    /// Whether the database knows already, and has stopped holding its players to it.
    pub is_set_aside: bool,
    pub error: FormatError,
}

/// A game's snapshot, with what the pipeline must know of it.
pub struct Loaded<Snapshot> {
    pub snapshot: Snapshot,
    /// The database's clock, or the last commit of a running match if that is later.
    pub now: Millis,
    pub unreadable: Vec<UnreadableMatch>,
}

impl<Snapshot> Loaded<Snapshot> {
    /// Joins the loads of two games.
    pub fn and<Other>(mut self, other: Loaded<Other>) -> Loaded<(Snapshot, Other)> {
        self.unreadable.extend(other.unreadable);
        Loaded {
            snapshot: (self.snapshot, other.snapshot),
            now: self.now.max(other.now),
            unreadable: self.unreadable,
        }
    }

    pub fn map<New>(self, build: impl FnOnce(Snapshot) -> New) -> Loaded<New> {
        Loaded { snapshot: build(self.snapshot), now: self.now, unreadable: self.unreadable }
    }
}

/// Opens the match that a load returned, if any. A game builds its snapshot on this with [`Loaded::map`].
pub fn open_match<M: Match>(row: Option<MatchRow<'_>>, now: Millis) -> Loaded<Option<StoredMatch<M>>> {
    let mut loaded = Loaded { snapshot: None, now, unreadable: Vec::new() };
    let Some(MatchRow { id, version, is_running, is_set_aside, document, pauses }) = row else {
        return loaded;
    };
    match Document::open(document.get()) {
        Ok(Document { state, journal, .. }) => {
            if is_running {
                loaded.now = now.max(journal.at);
            }
            let paused_ms =
                pauses.iter().flatten().map(|pause| pause.ms_between(journal.at, loaded.now)).sum();
            loaded.snapshot = Some(StoredMatch { version, state, journal, paused_ms });
        }
        Err(error) => {
            loaded.unreadable.push(UnreadableMatch { id, version, is_running, is_set_aside, error })
        }
    }
    loaded
}
