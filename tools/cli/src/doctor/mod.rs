//! `./x doctor`. Without `--play` it changes nothing. A check that fails does not stop the others.

mod functions;
mod jobs;
mod matches;
mod play;
mod playground;
mod realtime;
mod schema;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::json;

pub use self::schema::wrong_rights;
use crate::{
    database::Database,
    report::{Format, print_json},
    settings::{Settings, Target},
    terminal::plain,
};

/// A list in a finding is cut to this many.
const MAX_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// Also sign up two throwaway players, play each game, hear a private event, and remove them
    #[arg(long)]
    play: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
enum Level {
    #[strum(to_string = "ok")]
    #[serde(rename = "ok")]
    Fine,
    #[strum(to_string = "warn")]
    Warning,
    #[strum(to_string = "FAULT")]
    Fault,
}

struct Finding {
    level: Level,
    text: String,
    remedy: Option<String>,
}

fn fine(text: impl Into<String>) -> Finding {
    Finding { level: Level::Fine, text: text.into(), remedy: None }
}

fn warning(text: impl Into<String>, remedy: impl Into<String>) -> Finding {
    Finding { level: Level::Warning, text: text.into(), remedy: Some(remedy.into()) }
}

fn fault(text: impl Into<String>, remedy: impl Into<String>) -> Finding {
    Finding { level: Level::Fault, ..warning(text, remedy) }
}

/// The problems, or else what is fine.
fn or_fine(problems: Vec<Finding>, text: impl Into<String>) -> Vec<Finding> {
    if problems.is_empty() { vec![fine(text)] } else { problems }
}

fn listed(items: &[impl AsRef<str>], separator: &str) -> String {
    let mut shown: Vec<_> = items.iter().take(MAX_LISTED).map(|item| item.as_ref().to_owned()).collect();
    shown.extend((items.len() > MAX_LISTED).then(|| format!("and {} more", items.len() - MAX_LISTED)));
    shown.join(separator)
}

struct Patient<'a> {
    target: &'a Target,
    settings: &'a Settings,
    database: Database,
}

impl Patient<'_> {
    /// The remedy for whatever a deploy puts in place.
    fn redeploy(&self) -> String {
        if self.settings.are_for_dev() {
            "restart ./x dev".to_owned()
        } else {
            format!("run {}", self.target.command("deploy"))
        }
    }

    fn vault(&self, name: &str) -> Result<Option<String>> {
        let sql = "select decrypted_secret from vault.decrypted_secrets where name = $1";
        self.database.value(sql, &[name])
    }

    fn functions_url(&self) -> Result<String> {
        let url = self.settings.functions_url().or_else(|| self.vault("madang_functions_url").ok()?);
        url.context("FUNCTIONS_URL is not set, and Vault does not give the gateway's address")
    }
}

type Check = fn(&Patient<'_>) -> Result<Vec<Finding>>;

/// Each with whether it is of any use without the database.
const CHECKS: [(&str, Check, bool); 12] = [
    ("schema", schema::versions, false),
    ("catalog", schema::catalog, false),
    ("functions", functions::check, true),
    ("grants", schema::grants, false),
    ("guards", schema::guards, false),
    ("legacy", schema::legacy, false),
    ("open", schema::open, false),
    ("cron", jobs::check, false),
    ("realtime", realtime::check, false),
    ("playground", playground::check, false),
    ("matches", matches::check, false),
    ("ledger", schema::ledger, false),
];

pub fn run(Args { target, play, format }: &Args) -> Result<()> {
    let settings = &target.settings()?;
    let patient = Patient { target, settings, database: Database::of(settings)? };
    let (mut levels, mut findings) = (Vec::new(), Vec::new());
    let mut report = |name: &str, Finding { level, text, remedy }: Finding| {
        levels.push(level);
        if format.json {
            return findings.push(json!({ "check": name, "level": level, "text": text, "remedy": remedy }));
        }
        let indented = |text: &str| text.lines().map(plain).collect::<Vec<_>>().join(&format!("\n{:18}", ""));
        println!("{level:<6} {name:<10} {}", indented(&text));
        remedy.inspect(|remedy| println!("{:18}To mend: {}", "", indented(remedy)));
    };

    let trouble = match patient.database.has_table("madang.settings") {
        Ok(true) => None,
        Ok(false) => Some(fault("Madang is not in this database", patient.redeploy())),
        // Its parts stop together, so the other checks would only say the same.
        Err(error) if settings.are_for_dev() => return Err(error),
        Err(error) => Some(fault(
            format!("{error:#}"),
            format!("check DATABASE_URL in {}, and that the project is running", settings.source),
        )),
    };
    let has_database = trouble.is_none();
    trouble.into_iter().for_each(|finding| report("database", finding));
    let checks = CHECKS.into_iter().chain(play.then_some(("play", play::check as Check, false)));
    for (name, check, _) in checks.filter(|&(.., stands_alone)| has_database || stands_alone) {
        let unfinished =
            |error| vec![fault(format!("not checked: {error:#}"), "put that right, and check again")];
        check(&patient).unwrap_or_else(unfinished).into_iter().for_each(|finding| report(name, finding));
    }

    let count = |wanted| levels.iter().filter(|&&level| level == wanted).count();
    let tally = format!("faults: {}, warnings: {}", count(Level::Fault), count(Level::Warning));
    let is_healthy = count(Level::Fault) == 0;
    if format.json {
        print_json(&json!({ "healthy": is_healthy, "findings": findings }))?;
    } else if is_healthy {
        println!("The deployment is healthy ({tally}).");
    }
    ensure!(is_healthy, "The deployment needs mending ({tally}).");
    Ok(())
}
