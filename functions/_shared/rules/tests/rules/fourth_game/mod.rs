//! A game that the rules crates know nothing of is played, stored, upgraded and replayed through the interface.

mod game;

use madang_rules::{
    action::Command,
    changes::{Cause, NewStep, record},
    context::Context,
    decide::{Answer, decide},
    dice::{Dice, Seed},
    document::Document,
    format::{FormatError, Match, Upgrade},
    game::Game,
    id::MatchId,
    journal::{Journal, Nothing},
    load::Loaded,
    replay::{Recording, ReplayError, replay},
    request,
    time::{MINUTE_MS, Millis},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::game::{LIMIT, LoadPlan, Pile, PileReplayer, Stones, StonesCommand};
use crate::{
    mud::game::Reply,
    support::{START, player_id},
};

const SEED: Seed = Seed([5; 32]);

/// One match's row and steps.
#[derive(Default)]
struct Rows {
    elapsed_ms: i64,
    document: Option<String>,
    steps: Vec<String>,
    events: Vec<Value>,
}

fn command(body: Value) -> StonesCommand {
    request::parse(body.to_string().as_bytes()).unwrap()
}

fn start() -> StonesCommand {
    command(json!({ "action": "start" }))
}

fn take(count: i64) -> StonesCommand {
    command(json!({ "action": "take", "count": count }))
}

fn context(now: Millis) -> Context {
    Context { now, caller: Some(player_id(1)), entropy: SEED }
}

impl Rows {
    fn load(&self) -> Loaded<<Stones as Game>::Snapshot> {
        let row = self.document.as_ref().map(|document| {
            let document: Value = serde_json::from_str(document).unwrap();
            json!({ "id": player_id(9), "version": 1, "is_running": true, "is_set_aside": false, "document": document })
        });
        let answer = json!({ "snapshot": { "now": START + self.elapsed_ms, "pile": row } });
        Stones::open(&answer.to_string(), &LoadPlan::default()).unwrap()
    }

    /// Null if it only settled.
    fn send(&mut self, command: &StonesCommand) -> Value {
        let loaded = self.load();
        let decided =
            decide::<Stones>(&loaded.snapshot, LIMIT, context(loaded.now), Some(command), "today's");
        if let Some(changes) = decided.changes {
            self.events.extend(changes.events.iter().map(|event| json!(event.payload)));
            for write in changes.matches {
                self.document = Some(write.document);
                self.steps.extend(write.step.map(|step| step.record));
            }
        }
        match decided.answer {
            Answer::Accepted(reply) | Answer::Refused { reply, .. } => serde_json::from_str(&reply).unwrap(),
            Answer::Settled => Value::Null,
        }
    }

    fn take_the_rest(&mut self) {
        while self.send(&take(1)).ok()["left"] != 0 {}
    }

    fn replay_error(&self) -> Option<ReplayError> {
        let recording = Recording {
            seed_hash: &SEED.hash(),
            document: self.document.as_ref().unwrap(),
            steps: &self.steps,
        };
        replay(&recording, PileReplayer::default(), "today's").error
    }
}

/// The game as its first release stored it.
#[derive(PartialEq, Serialize, Deserialize)]
struct FirstPile {
    id: MatchId,
    stones: i64,
    deadline: Option<Millis>,
}

impl Match for FirstPile {
    const UPGRADES: &'static [Upgrade] = &[];
    type Setup = Nothing;
    type Settings = Nothing;
    type Inputs = Nothing;
}

/// Started, and then 3 stones taken, on the first release. `miscount` makes the record of that move wrong.
fn begun_on_the_first_release(miscount: i64) -> (Rows, i64) {
    let mut dice = context(START).new_dice();
    let mut pile =
        FirstPile { id: MatchId(dice.mint()), stones: dice.between(7, 9), deadline: Some(START + MINUTE_MS) };
    let (mut rows, mut journal) = (Rows::default(), Journal::default());
    for (command, taken) in [(start(), 0), (take(3), 3 + miscount)] {
        pile.stones -= taken;
        let cause = Cause { label: "stones", command: Some(&command.recorded()), rules: "the first" };
        let setup = rows.steps.is_empty().then_some(Nothing {});
        let step = NewStep {
            match_id: pile.id,
            cause,
            is_commanded: true,
            setup,
            content: "",
            settings: Nothing {},
            inputs: Nothing {},
        };
        let (document, step) = record(&pile, journal, Some(step), context(START));
        journal = Document::<FirstPile>::open(&document).unwrap().journal;
        rows.steps.push(step.unwrap().record);
        rows.document = Some(document);
    }
    (rows, pile.stones)
}

#[test]
fn it_is_played_to_its_end_and_replays() {
    let mut rows = Rows::default();
    let left = rows.send(&start()).ok()["left"].as_i64().unwrap();
    rows.send(&start()).refused("already_playing");
    rows.send(&take(3)).refused("too_many");
    rows.send(&take(2)).has(json!({ "left": left - 2 }));
    assert_eq!(rows.steps.len(), 2, "a refusal is no step");
    rows.take_the_rest();
    assert_eq!(rows.events, [json!({ "type": "pile_ended", "won": true })]);
    assert_eq!(rows.replay_error(), None);
}

#[test]
fn what_fell_due_is_stored_before_a_command_that_could_replace_it() {
    let mut rows = Rows::default();
    rows.send(&start()).ok();
    rows.elapsed_ms = MINUTE_MS;
    assert_eq!(rows.send(&start()), Value::Null);
    assert_eq!(rows.events, [json!({ "type": "pile_ended", "won": false })]);
    assert_eq!(rows.replay_error(), None);
    rows.send(&start()).ok();
}

#[test]
fn a_match_from_two_formats_ago_ends_by_its_own_rules_in_the_newest_format_and_replays() {
    let (mut rows, left) = begun_on_the_first_release(0);
    rows.send(&take(3)).has(json!({ "success": true, "left": left - 3 }));
    rows.take_the_rest();
    assert!(rows.document.as_ref().unwrap().starts_with(r#"{"format":3,"#));
    let formats = rows.steps.iter().map(|step| serde_json::from_str::<Value>(step).unwrap()["format"].take());
    assert_eq!(formats.take(3).collect::<Value>(), json!([null, null, 3]));
    assert_eq!(rows.replay_error(), None);
}

#[test]
fn a_wrong_step_of_an_older_format_is_caught_by_the_next_step_or_by_the_final_state() {
    assert_eq!(begun_on_the_first_release(0).0.replay_error(), None);
    let (mut rows, _) = begun_on_the_first_release(1);
    assert_eq!(rows.replay_error(), Some(ReplayError::Diverged { step: 2 }));
    rows.take_the_rest();
    assert_eq!(rows.replay_error(), Some(ReplayError::Diverged { step: 3 }));
}

#[test]
fn a_document_that_cannot_be_opened_is_reported_with_its_cause() {
    let unknown = |format| FormatError::Unknown { format, newest: Pile::FORMAT };
    let cases = [
        (r#""format":1"#, r#""format":4"#, unknown(4)),
        (r#""format":1"#, r#""format":0"#, unknown(0)),
        (r#""stones""#, r#""pebbles""#, FormatError::Damaged("it has no stones".to_owned())),
    ];
    for (old, new, error) in cases {
        let (mut rows, _) = begun_on_the_first_release(0);
        rows.document = rows.document.map(|document| document.replace(old, new));
        let loaded = rows.load();
        assert!(loaded.snapshot.is_none());
        assert_eq!(loaded.unreadable[0].error, error);
    }
}
