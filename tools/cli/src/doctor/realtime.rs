//! Realtime, tried as the game uses it: a message sent from SQL must reach a socket.

use std::time::Duration;

use anyhow::Result;

use super::{Finding, Patient, fault, listed, or_fine};
use crate::{
    http::TIMEOUT,
    realtime::{self, Channel},
};

const POLICIES: [&str; 5] = [
    "madang_follow_own_streams",
    "madang_streams_are_private",
    "madang_hear_maps",
    "madang_appear_on_maps",
    "madang_maps_are_the_servers",
];
const RESEND_AFTER: Duration = Duration::from_secs(1);

pub fn check(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    let mut problems = Vec::new();
    let present: Vec<String> = patient.database.value(
        "array(select policyname from pg_policies where schemaname = 'realtime' and tablename = 'messages')",
        &[],
    )?;
    let absent: Vec<_> = POLICIES.into_iter().filter(|name| !present.iter().any(|it| it == name)).collect();
    if !absent.is_empty() {
        let text = format!("realtime.messages lacks a policy: {}", listed(&absent, ", "));
        problems.push(fault(text, "create it again as sql/31_streams.sql does"));
    }

    let key = patient.settings.require("SUPABASE_PUBLISHABLE_KEY")?;
    match round_trip(patient, key) {
        Ok(true) => {}
        Ok(false) => problems.push(fault(
            "a broadcast from the database did not arrive",
            "check again in a minute, since an idle project's Realtime wakes slowly; then read its log, and \
             check that realtime.messages has a partition for today",
        )),
        Err(error) => problems.push(fault(
            format!("cannot listen: {error:#}"),
            "check SUPABASE_URL and SUPABASE_PUBLISHABLE_KEY, and that Realtime is on and allows public channels",
        )),
    }
    Ok(or_fine(problems, "a broadcast from the database reached a socket"))
}

fn round_trip(patient: &Patient<'_>, key: &str) -> Result<bool> {
    let topic = realtime::unused_topic()?;
    let mut channel = Channel::join(patient.settings, key, &topic, None)?;
    // Realtime may accept a join before it reads the database, and loses what was sent in between.
    for _ in 0..TIMEOUT.as_secs() / RESEND_AFTER.as_secs() {
        patient.database.execute("select realtime.send('{}', 'probe', $1, false)", &[&topic])?;
        if channel.hears("probe", RESEND_AFTER)? {
            return Ok(true);
        }
    }
    Ok(false)
}
