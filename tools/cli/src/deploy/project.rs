//! The database's half of a deploy.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::Value;

use super::{Args, adoption, changes, migrate, patience::Patience, plan::Plan, release::Release};
use crate::{
    admin::legacy::OPEN_BY_DEFAULT,
    audit,
    database::Database,
    doctor, migrations,
    realtime::{self, Channel},
    settings::Settings,
};

const REALTIME_WAKES_WITHIN: Duration = Duration::from_secs(30);

/// A Supabase project as the deploy found it.
pub struct Project<'a> {
    database: &'a Database,
    pub has_players: bool,
    has_madang: bool,
    history: Vec<String>,
    /// The last published catalog, or null.
    catalog: Value,
}

impl<'a> Project<'a> {
    pub fn inspect(database: &'a Database) -> Result<Self> {
        for table in ["auth.users", "vault.decrypted_secrets"] {
            ensure!(
                database.has_table(table)?,
                "DATABASE_URL is not a Supabase project's: it has no {table}."
            );
        }
        let has_rows = |table: &str| {
            anyhow::Ok(
                database.has_table(table)?
                    && database.value(&format!("exists (select from {table})"), &[])?,
            )
        };
        let has_madang = database.has_table("madang.catalog")?;
        Ok(Self {
            database,
            has_players: has_rows("auth.users")? || has_rows("public.profiles")?,
            has_madang,
            history: migrations::applied(database)?,
            catalog: if has_madang {
                database.value("select content from madang.catalog", &[])?
            } else {
                Value::Null
            },
        })
    }

    /// The reasons to stop that only the database can show.
    pub fn check(&self, plan: &Plan<'_>, release: &Release, args: &Args) -> Result<()> {
        if let Some(other) = self.catalog["deployment"].as_str().filter(|name| *name != plan.site.name) {
            bail!(
                "Nothing was changed. This database belongs to the deployment {other}, and {} needs a project \
                 of its own.\nTo rename it, first run: update madang.catalog set content = content - 'deployment';",
                plan.site.name
            );
        }
        if let Some(dir) = self.catalog["dir"].as_str() {
            ensure!(
                args.release.is_some() || release.catalog["dir"].is_string(),
                "Nothing was changed. The deployed catalog came from {dir}, but CATALOG_DIR is not set in {}.\n\
                 Set it, or set it to this checkout's data folder to go back to Madang's own content.",
                plan.settings.source
            );
        }
        if self.has_madang {
            return Ok(());
        }
        if let Some(version) = migrations::files(&release.dir)?.keys().find(|it| self.history.contains(it)) {
            bail!(
                "Nothing was changed. The migration history lists {version}, but Madang's schema is not there.\n\
                 Take it out with: supabase migration repair --status reverted {version}"
            );
        }
        ensure!(
            !self.has_players || args.legacy.is_some(),
            "Nothing was changed. This project has players, and the migrations close the writes by which the \
             existing client pays its own victories: they would silently pay nothing.\n\
             Give --legacy all to keep them working, --legacy none to close them, or the features to keep."
        );
        Ok(())
    }

    /// Realtime makes its tables when a project's first client joins a channel, and the migrations need them.
    pub fn wake_realtime(&self, settings: &Settings) -> Result<()> {
        let is_awake = || {
            let sql = "to_regclass('realtime.messages') is not null and (select count(distinct proname) = 2 from pg_proc
                       where pronamespace = to_regnamespace('realtime') and proname in ('send', 'topic'))";
            self.database.value::<bool>(sql, &[])
        };
        if is_awake()? {
            return Ok(());
        }
        let wake = || {
            let key = settings
                .get("SUPABASE_PUBLISHABLE_KEY")
                .map_or_else(|| settings.require("SUPABASE_SECRET_KEY"), Ok)?;
            println!("Realtime has not made its tables yet. Joining a channel, and waiting for them.");
            let _joined = Channel::join(settings, key, &realtime::unused_topic()?, None)?;
            let started = Instant::now();
            while !is_awake()? {
                ensure!(
                    started.elapsed() < REALTIME_WAKES_WITHIN,
                    "it did not come in {REALTIME_WAKES_WITHIN:?}"
                );
                sleep(Duration::from_millis(250));
            }
            Ok(())
        };
        wake().map_err(|error: anyhow::Error| {
            anyhow!(
                "Nothing was changed. The project has no realtime.messages, which Realtime makes when a client first \
                 joins a channel: {error:#}.\nIn the Supabase dashboard, turn Realtime on and join any channel in its \
                 Inspector. Then deploy again."
            )
        })
    }

    pub fn print_changes(&self, release: &Release) -> Result<()> {
        let pending = migrations::pending(&release.dir, &self.history)?;
        println!(
            "Migrations to apply: {}",
            if pending.is_empty() { "none".to_owned() } else { pending.join(", ") }
        );
        changes::print(&self.catalog, &release.catalog);
        for (problem, remedy) in adoption::foreign_stamina_jobs(self.database)? {
            println!("Warning: {problem}.\n  To mend: {remedy}.");
        }
        Ok(())
    }

    pub fn deploy(&self, plan: &Plan<'_>, release: &Release, args: &Args, url: &str) -> Result<()> {
        let patience = Patience { database: self.database, limit: args.lock_wait };
        let legacy = args.legacy.as_ref().map(|legacy| &*legacy.0);
        // The baseline schedules the jobs, which read the first two, and opens the switches from the third.
        self.put_in_vault("madang_functions_url", url)?;
        self.put_in_vault("madang_cron_secret", plan.settings.require("CRON_SECRET")?)?;
        if !self.has_madang {
            self.put_in_vault("madang_legacy_at_adoption", legacy.unwrap_or("none"))?;
            adoption::prepare(patience)?;
        }
        if !migrations::pending(&release.dir, &self.history)?.is_empty() {
            migrate::push(patience, &release.dir, &self.history)?;
        }
        patience.transaction(|| self.publish(release, legacy))?;
        if self.database.has_table("madang.name_backlog")? {
            while patience.transaction(|| self.database.value("madang.index_names()", &[]))? {}
        }
        println!("Vault, the catalog, the cron jobs and the grants are in place.");
        Ok(())
    }

    /// In one transaction, so a switch that stays open is never seen closed.
    fn publish(&self, release: &Release, legacy: Option<&str>) -> Result<()> {
        let database = self.database;
        // An older release may have made a schema without the log.
        if audit::has_log(database)? {
            audit::record(database, None)?;
        }
        // pg_cron can miss jobs that were scheduled inside a large migration, so this is due even then.
        database.execute(
            "select madang.publish_catalog($1), madang.schedule_jobs()",
            &[&release.catalog.to_string()],
        )?;
        database.execute("select cron.alter_job(jobid, active => true) from cron.job where jobname like 'madang-%' and not active", &[])?;
        // Any grant makes the Data API read the whole schema again.
        if !doctor::wrong_rights(database)?.is_empty() {
            database.execute("select madang.restore_access()", &[])?;
        }
        if let Some(legacy) = legacy {
            let close = "update madang.legacy_feature set is_open = false where name <> all (string_to_array($1, ','))";
            database.execute(close, &[&OPEN_BY_DEFAULT.join(",")])?;
            database.execute("select madang.set_legacy($1, true) where $1 <> 'none'", &[legacy])?;
        }
        Ok(())
    }

    fn put_in_vault(&self, name: &str, secret: &str) -> Result<()> {
        let values = [name, secret];
        if !self
            .database
            .finds("select vault.update_secret(id, $2) from vault.secrets where name = $1", &values)?
        {
            self.database.execute("select vault.create_secret($2, $1)", &values)?;
        }
        Ok(())
    }
}
