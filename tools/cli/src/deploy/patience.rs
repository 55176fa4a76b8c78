//! Changing a database that is in use.
//!
//! Players queue behind a statement that waits for a lock. So a deploy waits only briefly, lets go, and tries again.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};

use crate::database::Database;

/// Less than Postgres's `deadlock_timeout`, so that in a deadlock the deploy gives way, and not a player.
const USUAL_LOCK_TIMEOUT: &str = "400ms";
/// Autovacuum gives way only to someone who has waited for `deadlock_timeout`. It is used only while a vacuum runs.
const LONG_LOCK_TIMEOUT: &str = "1200ms";
const MOST_LOCK_TIMEOUT_MS: u128 = i32::MAX as u128;
const LONG_EVERY: u32 = 5;
const BETWEEN_TRIES: Duration = Duration::from_secs(2);

const VACUUMS: &str = "select from pg_locks where mode = 'ShareUpdateExclusiveLock' and granted
    and database = (select oid from pg_database where datname = current_database())";
const LONG_TRANSACTIONS: &str = "array(
    select format('pid %s of %s, %s, open for %s', pid, usename, state, date_trunc('second', now() - xact_start))
    from pg_stat_activity
    where datname = current_database() and xact_start < now() - interval '1 s' order by xact_start limit 5)";

#[derive(Clone, Copy)]
pub struct Patience<'a> {
    pub database: &'a Database,
    /// For one step.
    pub limit: Duration,
}

/// By Postgres's words, since the supabase CLI passes on only those.
fn is_busy(error: &anyhow::Error) -> bool {
    let text = format!("{error:#}");
    ["due to lock timeout", "deadlock detected", "tuple concurrently updated"]
        .iter()
        .any(|sign| text.contains(sign))
}

impl Patience<'_> {
    /// `attempt` gets the lock timeout to set, and must leave nothing half done when it fails.
    pub fn retry<T>(self, mut attempt: impl FnMut(&str) -> Result<T>) -> Result<T> {
        let (started, mut tries) = (Instant::now(), 0);
        loop {
            tries += 1;
            let is_vacuum_in_the_way = tries % LONG_EVERY == 0 && self.database.finds(VACUUMS, &[])?;
            match attempt(if is_vacuum_in_the_way { LONG_LOCK_TIMEOUT } else { USUAL_LOCK_TIMEOUT }) {
                Err(error) if is_busy(&error) && started.elapsed() < self.limit => {
                    println!("A table is busy. Letting the players through, and trying again.");
                    sleep(BETWEEN_TRIES);
                }
                Err(error) if is_busy(&error) => {
                    let holders: Vec<String> = self.database.value(LONG_TRANSACTIONS, &[])?;
                    let holders: String = holders.iter().map(|holder| format!("\n  {holder}")).collect();
                    bail!(
                        "A table stayed busy. Give --lock-wait more time, or end the transaction that holds it.{holders}"
                    );
                }
                outcome => return outcome,
            }
        }
    }

    /// For work whose waiting holds up no player, such as a concurrent index's wait for the open transactions.
    pub fn wait_aside(self, work: impl Fn() -> Result<()>) -> Result<()> {
        self.retry(|_| {
            let limit = format!("{}ms", self.limit.as_millis().min(MOST_LOCK_TIMEOUT_MS));
            self.database.execute("select set_config('lock_timeout', $1, false)", &[&limit])?;
            let outcome = work();
            outcome.and(self.database.execute("reset lock_timeout", &[]))
        })
    }

    pub fn transaction<T>(self, work: impl Fn() -> Result<T>) -> Result<T> {
        self.retry(|timeout| {
            self.database.transaction(|| {
                self.database.execute("select set_config('lock_timeout', $1, true)", &[timeout])?;
                work()
            })
        })
    }
}
