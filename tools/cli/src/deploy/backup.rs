//! The backup that comes before any change to a project with players.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::{database::Database, repo};

/// The rest is Supabase's own, or holds nothing that a deploy could lose.
const SCHEMAS: [&str; 4] = ["public", "madang", "auth", "supabase_migrations"];

/// pg_dump refuses a server that is newer than itself.
pub fn find_pg_dump(database: &Database) -> Result<PathBuf> {
    let server: u32 = database.value("current_setting('server_version_num')::integer / 10000", &[])?;
    let major = |program: &Path| {
        let printed = String::from_utf8(Command::new(program).arg("--version").output().ok()?.stdout).ok()?;
        printed.split(|it: char| !it.is_ascii_digit()).find_map(|number| number.parse::<u32>().ok())
    };
    let candidates = [PathBuf::from("pg_dump"), repo::root().join(".local/postgres17/bin/pg_dump")];
    candidates.into_iter().find(|program| major(program) >= Some(server)).with_context(|| {
        format!(
            "Nothing was changed. The backup needs pg_dump {server} or later: install that Postgres, and set \
             POSTGRES_BIN to its bin folder."
        )
    })
}

/// Returns the dump's path. Only its owner can read it, and it gets its name only once it is whole.
pub fn take(database: &Database, pg_dump: &Path, dir: &Path, deployment: &str) -> Result<PathBuf> {
    let stem = format!("{deployment}-{}", super::timestamp());
    let path = dir.join(format!("{stem}.dump"));
    let write = || {
        fs::create_dir_all(dir)?;
        let dump = NamedTempFile::new_in(dir)?;
        let mut command = Command::new(pg_dump);
        database.admit(command.args(["--no-password", "--dbname", database.url().as_str()]))?;
        command.args(SCHEMAS.map(|schema| format!("--schema={schema}")));
        repo::run(command.args(["--format=custom", "--file"]).arg(dump.path()))?;
        dump.persist_noclobber(&path)?;

        // Adoption removes the old stamina job, and pg_dump cannot give back a job that pg_cron would accept.
        if database.has_table("cron.job")? {
            let sql = "select coalesce(string_agg(format(e'select cron.schedule(%L, %L, %L);\\n', \
                       coalesce(jobname, 'job-' || jobid), schedule, command), '' order by jobid), '') from cron.job where active";
            let mut jobs = NamedTempFile::new_in(dir)?;
            jobs.write_all(database.value::<String>(sql, &[])?.as_bytes())?;
            jobs.persist_noclobber(dir.join(format!("{stem}.cron.sql")))?;
        }
        anyhow::Ok(())
    };
    write().with_context(|| format!("Nothing was changed. The backup into {} failed", dir.display()))?;
    Ok(path)
}
