//! The commit: one write of all that a decision changed.

use madang_rules::{
    changes::Changes,
    denial::Denial,
    id::{MatchId, PlayerId},
    load::UnreadableMatch,
};
use serde::{Deserialize, Serialize};

use crate::{fault::Fault, load::Receipt, store::Store};

#[derive(Serialize)]
pub struct NewReceipt<'a> {
    pub key: &'a str,
    pub fingerprint: &'a str,
    pub reply: &'a str,
}

/// Whose request a commit answers. The database counts what it stores against them.
#[derive(Serialize)]
pub struct Origin<'a> {
    pub caller: Option<PlayerId>,
    pub is_commanded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receipt: Option<NewReceipt<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CommitResult {
    Committed {},
    /// Something changed since the load, and nothing was written.
    Stale {},
    /// A copy of the request got there first.
    Repeat(Receipt),
    /// Nothing was written.
    Denied(Denial),
}

#[derive(Serialize)]
struct Arguments<Change> {
    p_change: Change,
}

pub async fn commit<Writes: Serialize>(
    store: &Store<'_>,
    changes: &Changes<Writes>,
    origin: Origin<'_>,
) -> Result<CommitResult, Fault> {
    #[derive(Serialize)]
    struct Change<'a, Writes> {
        #[serde(flatten)]
        origin: Origin<'a>,
        #[serde(flatten)]
        changes: &'a Changes<Writes>,
    }
    store.call("madang_commit", &Arguments { p_change: Change { origin, changes } }).await
}

/// Tells the database not to hold anyone to this match while it stays as it is. Its row is not touched.
pub async fn set_aside(store: &Store<'_>, unreadable: &UnreadableMatch) -> Result<(), Fault> {
    #[derive(Serialize)]
    struct Change {
        unreadable: Mark,
    }
    #[derive(Serialize)]
    struct Mark {
        id: MatchId,
        version: i64,
    }
    let unreadable = Mark { id: unreadable.id, version: unreadable.version };
    store.call::<CommitResult>("madang_commit", &Arguments { p_change: Change { unreadable } }).await?;
    Ok(())
}
