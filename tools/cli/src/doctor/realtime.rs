//! Realtime, tried as the game uses it: a message sent from SQL must reach a socket.

use std::{
    io::ErrorKind,
    net::TcpStream,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value, json};
use tungstenite::{Error, Message};
use url::Url;

use super::{Finding, Patient, fault, listed, or_fine};
use crate::http::TIMEOUT;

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

    let mut url: Url = patient.settings.require("SUPABASE_URL")?.parse().context("SUPABASE_URL")?;
    url.set_path("/realtime/v1/websocket");
    let key = patient.settings.require("SUPABASE_PUBLISHABLE_KEY")?;
    url.query_pairs_mut().append_pair("apikey", key).append_pair("vsn", "1.0.0");
    match round_trip(patient, &url) {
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

fn round_trip(patient: &Patient<'_>, url: &Url) -> Result<bool> {
    let mut attempts =
        url.socket_addrs(|| None)?.into_iter().map(|it| TcpStream::connect_timeout(&it, TIMEOUT));
    let stream = attempts.find_map(Result::ok).context("nothing accepts a connection")?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    let (mut socket, _) =
        tungstenite::client_tls(url.as_str().replacen("http", "ws", 1), stream.try_clone()?)
            .map_err(|error| anyhow!("{error}"))?;
    stream.set_read_timeout(Some(RESEND_AFTER))?;

    let topic = format!("doctor:{}", getrandom::u64().map_err(|error| anyhow!("{error}"))?);
    let payload = json!({ "config": { "private": false } });
    let join = json!({ "topic": format!("realtime:{topic}"), "event": "phx_join", "payload": payload, "ref": "1", "join_ref": "1" });
    socket.send(Message::text(join.to_string()))?;

    let (started, mut has_joined) = (Instant::now(), false);
    while started.elapsed() < TIMEOUT {
        let frame: Value = match socket.read() {
            Ok(message) => serde_json::from_slice(&message.into_data()).unwrap_or_default(),
            Err(Error::Io(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                Value::Null
            }
            Err(error) => return Err(error.into()),
        };
        match (frame["event"].as_str(), frame["payload"]["status"].as_str()) {
            (Some("broadcast"), _) => return Ok(true),
            (_, Some("error")) => bail!("the channel was refused: {}", frame["payload"]),
            (Some("phx_reply"), _) => has_joined = true,
            _ => {}
        }
        // Realtime may accept a join before it reads the database, and loses what was sent in between.
        if has_joined {
            patient
                .database
                .execute("select realtime.send('{}', 'probe', :'topic', false)", &[("topic", &topic)])?;
        }
    }
    if has_joined { Ok(false) } else { bail!("the join got no answer") }
}
