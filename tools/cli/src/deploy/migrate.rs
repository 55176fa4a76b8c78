//! Applying the migrations with the supabase CLI, from a scratch copy that is fit for a live database.

use std::path::Path;

use anyhow::{Result, ensure};
use postgres::error::SqlState;
use regex::Regex;

use super::{adoption, patience::Patience, release};
use crate::{
    database::{Database, Raised},
    migrations, repo,
};

/// `history` is the versions that the database has had.
pub fn push(patience: Patience<'_>, release_dir: &Path, history: &[String]) -> Result<()> {
    let workdir = tempfile::tempdir()?;
    let folder = workdir.path().join(migrations::FOLDER);
    release::copy_migrations(release_dir, workdir.path())?;

    // The CLI refuses a history with versions that its folder lacks. Empty files stand for the project's own.
    let ours = migrations::files(release_dir)?;
    for version in history.iter().filter(|version| !ours.contains_key(*version)) {
        ensure!(
            version.bytes().all(|it| it.is_ascii_digit()),
            "The migration history has a version {version:?}"
        );
        repo::write(&folder.join(format!("{version}_applied.sql")), "")?;
    }

    let mut scripts = Vec::new();
    for name in migrations::pending(release_dir, history)? {
        let script = adoption::amended(&name, repo::read(&folder.join(&name))?)?;
        scripts.push((folder.join(name), with_indexes_built(patience, script)?));
    }
    patience.retry(|lock_timeout| {
        // In each file, because the CLI resets the session between them, and a pooler drops a URL's options.
        for (file, script) in &scripts {
            repo::write(file, format!("set lock_timeout = '{lock_timeout}';\n{script}"))?;
        }
        run_cli(patience.database, workdir.path())
    })?;
    println!("The migrations are applied.");
    Ok(())
}

/// A migration's own `create index` would stop every write to the table until it is done.
fn with_indexes_built(patience: Patience<'_>, script: String) -> Result<String> {
    let still_to_come = [
        SqlState::INVALID_SCHEMA_NAME,
        SqlState::UNDEFINED_TABLE,
        SqlState::UNDEFINED_COLUMN,
        SqlState::UNDEFINED_FUNCTION,
    ];
    let mut rest = script.clone();
    for found in Regex::new(r"(?m)^create index ([a-z_]+) on ([a-z_]+)\.([^;]+);")?.captures_iter(&script) {
        let (statement, [name, schema, definition]) = found.extract();
        match patience.wait_aside(|| build_index(patience.database, name, schema, definition)) {
            Ok(()) => {
                println!("The index {name} is built.");
                rest = rest.replace(statement, &statement.replacen("index", "index if not exists", 1));
            }
            Err(error) if Raised::with_code(&error, &still_to_come).is_some() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(rest)
}

fn build_index(database: &Database, name: &str, schema: &str, definition: &str) -> Result<()> {
    // A build that was cut short leaves an index that is never used.
    let is_half_built = "select from pg_index where indexrelid = to_regclass($1) and not indisvalid";
    if database.finds(is_half_built, &[&format!("{schema}.{name}")])? {
        database.execute(&format!("drop index concurrently {schema}.{name}"), &[])?;
    }
    database.execute(&format!("create index concurrently if not exists {name} on {schema}.{definition}"), &[])
}

fn run_cli(database: &Database, workdir: &Path) -> Result<()> {
    let mut supabase = repo::node_tool("supabase");
    supabase.args(["db", "push", "--include-all", "--skip-vault", "--yes", "--agent", "no", "--workdir"]);
    supabase.arg(workdir).arg(format!("--remote={}", database.url())).env("SUPABASE_NO_UPDATE_NOTIFIER", "1");
    database.admit(&mut supabase)?;
    let output = supabase.output().map_err(|error| repo::not_started(&supabase, &error))?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "The supabase CLI failed:\n{}", printed.trim());
    Ok(())
}
