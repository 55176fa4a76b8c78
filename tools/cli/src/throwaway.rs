//! A user who exists for the length of a check.

use anyhow::{Result, anyhow, bail};
use serde_json::{Value, json};

use crate::{
    http::{self, Method},
    settings::Settings,
};

pub struct Throwaway<'a> {
    settings: &'a Settings,
    pub id: String,
    pub email: String,
    link: Value,
}

fn ask_auth(settings: &Settings, method: Method, path: &str, body: &Value) -> Result<Value> {
    let key = settings.require("SUPABASE_SECRET_KEY")?;
    let mut headers = vec![("apikey", key.to_owned())];
    // A legacy key is a JWT, and is the bearer too. The gateway rejects a new key sent that way.
    headers.extend((!key.starts_with("sb_")).then(|| ("authorization", format!("Bearer {key}"))));
    let (status, answer) =
        http::send(method, &format!("{}/auth/v1{path}", settings.supabase_url()?), &headers, Some(body))?;
    let reason = answer["msg"].as_str().or(answer["message"].as_str()).unwrap_or("no reason given");
    match status {
        200 => Ok(answer),
        401 | 403 => {
            bail!("Auth answers {status}: {reason}. Check that SUPABASE_SECRET_KEY is this project's")
        }
        _ => bail!("Auth answers {status}: {reason}"),
    }
}

fn text(answer: &Value, field: &str) -> Result<String> {
    answer[field].as_str().map(str::to_owned).ok_or_else(|| anyhow!("Auth's answer has no {field}"))
}

impl<'a> Throwaway<'a> {
    /// By an admin's sign-in link, which sends no mail, and needs no password, captcha or open sign-up.
    pub fn create(settings: &'a Settings) -> Result<Self> {
        let email = format!(
            "madang-check-{:016x}@example.com",
            getrandom::u64().map_err(|error| anyhow!("{error}"))?
        );
        let link = ask_auth(
            settings,
            Method::POST,
            "/admin/generate_link",
            &json!({ "type": "magiclink", "email": email }),
        )?;
        Ok(Self { settings, id: text(&link, "id")?, email, link })
    }

    /// Returns the access token. It works once.
    pub fn sign_in(&self) -> Result<String> {
        let proof =
            json!({ "type": self.link["verification_type"], "token_hash": self.link["hashed_token"] });
        text(&ask_auth(self.settings, Method::POST, "/verify", &proof)?, "access_token")
    }

    pub fn remove(&self) -> Result<()> {
        let removed =
            ask_auth(self.settings, Method::DELETE, &format!("/admin/users/{}", self.id), &json!({}));
        removed.map(drop).map_err(|error| anyhow!("the user {} is left behind: {error:#}", self.email))
    }
}
