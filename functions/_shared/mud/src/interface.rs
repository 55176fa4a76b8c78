//! The MUD as the pipeline sees it.

use madang_core::{
    changes::{Cause, Changes},
    context::Context,
    game::Game,
    load::Loaded,
};

use crate::{
    catalog::Catalog,
    changes::{self, Writes},
    decision::Decision,
    load::{self, LoadPlan, Snapshot},
    refusal::Refusal,
};

pub struct Mud;

impl Game for Mud {
    type Content<'a> = &'a Catalog;
    type LoadPlan = LoadPlan;
    type Snapshot = Snapshot;
    type Decision<'a> = Decision<'a>;
    type Refusal = Refusal;
    type Writes = Writes;

    fn open(answer: &str, _: &LoadPlan) -> serde_json::Result<Loaded<Snapshot>> {
        load::open(answer)
    }

    fn settle<'a>(snapshot: &'a Snapshot, catalog: Self::Content<'a>, context: Context) -> Decision<'a> {
        Decision::settled(snapshot, catalog, context)
    }

    fn is_unchanged(before: &Decision<'_>, after: &Decision<'_>) -> bool {
        after.holds_the_same_as(before)
    }

    fn has_events(decision: &Decision<'_>) -> bool {
        decision.outbox.has_events()
    }

    fn must_be_stored(decision: &Decision<'_>) -> bool {
        decision.must_be_stored()
    }

    fn changes(decision: Decision<'_>, cause: Cause<'_>) -> Changes<Writes> {
        changes::of(&decision, cause)
    }
}
