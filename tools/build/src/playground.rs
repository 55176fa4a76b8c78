//! The game's own page, which the local stack serves at `/` and `./x deploy --playground` publishes.

use std::path::{Path, absolute};

use anyhow::Result;

use crate::repo;

/// Its folder in a build and in a release.
pub const FOLDER: &str = "playground";
/// Cloudflare reads this file for the headers to send, and does not serve it.
pub const HEADERS_FILE: &str = "_headers";

/// Bundles `client/playground` into `dir`.
pub fn bundle(dir: &Path) -> Result<()> {
    let mut esbuild = repo::node_tool("esbuild");
    esbuild.current_dir(repo::root().join("client/playground"));
    esbuild.args(["main.tsx", "style.css", "index.html", "icon.svg"]);
    esbuild.args(["--loader:.html=copy", "--loader:.svg=copy"]);
    // The package's hooks are written for React, which would take 60 KB of the page's 150.
    esbuild.arg("--alias:react=preact/compat");
    esbuild.args([
        "--bundle",
        "--minify",
        "--sourcemap",
        "--format=esm",
        "--target=es2022",
        "--charset=utf8",
    ]);
    esbuild.arg("--log-level=error").arg(format!("--outdir={}", absolute(dir)?.display()));
    repo::run(&mut esbuild)?;
    repo::write(&dir.join(HEADERS_FILE), headers(&[]))
}

/// The page may load its own files, and talk to its own origin and to `other_origins`. Nothing else.
pub fn headers(other_origins: &[String]) -> String {
    let others: String = other_origins.iter().flat_map(|origin| [" ", origin]).collect();
    format!(
        "/*\n  \
         Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'{others}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\n  \
         X-Content-Type-Options: nosniff\n  \
         Referrer-Policy: no-referrer\n"
    )
}
