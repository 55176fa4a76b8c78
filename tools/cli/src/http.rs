//! Asking a deployment's services for JSON.

use std::time::Duration;

use anyhow::{Result, anyhow};
use serde_json::Value;

/// Longer than a Worker's own deadline, so that its error is the one we show.
pub const TIMEOUT: Duration = Duration::from_secs(15);

/// Returns the status and the body, which is null unless it is JSON.
pub fn get(url: &str, bearer: Option<&str>) -> Result<(u16, Value)> {
    let config = ureq::Agent::config_builder().http_status_as_error(false).timeout_global(Some(TIMEOUT));
    let mut request = config.build().new_agent().get(url);
    if let Some(token) = bearer {
        request = request.header("authorization", format!("Bearer {token}"));
    }
    let mut response = request.call().map_err(|error| anyhow!("{url} does not answer: {error}"))?;
    let body = serde_json::from_reader(response.body_mut().as_reader()).unwrap_or_default();
    Ok((response.status().as_u16(), body))
}
