//! The word chain as the pipeline sees it.

use madang_core::{
    changes::{Cause, Changes},
    context::Context,
    game::Game,
    load::Loaded,
};

use crate::{
    changes::{self, Writes},
    decision::Decision,
    dictionary::Dictionary,
    load::{self, LoadPlan, Snapshot},
    refusal::Refusal,
};

pub struct WordChain;

impl Game for WordChain {
    type Content<'a> = &'a Dictionary<'a>;
    type LoadPlan = LoadPlan;
    type Snapshot = Snapshot;
    type Decision<'a> = Decision<'a>;
    type Refusal = Refusal;
    type Writes = Writes;

    fn open(answer: &str, plan: &LoadPlan) -> serde_json::Result<Loaded<Snapshot>> {
        load::open(answer, plan)
    }

    fn settle<'a>(snapshot: &'a Snapshot, dictionary: Self::Content<'a>, context: Context) -> Decision<'a> {
        Decision::settled(snapshot, dictionary, context)
    }

    fn is_unchanged(before: &Decision<'_>, after: &Decision<'_>) -> bool {
        before.room.as_deref() == after.room.as_deref()
    }

    fn has_events(decision: &Decision<'_>) -> bool {
        !decision.news.events.is_empty()
    }

    fn must_be_stored(decision: &Decision<'_>) -> bool {
        decision.must_be_stored()
    }

    fn changes(decision: Decision<'_>, cause: Cause<'_>) -> Changes<Writes> {
        changes::of(decision, cause)
    }
}
