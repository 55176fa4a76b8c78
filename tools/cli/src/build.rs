//! `./x build`.

use std::path::PathBuf;

use anyhow::Result;
use madang_build::repo;
use madang_content::{catalog, published};

#[derive(clap::Args)]
pub struct Args {
    /// Where to put the release [default: dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let out = &args.out.clone().unwrap_or_else(|| repo::root().join("dist"));
    // The Workers' build would refuse a bad catalog too, but later and less clearly.
    repo::write(&out.join("catalog.json"), published(&catalog::load()?)?.to_string())?;
    madang_build::release(out)
}
