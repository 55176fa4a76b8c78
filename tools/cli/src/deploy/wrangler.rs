//! Running wrangler.

use std::{
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::repo;

/// Each wrangler takes some 300 MB.
const AT_ONCE: usize = 4;

pub fn deploy(config: &Path) -> Command {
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
