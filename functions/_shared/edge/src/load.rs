//! The load: one read of all that a command needs.

use madang_rules::{id::PlayerId, load::Loaded};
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
        // A repeat is rare, so its receipt is looked for second.
        Err(error) => {
            receipt_in(&answer).map(LoadResult::Repeat).ok_or_else(|| Fault::unreadable(FUNCTION, &error))
        }
    }
}

fn receipt_in(answer: &str) -> Option<Receipt> {
    #[derive(Deserialize)]
    struct Repeat {
        receipt: Receipt,
    }
    serde_json::from_str::<Repeat>(answer).ok().map(|repeat| repeat.receipt)
}
