//! The Workers' half of a deploy, through wrangler.

use anyhow::{Context, Result, bail};
use madang_build::GATEWAY;

use super::{plan::Plan, release::Release, wrangler};
use crate::{http, settings::Settings};

const API: &str = "https://api.cloudflare.com/client/v4";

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
        wrangler::for_each(&release.functions()?, |name| self.upload_one(release, name, Some(&secrets)))?;
        // A service binding to a Worker that does not exist yet is refused.
        self.upload_one(release, GATEWAY, None).context(GATEWAY)
    }

    fn upload_one(&self, release: &Release, name: &str, secrets: Option<&str>) -> Result<()> {
        let mut deploy = wrangler::deploy(&release.config(name));
        deploy.env("CLOUDFLARE_ACCOUNT_ID", self.id).env("CLOUDFLARE_API_TOKEN", self.token);
        deploy.env("CLOUDFLARE_API_BASE_URL", self.api);
        if secrets.is_some() {
            // Through a pipe, so that an interrupted deploy leaves no file of secrets behind.
            deploy.args(["--secrets-file", "/dev/stdin"]);
        }
        let printed = wrangler::run(&mut deploy, secrets.unwrap_or_default())?;
        // Wrangler also exits with 0 when it declines to deploy.
        let version = printed.lines().find_map(|line| line.strip_prefix("Current Version ID:"));
        let version = version.with_context(|| format!("wrangler deployed nothing:\n{printed}"))?;
        println!("Deployed {name:<16} version {}", version.trim());
        Ok(())
    }
}
