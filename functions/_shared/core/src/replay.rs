//! Checking a finished match's record, and playing it again from its first step.

use std::fmt;

use crate::{
    action::{Action, Actions, Command, Visitor},
    context::Context,
    decide,
    dice::Seed,
    document::Document,
    event::Event,
    fingerprint::fingerprint,
    format::{FormatError, Match},
    id::PlayerId,
    journal::{self, RecordedCommand, Step},
    json::to_json,
    time::Millis,
};

/// A finished match as the database holds it.
pub struct Recording<'a> {
    /// As announced when it started.
    pub seed_hash: &'a str,
    pub document: &'a str,
    pub steps: &'a [String],
}

/// A game's part of a replay. It holds what the steps so far have left.
pub trait Replayer {
    type Match: Match;

    /// The fingerprint of the content that it plays on.
    fn content_hash(&self) -> &str;

    /// Those who took part, with their names.
    fn players(first: &Step<Self::Match>) -> Vec<(PlayerId, String)>;

    /// Takes in what the step read, and plays it with [`decide_again`].
    fn play(&mut self, step: &Step<Self::Match>, context: Context) -> Announced;

    fn state(&self) -> Option<&Self::Match>;
}

/// What the players were told in one step.
#[derive(Debug)]
pub struct Announced {
    pub events: Vec<Event>,
    /// The same as lines for an operator to read.
    pub story: Vec<String>,
}

#[derive(Debug)]
pub struct ReplayedStep {
    pub at: Millis,
    pub caller: Option<PlayerId>,
    pub command: Option<RecordedCommand>,
    pub announced: Announced,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ReplayError {
    /// The record contradicts itself.
    Tampered(&'static str),
    /// The record is whole, but this step now leads elsewhere.
    Diverged { step: usize },
    /// A later release wrote it.
    UnknownFormat(FormatError),
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tampered(how) => write!(f, "the record was tampered with: {how}"),
            Self::Diverged { step } => write!(f, "step {step} does not lead to the recorded state"),
            Self::UnknownFormat(error) => error.fmt(f),
        }
    }
}

#[derive(Debug, Default)]
pub struct Replay {
    pub seed: Option<Seed>,
    pub players: Vec<(PlayerId, String)>,
    /// Those that played as recorded.
    pub steps: Vec<ReplayedStep>,
    pub rules_changed: bool,
    pub content_changed: bool,
    pub error: Option<ReplayError>,
}

/// `rules` is the fingerprint of today's rules.
pub fn replay(recording: &Recording<'_>, replayer: impl Replayer, rules: &str) -> Replay {
    let mut replay = Replay::default();
    replay.error = verify(recording).and_then(|record| replay.run(record, replayer, rules)).err();
    replay
}

/// A record that agrees with itself.
struct Verified<M: Match> {
    seed: Seed,
    steps: Vec<Step<M>>,
    final_state: M,
}

fn unreadable(how: &'static str) -> impl Fn(FormatError) -> ReplayError {
    move |error| match error {
        FormatError::Unknown { .. } => ReplayError::UnknownFormat(error),
        FormatError::Damaged(_) => ReplayError::Tampered(how),
    }
}

/// This needs neither the rules nor the content that the record was made with.
fn verify<M: Match>(recording: &Recording<'_>) -> Result<Verified<M>, ReplayError> {
    let bad_document = unreadable("its document cannot be read");
    let document = Document::unparsed::<M>(recording.document).map_err(&bad_document)?;
    let chain = recording.steps.iter().fold(String::new(), |chain, step| journal::link(&chain, step));
    if chain != document.journal.chain {
        return Err(ReplayError::Tampered("a step was changed, added or removed"));
    }
    let steps: Result<Vec<Step<M>>, _> = recording.steps.iter().map(|step| Step::read(step)).collect();
    let steps = steps.map_err(unreadable("a step cannot be read"))?;
    if steps.last().is_none_or(|last| last.state != fingerprint(&[document.state.get().as_bytes()])) {
        return Err(ReplayError::Tampered("its final state is not the one that its last step led to"));
    }
    let seed = steps.first().and_then(|first| first.opening.as_ref()).map(|opening| opening.seed);
    let Some(seed) = seed.filter(|seed| seed.hash() == recording.seed_hash) else {
        return Err(ReplayError::Tampered("its seed does not match the hash shown at the start"));
    };
    let final_state = Document::open(recording.document).map_err(bad_document)?.state;
    Ok(Verified { seed, steps, final_state })
}

impl Replay {
    fn run<R: Replayer>(
        &mut self,
        Verified { seed, steps, final_state }: Verified<R::Match>,
        mut replayer: R,
        rules: &str,
    ) -> Result<(), ReplayError> {
        self.seed = Some(seed);
        self.players = steps.first().into_iter().flat_map(R::players).collect();
        for environment in steps.iter().filter_map(|step| step.environment.as_ref()) {
            self.rules_changed |= environment.rules != rules;
            self.content_changed |= environment.content != replayer.content_hash();
        }

        let last_number = steps.len();
        for (step, number) in steps.into_iter().zip(1..) {
            let announced =
                replayer.play(&step, Context { now: step.at, caller: step.caller, entropy: seed });
            let leads_there = if step.format == R::Match::FORMAT {
                fingerprint(&[to_json(&replayer.state()).as_bytes()]) == step.state
            } else {
                // Its fingerprint is of text that is no longer written. A later step checks it, or else the end.
                number < last_number || replayer.state() == Some(&final_state)
            };
            if !leads_there {
                return Err(ReplayError::Diverged { step: number });
            }
            self.steps.push(ReplayedStep {
                at: step.at,
                caller: step.caller,
                command: step.command,
                announced,
            });
        }
        Ok(())
    }
}

/// Settles, and applies a step's command. One that this release does not know does nothing, and so diverges.
pub fn decide_again<'a, G: Actions>(
    snapshot: &'a G::Snapshot,
    content: G::Content<'a>,
    context: Context,
    recorded: Option<&RecordedCommand>,
) -> G::Decision<'a> {
    let settled = G::settle(snapshot, content, context);
    let Some(command) = recorded.and_then(parse_recorded::<G>) else { return settled };
    decide::apply(&*command, settled).decision
}

fn parse_recorded<G: Actions>(recorded: &RecordedCommand) -> Option<Box<dyn Command<G>>> {
    struct Parser<'a, G> {
        recorded: &'a RecordedCommand,
        parsed: Option<Box<dyn Command<G>>>,
    }
    impl<G: Actions> Visitor<G> for Parser<'_, G> {
        fn visit<A: Action<Game = G>>(&mut self) {
            if A::FUNCTION == self.recorded.function
                && let Ok(action) = serde_json::from_str::<A>(self.recorded.body.get())
            {
                self.parsed = Some(Box::new(action));
            }
        }
    }
    let mut parser = Parser { recorded, parsed: None };
    G::visit_all(&mut parser);
    parser.parsed
}
