//! A folder of lists, as the Workers hold it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use madang_rules::{
    fingerprint::fingerprint,
    word::{
        dictionary::{self, Dictionary, Lists, Maps, Withheld},
        hangul::{Syllable, normalise},
    },
};

use super::{IMPORTED, read, read_lines, required_word, shipped_dir};

/// A folder that was copied before these lists existed must not teach the computer to swear.
fn own_or_shipped(dir: &Path, name: &str) -> PathBuf {
    Some(dir.join(name)).filter(|own| own.exists()).unwrap_or_else(|| shipped_dir().join(name))
}

pub fn lists(dir: &Path) -> Result<Lists> {
    let for_beginners =
        read_lines(&own_or_shipped(dir, "beginner.txt"), |text, _| required_word(text).map(Some))?;
    Ok(Lists {
        words: read(dir)?,
        withheld: read_withheld(&own_or_shipped(dir, "withheld.txt"))?,
        for_beginners: for_beginners.into_iter().collect(),
        imported: read_lines(&dir.join(IMPORTED), |text, _| required_word(text).map(Some))?
            .into_iter()
            .collect(),
    })
}

/// A line is a word, or a stem between two asterisks.
fn read_withheld(path: &Path) -> Result<Withheld> {
    let stem_in = |text: &str| Some(normalise(text).strip_prefix('*')?.strip_suffix('*')?.to_owned());
    let syllables = |stem: String| {
        let parsed: Option<Vec<_>> = stem.chars().map(Syllable::new).collect();
        parsed
            .filter(|it| !it.is_empty())
            .with_context(|| format!("`*{stem}*` is not Hangul between two asterisks"))
    };
    let words = read_lines(path, |text, _| stem_in(text).is_none().then(|| required_word(text)).transpose())?;
    let stems = read_lines(path, |text, _| stem_in(text).map(syllables).transpose())?;
    Ok(Withheld { words: words.into_iter().collect(), stems: stems.into_iter().collect() })
}

#[derive(Debug)]
pub struct Compiled {
    pub maps: Maps,
    pub hash: String,
}

impl Compiled {
    pub fn of(lists: &Lists) -> Result<Self> {
        let maps = dictionary::compile(lists)?;
        Ok(Self { hash: fingerprint(&[&maps.words, &maps.index]), maps })
    }

    pub fn read(dir: &Path) -> Result<Self> {
        Self::of(&lists(dir)?)
    }

    pub fn dictionary(&self) -> Result<Dictionary<'_>> {
        Ok(Dictionary::open(&self.maps.words, &self.maps.index, &self.hash)?)
    }
}

/// The lists of an earlier release, kept for replays in a folder that is named after the hash that its steps record.
pub struct Earlier {
    pub hash: String,
    dir: PathBuf,
}

impl Earlier {
    /// The operator's own, and the shipped ones. Few operators have any.
    pub fn all(dir: &Path) -> Vec<Self> {
        let parents = [dir, &shipped_dir()].map(|dir| fs::read_dir(dir.join("earlier")));
        let folders = parents.into_iter().flatten().flatten().flatten().map(|entry| entry.path());
        let earlier = |dir: PathBuf| Some(Self { hash: dir.file_name()?.to_str()?.to_owned(), dir });
        let mut all: Vec<_> = folders.filter(|path| path.is_dir()).filter_map(earlier).collect();
        all.sort_by(|a, b| a.hash.cmp(&b.hash));
        all.dedup_by(|a, b| a.hash == b.hash);
        all
    }

    pub fn compile(self) -> Result<Compiled> {
        Ok(Compiled { hash: self.hash, ..Compiled::read(&self.dir)? })
    }
}
