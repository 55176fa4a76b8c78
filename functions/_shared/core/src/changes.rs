//! What a decision changed, in the shape that `madang_commit` takes.

use serde::Serialize;
use serde_json::value::RawValue;

use crate::{
    context::Context,
    document,
    event::Event,
    fingerprint::fingerprint,
    format::Match,
    id::{MatchId, PlayerId},
    journal::{Environment, Journal, Opening, RecordedCommand, Step},
    json::to_json,
    time::Millis,
};

/// All of it is stored in one transaction, or none.
#[derive(Debug, Serialize)]
pub struct Changes<Writes> {
    /// In the order in which they are locked.
    pub matches: Vec<MatchWrite>,
    pub events: Vec<Event>,
    /// To the game's own tables.
    #[serde(flatten)]
    pub writes: Writes,
}

impl<Writes> Changes<Writes> {
    /// Joins the changes of two games.
    pub fn and<Other, Both>(
        mut self,
        other: Changes<Other>,
        join: fn(Writes, Other) -> Both,
    ) -> Changes<Both> {
        self.matches.extend(other.matches);
        self.events.extend(other.events);
        Changes { matches: self.matches, events: self.events, writes: join(self.writes, other.writes) }
    }
}

/// What led to a commit, for its steps and the ledger to record.
#[derive(Debug, Clone, Copy)]
pub struct Cause<'a> {
    /// The function and its action, or `sweep`.
    pub label: &'a str,
    /// Absent for the sweep.
    pub command: Option<&'a RecordedCommand>,
    /// The fingerprint of the rules' source.
    pub rules: &'a str,
}

/// A row of `madang.match` to insert or update.
#[derive(Debug, Serialize)]
pub struct MatchWrite {
    pub id: MatchId,
    pub kind: &'static str,
    /// As it was loaded. Absent for a new match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<i64>,
    /// When it must next be settled. Null once it has ended.
    pub due_at: Option<Millis>,
    /// As text, which Postgres stores without parsing it a second time.
    pub document: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<StepWrite>,
    /// For a new match that can be replayed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed_hash: Option<String>,
    /// Absent if they are as they were.
    #[serde(flatten)]
    pub seats: Option<Seats>,
    /// How it shows in the list of open matches, while others can join it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listing: Option<Box<RawValue>>,
}

/// Who is in a match.
#[derive(Debug, Serialize)]
pub struct Seats {
    /// A player has at most one running match in each slot.
    pub slot: &'static str,
    #[serde(rename = "seats")]
    pub players: Vec<PlayerId>,
}

/// A row of `madang.step`.
#[derive(Debug, Serialize)]
pub struct StepWrite {
    pub match_id: MatchId,
    pub no: u32,
    pub record: String,
}

/// A game's part of a new step.
pub struct NewStep<'a, M: Match> {
    /// The match whose history it is. A room's steps are those of its game.
    pub match_id: MatchId,
    pub cause: Cause<'a>,
    /// Whether the command changed this match. If not, it only settled, and a replay needs no command.
    pub is_commanded: bool,
    /// Only for the first step.
    pub setup: Option<M::Setup>,
    /// The fingerprint of the game's compiled content.
    pub content: &'a str,
    pub settings: M::Settings,
    pub inputs: M::Inputs,
}

/// A match's next document, in the newest format, and the step that leads to it.
pub fn record<M: Match>(
    state: &M,
    mut journal: Journal,
    step: Option<NewStep<'_, M>>,
    context: Context,
) -> (String, Option<StepWrite>) {
    let state = to_json(state);
    let step = step.map(|new| {
        let record = journal.append(Step::<M> {
            format: M::FORMAT,
            at: context.now,
            caller: context.caller,
            command: new.cause.command.filter(|_| new.is_commanded).cloned(),
            opening: new.setup.map(|setup| Opening { seed: context.entropy, setup }),
            environment: Some(Environment {
                rules: new.cause.rules.to_owned(),
                content: new.content.to_owned(),
                settings: new.settings,
            }),
            inputs: new.inputs,
            state: fingerprint(&[state.as_bytes()]),
        });
        StepWrite { match_id: new.match_id, no: journal.steps, record }
    });
    journal.at = context.now;
    (document::write(M::FORMAT, &state, &journal), step)
}
