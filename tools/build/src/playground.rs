//! The page that the local stack serves at `/`.

use std::path::{Path, absolute};

use anyhow::Result;

use crate::repo;

/// Bundles `client/playground` into `dir`.
pub fn bundle(dir: &Path) -> Result<()> {
    let mut esbuild = repo::node_tool("esbuild");
    esbuild.current_dir(repo::root().join("client/playground"));
    esbuild.args(["main.tsx", "style.css", "index.html", "--loader:.html=copy"]);
    esbuild.args(["--bundle", "--minify", "--sourcemap", "--format=esm", "--target=es2022"]);
    esbuild.arg("--log-level=error").arg(format!("--outdir={}", absolute(dir)?.display()));
    repo::run(&mut esbuild).map(drop)
}
