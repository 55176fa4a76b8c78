//! Checking a finished match's record, and playing it again from its first step.

use std::{cell::LazyCell, fmt};

use serde_json::value::RawValue;

use crate::{
    RULES_HASH,
    actions::{self, Action, Command, Visitor},
    catalog::Catalog,
    dice::Seed,
    event::Outbox,
    fingerprint,
    journal::{self, Document, RecordedCommand, Step, Surroundings},
    play::{Context, play},
    scene::{Readings, Scene},
    to_json,
    word::dictionary::{Dictionary, Edits},
};

/// A finished match as the database holds it.
pub struct Recording<'a> {
    /// As announced when it started.
    pub seed_hash: &'a str,
    pub document: &'a str,
    pub steps: &'a [String],
}

#[derive(Debug)]
pub struct Chapter {
    pub step: Step,
    pub out: Outbox,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    /// The record contradicts itself.
    Tampered(String),
    /// The record is whole, but this step now leads elsewhere.
    Diverged { step: usize },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tampered(how) => write!(f, "the record was tampered with: {how}"),
            Self::Diverged { step } => write!(f, "step {step} does not lead to the recorded state"),
        }
    }
}

#[derive(Debug, Default)]
pub struct Replay {
    pub seed: Option<Seed>,
    /// The steps that played as recorded.
    pub chapters: Vec<Chapter>,
    pub rules_changed: bool,
    pub content_changed: bool,
    pub fault: Option<Fault>,
}

pub fn replay(recording: &Recording<'_>, catalog: &Catalog, dictionary: Dictionary<'_>) -> Replay {
    let mut replay = Replay::default();
    let outcome = verify(recording).and_then(|(seed, steps)| replay.run(seed, steps, catalog, dictionary));
    Replay { fault: outcome.err(), ..replay }
}

/// Checks the record against itself. This needs neither the rules nor the content that it was made with.
fn verify(recording: &Recording<'_>) -> Result<(Seed, Vec<Step>), Fault> {
    let tampered = |how: &str| Fault::Tampered(how.to_owned());
    let document: Document<Box<RawValue>> =
        serde_json::from_str(recording.document).map_err(|_| tampered("its document cannot be read"))?;
    let chain = recording.steps.iter().fold(String::new(), |chain, step| journal::link(&chain, step));
    if chain != document.journal.chain {
        return Err(tampered("a step was changed, added or removed"));
    }
    let steps = recording.steps.iter().map(|step| serde_json::from_str(step));
    let steps: Vec<Step> = steps.collect::<Result<_, _>>().map_err(|_| tampered("a step cannot be read"))?;
    if steps.last().map(|last| &last.state) != Some(&fingerprint(&[document.state.get().as_bytes()])) {
        return Err(tampered("its final state is not the one that its last step led to"));
    }
    let seed = steps.first().and_then(|first| first.opening.as_ref()).map(|opening| opening.seed);
    let seed = seed.filter(|seed| seed.hash() == recording.seed_hash);
    Ok((seed.ok_or_else(|| tampered("its seed does not match the hash shown at the start"))?, steps))
}

impl Replay {
    fn run(
        &mut self,
        seed: Seed,
        steps: Vec<Step>,
        catalog: &Catalog,
        dictionary: Dictionary<'_>,
    ) -> Result<(), Fault> {
        self.seed = Some(seed);
        let opening = steps.first().and_then(|first| first.opening.clone());
        let (challenges, room) =
            opening.map(|opening| (opening.challenges, opening.room)).unwrap_or_default();
        let content = if room.is_some() { dictionary.hash } else { &catalog.hash };
        for Surroundings { rules, content: then, .. } in
            steps.iter().filter_map(|step| step.surroundings.as_ref())
        {
            self.rules_changed |= rules != RULES_HASH;
            self.content_changed |= then != content;
        }

        let mut scene = Scene { challenges, room, ..Scene::default() };
        let (mut readings, mut edits) = (Readings::default(), Edits::new());
        let (without_passives, mut has_passives) = (LazyCell::new(|| catalog.without_passives()), true);
        for (index, step) in steps.into_iter().enumerate() {
            scene.players.retain(|known| step.players.iter().all(|fresh| fresh.id != known.id));
            scene.players.extend(step.players.iter().cloned());
            readings.world = step.surroundings.as_ref().map_or(readings.world, |around| around.world);
            has_passives = step.surroundings.as_ref().map_or(has_passives, |around| around.passives);
            edits = step.edits.clone().unwrap_or(edits);

            let (now, caller, dictionary) = (step.at, step.caller, Some(dictionary));
            let context = Context {
                now,
                caller,
                entropy: seed,
                readings: &readings,
                catalog: if has_passives { catalog } else { &without_passives },
                dictionary,
                edits: &edits,
            };
            let command = step.command.as_ref().and_then(revive);
            let played = play(&scene, command.as_deref(), context);
            // Every step was a commit, even if only a chat line or the caller's other match caused it.
            // So all that was settled stays, and the caller was marked present.
            scene = played.scene;
            if let Some((room, caller)) = scene.room.as_mut().zip(caller) {
                room.mark_present(caller, now);
            }
            let state = scene.room.as_ref().map_or_else(|| to_json(&scene.fight), to_json);
            if fingerprint(&[state.as_bytes()]) != step.state {
                return Err(Fault::Diverged { step: index + 1 });
            }
            self.chapters.push(Chapter { step, out: played.out });
        }
        Ok(())
    }
}

fn revive(recorded: &RecordedCommand) -> Option<Box<dyn Command>> {
    struct Reviver<'a>(&'a RecordedCommand, Option<Box<dyn Command>>);
    impl Visitor for Reviver<'_> {
        fn visit<A: Action>(&mut self) {
            if A::FUNCTION == self.0.function {
                self.1 =
                    serde_json::from_str::<A>(self.0.body.get()).ok().map(|action| Box::new(action) as _);
            }
        }
    }
    let mut reviver = Reviver(recorded, None);
    actions::visit_all(&mut reviver);
    reviver.1
}
