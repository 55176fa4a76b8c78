//! The database, through its Data API.

use std::{pin::pin, time::Duration};

use futures_util::future::{Either, select};
use madang_rules::to_json;
use postgrest::Postgrest;
use serde::{Serialize, de::DeserializeOwned};
use worker::Delay;

use crate::{config::Config, fault::Fault, reply::Trace};

const MAX_LOGGED_ERROR_CHARS: usize = 300;

/// Gives up on `work` after `ms`. Dropping a fetch aborts it.
pub async fn within<T>(ms: u64, work: impl Future<Output = T>) -> Result<T, Fault> {
    match select(pin!(work), pin!(Delay::from(Duration::from_millis(ms)))).await {
        Either::Left((done, _)) => Ok(done),
        Either::Right(_) => Err(Fault::Unavailable(format!("no answer within {ms} ms"))),
    }
}

pub struct Store<'a> {
    api: Postgrest,
    pub trace: &'a Trace,
}

impl<'a> Store<'a> {
    pub fn open(config: &Config<'_>, trace: &'a Trace) -> Result<Self, Fault> {
        let key = config.secret_key()?;
        let mut api = Postgrest::new(config.supabase_url()? + "/rest/v1").insert_header("apikey", &key);
        // A legacy key is a JWT, and is the bearer too. The gateway rejects a new key sent that way.
        if !key.starts_with("sb_") {
            api = api.insert_header("authorization", format!("Bearer {key}"));
        }
        Ok(Self { api, trace })
    }

    pub async fn call<T: DeserializeOwned>(
        &self,
        function: &str,
        arguments: &impl Serialize,
    ) -> Result<T, Fault> {
        let body = self.send(function, to_json(arguments)).await?;
        serde_json::from_slice(&body).map_err(|error| Fault::Internal(format!("{function}: {error}")))
    }

    async fn send(&self, function: &str, arguments: String) -> Result<Vec<u8>, Fault> {
        self.trace.db_calls.update(|calls| calls + 1);
        let unreachable =
            |error: reqwest::Error| Fault::Unavailable(format!("{function}: {}", brief(&error.to_string())));
        let response = self.api.rpc(function, arguments).execute().await.map_err(unreachable)?;
        let status = response.status().as_u16();
        let body = response.bytes().await.map_err(unreachable)?;
        let cause = || format!("{function}: {status} {}", brief(&String::from_utf8_lossy(&body)));
        match status {
            200 => Ok(body.into()),
            408 | 429 | 500.. => Err(Fault::Unavailable(cause())),
            _ => Err(Fault::Internal(cause())),
        }
    }
}

fn brief(text: &str) -> String {
    text.chars().take(MAX_LOGGED_ERROR_CHARS).collect()
}
