//! Load, settle, decide, commit; and again if the world moved in between.

use std::time::Duration;

use madang_rules::{
    RULES_HASH,
    action::Command,
    context::Context,
    decide::{Answer, Decided, decide},
    denial::Denial,
    dice::{Dice, Seed, SeededDice},
    fingerprint::fingerprint,
    id::PlayerId,
    json::to_json,
    load::Loaded,
    refusal::Failure,
};
use worker::Delay;

use crate::{
    commit::{self, CommitResult, NewReceipt, Origin},
    fault::Fault,
    hosted::Hosted,
    load::{self, LoadResult, Receipt},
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
}

pub enum Attempt {
    Answered(Reply),
    /// What fell due is stored now. A command is still to be decided.
    Settled,
    /// Nothing was due, and there is no command.
    Idle,
    /// An unreadable match has been set aside, so the next load may find another in its place.
    SetAside,
    Stale,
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

/// With full jitter: those who collided must not come back together.
async fn back_off(store: &Store<'_>) -> Result<(), Fault> {
    let retries = store.trace.retries.replace(store.trace.retries.get() + 1);
    let ceiling_ms = (FIRST_BACKOFF_MS << retries.min(8)).min(MAX_BACKOFF_MS);
    let wait_ms = SeededDice::new(entropy()?).between(0, ceiling_ms.into());
    Delay::from(Duration::from_millis(wait_ms.unsigned_abs())).await;
    Ok(())
}

impl<G: Hosted> Job<'_, G> {
    pub async fn run(&mut self, store: &Store<'_>) -> Result<Reply, Fault> {
        for _ in 0..MAX_ATTEMPTS {
            match self.attempt(store).await? {
                Attempt::Answered(reply) => return Ok(reply),
                Attempt::Stale => back_off(store).await?,
                Attempt::Settled | Attempt::Idle | Attempt::SetAside => {}
            }
        }
        Err(Fault::Contended)
    }

    pub async fn attempt(&mut self, store: &Store<'_>) -> Result<Attempt, Fault> {
        let Loaded { snapshot, now, unreadable } =
            match load::load::<G>(store, self.caller, self.key, &mut self.plan).await? {
                LoadResult::Loaded(loaded) => loaded,
                LoadResult::Repeat(receipt) => return self.repeat(receipt),
                LoadResult::Denied(denial) => return Ok(denied(&denial)),
            };
        for unreadable in &unreadable {
            store.trace.skip(unreadable.id, &unreadable.error.to_string());
        }
        if let Some(newly_met) = unreadable.iter().find(|unreadable| !unreadable.is_set_aside) {
            commit::set_aside(store, newly_met).await?;
            return Ok(Attempt::SetAside);
        }

        let context = Context { now, caller: self.caller, entropy: entropy()? };
        let Decided { answer, changes, is_commanded } =
            decide::<G>(&snapshot, G::content(), context, self.command, RULES_HASH);
        if let Some(changes) = &changes {
            let fingerprint = self.fingerprint();
            // A refusal, or a command that changed nothing, is not stored, so its key stays free.
            let receipt = match (&answer, self.key.zip(fingerprint.as_deref())) {
                (Answer::Accepted(reply), Some((key, fingerprint))) if is_commanded => {
                    Some(NewReceipt { key, fingerprint, reply })
                }
                _ => None,
            };
            match commit::commit(store, changes, Origin { caller: self.caller, is_commanded, receipt })
                .await?
            {
                CommitResult::Committed {} => {}
                CommitResult::Stale {} => return Ok(Attempt::Stale),
                CommitResult::Repeat(receipt) => return self.repeat(receipt),
                CommitResult::Denied(denial) => return Ok(denied(&denial)),
            }
        }

        // "You are not in a battle" would be untrue, and a screen would act on it.
        let is_move_in_unreadable_match = self.command.is_some_and(Command::is_move)
            && unreadable.iter().any(|unreadable| unreadable.is_running);
        match answer {
            Answer::Accepted(body) => Ok(Attempt::Answered(Reply::ok(body))),
            Answer::Refused { .. } if is_move_in_unreadable_match => {
                Err(Fault::Internal("a move in a match that this release cannot read".to_owned()))
            }
            Answer::Refused { code, reply } => Ok(Attempt::Answered(Reply { body: reply, outcome: code })),
            Answer::Settled if changes.is_some() => Ok(Attempt::Settled),
            Answer::Settled => Ok(Attempt::Idle),
        }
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
