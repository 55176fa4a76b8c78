//! The project's public signing keys, cached for the isolate's life and refreshed across a rotation.
//!
//! Only plain data is cached. A request that awaited another's fetch could hang.

use std::cell::RefCell;

use jsonwebtoken::{
    Algorithm, DecodingKey,
    jwk::{AlgorithmParameters, EllipticCurve, Jwk},
};
use serde::Deserialize;

use crate::{config::Config, fault::Fault, store::within};

const FETCH_TIMEOUT_MS: u64 = 3000;
/// Made-up key ids must not turn each request into a fetch. A real rotation needs only one.
const EXTRA_FETCHES: u32 = 3;
const EXTRA_FETCH_WINDOW_MS: u64 = 10_000;

#[derive(Default)]
struct Cache {
    keys: Vec<Jwk>,
    /// Rises whenever the keys differ from before.
    generation: u64,
    fresh_until_ms: u64,
    failing: bool,
    window_ends_ms: u64,
    fetches_in_window: u32,
}

thread_local!(static CACHE: RefCell<Cache> = RefCell::default());

#[derive(Deserialize)]
struct KeySet {
    keys: Vec<serde_json::Value>,
}

async fn fetch(config: &Config<'_>) -> Result<Vec<Jwk>, Fault> {
    let url = format!("{}/auth/v1/.well-known/jwks.json", config.supabase_url()?);
    let unavailable = |error: &dyn std::fmt::Display| Fault::Unavailable(format!("JWKS: {error}"));
    let download = async { reqwest::get(url).await?.error_for_status()?.text().await };
    let body = within(FETCH_TIMEOUT_MS, download).await?.map_err(|error| unavailable(&error))?;
    let set: KeySet = serde_json::from_str(&body).map_err(|error| unavailable(&error))?;
    // One key of a kind that we cannot read must not hide the others.
    Ok(set.keys.into_iter().filter_map(|key| serde_json::from_value(key).ok()).collect())
}

/// While Auth is down, the keys that we have stay good.
async fn refresh(config: &Config<'_>, now_ms: u64) {
    let fetched = fetch(config).await;
    CACHE.with_borrow_mut(|cache| {
        cache.failing = fetched.is_err();
        cache.fresh_until_ms =
            now_ms + if cache.failing { EXTRA_FETCH_WINDOW_MS } else { config.jwks_lifetime_ms() };
        if let Some(keys) = fetched.ok().filter(|keys| *keys != cache.keys) {
            cache.keys = keys;
            cache.generation += 1;
        }
    });
}

/// Identifies the present set of keys, fetching it if it is due.
pub async fn generation(config: &Config<'_>, now_ms: u64) -> u64 {
    if CACHE.with_borrow(|cache| cache.fresh_until_ms <= now_ms) {
        refresh(config, now_ms).await;
    }
    CACHE.with_borrow(|cache| cache.generation)
}

fn cached(kid: &str, algorithm: Algorithm) -> Option<(DecodingKey, u64)> {
    let suits = |key: &&Jwk| match &key.algorithm {
        AlgorithmParameters::EllipticCurve(point) => {
            algorithm == Algorithm::ES256 && point.curve == EllipticCurve::P256
        }
        AlgorithmParameters::RSA(_) => algorithm == Algorithm::RS256,
        _ => false,
    };
    CACHE.with_borrow(|cache| {
        let key = cache.keys.iter().filter(suits).find(|key| key.common.key_id.as_deref() == Some(kid))?;
        Some((DecodingKey::from_jwk(key).ok()?, cache.generation))
    })
}

fn may_fetch_again(now_ms: u64) -> bool {
    CACHE.with_borrow_mut(|cache| {
        if cache.window_ends_ms <= now_ms {
            cache.window_ends_ms = now_ms + EXTRA_FETCH_WINDOW_MS;
            cache.fetches_in_window = 0;
        }
        cache.fetches_in_window = cache.fetches_in_window.saturating_add(1);
        cache.fetches_in_window <= EXTRA_FETCHES
    })
}

/// The key, and the generation that it belongs to.
pub async fn find(
    kid: &str,
    algorithm: Algorithm,
    config: &Config<'_>,
    now_ms: u64,
) -> Result<(DecodingKey, u64), Fault> {
    let is_due = CACHE.with_borrow(|cache| cache.fresh_until_ms <= now_ms);
    if is_due || (cached(kid, algorithm).is_none() && may_fetch_again(now_ms)) {
        refresh(config, now_ms).await;
    }
    cached(kid, algorithm).ok_or_else(|| match CACHE.with_borrow(|cache| cache.failing) {
        // A 401 would sign out a player whose token may be good.
        true => Fault::Unavailable("the signing keys cannot be fetched".to_owned()),
        false => Fault::Unauthorized("unknown signing key"),
    })
}
