//! The word lists in `data/dictionary`, merged and compiled.

pub mod import;

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use madang_rules::{
    fingerprint::fingerprint,
    word::{
        dictionary::{self, Dictionary, Tier, WordStatus},
        hangul::{Syllable, Word, normalise},
    },
};

use crate::text;

pub const BASE: &str = "words.tsv";
const IMPORTED: &str = "imported.tsv";

/// In the order in which they apply, each with what a line means if it names no tier.
const LISTS: [(&str, WordStatus); 5] = [
    (BASE, WordStatus::Listed(Tier::Normal)),
    ("added.tsv", WordStatus::Listed(Tier::Normal)),
    (IMPORTED, WordStatus::Listed(Tier::Normal)),
    ("removed.txt", WordStatus::Absent),
    ("prohibited.txt", WordStatus::Prohibited),
];

/// An opener leaves the next player at least this many words.
const OPENER_FOLLOWERS: usize = 100;
/// Enough that no game uses them up; few enough to scan in a request.
const OPENERS_PER_LENGTH: usize = 1000;

pub type Words = BTreeMap<Word, WordStatus>;

/// `DICTIONARY_DIR`, or the project's own.
pub fn dir() -> PathBuf {
    let chosen = std::env::var_os("DICTIONARY_DIR").filter(|dir| !dir.is_empty());
    chosen.map_or_else(|| crate::data_dir().join("dictionary"), PathBuf::from)
}

/// The word that a player means by `text`.
pub fn word(text: &str) -> Option<Word> {
    // Nearly every line of a list is a word as it stands, and normalising costs more than the rest.
    Word::new(text).or_else(|| Word::new(&normalise(text)))
}

/// The lines of one list whose first field is `wanted`. A file that is not there is an empty list.
fn read_list(
    path: &Path,
    unmarked: WordStatus,
    wanted: impl Fn(&str) -> bool,
) -> Result<Vec<(Word, WordStatus)>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        read => read.with_context(|| path.display().to_string())?,
    };
    let entry = |text: &str, tier: &str| -> Result<(Word, WordStatus)> {
        let word = word(text).ok_or_else(|| anyhow!("`{text}` is not 2 to 50 Hangul syllables"))?;
        match (tier.trim(), unmarked) {
            ("", _) | (_, WordStatus::Absent | WordStatus::Prohibited) => Ok((word, unmarked)),
            (tier, _) => {
                Ok((word, WordStatus::Listed(tier.parse().map_err(|_| anyhow!("`{tier}` is not a tier"))?)))
            }
        }
    };
    let text = text::decode(&bytes).with_context(|| path.display().to_string())?;
    let lines =
        text.lines().zip(1_u64..).filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#'));
    lines
        .map(|(line, no)| (line.split_once('\t').unwrap_or((line, "")), no))
        .filter(|((text, _), _)| wanted(text))
        .map(|((text, tier), no)| entry(text, tier).with_context(|| format!("{}:{no}", path.display())))
        .collect()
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

#[derive(Debug)]
pub struct Compiled {
    pub words: Vec<u8>,
    pub openers: Vec<u8>,
    pub hash: String,
}

impl Compiled {
    pub fn of(words: &Words) -> Result<Self> {
        let mut starting_with = BTreeMap::<Syllable, usize>::new();
        for (word, _) in words.iter().filter(|(_, status)| status.tier().is_some()) {
            *starting_with.entry(word.first()).or_default() += 1;
        }
        // A tiny dictionary has no syllable with so many.
        let enough = OPENER_FOLLOWERS.min(starting_with.values().copied().max().unwrap_or(0));
        let opens_well = |word: &Word| starting_with.get(&word.last()).is_some_and(|&count| count >= enough);

        let mut openers = BTreeMap::new();
        // Hard difficulty needs three syllables.
        for length in [2, 3] {
            let common = words.iter().filter(|(_, status)| status.tier() == Some(Tier::Common));
            let fit: Vec<_> =
                common.filter(|(word, _)| word.length() == length && opens_well(word)).collect();
            openers.extend(fit.iter().copied().step_by(fit.len().div_ceil(OPENERS_PER_LENGTH).max(1)));
        }

        let compiled = dictionary::compile(words.iter().map(|(word, &status)| (word, status)))?;
        let openers = dictionary::compile(openers.into_iter().map(|(word, &status)| (word, status)))?;
        Ok(Self { hash: fingerprint(&[&compiled, &openers]), words: compiled, openers })
    }

    pub fn dictionary(&self) -> Result<Dictionary<'_>> {
        Ok(Dictionary::open(&self.words, &self.openers, &self.hash)?)
    }
}
