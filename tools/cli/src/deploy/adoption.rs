//! The first deploy to the existing client's own database.
//!
//! The baseline migration is one transaction, and shuts players out while it runs. What it would do to every row is
//! done here beforehand, in batches, so that it finds almost nothing left.

use anyhow::{Result, ensure};

use super::patience::Patience;
use crate::{database::Database, terminal::plain};

const BASELINE: &str = "20261225000000_baseline.sql";
const PLAYERS_IN_BATCH: u32 = 2000;

/// `madang.max_stamina` written out, for wherever the SQL below says `MAX_STAMINA`.
const MAX_STAMINA: &str = r##"50 + 5 * case when jsonb_typeof("character"#>'{stats,con}') = 'number'
    then least(greatest(floor(("character"#>>'{stats,con}')::numeric), 0), 100000)::integer else 10 end"##;

/// A released migration is never edited, so these are made to the copy that is pushed.
const AMENDMENTS: [(&str, &str); 4] = [
    // pg_cron lets nobody remove another role's job, and trying would undo the whole migration.
    ("from cron.job where concat(", "from cron.job where username = current_user and concat("),
    // The trigger of `proficiency_columns.sql` has done its work.
    (
        "-- An older table has one column for each proficiency.",
        "drop function if exists public.madang_follow_proficiencies cascade; --",
    ),
    // Calling the function for every player would be over half of the time that they wait.
    (r#"is distinct from madang.max_stamina("character");"#, "is distinct from MAX_STAMINA;"),
    // The batches have copied the other rows.
    (
        "from public.proficiencies old, jsonb_each",
        "from (select * from public.proficiencies where weapon is null or weapon = '{}') old, jsonb_each",
    ),
];

/// For each of the client's tables: the columns that its batch needs, as the baseline would add them, and the batch.
const BATCHES: [(&str, &str, &str); 2] = [
    ("public.profiles", include_str!("adoption/profile_columns.sql"), include_str!("adoption/profiles.sql")),
    (
        "public.proficiencies",
        include_str!("adoption/proficiency_columns.sql"),
        include_str!("adoption/proficiencies.sql"),
    ),
];

pub fn amended(file_name: &str, mut script: String) -> Result<String> {
    for (old, new) in AMENDMENTS.into_iter().filter(|_| file_name == BASELINE) {
        ensure!(script.matches(old).count() == 1, "{BASELINE} is not as it was released.");
        script = script.replace(old, &new.replace("MAX_STAMINA", MAX_STAMINA));
    }
    Ok(script)
}

/// The existing client plays on meanwhile: this only fills in what it takes for granted.
pub fn prepare(patience: Patience<'_>) -> Result<()> {
    let database = patience.database;
    let next_id = format!(
        "select id from (select id from auth.users where id > $1 order by id limit {PLAYERS_IN_BATCH}) batch order by id desc limit 1"
    );
    for (table, columns, batch) in BATCHES {
        if !database.has_table(table)? {
            continue;
        }
        println!("Preparing {table}, {PLAYERS_IN_BATCH} players at a time.");
        patience.transaction(|| database.execute(columns, &[]))?;
        let batch = batch.replace("MAX_STAMINA", MAX_STAMINA);
        let mut after = madang_rules::id::Uuid::nil().to_string();
        while let Some(last) = database.value::<Option<String>>(&next_id, &[&after])? {
            patience.transaction(|| database.execute(&batch, &[&after, &last]))?;
            after = last;
        }
    }
    Ok(())
}

/// Each old stamina job that adoption cannot remove, with what to do about it.
pub fn foreign_stamina_jobs(database: &Database) -> Result<Vec<(String, String)>> {
    #[derive(serde::Deserialize)]
    struct Job {
        jobid: i64,
        name: String,
        username: String,
    }
    if !database.has_table("cron.job")? {
        return Ok(Vec::new());
    }
    let jobs: Vec<Job> = database.rows(
        "select jobid, coalesce(jobname, command) as name, username from cron.job
         where active and username <> current_user and concat(jobname, ' ', command) ~* 'stamina' order by jobid",
        &[],
    )?;
    let described = |Job { jobid, name, username }| {
        (
            plain(&format!(
                "the cron job {name} belongs to {username}, so it stays. Unless it only calls batch_recover_stamina, stamina recovers twice"
            )),
            plain(&format!(
                "connect as {username} and run: select cron.unschedule({jobid}); If that role is Supabase's own, ask their support"
            )),
        )
    };
    Ok(jobs.into_iter().map(described).collect())
}
