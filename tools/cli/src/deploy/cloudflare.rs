//! The Workers' half of a deploy, through wrangler.

use std::{
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::{plan::Plan, release::Release};
use crate::{build::GATEWAY, http, repo, settings::Settings};

const API: &str = "https://api.cloudflare.com/client/v4";
/// Each wrangler takes some 300 MB.
const AT_ONCE: usize = 4;

pub struct Account<'a> {
    id: &'a str,
    token: &'a str,
    api: &'a str,
}

impl<'a> Account<'a> {
    pub fn of(settings: &'a Settings) -> Result<Self> {
        Ok(Self {
            id: settings.require("CLOUDFLARE_ACCOUNT_ID")?,
            token: settings.require("CLOUDFLARE_API_TOKEN")?,
            api: settings.get("CLOUDFLARE_API_BASE_URL").unwrap_or(API),
        })
    }

    /// Where the gateway will be. Asking also shows that the token works, before the database is touched.
    pub fn functions_url(&self, plan: &Plan<'_>) -> Result<String> {
        let url = format!("{}/accounts/{}/workers/subdomain", self.api, self.id);
        let (status, body) = http::get(&url, Some(self.token))?;
        let Some(subdomain) = body["result"]["subdomain"].as_str() else {
            bail!(
                "Nothing was changed. Cloudflare answers {status}: {}\nCheck CLOUDFLARE_ACCOUNT_ID, that \
                 CLOUDFLARE_API_TOKEN may edit its Workers, and that it has a workers.dev subdomain.",
                body["errors"][0]["message"].as_str().unwrap_or("no reason given")
            );
        };
        let gateway = plan.site.worker(&format!("madang-{GATEWAY}"));
        let default = || format!("https://{gateway}.{subdomain}.workers.dev/functions/v1");
        Ok(plan.functions_url.clone().unwrap_or_else(default))
    }

    pub fn upload(&self, release: &Release, plan: &Plan<'_>) -> Result<()> {
        let secrets = plan.worker_secrets().to_string();
        for_each(&release.functions()?, |name| self.upload_one(release, name, Some(&secrets)))?;
        // A service binding to a Worker that does not exist yet is refused.
        self.upload_one(release, GATEWAY, None).context(GATEWAY)
    }

    fn upload_one(&self, release: &Release, name: &str, secrets: Option<&str>) -> Result<()> {
        let mut wrangler = wrangler_deploy(&release.config(name));
        wrangler.env("CLOUDFLARE_ACCOUNT_ID", self.id).env("CLOUDFLARE_API_TOKEN", self.token);
        wrangler.env("CLOUDFLARE_API_BASE_URL", self.api);
        if secrets.is_some() {
            // Through a pipe, so that an interrupted deploy leaves no file of secrets behind.
            wrangler.args(["--secrets-file", "/dev/stdin"]);
        }
        let printed = run(&mut wrangler, secrets.unwrap_or_default())?;
        // Wrangler also exits with 0 when it declines to deploy.
        let version = printed.lines().find_map(|line| line.strip_prefix("Current Version ID:"));
        let version = version.with_context(|| format!("wrangler deployed nothing:\n{printed}"))?;
        println!("Deployed {name:<16} version {}", version.trim());
        Ok(())
    }
}

pub fn wrangler_deploy(config: &Path) -> Command {
    let mut wrangler = repo::node_tool("wrangler");
    // In the Worker's own folder, where wrangler finds no .env of the checkout's.
    wrangler.current_dir(config.parent().unwrap_or(config)).args(["deploy", "--config"]).arg(config);
    wrangler.envs([("WRANGLER_HIDE_BANNER", "true"), ("WRANGLER_LOG", "log"), ("FORCE_COLOR", "0")]);
    // These would rename the Worker, or outrank the token.
    for name in ["CLOUDFLARE_ENV", "WRANGLER_CI_OVERRIDE_NAME", "CLOUDFLARE_API_KEY", "CLOUDFLARE_EMAIL"] {
        wrangler.env_remove(name);
    }
    wrangler
}

/// Returns what wrangler printed. Several run at once, so it is shown only on a failure.
pub fn run(wrangler: &mut Command, input: &str) -> Result<String> {
    wrangler.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = wrangler.spawn().map_err(|error| repo::not_started(wrangler, &error))?;
    // If it stops reading, its own message says why.
    child.stdin.take().map(|mut pipe| pipe.write_all(input.as_bytes()));
    let output = child.wait_with_output()?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "wrangler failed:\n{}", printed.trim());
    Ok(printed)
}

/// Starts no more Workers once one has failed.
pub fn for_each(workers: &[String], work: impl Fn(&str) -> Result<()> + Sync) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(AT_ONCE).build()?;
    pool.install(|| workers.par_iter().try_for_each(|name| work(name).with_context(|| name.clone())))
}
