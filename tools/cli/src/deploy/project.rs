//! The database's half of a deploy.

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use super::{
    Args, changes,
    plan::{Legacy, Plan},
    release::{self, Release},
};
use crate::{admin::legacy::OPEN_BY_DEFAULT, audit, database::Database, migrations, repo};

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
        for table in ["auth.users", "vault.decrypted_secrets", "realtime.messages"] {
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

    pub fn print_changes(&self, release: &Release) -> Result<()> {
        let pending = migrations::pending(&release.dir, &self.history)?;
        println!(
            "Migrations to apply: {}",
            if pending.is_empty() { "none".to_owned() } else { pending.join(", ") }
        );
        changes::print(&self.catalog, &release.catalog);
        Ok(())
    }

    pub fn deploy(
        &self,
        plan: &Plan<'_>,
        release: &Release,
        legacy: Option<&Legacy>,
        url: &str,
    ) -> Result<()> {
        // The baseline schedules the jobs, which read the first two, and opens the switches from the third.
        self.put_in_vault("madang_functions_url", url)?;
        self.put_in_vault("madang_cron_secret", plan.settings.require("CRON_SECRET")?)?;
        if !self.has_madang {
            self.put_in_vault("madang_legacy_at_adoption", legacy.map_or("none", |legacy| &legacy.0))?;
        }
        if !migrations::pending(&release.dir, &self.history)?.is_empty() {
            self.push(release)?;
        }
        // An older release may have made a schema without the log.
        if audit::has_log(self.database)? {
            audit::record(self.database)?;
        }
        // pg_cron can miss jobs that were scheduled inside a large migration, so this is due even then.
        // One transaction, so a switch that stays open is never seen closed.
        self.database.execute(
            "select madang.publish_catalog(:'catalog'), madang.schedule_jobs(), madang.restore_access();
             select cron.alter_job(jobid, active => true) from cron.job where jobname like 'madang-%' and not active;
             update madang.legacy_feature set is_open = false where :'legacy' <> '' and name <> all (string_to_array(:'defaults', ','));
             select madang.set_legacy(:'legacy', true) where :'legacy' not in ('', 'none')",
            &[("catalog", &release.catalog.to_string()), ("legacy", legacy.map_or("", |legacy| &legacy.0)), ("defaults", &OPEN_BY_DEFAULT.join(","))],
        )?;
        println!("Vault, the catalog, the cron jobs and the grants are in place.");
        Ok(())
    }

    fn put_in_vault(&self, name: &str, secret: &str) -> Result<()> {
        let sql = "select vault.update_secret(id, :'secret') from vault.secrets where name = :'name';
                   select vault.create_secret(:'secret', :'name')
                   where not exists (select from vault.secrets where name = :'name')";
        self.database.execute(sql, &[("name", name), ("secret", secret)]).map(drop)
    }

    /// The CLI refuses a history with versions that its folder lacks. Empty files stand for them in a
    /// scratch folder, so the project keeps its history.
    fn push(&self, release: &Release) -> Result<()> {
        let workdir = tempfile::tempdir()?;
        release::copy_migrations(&release.dir, workdir.path())?;
        let ours = migrations::files(&release.dir)?;
        for version in self.history.iter().filter(|version| !ours.contains_key(*version)) {
            ensure!(
                version.bytes().all(|it| it.is_ascii_digit()),
                "The migration history has a version {version:?}"
            );
            repo::write(&workdir.path().join(migrations::FOLDER).join(format!("{version}_applied.sql")), "")?;
        }
        let mut supabase = repo::node_tool("supabase");
        supabase.args(["db", "push", "--include-all", "--skip-vault", "--yes", "--agent", "no", "--workdir"]);
        supabase.arg(workdir.path()).arg(format!("--remote={}", self.database.url()));
        supabase.envs(self.database.environment()).env("SUPABASE_NO_UPDATE_NOTIFIER", "1");
        repo::run(&mut supabase).map(drop)
    }
}
