//! The load: one read of all that a command needs.

use madang_rules::{denial::Denial, id::PlayerId, load::Loaded};
use serde::{Deserialize, Serialize};

use crate::{fault::Fault, hosted::Hosted, store::Store};

const FUNCTION: &str = "madang_load";

#[derive(Serialize)]
struct Arguments<'a, Plan> {
    p_request: Request<'a, Plan>,
}

#[derive(Serialize)]
struct Request<'a, Plan> {
    caller: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<&'a str>,
    #[serde(flatten)]
    plan: &'a Plan,
}

/// The stored reply to a request that was committed before.
#[derive(Deserialize)]
pub struct Receipt {
    pub fingerprint: String,
    pub reply: String,
}

pub enum LoadResult<Snapshot> {
    Loaded(Loaded<Snapshot>),
    Repeat(Receipt),
    /// The caller is banned, their account is gone, or the game is under maintenance.
    Denied(Denial),
}

pub async fn load<G: Hosted>(
    store: &Store<'_>,
    caller: Option<PlayerId>,
    key: Option<&str>,
    plan: &mut G::LoadPlan,
) -> Result<LoadResult<G::Snapshot>, Fault> {
    G::recall(plan);
    let answer =
        store.call_for_text(FUNCTION, &Arguments { p_request: Request { caller, key, plan } }).await?;
    match G::open(&answer, plan) {
        Ok(loaded) => {
            G::remember(&loaded.snapshot);
            Ok(LoadResult::Loaded(loaded))
        }
        // The other answers are rare, so they are looked for second.
        Err(error) => match serde_json::from_str(&answer) {
            Ok(Instead::Receipt(receipt)) => Ok(LoadResult::Repeat(receipt)),
            Ok(Instead::Denied(denial)) => Ok(LoadResult::Denied(denial)),
            Err(_) => Err(Fault::unreadable(FUNCTION, &error)),
        },
    }
}

/// What the load may answer in place of a snapshot.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Instead {
    Receipt(Receipt),
    Denied(Denial),
}
