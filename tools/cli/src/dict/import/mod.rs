//! An operator's list, into `imported.tsv`.

pub mod entry;
mod layout;
mod options;
mod part_of_speech;
mod rows;
mod tags;
mod workbook;

use std::{fmt::Write as _, fs, path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use madang_content::{
    dictionary::{self, import::Import},
    text,
};
use madang_rules::word::dictionary::Tier;

use self::{
    layout::{DELIMITERS, Layout},
    options::Options,
    tags::Doubts,
};
use super::{live, on_one_line};
use crate::settings::Target;

/// A definition can run to pages, and a row's start is enough to know it by.
const SHOWN_CHARACTERS: usize = 120;

#[derive(clap::Args)]
pub struct Args {
    /// One word a line, CSV, TSV, .xlsx or .xls
    file: PathBuf,
    /// Report what would happen, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// For new words that the list gives none: common, normal or rare
    #[arg(long, value_parser = entry::tier, default_value = "normal")]
    tier: Tier,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    target: Target,
}

fn read(Args { file, options, .. }: &Args) -> Result<(String, Layout)> {
    let bytes = fs::read(file)?;
    let (text, delimiters) = if workbook::is_one(&bytes) {
        (workbook::to_csv(&bytes, options.sheet.as_deref())?, &b","[..])
    } else {
        ensure!(options.sheet.is_none(), "--sheet is for a workbook, and this is text");
        (text::decode(&bytes)?.replace("\r\n", "\n").replace('\r', "\n"), DELIMITERS)
    };
    let layout = Layout::of(&text, delimiters, options)?;
    Ok((text, layout))
}

pub fn run(args: &Args) -> Result<()> {
    let failed = || format!("Nothing was imported from {}", args.file.display());
    let (text, layout) = read(args).with_context(failed)?;
    let edits = live::edits_if_reachable(&args.target)?;

    let progress = ProgressBar::new(text.len() as u64)
        .with_style(ProgressStyle::with_template("{msg:10} {wide_bar} {percent:>3}% {elapsed}")?)
        .with_message("Reading")
        .with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(Duration::from_millis(200));
    let mut import = Import::begin(&dictionary::dir(), args.dry_run).with_context(failed)?;
    let mut report = format!("{layout}\n");
    let mut skipped = 0_usize;
    let mut has_words = false;
    let mut doubts = Doubts::default();
    for row in layout.rows(&text) {
        let row = row.with_context(failed)?;
        progress.set_position(row.end);
        if let Some(cell) = layout.cell_in_doubt(&row) {
            doubts.note(row.line, cell, |word| import.knows(word));
        }
        let outcome = layout.entry(&row).and_then(|(word, tier)| {
            has_words = true;
            let edit = edits.get(&word).copied();
            import.offer(word, tier).map(|()| edit)
        });
        let remark = match outcome {
            Err(reason) => {
                skipped += 1;
                format!("skipped, {reason}")
            }
            // The files serve every deployment, so one deployment's edit does not keep a word out of them.
            Ok(Some(edit)) if edit.tier().is_none() => {
                format!("taken, but a live edit keeps it {} in this deployment", live::name(edit))
            }
            Ok(_) => continue,
        };
        writeln!(report, "line {}: {remark}: {}", row.line, excerpt(row.text))?;
    }
    doubts.check(layout.is_described()).with_context(failed)?;
    if doubts.spaced_rows > 0 {
        let count = doubts.spaced_rows;
        writeln!(
            report,
            "Rows with a space in the word, read as one word: {count}. If tags follow the words, give --spaces tags."
        )?;
    }

    progress.set_message("Merging");
    let path = import.path().display().to_string();
    let tally = import.finish(args.tier).with_context(failed)?;
    drop(progress);

    print!("{report}");
    ensure!(
        has_words,
        "{}: no row holds a usable word. Name the words' column with --word-column.",
        failed()
    );
    println!(
        "{} added, {} given a new tier, {} already present, {} repeated, {skipped} skipped.",
        tally.added, tally.retiered, tally.already_present, tally.repeats
    );
    match (args.dry_run, tally.added + tally.retiered) {
        (true, _) => println!("This was a dry run: nothing was written."),
        (false, 0) => println!("Nothing is new, so nothing was written."),
        (false, _) => println!("Wrote {path}. It takes effect at the next build or deploy."),
    }
    Ok(())
}

fn excerpt(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((cut, _)) => on_one_line(&text[..cut]) + "…",
        None => on_one_line(text),
    }
}
