//! `./x catalog`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use madang_content::{catalog, catalog_dir};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Name the file, id and field of everything that is wrong. Fails on errors, not on warnings
    Check {
        /// A folder laid out like data/, which supplies any file that it lacks [default: CATALOG_DIR]
        dir: Option<PathBuf>,
    },
}

pub fn run(Command::Check { dir }: &Command) -> Result<()> {
    let catalog::Checked { catalog, findings, .. } =
        catalog::check(dir.clone().or_else(catalog_dir).as_deref())?;
    for finding in &findings.0 {
        println!("{finding}");
    }
    let errors = findings.errors().count();
    let tally = format!("errors: {errors}, warnings: {}", findings.0.len() - errors);
    ensure!(errors == 0, "The catalog cannot be used ({tally}).");
    println!("The catalog {} can be used ({tally}).", catalog.hash);
    Ok(())
}
