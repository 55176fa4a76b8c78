//! The database, through its Data API.

use std::{cell::RefCell, pin::pin, time::Duration};

use futures_util::future::{Either, select};
use postgrest::Postgrest;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use worker::{
    Delay,
    js_sys::{JsString, Object, Promise, Reflect, Uint8Array},
    wasm_bindgen::{self, JsCast, JsValue, intern, prelude::wasm_bindgen},
    web_sys::{RequestInit, Response},
};

use crate::{config::Config, fault::Fault, incoming::bytes_of, reply::Trace};

const MAX_LOGGED_ERROR_CHARS: usize = 300;
/// Room for the commit of a battle round, so that the buffer seldom grows.
const USUAL_BODY_BYTES: usize = 12 * 1024;

/// "JWT issued at future", which a good secret key gets now and then, and "no such function", until the Data API has
/// read a new schema. Both come before any SQL runs, so even a commit can be sent again.
const PASSING_ERRORS: [&str; 2] = ["PGRST303", "PGRST202"];
/// The first of those has been seen to last for over 2 s.
const WAITS_FOR_PASSING_ERROR_MS: [u64; 4] = [50, 250, 1000, 2000];

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch)]
    fn fetch(url: &JsString, init: &RequestInit) -> Result<Promise, JsValue>;
}

/// Gives up on `work` after `ms`. The runtime cancels its fetches when the request ends.
pub async fn within<T>(ms: u64, work: impl Future<Output = T>) -> Result<T, Fault> {
    match select(pin!(work), pin!(Delay::from(Duration::from_millis(ms)))).await {
        Either::Left((done, _)) => Ok(done),
        Either::Right(_) => Err(Fault::Unavailable(format!("no answer within {ms} ms"))),
    }
}

#[derive(Clone, PartialEq)]
struct Project {
    url: String,
    key: String,
}

/// An RPC's request as `postgrest` makes it, less the body, kept in JavaScript's own values.
///
/// reqwest's sender would copy each header to and from JavaScript on every call, at a third of an action's CPU.
#[derive(Clone)]
struct Route {
    url: JsString,
    headers: Object,
}

thread_local!(static ROUTES: RefCell<Vec<(Project, &'static str, Route)>> = RefCell::default());

impl Project {
    fn route(&self, function: &'static str) -> Result<Route, Fault> {
        ROUTES.with_borrow_mut(|routes| {
            routes.retain(|(project, ..)| project == self);
            if let Some((.., route)) = routes.iter().find(|(_, known, _)| *known == function) {
                return Ok(route.clone());
            }
            let route =
                self.new_route(function).ok_or(Fault::Internal("SUPABASE_URL is not a URL".to_owned()))?;
            routes.push((self.clone(), function, route.clone()));
            Ok(route)
        })
    }

    fn new_route(&self, function: &str) -> Option<Route> {
        let mut api = Postgrest::new(format!("{}/rest/v1", self.url)).insert_header("apikey", &self.key);
        // A legacy key is a JWT, and is the bearer too. The gateway rejects a new key sent that way.
        if !self.key.starts_with("sb_") {
            api = api.insert_header("authorization", format!("Bearer {}", self.key));
        }
        let request = api.rpc(function, "").build().build().ok()?;
        let headers = Object::new();
        for (name, value) in request.headers() {
            Reflect::set(&headers, &name.as_str().into(), &value.to_str().ok()?.into()).ok()?;
        }
        Some(Route { url: request.url().as_str().into(), headers })
    }
}

impl Route {
    async fn post(&self, body: &[u8]) -> worker::Result<(u16, Vec<u8>)> {
        let init = RequestInit::new();
        init.set_method(intern("POST"));
        init.set_headers(&self.headers);
        init.set_body(&Uint8Array::from(body));
        let response: Response = fetch(&self.url, &init)?.await?.unchecked_into();
        Ok((response.status(), bytes_of(response.array_buffer()).await?))
    }
}

pub struct Store<'a> {
    project: Project,
    pub trace: &'a Trace,
}

impl<'a> Store<'a> {
    pub fn open(config: &Config<'_>, trace: &'a Trace) -> Result<Self, Fault> {
        Ok(Self { project: Project { url: config.supabase_url()?, key: config.secret_key()? }, trace })
    }

    pub async fn call<T: DeserializeOwned>(
        &self,
        function: &'static str,
        arguments: &impl Serialize,
    ) -> Result<T, Fault> {
        // From text, as the catalog is, so that the two share their compiled parsers.
        let answer = self.call_for_text(function, arguments).await?;
        serde_json::from_str(&answer).map_err(|error| Fault::unreadable(function, &error))
    }

    pub async fn call_for_text(
        &self,
        function: &'static str,
        arguments: &impl Serialize,
    ) -> Result<String, Fault> {
        let mut body = Vec::with_capacity(USUAL_BODY_BYTES);
        serde_json::to_writer(&mut body, arguments)
            .map_err(|error| Fault::Internal(format!("{function}: {error}")))?;
        self.send(function, &body).await
    }

    async fn send(&self, function: &'static str, arguments: &[u8]) -> Result<String, Fault> {
        let route = self.project.route(function)?;
        let mut waits = WAITS_FOR_PASSING_ERROR_MS.into_iter();
        loop {
            self.trace.db_calls.update(|calls| calls + 1);
            let (status, body) = route
                .post(arguments)
                .await
                .map_err(|error| Fault::Unavailable(format!("{function}: {}", brief(&error.to_string()))))?;
            if status == 200 {
                return String::from_utf8(body).map_err(|error| Fault::unreadable(function, &error));
            }
            let error = String::from_utf8_lossy(&body);
            let cause = format!("{function}: {status} {}", brief(&error));
            match status {
                408 | 429 | 500.. => return Err(Fault::Unavailable(cause)),
                _ if is_passing(&error) => {
                    let wait_ms = waits.next().ok_or(Fault::Unavailable(cause))?;
                    Delay::from(Duration::from_millis(wait_ms)).await;
                }
                _ => return Err(Fault::Internal(cause)),
            }
        }
    }
}

fn is_passing(error: &str) -> bool {
    #[derive(Deserialize)]
    struct Error<'a> {
        code: &'a str,
    }
    serde_json::from_str(error).is_ok_and(|Error { code }| PASSING_ERRORS.contains(&code))
}

fn brief(text: &str) -> String {
    text.chars().take(MAX_LOGGED_ERROR_CHARS).collect()
}
