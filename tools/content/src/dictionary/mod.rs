//! The word lists in `data/dictionary`, merged and compiled.

mod compiled;
pub mod import;

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use madang_rules::word::{
    dictionary::{Tier, WordStatus},
    hangul::{Word, normalise},
};

pub use self::compiled::{Compiled, Earlier, lists};
use crate::text;

pub const BASE: &str = "words.tsv";
const IMPORTED: &str = "imported.tsv";

/// In the order in which they apply, each with what a line means if it names no tier.
const LISTS: [(&str, WordStatus); 6] = [
    (BASE, WordStatus::Listed(Tier::Normal)),
    ("labelled.tsv", WordStatus::Listed(Tier::Normal)),
    ("added.tsv", WordStatus::Listed(Tier::Normal)),
    (IMPORTED, WordStatus::Listed(Tier::Normal)),
    ("removed.txt", WordStatus::Absent),
    ("prohibited.txt", WordStatus::Prohibited),
];

pub type Words = BTreeMap<Word, WordStatus>;

/// `DICTIONARY_DIR`, or the project's own.
pub fn dir() -> PathBuf {
    let chosen = std::env::var_os("DICTIONARY_DIR").filter(|dir| !dir.is_empty());
    chosen.map_or_else(shipped_dir, PathBuf::from)
}

fn shipped_dir() -> PathBuf {
    crate::data_dir().join("dictionary")
}

/// The word that a player means by `text`.
pub fn word(text: &str) -> Option<Word> {
    // Nearly every line of a list is a word as it stands, and normalising costs more than the rest.
    Word::new(text).or_else(|| Word::new(&normalise(text)))
}

/// Parses each line of a list, given its first field and the rest. A file that is not there is an empty list.
fn read_lines<T>(path: &Path, parse: impl Fn(&str, &str) -> Result<Option<T>>) -> Result<Vec<T>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        read => read.with_context(|| path.display().to_string())?,
    };
    let text = text::decode(&bytes).with_context(|| path.display().to_string())?;
    let lines =
        text.lines().zip(1_u64..).filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#'));
    let parsed = lines.map(|(line, no)| {
        let (first, rest) = line.split_once('\t').unwrap_or((line, ""));
        parse(first, rest).with_context(|| format!("{}:{no}", path.display()))
    });
    parsed.filter_map(Result::transpose).collect()
}

fn required_word(text: &str) -> Result<Word> {
    word(text).ok_or_else(|| anyhow!("`{text}` is not 2 to 50 Hangul syllables"))
}

/// The lines of one list whose first field is `wanted`.
fn read_list(
    path: &Path,
    unmarked: WordStatus,
    wanted: impl Fn(&str) -> bool,
) -> Result<Vec<(Word, WordStatus)>> {
    let status = |tier: &str| match (tier.trim(), unmarked) {
        ("", _) | (_, WordStatus::Absent | WordStatus::Prohibited) => Ok(unmarked),
        (tier, _) => tier.parse().map(WordStatus::Listed).map_err(|_| anyhow!("`{tier}` is not a tier")),
    };
    read_lines(path, |text, tier| wanted(text).then(|| Ok((required_word(text)?, status(tier)?))).transpose())
}

/// Replaces a list in one step, so that a failure or Ctrl-C leaves the old one whole.
pub fn write_list(path: &Path, words: &BTreeMap<Word, Tier>) -> Result<()> {
    let write = || -> io::Result<()> {
        let dir = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(dir)?;
        // Made as any other file is: by default, only its owner could read it.
        let draft = tempfile::Builder::new().make_in(dir, |path| fs::File::create_new(path))?;
        let mut lines = BufWriter::new(draft.as_file());
        words.iter().try_for_each(|(word, tier)| writeln!(lines, "{word}\t{tier}"))?;
        lines.into_inner()?.sync_all()?;
        Ok(draft.persist(path).map(drop)?)
    };
    write().with_context(|| path.display().to_string())
}

fn read_lists(dir: &Path, wanted: impl Fn(&str) -> bool) -> Result<Words> {
    // Or else a mistyped DICTIONARY_DIR would be a dictionary without words.
    ensure!(dir.is_dir(), "The dictionary's folder {} does not exist.", dir.display());
    let mut entries = Vec::new();
    for (file, unmarked) in LISTS {
        entries.extend(read_list(&dir.join(file), unmarked, &wanted)?);
    }
    // Of several entries for a word, the last stays.
    Ok(entries.into_iter().collect())
}

pub fn read(dir: &Path) -> Result<Words> {
    read_lists(dir, |_| true)
}

/// Agrees with [`read`] on `words`, but saves parsing the other lines.
pub fn read_about(dir: &Path, words: &[Word]) -> Result<Words> {
    let texts: HashSet<_> = words.iter().map(Word::to_string).collect();
    // Any other character may be gone once the line is normalised.
    read_lists(dir, |text| texts.contains(text) || !text.chars().all(|c| ('가'..='힣').contains(&c)))
}
