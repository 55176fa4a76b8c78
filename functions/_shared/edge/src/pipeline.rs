//! Load, settle, decide, commit; and again if the world moved in between. A move first tries without the load.

use std::time::Duration;

use madang_rules::{
    RULES_HASH,
    action::Command,
    context::Context,
    decide::{Answer, Decided, decide},
    denial::Denial,
    dice::{Dice, Seed, SeededDice},
    fingerprint::fingerprint,
    id::{PlayerId, Uuid},
    json::to_json,
    load::Loaded,
    refusal::Failure,
    time::Millis,
};
use worker::Delay;

use crate::{
    clock,
    commit::{self, Change, CommitResult, Recalled},
    fault::Fault,
    hosted::Hosted,
    load::{self, LoadResult},
    memory::{self, Remembered},
    receipt::{self, NewReceipt, Receipt, StoredReply},
    reply::Reply,
    store::Store,
};

const MAX_ATTEMPTS: u32 = 22;
const FIRST_BACKOFF_MS: u32 = 25;
const MAX_BACKOFF_MS: u32 = 500;

pub struct Job<'a, G: Hosted> {
    pub caller: Option<PlayerId>,
    /// `None` only settles.
    pub command: Option<&'a dyn Command<G>>,
    pub plan: G::LoadPlan,
    pub key: Option<&'a str>,
    pub packs_receipt: bool,
    pub inlines_events: bool,
}

pub enum Attempt {
    Answered(Reply),
    /// What fell due is stored now. A command is still to be decided.
    Settled,
    /// Nothing was due, and there is no command.
    Idle,
    /// An unreadable match has been set aside, so the next load may find another in its place.
    SetAside,
    /// A decision from memory may have been given the answer of a load.
    Stale(Option<String>),
}

fn entropy() -> Result<Seed, Fault> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| Fault::Internal(format!("no entropy: {error}")))?;
    Ok(Seed(seed))
}

fn denied(denial: &Denial) -> Attempt {
    let failure = Failure::of(denial);
    Attempt::Answered(Reply { body: to_json(&failure), outcome: failure.code })
}

/// `None` if only settling was done.
fn answered(answer: Answer, events: Option<String>) -> Option<Attempt> {
    Some(Attempt::Answered(match (answer, events) {
        (Answer::Accepted(body), Some(events)) => Reply::ok(receipt::with_events(body, &events)),
        (Answer::Accepted(body), None) => Reply::ok(body),
        (Answer::Refused { code, reply, .. }, _) => Reply { body: reply, outcome: code },
        (Answer::Settled, _) => return None,
    }))
}

/// With full jitter: those who collided must not come back together.
async fn back_off(store: &Store<'_>) -> Result<(), Fault> {
    let retries = store.trace.retries.replace(store.trace.retries.get() + 1);
    let ceiling_ms = (FIRST_BACKOFF_MS << retries.min(8)).min(MAX_BACKOFF_MS);
    let wait_ms = SeededDice::new(entropy()?).between(0, ceiling_ms.into());
    Delay::from(Duration::from_millis(wait_ms.unsigned_abs())).await;
    Ok(())
}

impl<'a, G: Hosted> Job<'a, G> {
    /// For the sweep.
    pub fn settling(plan: G::LoadPlan) -> Self {
        Self { caller: None, command: None, plan, key: None, packs_receipt: false, inlines_events: false }
    }

    pub async fn run(&mut self, store: &Store<'_>) -> Result<Reply, Fault> {
        G::offer_content(&mut self.plan);
        let mut loaded = match self.attempt_from_memory(store).await? {
            Some(Attempt::Answered(reply)) => return Ok(reply),
            Some(Attempt::Stale(loaded)) => loaded,
            _ => None,
        };
        for _ in 0..MAX_ATTEMPTS {
            match self.attempt(store, loaded.take()).await? {
                Attempt::Answered(reply) => return Ok(reply),
                Attempt::Stale(_) => back_off(store).await?,
                Attempt::Settled | Attempt::Idle | Attempt::SetAside => {}
            }
        }
        Err(Fault::Contended)
    }

    async fn attempt_from_memory(&self, store: &Store<'_>) -> Result<Option<Attempt>, Fault> {
        let (Some(remembered), Some(now)) = (self.memory_key().and_then(memory::take::<G>), clock::guess())
        else {
            return Ok(None);
        };
        let decided = self.decide(&remembered.snapshot, now)?;
        // Only a commit shows that the memory was right. Any other answer must come from a load.
        let changes = decided.changes.as_ref().filter(|_| decided.is_commanded);
        let premises = changes.and_then(|changes| G::premises(&remembered.snapshot, changes));
        // Time never runs backwards for a match.
        let Some(premises) = premises.filter(|premises| premises.last_commit_at <= now) else {
            return Ok(None);
        };
        let recalled = Recalled { decided_at: now, premises, load: self.load_request() };
        self.conclude(store, &remembered, now, decided, Some(recalled)).await.map(Some)
    }

    /// `loaded` is the answer of a load that has just been made, if there is one.
    pub async fn attempt(&mut self, store: &Store<'_>, loaded: Option<String>) -> Result<Attempt, Fault> {
        let (answer, follows_miss) = match loaded {
            Some(answer) => (answer, true),
            None => {
                G::offer_content(&mut self.plan);
                (load::fetch(store, &self.load_request()).await?, false)
            }
        };
        let Loaded { snapshot, now, unreadable } = match load::open::<G>(&answer, &self.plan)? {
            LoadResult::Loaded(loaded) => loaded,
            LoadResult::Repeat(receipt) => return self.repeat(receipt),
            LoadResult::Denied(denial) => return Ok(denied(&denial)),
        };
        if follows_miss {
            clock::start_over(now);
        }
        for unreadable in &unreadable {
            store.trace.skip(unreadable.id, &unreadable.error.to_string());
        }
        if let Some(newly_met) = unreadable.iter().find(|unreadable| !unreadable.is_set_aside) {
            commit::set_aside(store, newly_met).await?;
            return Ok(Attempt::SetAside);
        }

        let decided = self.decide(&snapshot, now)?;
        // "You are not in a battle" would be untrue, and a screen would act on it.
        if matches!(decided.answer, Answer::Refused { .. })
            && self.command.is_some_and(Command::is_move)
            && unreadable.iter().any(|unreadable| unreadable.is_running)
        {
            return Err(Fault::Internal("a move in a match that this release cannot read".to_owned()));
        }
        let tally = match &decided.answer {
            Answer::Refused { tally, .. } => tally.clone().zip(self.caller),
            _ => None,
        };
        let stays_as_loaded = decided.changes.is_none();
        let loaded = Remembered { snapshot, loaded_bytes: answer.len() };
        let attempt = self.conclude(store, &loaded, now, decided, None).await?;
        if let (Attempt::Answered(_), Some((tally, caller))) = (&attempt, tally) {
            // The player is owed their answer, whether or not the count can be kept.
            _ = commit::tally(store, caller, &tally).await;
        }
        if stays_as_loaded && self.memory_key().is_some() {
            memory::keep::<G>(loaded, 0);
        }
        Ok(attempt)
    }

    fn decide(&self, snapshot: &G::Snapshot, now: Millis) -> Result<Decided<G>, Fault> {
        let context = Context { now, caller: self.caller, entropy: entropy()? };
        Ok(decide::<G>(snapshot, G::content(), context, self.command, RULES_HASH))
    }

    /// Commits what the decision changed, if anything, and answers.
    async fn conclude(
        &self,
        store: &Store<'_>,
        before: &Remembered<G::Snapshot>,
        now: Millis,
        Decided { answer, changes, is_commanded }: Decided<G>,
        recalled: Option<Recalled<'_, G::LoadPlan>>,
    ) -> Result<Attempt, Fault> {
        let Some(changes) = changes else {
            return Ok(answered(answer, None).unwrap_or(Attempt::Idle));
        };
        let fingerprint = self.fingerprint();
        // A refusal, or a command that changed nothing, is not stored, so its key stays free.
        let receipt = match (&answer, self.caller, self.key.zip(fingerprint.as_deref())) {
            (Answer::Accepted(reply), Some(caller), Some((key, fingerprint))) if is_commanded => {
                let reply = match self.packs_receipt {
                    true => StoredReply::packed(reply, caller, now),
                    false => StoredReply::Whole { reply },
                };
                Some(NewReceipt { key, fingerprint, reply })
            }
            _ => None,
        };
        let change = Change {
            caller: self.caller,
            is_commanded,
            inline_events: self.inlines_events && is_commanded,
            receipt: receipt.as_ref(),
            recalled,
            changes: &changes,
        };
        let events = match commit::commit(store, &change).await? {
            CommitResult::Committed(events) => events,
            CommitResult::Stale(loaded) => {
                // A fresh snapshot seldom goes stale, so the cause may be that the receipt's base is gone.
                if let Some(caller) = self.caller.filter(|_| change.recalled.is_none()) {
                    receipt::forget_base(caller);
                }
                return Ok(Attempt::Stale(loaded));
            }
            CommitResult::Repeat(receipt) => return self.repeat(receipt),
            CommitResult::Denied(denial) => return Ok(denied(&denial)),
        };

        if let Some((receipt, caller)) = receipt.zip(self.caller) {
            receipt.reply.note_stored(caller, now);
        }
        let written_bytes = changes.matches.iter().map(|write| write.document.len()).sum();
        if let Some(snapshot) = self.memory_key().and_then(|_| G::after(&before.snapshot, changes)) {
            memory::keep::<G>(Remembered { snapshot, loaded_bytes: before.loaded_bytes }, written_bytes);
        }
        Ok(answered(answer, events).unwrap_or(Attempt::Settled))
    }

    /// Any command but a move is seldom followed by another to the same function before something else has changed.
    fn memory_key(&self) -> Option<Uuid> {
        G::key(&self.plan, self.caller.filter(|_| self.command.is_some_and(Command::is_move))?)
    }

    fn load_request(&self) -> load::Request<'_, G::LoadPlan> {
        load::Request { caller: self.caller, key: self.key, plan: &self.plan }
    }

    /// Tells a repeat from another request under the same key. `None` without a key.
    fn fingerprint(&self) -> Option<String> {
        let command = self.command.filter(|_| self.key.is_some())?.recorded();
        Some(fingerprint(&[command.function.as_bytes(), command.body.get().as_bytes()]))
    }

    fn repeat(&self, receipt: Receipt) -> Result<Attempt, Fault> {
        if Some(receipt.fingerprint) != self.fingerprint() {
            return Err(Fault::KeyReused);
        }
        Ok(Attempt::Answered(Reply { body: receipt.reply, outcome: "repeat" }))
    }
}
