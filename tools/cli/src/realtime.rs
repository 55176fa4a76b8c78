//! One channel of a project's Realtime.

use std::{
    io::ErrorKind,
    net::TcpStream,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value, json};
use tungstenite::{Error, Message, WebSocket, stream::MaybeTlsStream};
use url::Url;

use crate::{http::TIMEOUT, settings::Settings};

/// How far a wait may overrun.
const READ_TIMEOUT: Duration = Duration::from_millis(200);

pub struct Channel(WebSocket<MaybeTlsStream<TcpStream>>);

/// A topic that nobody else is on.
pub fn unused_topic() -> Result<String> {
    Ok(format!("doctor:{}", getrandom::u64().map_err(|error| anyhow!("{error}"))?))
}

impl Channel {
    /// A player's token makes it a private one.
    pub fn join(settings: &Settings, api_key: &str, topic: &str, token: Option<&str>) -> Result<Self> {
        let mut url: Url = settings.supabase_url()?.parse().context("SUPABASE_URL")?;
        url.set_path("/realtime/v1/websocket");
        url.query_pairs_mut().append_pair("apikey", api_key).append_pair("vsn", "1.0.0");
        let mut attempts =
            url.socket_addrs(|| None)?.into_iter().map(|it| TcpStream::connect_timeout(&it, TIMEOUT));
        let stream = attempts.find_map(Result::ok).context("nothing accepts a connection")?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        let (mut socket, _) =
            tungstenite::client_tls(url.as_str().replacen("http", "ws", 1), stream.try_clone()?)
                .map_err(|error| anyhow!("{error}"))?;
        stream.set_read_timeout(Some(READ_TIMEOUT))?;

        let payload = json!({ "config": { "private": token.is_some() }, "access_token": token });
        let join = json!({ "topic": format!("realtime:{topic}"), "event": "phx_join", "payload": payload, "ref": "1", "join_ref": "1" });
        socket.send(Message::text(join.to_string()))?;
        let mut channel = Self(socket);
        if channel.receives(TIMEOUT, |frame| frame["event"] == "phx_reply")? {
            Ok(channel)
        } else {
            bail!("the join got no answer")
        }
    }

    /// Whether a broadcast of that event comes in time.
    pub fn hears(&mut self, event: &str, within: Duration) -> Result<bool> {
        self.receives(within, |frame| frame["event"] == "broadcast" && frame["payload"]["event"] == event)
    }

    fn receives(&mut self, within: Duration, is_wanted: impl Fn(&Value) -> bool) -> Result<bool> {
        let started = Instant::now();
        while started.elapsed() < within {
            let frame: Value = match self.0.read() {
                Ok(message) => serde_json::from_slice(&message.into_data()).unwrap_or_default(),
                Err(Error::Io(error))
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
                {
                    continue;
                }
                Err(error) => return Err(error.into()),
            };
            if frame["payload"]["status"] == "error" {
                bail!("the channel was refused: {}", frame["payload"]);
            }
            if is_wanted(&frame) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
