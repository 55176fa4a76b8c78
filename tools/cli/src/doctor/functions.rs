//! Each function, asked through the gateway what it was built from and whether it reaches the database.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use madang_content::dictionary::{self, Compiled};
use madang_rules::RULES_HASH;
use serde::Deserialize;

use super::{Finding, Patient, fault, listed, or_fine, schema, warning};
use crate::{deploy::hyperdrive::ROLE, http};

#[derive(Deserialize)]
struct Status {
    rules: String,
    catalog: String,
    dictionary: String,
    database_error: Option<String>,
    #[serde(default)]
    has_hyperdrive: bool,
    socket: Option<Socket>,
}

/// What a function found at the other end of its Hyperdrive binding.
#[derive(Deserialize)]
struct Socket {
    role: String,
    is_cached: bool,
}

pub fn check(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    let url = patient.functions_url()?;
    let secret = patient.settings.require("CRON_SECRET")?;
    let unhealthy = match http::get(&format!("{url}/health"), None) {
        Ok((200, body)) if body["status"] == "ok" => None,
        Ok((status, _)) => Some(format!("{url}/health answers {status}")),
        Err(error) => Some(error.to_string()),
    };
    if let Some(text) = unhealthy {
        return Ok(vec![fault(format!("the gateway is down: {text}"), patient.redeploy())]);
    }

    let mut names = madang_build::workers()?;
    names.retain(|name| name != madang_build::GATEWAY);
    let answers: Vec<_> = std::thread::scope(|scope| {
        let url = &url;
        let asking =
            names.iter().map(|name| scope.spawn(move || http::get(&format!("{url}/{name}"), Some(secret))));
        asking.collect::<Vec<_>>().into_iter().map(|thread| thread.join().ok()).collect()
    });

    // Without the database, there is no published catalog to compare with.
    let published = schema::published_hash(patient).ok().flatten();
    let redeploy = patient.redeploy();
    let mut by_socket = 0;
    let mut ailing = BTreeMap::<(String, String), Vec<&str>>::new();
    let mut builds = BTreeMap::<(String, String), Vec<&str>>::new();
    for (name, answer) in names.iter().zip(answers) {
        let mut ails = |text: String, first: &str| {
            ailing.entry((text, format!("{first}{redeploy}"))).or_default().push(name);
        };
        match answer.context("a request crashed")?.map(|(code, body)| (code, Status::deserialize(body))) {
            Ok((200, Ok(status))) => {
                if let Some(error) = status.database_error {
                    let first = match status.has_hyperdrive {
                        true => "see that the database lets Cloudflare's addresses in, then ",
                        false => "if the Data API is up, check SUPABASE_URL and SUPABASE_SECRET_KEY, then ",
                    };
                    ails(format!("cannot use the database ({error})"), first);
                }
                by_socket += usize::from(status.has_hyperdrive);
                if status.socket.as_ref().is_some_and(|socket| socket.is_cached) {
                    ails("answered from Hyperdrive's cache, so players see old states".to_owned(), "");
                }
                if let Some(Socket { role, .. }) = status.socket.filter(|socket| socket.role != ROLE) {
                    ails(format!("logged in through Hyperdrive as {role}, and not as {ROLE}"), "");
                }
                if published.as_ref().is_some_and(|hash| *hash != status.catalog) {
                    ails(
                        format!("built with the catalog {}, which is not the database's", status.catalog),
                        "",
                    );
                }
                builds.entry((status.rules, status.dictionary)).or_default().push(name);
            }
            Ok((404, _)) => ails("not bound to the gateway".to_owned(), ""),
            // What a function tells anyone who lacks the secret.
            Ok((405, _)) => ails("refusing this CRON_SECRET".to_owned(), "use the deployed one, or "),
            Ok((code, _)) => ails(format!("answering {code}"), "read its log, and "),
            Err(_) => ails("not answering".to_owned(), "read its log, and "),
        }
    }

    let named = |some: &[&str]| if some.len() == names.len() { "all".to_owned() } else { listed(some, ", ") };
    let mut problems: Vec<_> = ailing
        .into_iter()
        .map(|((text, remedy), some)| fault(format!("{}: {text}", named(&some)), remedy))
        .collect();
    let ours = (RULES_HASH.to_owned(), Compiled::read(&dictionary::dir())?.hash);
    let describe = |(rules, dictionary): &(String, String)| format!("rules {rules}, dictionary {dictionary}");
    if builds.len() > 1 {
        let each: BTreeSet<_> =
            builds.iter().map(|(it, some)| format!("\n{}: {}", named(some), describe(it))).collect();
        problems.push(fault(format!("they are of different builds{}", String::from_iter(each)), &redeploy));
    } else if let Some(theirs) = builds.keys().find(|build| **build != ours) {
        let text = format!("they have {}, but this checkout has {}", describe(theirs), describe(&ours));
        problems.push(warning(text, format!("{redeploy}, or check out the deployed commit")));
    }
    // No fault, since a rollback may have put a release without the socket in place.
    if problems.is_empty() && patient.settings.wants_hyperdrive()? && by_socket < names.len() {
        let text = format!("HYPERDRIVE is on, but {} use the Data API", names.len() - by_socket);
        problems.push(warning(text, &redeploy));
    }
    let route = if by_socket > 0 { format!("; {by_socket} use Hyperdrive, uncached") } else { String::new() };
    Ok(or_fine(problems, format!("all {} answer at {url}, with {}{route}", names.len(), describe(&ours))))
}
