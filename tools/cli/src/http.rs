//! Asking a deployment's services for JSON.

use std::{sync::LazyLock, time::Duration};

use anyhow::{Result, anyhow};
use serde_json::Value;
pub use ureq::http::Method;
use ureq::{Agent, http::Request};

/// Longer than a Worker's own deadline, so that its error is the one we show.
pub const TIMEOUT: Duration = Duration::from_secs(15);

/// The status, and the body, which is null unless it is JSON.
pub type Answer = (u16, Value);

/// One for every request, so that a connection is used again and a timing is not that of its handshake.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    Agent::config_builder().http_status_as_error(false).timeout_global(Some(TIMEOUT)).build().new_agent()
});

pub fn get(url: &str, bearer: Option<&str>) -> Result<Answer> {
    let authorization = bearer.map(|token| ("authorization", format!("Bearer {token}")));
    send(Method::GET, url, authorization.as_slice(), None)
}

pub fn send(method: Method, url: &str, headers: &[(&str, String)], body: Option<&Value>) -> Result<Answer> {
    let mut request = Request::builder().method(method).uri(url);
    for (name, value) in headers {
        request = request.header(*name, value);
    }
    let response = match body {
        Some(body) => AGENT.run(request.header("content-type", "application/json").body(body.to_string())?),
        None => AGENT.run(request.body(())?),
    };
    let mut response = response.map_err(|error| anyhow!("{url} does not answer: {error}"))?;
    let body = serde_json::from_reader(response.body_mut().as_reader()).unwrap_or_default();
    Ok((response.status().as_u16(), body))
}

/// Where `url` sends its caller. That address is not asked anything.
pub fn redirect_of(url: &str, headers: &[(&str, String)]) -> Result<Option<String>> {
    let mut request = AGENT.get(url).config().max_redirects(0).build();
    for (name, value) in headers {
        request = request.header(*name, value);
    }
    let response = request.call().map_err(|error| anyhow!("{url} does not answer: {error}"))?;
    Ok(response.headers().get("location").and_then(|it| it.to_str().ok()).map(str::to_owned))
}
