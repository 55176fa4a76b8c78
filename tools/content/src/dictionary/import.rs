//! What an operator's list changes in the dictionary.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use madang_rules::word::{
    dictionary::{Tier, WordStatus},
    hangul::Word,
};

use super::{IMPORTED, Words, read, read_list, write_list};

pub struct Import {
    path: PathBuf,
    present: Words,
    /// Each word, with its tier if the list gives one.
    offered: BTreeMap<Word, Option<Tier>>,
    repeats: usize,
    /// Two imports at once would each overwrite the other's words. A dry run has no lock.
    lock: Option<File>,
}

#[derive(Default)]
pub struct Tally {
    pub added: usize,
    pub retiered: usize,
    pub already_present: usize,
    /// Rows whose word an earlier row had.
    pub repeats: usize,
}

impl Import {
    /// A dry run creates no folder and waits for no other import.
    pub fn begin(dir: &Path, dry_run: bool) -> Result<Self> {
        let lock = || -> std::io::Result<_> {
            fs::create_dir_all(dir)?;
            let folder = File::open(dir)?;
            folder.lock()?;
            Ok(folder)
        };
        let lock = (!dry_run).then(lock).transpose().with_context(|| dir.display().to_string())?;
        let present = if dir.exists() { read(dir)? } else { Words::new() };
        Ok(Self { path: dir.join(IMPORTED), present, offered: BTreeMap::new(), repeats: 0, lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn knows(&self, word: &Word) -> bool {
        self.present.contains_key(word)
    }

    /// Takes the word, or says why the lists keep it out.
    pub fn offer(&mut self, word: Word, tier: Option<Tier>) -> Result<(), &'static str> {
        match self.present.get(&word) {
            Some(WordStatus::Absent) => return Err("it is listed in removed.txt"),
            Some(WordStatus::Prohibited) => return Err("it is listed in prohibited.txt"),
            _ => {}
        }
        let merge = |earlier: &mut Option<Tier>| {
            self.repeats += 1;
            // A spelling is as familiar as its commonest homograph, whichever comes first.
            *earlier = earlier.iter().copied().chain(tier).min();
        };
        self.offered.entry(word).and_modify(merge).or_insert(tier);
        Ok(())
    }

    /// Writes what is new in one step, unless this is a dry run. A new word that the list gave no tier gets `unstated`.
    pub fn finish(self, unstated: Tier) -> Result<Tally> {
        let mut tally = Tally { repeats: self.repeats, ..Tally::default() };
        let mut changes = Vec::new();
        for (word, stated) in self.offered {
            let present = self.present.get(&word).and_then(|status| status.tier());
            let tier = stated.or(present).unwrap_or(unstated);
            match present {
                Some(present) if present == tier => {
                    tally.already_present += 1;
                    continue;
                }
                Some(_) => tally.retiered += 1,
                None => tally.added += 1,
            }
            changes.push((word, tier));
        }
        if self.lock.is_some() && !changes.is_empty() {
            let earlier = read_list(&self.path, WordStatus::Listed(Tier::Normal), |_| true)?;
            let earlier = earlier.into_iter().filter_map(|(word, status)| Some((word, status.tier()?)));
            write_list(&self.path, &earlier.chain(changes).collect())?;
        }
        Ok(tally)
    }
}
