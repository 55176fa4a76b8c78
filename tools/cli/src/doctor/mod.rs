//! `./x doctor`. It changes nothing, and a check that fails does not stop the others.

mod functions;
mod jobs;
mod matches;
mod realtime;
mod schema;

use anyhow::{Result, ensure};

use crate::{
    database::Database,
    settings::{Settings, Target},
};

/// A list in a finding is cut to this many.
const MAX_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
enum Level {
    #[strum(to_string = "ok")]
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
        let is_dev = self.target.env.is_none() && self.settings.file.is_some();
        if is_dev { "restart ./x dev".to_owned() } else { format!("run {}", self.target.command("deploy")) }
    }

    fn vault(&self, name: &str) -> Result<Option<String>> {
        let sql = "select decrypted_secret from vault.decrypted_secrets where name = :'name'";
        self.database.value(sql, &[("name", name)])
    }
}

type Check = fn(&Patient<'_>) -> Result<Vec<Finding>>;

/// Each with whether it is of any use without the database.
const CHECKS: [(&str, Check, bool); 10] = [
    ("schema", schema::versions, false),
    ("catalog", schema::catalog, false),
    ("functions", functions::check, true),
    ("grants", schema::grants, false),
    ("guards", schema::guards, false),
    ("legacy", schema::legacy, false),
    ("cron", jobs::check, false),
    ("realtime", realtime::check, false),
    ("matches", matches::check, false),
    ("ledger", schema::ledger, false),
];

pub fn run(Args { target }: &Args) -> Result<()> {
    let settings = &target.settings()?;
    let patient = Patient { target, settings, database: Database::of(settings)? };
    let mut levels = Vec::new();
    let mut report = |name: &str, Finding { level, text, remedy }: Finding| {
        let indented = |text: &str| text.replace('\n', &format!("\n{:18}", ""));
        println!("{level:<6} {name:<10} {}", indented(&text));
        remedy.inspect(|remedy| println!("{:18}To mend: {}", "", indented(remedy)));
        levels.push(level);
    };

    let trouble = match patient.database.has_table("madang.settings") {
        Ok(true) => None,
        Ok(false) => Some(fault("Madang is not in this database", patient.redeploy())),
        Err(error) => Some(fault(
            format!("{error:#}"),
            format!("check DATABASE_URL in {}, and that the project is running", settings.source),
        )),
    };
    let has_database = trouble.is_none();
    trouble.into_iter().for_each(|finding| report("database", finding));
    for (name, check, _) in CHECKS.into_iter().filter(|&(.., stands_alone)| has_database || stands_alone) {
        let unfinished =
            |error| vec![fault(format!("not checked: {error:#}"), "put that right, and check again")];
        check(&patient).unwrap_or_else(unfinished).into_iter().for_each(|finding| report(name, finding));
    }

    let count = |wanted| levels.iter().filter(|&&level| level == wanted).count();
    let tally = format!("faults: {}, warnings: {}", count(Level::Fault), count(Level::Warning));
    ensure!(count(Level::Fault) == 0, "The deployment needs mending ({tally}).");
    println!("The deployment is healthy ({tally}).");
    Ok(())
}
