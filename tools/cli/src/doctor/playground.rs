//! The playground, and the settings of Auth that it needs.

use anyhow::Result;
use serde_json::Value;
use url::Url;

use super::{Finding, Patient, fault, fine, or_fine, warning};
use crate::{
    deploy::playground::address,
    http::{self, Method},
};

const PROVIDERS: &str = "in Supabase's dashboard, under Authentication, Sign In / Providers";

pub fn check(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    let page = address(&patient.functions_url()?);
    // If the gateway is down, the check of the functions says so.
    let config = match http::get(&format!("{page}config.json"), None) {
        Ok((200, config)) if config["publishableKey"].is_string() => config,
        _ if patient.settings.is_on("PLAYGROUND")? => {
            return Ok(vec![warning(
                format!("PLAYGROUND is on, but it is not at {page}"),
                patient.redeploy(),
            )]);
        }
        _ => return Ok(vec![fine("not published")]),
    };

    // With the page's own address and key, as a visitor would.
    let auth = format!("{}/auth/v1", config["supabaseUrl"].as_str().unwrap_or_default());
    let key = [("apikey", config["publishableKey"].as_str().unwrap_or_default().to_owned())];
    let (status, settings) = http::send(Method::GET, &format!("{auth}/settings"), &key, None)?;
    if matches!(status, 401 | 403) {
        let remedy = format!("set SUPABASE_PUBLISHABLE_KEY to a key that works, and {}", patient.redeploy());
        return Ok(vec![fault("Auth refuses the key that the page has", remedy)]);
    }
    if status != 200 {
        let text = format!("Auth's settings are not checked: {auth}/settings answers {status}");
        return Ok(vec![warning(text, "see that Auth is running, and check again")]);
    }

    let mut problems = missing_settings(&settings);
    if !links_return_to(&page, &auth, &key)? {
        problems.push(warning(
            "the links in Auth's e-mails lead elsewhere, so a player who forgets a password cannot set another",
            format!("add {page} to the Redirect URLs in Supabase's dashboard, under Authentication, URL Configuration"),
        ));
    }
    Ok(or_fine(problems, format!("at {page}, and Auth lets guests in")))
}

fn missing_settings(settings: &Value) -> Vec<Finding> {
    let turn_on = |name: &str| format!("turn on \"{name}\" {PROVIDERS}");
    let findings = [
        (settings["external"]["anonymous_users"] != true).then(|| {
            fault("anonymous sign-ins are off, so no newcomer can play", turn_on("Allow anonymous sign-ins"))
        }),
        (settings["disable_signup"] == true).then(|| {
            fault("sign-ups are off, so no newcomer can play", turn_on("Allow new users to sign up"))
        }),
        (settings["external"]["email"] != true).then(|| {
            warning("sign-in by e-mail is off, so a guest cannot keep their account", turn_on("Email"))
        }),
    ];
    findings.into_iter().flatten().collect()
}

/// Auth does not publish the addresses that it allows. It sends a dead link on to the address asked for only if
/// that is one of them, and otherwise to the Site URL.
fn links_return_to(page: &str, auth: &str, headers: &[(&str, String)]) -> Result<bool> {
    let query = [("type", "recovery"), ("token", "madang-doctor"), ("redirect_to", page)];
    let link = Url::parse_with_params(&format!("{auth}/verify"), query)?;
    let target = http::redirect_of(link.as_str(), headers)?;
    // With no redirect, as under a rate limit, there is nothing to tell by.
    Ok(target.is_none_or(|target| target.starts_with(page.trim_end_matches('/'))))
}
