//! The playground, as the gateway's static assets.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use madang_build::playground::{HEADERS_FILE, headers};
use serde_json::json;
use url::Url;

use super::sign_in::Jwt;
use crate::{repo, settings::Settings};

/// The project that the page talks to. Both parts are public.
pub struct Connection {
    supabase_url: Url,
    publishable_key: String,
}

/// The key goes to every visitor, and the two legacy keys look alike.
pub fn is_publishable(key: &str) -> bool {
    key.starts_with("sb_publishable_") || Jwt::read(key).is_some_and(|key| key.claims["role"] == "anon")
}

impl Connection {
    /// `None` if a setting is missing, as it may be in a dry run.
    pub fn of(settings: &Settings) -> Result<Option<Self>> {
        let Some((url, key)) = settings.get("SUPABASE_URL").zip(settings.get("SUPABASE_PUBLISHABLE_KEY"))
        else {
            return Ok(None);
        };
        ensure!(is_publishable(key), "SUPABASE_PUBLISHABLE_KEY {KEY_RULE}");
        let supabase_url =
            Url::parse(url).context("SUPABASE_URL must look like https://PROJECT.supabase.co")?;
        Ok(Some(Self { supabase_url, publishable_key: key.to_owned() }))
    }

    fn write_into(&self, dir: &Path) -> Result<()> {
        let origin = self.supabase_url.origin().ascii_serialization();
        // The functions need no address: they are on the page's own origin, by whichever name it was reached.
        let config = json!({ "supabaseUrl": origin, "publishableKey": self.publishable_key });
        repo::write(&dir.join("config.json"), config.to_string())?;
        let realtime = origin.replacen("http", "ws", 1);
        repo::write(&dir.join(HEADERS_FILE), headers(&[origin, realtime]))
    }
}

pub const KEY_RULE: &str = "must be the publishable key (sb_publishable_…) or the legacy anon key, since the playground shows it to everyone";

/// Copies the page's files, without their source maps, and points the copy at `connection`.
pub fn copy(from: &Path, to: &Path, connection: Option<&Connection>) -> Result<()> {
    for file in fs::read_dir(from).with_context(|| from.display().to_string())?.flatten() {
        if file.path().extension().is_none_or(|extension| extension != "map") {
            repo::write(&to.join(file.file_name()), fs::read(file.path())?)?;
        }
    }
    connection.map_or(Ok(()), |connection| connection.write_into(to))
}

/// From the functions' URL.
pub fn address(functions_url: &str) -> String {
    format!("{}/", functions_url.trim_end_matches("/functions/v1"))
}
