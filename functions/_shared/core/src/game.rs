//! The interface between the one pipeline and a game.

use serde::Serialize;

use crate::{
    changes::{Cause, Changes},
    context::Context,
    load::Loaded,
    refusal::Refusal,
};

/// The stages of a request, in the order in which they are called. The type itself holds nothing.
pub trait Game: 'static {
    /// What is compiled into its Workers, such as a catalog.
    type Content<'a>: Copy;
    /// What a command asks to have loaded: the game's fields of the request to `madang_load`.
    type LoadPlan: Default + Serialize;
    /// All that was loaded, as it is stored.
    type Snapshot;
    /// A working copy of the snapshot, which keeps track of what is done to it.
    type Decision<'a>: Clone;
    type Refusal: Refusal;
    /// The game's fields of the request to `madang_commit`, besides matches and events.
    type Writes: Serialize;

    /// Reads the answer of `madang_load`. An error here is the database's fault, never one match's.
    fn open(answer: &str, plan: &Self::LoadPlan) -> serde_json::Result<Loaded<Self::Snapshot>>;

    /// Applies all that fell due up to `context.now`, each thing at its own time.
    fn settle<'a>(
        snapshot: &'a Self::Snapshot,
        content: Self::Content<'a>,
        context: Context,
    ) -> Self::Decision<'a>;

    /// Whether a command left all that is stored as it found it. Whatever it announced is then dropped.
    fn is_unchanged(before: &Self::Decision<'_>, after: &Self::Decision<'_>) -> bool;

    /// Whether it has announced anything so far.
    fn has_events(decision: &Self::Decision<'_>) -> bool;

    /// Whether it must be stored even without events. If not, the next request works out the same again.
    fn must_be_stored(decision: &Self::Decision<'_>) -> bool;

    fn changes(decision: Self::Decision<'_>, cause: Cause<'_>) -> Changes<Self::Writes>;
}
