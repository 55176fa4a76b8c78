//! The word lists in `data/dictionary`, merged and compiled.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use madang_rules::{
    fingerprint,
    word::{
        dictionary::{self, Dictionary, Listing, Tier},
        hangul::{Syllable, Word, normalise},
    },
};

use crate::text;

pub const BASE: &str = "words.tsv";
pub const IMPORTED: &str = "imported.tsv";

/// In the order in which they apply, each with what a line means if it names no tier.
const LISTS: [(&str, Listing); 5] = [
    (BASE, Listing::Listed(Tier::Normal)),
    ("added.tsv", Listing::Listed(Tier::Normal)),
    (IMPORTED, Listing::Listed(Tier::Normal)),
    ("removed.txt", Listing::Absent),
    ("prohibited.txt", Listing::Prohibited),
];

/// An opener leaves the next player at least this many words.
const OPENER_FOLLOWERS: usize = 100;
/// Enough that no game uses them up; few enough to scan in a request.
const OPENERS_PER_LENGTH: usize = 1000;

pub type Words = BTreeMap<Word, Listing>;

/// `DICTIONARY_DIR`, or the project's own.
pub fn dir() -> PathBuf {
    let chosen = std::env::var_os("DICTIONARY_DIR").filter(|dir| !dir.is_empty());
    chosen.map_or_else(|| crate::data_dir().join("dictionary"), PathBuf::from)
}

/// One list. A file that is not there is an empty list.
pub fn read_list(path: &Path, unmarked: Listing) -> Result<Vec<(Word, Listing)>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        read => read.with_context(|| path.display().to_string())?,
    };
    let entry = |line: &str| -> Result<(Word, Listing)> {
        let (word, tier) = line.split_once('\t').unwrap_or((line, ""));
        let word =
            Word::new(&normalise(word)).ok_or_else(|| anyhow!("`{word}` is not 2 to 50 Hangul syllables"))?;
        match (tier.trim(), unmarked) {
            ("", _) | (_, Listing::Absent | Listing::Prohibited) => Ok((word, unmarked)),
            (tier, _) => {
                Ok((word, Listing::Listed(tier.parse().map_err(|_| anyhow!("`{tier}` is not a tier"))?)))
            }
        }
    };
    let text = text::decode(&bytes).with_context(|| path.display().to_string())?;
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#'));
    lines
        .map(|(line, no): (_, u64)| entry(line).with_context(|| format!("{}:{no}", path.display())))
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

pub fn read(dir: &Path) -> Result<Words> {
    let mut entries = Vec::new();
    for (file, unmarked) in LISTS {
        entries.extend(read_list(&dir.join(file), unmarked)?);
    }
    // Of several entries for a word, the last stays.
    Ok(entries.into_iter().collect())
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
        for (word, _) in words.iter().filter(|(_, listing)| listing.tier().is_some()) {
            *starting_with.entry(word.first()).or_default() += 1;
        }
        // A tiny dictionary has no syllable with so many.
        let enough = OPENER_FOLLOWERS.min(starting_with.values().copied().max().unwrap_or(0));
        let opens_well = |word: &Word| starting_with.get(&word.last()).is_some_and(|&count| count >= enough);

        let mut openers = BTreeMap::new();
        // Hard difficulty needs three syllables.
        for length in [2, 3] {
            let common = words.iter().filter(|(_, listing)| listing.tier() == Some(Tier::Common));
            let fit: Vec<_> =
                common.filter(|(word, _)| word.length() == length && opens_well(word)).collect();
            openers.extend(fit.iter().copied().step_by(fit.len().div_ceil(OPENERS_PER_LENGTH).max(1)));
        }

        let compiled = dictionary::compile(words.iter().map(|(word, &listing)| (word, listing)))?;
        let openers = dictionary::compile(openers.into_iter().map(|(word, &listing)| (word, listing)))?;
        Ok(Self { hash: fingerprint(&[&compiled, &openers]), words: compiled, openers })
    }

    pub fn dictionary(&self) -> Dictionary<'_> {
        Dictionary { words: &self.words, openers: &self.openers, hash: &self.hash }
    }
}
