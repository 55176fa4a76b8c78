//! Whether the Workers will accept the tokens that this project gives its players.

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use sha2::Sha256;

use crate::{database::Database, http, settings::Settings, throwaway::Throwaway};

/// A JWT, read and not verified.
pub struct Jwt<'a> {
    header: Value,
    pub claims: Value,
    signed_part: &'a str,
    signature: Vec<u8>,
}

impl<'a> Jwt<'a> {
    pub fn read(token: &'a str) -> Option<Self> {
        let decode = |part: &str| BASE64_URL_SAFE_NO_PAD.decode(part).ok();
        let json = |part: &str| serde_json::from_slice(&decode(part)?).ok();
        let (signed_part, signature) = token.rsplit_once('.')?;
        let (header, claims) = signed_part.split_once('.')?;
        Some(Self {
            header: json(header)?,
            claims: json(claims)?,
            signed_part,
            signature: decode(signature)?,
        })
    }

    fn is_signed_with(&self, secret: &str) -> bool {
        Hmac::<Sha256>::new_from_slice(secret.as_bytes())
            .is_ok_and(|mac| mac.chain_update(self.signed_part).verify_slice(&self.signature).is_ok())
    }
}

fn needs_legacy_secret(settings: &Settings) -> String {
    format!(
        "This project signs tokens with its legacy secret: set SUPABASE_JWT_SECRET in {}.",
        settings.source
    )
}

/// The project's public keys. With none, and no secret either, no token could be checked.
pub fn published_keys(settings: &Settings) -> Result<Vec<Value>> {
    let (status, body) =
        http::get(&format!("{}/auth/v1/.well-known/jwks.json", settings.supabase_url()?), None)?;
    let Some(keys) = body["keys"].as_array() else {
        bail!(
            "SUPABASE_URL is not a running Supabase project: asked for its signing keys, it answers {status}."
        );
    };
    ensure!(
        !keys.is_empty() || settings.get("SUPABASE_JWT_SECRET").is_some(),
        "Nothing was changed. {}",
        needs_legacy_secret(settings)
    );
    Ok(keys.clone())
}

/// A published key may be only a standby, so nothing but a real token shows what signs them.
pub fn try_a_token(settings: &Settings, database: &Database, keys: &[Value]) -> Result<()> {
    let no_token = |error| {
        anyhow!(
            "Nothing was changed. A throwaway user could not sign in: {error:#}.\n\
             If a hook of your own refuses them, deploy with --no-sign-in-check."
        )
    };
    let user = Throwaway::create(settings).map_err(no_token)?;
    let token = user.sign_in();
    if let Err(error) = remove(&user, database) {
        println!("Warning: {error:#}");
    }
    let token = token.map_err(no_token)?;
    judge(settings, &Jwt::read(&token).context("Auth's token is not a JWT")?, keys).map_err(|error| {
        anyhow!("Nothing was changed. The functions would answer every player with 401. {error}")
    })?;
    println!("The functions will accept this project's tokens.");
    Ok(())
}

fn remove(user: &Throwaway<'_>, database: &Database) -> Result<()> {
    // Before adoption, the rows that the project's own sign-up made may not go with the user.
    for (table, column) in [("public.proficiencies", "user_id"), ("public.profiles", "id")] {
        if database.has_table(table)? {
            database.execute(&format!("delete from {table} where {column} = $1"), &[&user.id])?;
        }
    }
    user.remove()
}

/// By the rules of the edge crate's `auth.rs`.
fn judge(settings: &Settings, token: &Jwt<'_>, keys: &[Value]) -> Result<()> {
    match token.header["alg"].as_str() {
        Some("HS256") => {
            let standby = if keys.is_empty() { "" } else { " Its published key is only a standby." };
            let secret = settings.get("SUPABASE_JWT_SECRET");
            let secret = secret.with_context(|| needs_legacy_secret(settings) + standby)?;
            ensure!(
                token.is_signed_with(secret),
                "SUPABASE_JWT_SECRET is not the secret that signs its tokens."
            );
        }
        Some("ES256" | "RS256") => ensure!(
            keys.iter().any(|key| key["kid"].is_string() && key["kid"] == token.header["kid"]),
            "The key that signs its tokens is not published yet. Supabase caches the list: try again in 10 minutes."
        ),
        _ => bail!("Its tokens are signed with {}. Rotate to an ES256 or RS256 key.", token.header["alg"]),
    }
    let Value::String(_) = &token.claims["sub"] else { bail!("Its tokens have no sub.") };
    let audience = &token.claims["aud"];
    let is_for_players = audience == "authenticated"
        || audience.as_array().is_some_and(|all| all.contains(&"authenticated".into()));
    ensure!(
        is_for_players && token.claims["role"] == "authenticated",
        "Its tokens must have authenticated as their aud and their role. Check its access token hook."
    );
    Ok(())
}
