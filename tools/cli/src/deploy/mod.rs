//! `./x deploy`. All that can be checked is checked before the first change, and every change can be repeated.

pub mod adoption;
mod backup;
mod changes;
mod cloudflare;
pub mod hyperdrive;
mod migrate;
mod patience;
mod plan;
pub mod playground;
mod project;
mod release;
mod sign_in;
mod wrangler;

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result};

use self::{
    cloudflare::Account,
    hyperdrive::Hyperdrive,
    plan::{Legacy, Plan, Site},
    playground::Connection,
    project::Project,
    release::Release,
};
use crate::{
    admin, repo,
    settings::{Settings, Target},
};

#[derive(clap::Args)]
#[command(mut_arg("env", |env| env.help(
    "The deployment whose settings are in .env.NAME, or the path of such a file [default: the environment, \
     where MADANG_ENV names the deployment]"
)))]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// Which of the existing client's own writes keep working: all, none, or features with commas between
    /// them. A project with players needs it the first time
    #[arg(long, value_name = "FEATURES")]
    legacy: Option<Legacy>,
    /// Make the release and change nothing. With --env, also check the settings and show what would change
    #[arg(long)]
    dry_run: bool,
    /// Where to put the release [default: releases/NAME-TIME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Deploy a release that was made before, in place of this checkout
    #[arg(long, value_name = "DIR", conflicts_with = "out")]
    release: Option<PathBuf>,
    /// Leave the Workers alone. Needs no Cloudflare account
    #[arg(long, conflicts_with = "out")]
    database_only: bool,
    /// Also publish the playground, at the gateway's address. This sets PLAYGROUND=on in the settings file, so that
    /// later deploys keep it
    #[arg(long, conflicts_with_all = ["database_only", "release"])]
    playground: bool,
    /// How long to keep trying while a table is busy. Players are let through between the tries
    #[arg(long, value_name = "DURATION", default_value = "2m", value_parser = admin::input::length)]
    lock_wait: Duration,
    /// Do not sign in a throwaway user to see that the functions will accept the project's tokens
    #[arg(long)]
    no_sign_in_check: bool,
}

fn step(title: &str) {
    println!("== {title}");
}

fn timestamp() -> String {
    chrono::Utc::now().format("%Y%m%dT%H%M%S%.3fZ").to_string()
}

pub fn run(args: &Args) -> Result<()> {
    // Never the running ./x dev, which the other commands fall back on.
    let settings =
        if args.target.env.is_some() { args.target.settings()? } else { Settings::from_environment() };
    if args.dry_run && args.target.env.is_none() {
        let site = Site::offline(&settings)?;
        return finish_dry_run(args, draft(args, &settings, &site)?, &site, &settings);
    }

    let plan = Plan::of(&settings, args)?;
    let release = draft(args, &settings, &plan.site)?;
    let publishes_playground = release.has_playground() && !args.database_only;
    if publishes_playground {
        // A release that was made before brings the playground with it, whatever the settings say.
        Connection::of(&settings)?
            .context("SUPABASE_PUBLISHABLE_KEY is not set, and the playground needs it.")?;
    }
    if !args.database_only && !publishes_playground && settings.is_on("PLAYGROUND")? {
        println!("Warning: this release has no playground, so deploying it takes the page offline.");
    }
    step("Checking");
    let project = Project::inspect(&plan.database)?;
    project.check(&plan, &release, args)?;
    let pg_dump = project.has_players.then(|| backup::find_pg_dump(&plan.database)).transpose()?;
    let keys = (!args.database_only).then(|| sign_in::published_keys(&settings)).transpose()?;
    project.wake_realtime(&settings)?;
    let account = (!args.database_only && !args.dry_run).then(|| Account::of(&settings)).transpose()?;
    project.print_changes(&release)?;
    if args.dry_run {
        return finish_dry_run(args, release, &plan.site, &settings);
    }
    let functions_url = match &account {
        Some(account) => account.functions_url(&plan)?,
        None => plan.functions_url.clone().context("FUNCTIONS_URL is not set")?,
    };
    let hyperdrive = account.as_ref().filter(|_| release.uses_hyperdrive());
    let hyperdrive = hyperdrive.map(|account| Hyperdrive::find(account, &plan)).transpose()?;
    if let Some(keys) = keys.filter(|_| !args.no_sign_in_check) {
        sign_in::try_a_token(&settings, &plan.database, &keys)?;
    }
    let release = complete(args, release, &plan.site, &settings)?;

    if let Some(pg_dump) = pg_dump {
        step("Backup");
        let dir = settings.path("BACKUP_DIR").unwrap_or_else(|| repo::root().join("backups"));
        println!("{}", backup::take(&plan.database, &pg_dump, &dir, &plan.site.name)?.display());
    }
    let change = || {
        if args.release.is_none() {
            remember_catalog_dir(&settings)?;
            remember_playground(args, &settings)?;
        }
        step("Database");
        project.deploy(&plan, &release, args, &functions_url)?;
        admin::legacy::print_open(&plan.database)?;
        account.as_ref().map_or(Ok(()), |account| {
            step("Workers");
            let id = hyperdrive.as_ref().map(|hyperdrive| hyperdrive.set_up(&plan.database)).transpose()?;
            account.upload(&release, &plan, id.as_deref())?;
            if id.is_none() { hyperdrive::shut_role_out(&plan.database) } else { Ok(()) }
        })
    };
    change().map_err(|error| {
        anyhow::anyhow!(
            "{error:#}\nThe deploy stopped part of the way. Mend that and run it again: it is safe to repeat."
        )
    })?;
    let what = if args.database_only { "The database of" } else { "All of" };
    println!("{what} {} is deployed. The functions are at {functions_url}", plan.site.name);
    if publishes_playground {
        println!("The playground is at {}", playground::address(&functions_url));
    }
    println!("Check it with {}", args.target.command("doctor"));
    Ok(())
}

/// The catalog and the migrations, which take no time: the checks need them, and come before the build.
fn draft(args: &Args, settings: &Settings, site: &Site) -> Result<Release> {
    match &args.release {
        Some(dir) => Release::open(dir, site),
        None => Release::draft(settings, site, args.playground || settings.is_on("PLAYGROUND")?),
    }
}

fn complete(args: &Args, release: Release, site: &Site, settings: &Settings) -> Result<Release> {
    if args.release.is_some() || args.database_only {
        return Ok(release);
    }
    step("Release");
    let default = || repo::root().join(format!("releases/{}-{}", site.name, timestamp()));
    let release = release.with_workers(&args.out.clone().unwrap_or_else(default), site, settings)?;
    println!("The release is in {}", release.dir.display());
    Ok(release)
}

fn finish_dry_run(args: &Args, release: Release, site: &Site, settings: &Settings) -> Result<()> {
    complete(args, release, site, settings)?;
    println!("This was a dry run: nothing was deployed.");
    Ok(())
}

fn remember_catalog_dir(settings: &Settings) -> Result<()> {
    // Settings from the environment have no file, and never differ from it.
    let chosen = settings.catalog_dir().filter(|dir| Some(dir) != settings.path("CATALOG_DIR").as_ref());
    let Some(dir) = chosen else { return Ok(()) };
    settings.remember("CATALOG_DIR", &dir.to_string_lossy()).with_context(|| settings.source.clone())?;
    println!("CATALOG_DIR is now in {}", settings.source);
    Ok(())
}

/// A later deploy without the flag would take the game offline.
fn remember_playground(args: &Args, settings: &Settings) -> Result<()> {
    if args.playground && settings.file.is_some() && !settings.is_on("PLAYGROUND")? {
        settings.remember("PLAYGROUND", "on").with_context(|| settings.source.clone())?;
        println!("PLAYGROUND=on is now in {}", settings.source);
    }
    Ok(())
}
