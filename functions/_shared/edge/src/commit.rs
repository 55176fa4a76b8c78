//! The commit: one write of all that a decision changed.

use madang_rules::{
    changes::Changes,
    denial::Denial,
    id::{MatchId, PlayerId},
    load::UnreadableMatch,
    recall::Premises,
    refusal::Tally,
    time::Millis,
};
use serde::{Deserialize, Serialize};

use crate::{
    clock,
    fault::Fault,
    load,
    receipt::{NewReceipt, Receipt},
    store::{Rpc, Store},
};

#[derive(Serialize)]
pub struct Change<'a, Plan, Writes> {
    /// The database counts what it stores against them.
    pub caller: Option<PlayerId>,
    pub is_commanded: bool,
    /// The caller's own events come back in the answer, and are not broadcast.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub inline_events: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receipt: Option<&'a NewReceipt<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recalled: Option<Recalled<'a, Plan>>,
    #[serde(flatten)]
    pub changes: &'a Changes<Writes>,
}

/// Comes with a decision that was made without a load.
#[derive(Serialize)]
pub struct Recalled<'a, Plan> {
    pub decided_at: Millis,
    #[serde(flatten)]
    pub premises: Premises<'a>,
    /// What to answer with if any of this is wrong.
    pub load: load::Request<'a, Plan>,
}

pub enum CommitResult {
    /// With the JSON of the events that were asked for inline.
    Committed(Option<String>),
    /// Something changed since the snapshot, and nothing was written. A recalled decision gets the answer of its load.
    Stale(Option<String>),
    /// A copy of the request got there first.
    Repeat(Receipt),
    /// Nothing was written.
    Denied(Denial),
}

pub async fn commit(
    store: &Store<'_>,
    change: &Change<'_, impl Serialize, impl Serialize>,
) -> Result<CommitResult, Fault> {
    #[derive(Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Answer {
        Committed { now: Millis, events: Option<String> },
        Stale {},
        Repeat(Receipt),
        Denied(Denial),
    }
    let answer = store.call_for_text(Rpc::COMMIT, change).await?;
    match serde_json::from_str(&answer) {
        Ok(Answer::Committed { now, events }) => {
            clock::observe(now);
            Ok(CommitResult::Committed(events))
        }
        Ok(Answer::Stale {}) => Ok(CommitResult::Stale(None)),
        Ok(Answer::Repeat(receipt)) => Ok(CommitResult::Repeat(receipt)),
        Ok(Answer::Denied(denial)) => Ok(CommitResult::Denied(denial)),
        // It is the load's answer as it stands, so that SQL need not wrap a snapshot, nor this parse it twice.
        Err(_) if change.recalled.is_some() => Ok(CommitResult::Stale(Some(answer))),
        Err(error) => Err(Fault::unreadable(Rpc::COMMIT.name, &error)),
    }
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
    store.call_for_text(Rpc::COMMIT, &Change { unreadable }).await.map(drop)
}

/// It counts against the caller's budget like any command, so that nobody can write without limit.
pub async fn tally(store: &Store<'_>, caller: PlayerId, tally: &Tally) -> Result<(), Fault> {
    #[derive(Serialize)]
    struct Change<'a> {
        caller: PlayerId,
        is_commanded: bool,
        tally: &'a Tally,
    }
    store.call_for_text(Rpc::COMMIT, &Change { caller, is_commanded: true, tally }).await.map(drop)
}
