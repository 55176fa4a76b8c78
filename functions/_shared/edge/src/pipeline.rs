//! Load, settle, decide, commit; and again if the world moved in between.

use std::time::Duration;

use madang_rules::{
    actions::Command,
    dice::{Dice, Seed, SeededDice},
    fingerprint,
    id::PlayerId,
    journal::Recorder,
    play::{Answer, Context, play_without_rooms},
    scene::Needs,
    to_json,
};
use worker::Delay;

use crate::{
    change::{self, NewReceipt, Outcome},
    content::CATALOG,
    fault::Fault,
    reply::Reply,
    rooms::Rooms,
    snapshot::{self, Loaded, Receipt},
    store::Store,
};

const MAX_ATTEMPTS: u32 = 22;
const FIRST_BACKOFF_MS: u32 = 25;
const MAX_BACKOFF_MS: u32 = 500;

pub struct Job<'a> {
    pub caller: Option<PlayerId>,
    /// `None` only settles.
    pub command: Option<&'a dyn Command>,
    pub needs: Needs,
    pub key: Option<&'a str>,
    pub rooms: Option<&'static Rooms>,
}

pub enum Attempt {
    Answered {
        reply: Reply,
        committed: bool,
    },
    /// What fell due is stored now, and the command is still to be decided.
    Settled,
    Stale,
}

fn entropy() -> Result<Seed, Fault> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| Fault::Internal(format!("no entropy: {error}")))?;
    Ok(Seed(seed))
}

impl Job<'_> {
    pub async fn run(&self, store: &Store<'_>) -> Result<Reply, Fault> {
        for _ in 0..MAX_ATTEMPTS {
            match self.attempt(store).await? {
                Attempt::Answered { reply, .. } => return Ok(reply),
                Attempt::Settled => {}
                Attempt::Stale => {
                    // Full jitter: those who collided must not come back together.
                    let retries = store.trace.retries.replace(store.trace.retries.get() + 1);
                    let ceiling_ms = (FIRST_BACKOFF_MS << retries.min(8)).min(MAX_BACKOFF_MS);
                    let wait_ms = SeededDice::new(entropy()?).between(0, ceiling_ms.into());
                    Delay::from(Duration::from_millis(wait_ms.unsigned_abs())).await;
                }
            }
        }
        Err(Fault::Contended)
    }

    pub async fn attempt(&self, store: &Store<'_>) -> Result<Attempt, Fault> {
        let snapshot = match snapshot::load(store, self.caller, self.key, &self.needs, self.rooms).await? {
            Loaded::Repeat(receipt) => return self.repeat(receipt),
            Loaded::Fresh(snapshot) => snapshot,
        };
        let context = Context {
            now: snapshot.now,
            caller: self.caller,
            entropy: entropy()?,
            readings: &snapshot.readings,
            catalog: &CATALOG,
            dictionary: self.rooms.map(|rooms| *rooms.dictionary),
            edits: &snapshot.edits.words,
        };
        let played = match self.rooms {
            Some(rooms) => (rooms.play)(&snapshot.scene, self.command, context),
            None => play_without_rooms(&snapshot.scene, self.command, context),
        };

        if played.commits {
            let fingerprint = self.fingerprint();
            // A refusal is not stored, so its key stays free.
            let receipt = match (&played.answer, self.caller, self.key) {
                (Answer::Done(reply), Some(player), Some(key)) => {
                    Some(NewReceipt { player, key, fingerprint: &fingerprint, reply })
                }
                _ => None,
            };
            let (loaded, versions, edits_revision) =
                (&snapshot.scene, &snapshot.versions, snapshot.edits.revision);
            let recorder = Recorder {
                loaded,
                versions,
                edits_revision,
                command: self.command,
                context,
                played: &played,
            };
            match change::commit(store, &snapshot, &recorder, receipt, self.rooms).await? {
                Outcome::Committed {} => {}
                Outcome::Stale {} => return Ok(Attempt::Stale),
                Outcome::Repeat(receipt) => return self.repeat(receipt),
            }
        }
        let reply = match played.answer {
            Answer::Done(body) => Reply::ok(body),
            Answer::Refused(failure) => Reply { body: to_json(&failure), outcome: failure.code },
            Answer::Again => return Ok(Attempt::Settled),
        };
        Ok(Attempt::Answered { reply, committed: played.commits })
    }

    fn fingerprint(&self) -> String {
        let of = |command: &dyn Command| {
            fingerprint(&[command.function().as_bytes(), command.canonical().as_bytes()])
        };
        self.command.map(of).unwrap_or_default()
    }

    fn repeat(&self, receipt: Receipt) -> Result<Attempt, Fault> {
        if receipt.fingerprint != self.fingerprint() {
            return Err(Fault::KeyReused);
        }
        Ok(Attempt::Answered { reply: Reply { body: receipt.reply, outcome: "repeat" }, committed: false })
    }
}
