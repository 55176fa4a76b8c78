//! `./x catalog`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use madang_content::{catalog, catalog_dir};

use crate::balance;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Name the file, id and field of everything that is wrong. Fails on errors, not on warnings
    Check(Folder),
    /// Play good strategies through the rules, and print what each level earns. Fails on a loop or an outlier
    Balance(Folder),
}

#[derive(clap::Args)]
pub struct Folder {
    /// A folder laid out like data/, which supplies any file that it lacks [default: CATALOG_DIR]
    dir: Option<PathBuf>,
}

pub fn run(command: &Command) -> Result<()> {
    let (Command::Check(Folder { dir }) | Command::Balance(Folder { dir })) = command;
    let checked = catalog::check(dir.clone().or_else(catalog_dir).as_deref())?;
    match command {
        Command::Check(_) => report(checked),
        Command::Balance(_) => balance::run(&checked.accept()?),
    }
}

fn report(catalog::Checked { catalog, findings, .. }: catalog::Checked) -> Result<()> {
    for finding in &findings.0 {
        println!("{finding}");
    }
    let errors = findings.errors().count();
    let tally = format!("errors: {errors}, warnings: {}", findings.0.len() - errors);
    ensure!(errors == 0, "The catalog cannot be used ({tally}).");
    println!("The catalog {} can be used ({tally}).", catalog.hash);
    Ok(())
}
