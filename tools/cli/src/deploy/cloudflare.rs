//! The Workers' half of a deploy, through wrangler and Cloudflare's API.

use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use madang_build::GATEWAY;
use serde_json::Value;

use super::{
    plan::Plan,
    release::{CONFIG, Release},
    wrangler,
};
use crate::{
    http::{self, Method},
    settings::Settings,
};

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

    /// Returns the `result` of a request under the account's path.
    pub fn ask(&self, method: Method, path: &str, body: Option<&Value>) -> Result<Value> {
        let url = format!("{}/accounts/{}/{path}", self.api, self.id);
        let authorization = ("authorization", format!("Bearer {}", self.token));
        let (status, mut answer) = http::send(method, &url, &[authorization], body)?;
        let reason = answer["errors"][0]["message"].as_str().unwrap_or("no reason given");
        ensure!(answer["success"] == true, "Cloudflare answers {status}: {reason}");
        Ok(answer["result"].take())
    }

    /// Where the gateway will be. Asking also shows that the token works, before the database is touched.
    pub fn functions_url(&self, plan: &Plan<'_>) -> Result<String> {
        let subdomain = self.ask(Method::GET, "workers/subdomain", None).and_then(|found| {
            found["subdomain"].as_str().map(str::to_owned).context("Cloudflare names no subdomain")
        });
        let subdomain = subdomain.map_err(|error| {
            anyhow!(
                "Nothing was changed. {error}\nCheck CLOUDFLARE_ACCOUNT_ID, that CLOUDFLARE_API_TOKEN may edit its \
                 Workers, and that it has a workers.dev subdomain."
            )
        })?;
        let gateway = plan.site.worker(&format!("madang-{GATEWAY}"));
        let default = || format!("https://{gateway}.{subdomain}.workers.dev/functions/v1");
        Ok(plan.functions_url.clone().unwrap_or_else(default))
    }

    pub fn upload(&self, release: &Release, plan: &Plan<'_>, hyperdrive_id: Option<&str>) -> Result<()> {
        let secrets = plan.worker_secrets().to_string();
        wrangler::for_each(&release.functions()?, |name| {
            let bound = hyperdrive_id.map(|id| release.bound_to_hyperdrive(name, id)).transpose()?;
            let config = bound.as_ref().map_or_else(|| release.config(name), |dir| dir.path().join(CONFIG));
            let mut deploy = wrangler::deploy(&config);
            // Through a pipe, so that an interrupted deploy leaves no file of secrets behind.
            self.upload_one(deploy.args(["--secrets-file", "/dev/stdin"]), name, &secrets)
        })?;
        // Last, since a service binding to a Worker that does not exist yet is refused.
        let mut deploy = wrangler::deploy(&release.config(GATEWAY));
        let playground =
            release.has_playground().then(|| release.playground_for(plan.settings)).transpose()?;
        if let Some(files) = &playground {
            deploy.arg("--assets").arg(files.path());
        }
        self.upload_one(&mut deploy, GATEWAY, "").context(GATEWAY)
    }

    fn upload_one(&self, deploy: &mut Command, name: &str, input: &str) -> Result<()> {
        deploy.env("CLOUDFLARE_ACCOUNT_ID", self.id).env("CLOUDFLARE_API_TOKEN", self.token);
        deploy.env("CLOUDFLARE_API_BASE_URL", self.api);
        let printed = wrangler::run(deploy, input)?;
        // Wrangler also exits with 0 when it declines to deploy.
        let version = printed.lines().find_map(|line| line.strip_prefix("Current Version ID:"));
        let version = version.with_context(|| format!("wrangler deployed nothing:\n{printed}"))?;
        println!("Deployed {name:<16} version {}", version.trim());
        Ok(())
    }
}
