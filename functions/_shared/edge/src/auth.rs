//! Who is calling. The token is the only thing that the server trusts.

use std::{cell::RefCell, collections::HashMap};

use jsonwebtoken::{Algorithm, DecodingKey, Validation, errors::ErrorKind};
use madang_rules::id::PlayerId;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::{config::Config, fault::Fault, keys, signature};

const MAX_TOKEN_BYTES: usize = 8 * 1024;
const TOKENS_PER_HALF: usize = 3000;

#[derive(Deserialize)]
struct Claims {
    sub: PlayerId,
    role: String,
    exp: f64,
}

#[derive(Clone, Copy)]
struct Verified {
    player: PlayerId,
    expires_ms: u64,
    /// Of the public keys; `None` for the shared secret.
    generation: Option<u64>,
}

/// Checking an ES256 signature costs more than the rest of an action. When the newer half of this cache
/// fills, the older is dropped, so memory stays bounded and active players are checked again only now and then.
#[derive(Default)]
struct Tokens {
    newer: HashMap<[u8; 32], Verified>,
    older: HashMap<[u8; 32], Verified>,
}

thread_local!(static TOKENS: RefCell<Tokens> = RefCell::default());

fn bearer(authorization: Option<&str>) -> Result<&str, Fault> {
    match authorization.and_then(|header| header.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") && token.len() <= MAX_TOKEN_BYTES => {
            Ok(token.trim())
        }
        _ => Err(Fault::Unauthorized("no bearer token")),
    }
}

pub async fn player(
    authorization: Option<&str>,
    config: &Config<'_>,
    now_ms: u64,
) -> Result<PlayerId, Fault> {
    let (token, secret) = (bearer(authorization)?, config.jwt_secret());
    // With the secret in the key, changing it forgets every token.
    let key = Sha256::new()
        .chain_update(token)
        .chain_update([0])
        .chain_update(secret.as_deref().unwrap_or_default());
    let key: [u8; 32] = key.finalize().into();

    let known =
        TOKENS.with_borrow(|tokens| tokens.newer.get(&key).or_else(|| tokens.older.get(&key)).copied());
    if let Some(known) = known.filter(|known| now_ms < known.expires_ms)
        && (known.generation.is_none() || known.generation == Some(keys::generation(config, now_ms).await))
    {
        return Ok(known.player);
    }

    let verified = verify(token, secret, config, now_ms).await?;
    TOKENS.with_borrow_mut(|tokens| {
        if tokens.newer.len() >= TOKENS_PER_HALF {
            std::mem::swap(&mut tokens.newer, &mut tokens.older);
            tokens.newer.clear();
        }
        tokens.newer.insert(key, verified);
    });
    Ok(verified.player)
}

async fn verify(
    token: &str,
    secret: Option<String>,
    config: &Config<'_>,
    now_ms: u64,
) -> Result<Verified, Fault> {
    let header = jsonwebtoken::decode_header(token).map_err(|_| Fault::Unauthorized("not a signed JWT"))?;
    let (key, generation) = match (header.alg, header.kid) {
        (Algorithm::HS256, _) => {
            let key = secret.and_then(|secret| DecodingKey::from_secret(secret.as_bytes()).ok());
            (key.ok_or(Fault::Unauthorized("HS256 without SUPABASE_JWT_SECRET"))?, None)
        }
        (Algorithm::ES256 | Algorithm::RS256, Some(kid)) => {
            let (key, generation) = keys::find(&kid, header.alg, config, now_ms).await?;
            (key, Some(generation))
        }
        _ => return Err(Fault::Unauthorized("unsupported algorithm, or no key id")),
    };

    signature::install();
    let mut validation = Validation::new(header.alg);
    validation.set_audience(&["authenticated"]);
    validation.set_required_spec_claims(&["exp", "aud", "sub"]);
    validation.leeway = 0;
    validation.validate_nbf = true;
    let claims: Claims =
        jsonwebtoken::decode(token, &key, &validation).map(|data| data.claims).map_err(|error| {
            Fault::Unauthorized(match error.kind() {
                ErrorKind::ExpiredSignature => "expired",
                ErrorKind::InvalidSignature => "wrong signature",
                _ => "wrong or missing claims",
            })
        })?;
    // The legacy API keys are JWTs under the same secret.
    if claims.role != "authenticated" {
        return Err(Fault::Unauthorized("not a player's role"));
    }
    Ok(Verified { player: claims.sub, expires_ms: (claims.exp * 1000.0) as u64, generation })
}

pub fn scheduler(authorization: Option<&str>, config: &Config<'_>) -> Result<(), Fault> {
    let secret = config.cron_secret().ok_or(Fault::Unauthorized("CRON_SECRET is not set"))?;
    // Comparing digests tells a timing attack nothing about the secret.
    if Sha256::digest(bearer(authorization)?) == Sha256::digest(secret) {
        return Ok(());
    }
    Err(Fault::Unauthorized("not the cron secret"))
}
