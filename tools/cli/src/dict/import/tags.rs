//! Lists in which tags follow each word, such as `나트륨 한방`. A phrase such as `인공 위성` looks just the same.

use std::collections::HashMap;

use anyhow::{Result, bail};
use madang_rules::word::dictionary::Tier;

use super::{entry, part_of_speech};

/// Those of the lists that word-chain players keep.
const KNOWN_TAGS: [&str; 3] = ["한방", "어인정", "노인정"];
/// What ends this many rows, and a fifth of those that have a space, is no part of a phrase.
const REPEATS_OF_A_TAG: usize = 3;

pub struct Tagged<'a> {
    pub word: &'a str,
    pub tags: Vec<&'a str>,
}

impl<'a> Tagged<'a> {
    /// Numbers are neither: they are ranks and counts, or tell homographs apart.
    pub fn of(cell: &'a str) -> Self {
        let mut parts = cell.split_whitespace().filter(|part| part.contains(char::is_alphabetic));
        Self { word: parts.next().unwrap_or(cell), tags: parts.collect() }
    }

    pub fn part_of_speech(&self) -> Option<String> {
        let mut ends = (1..=self.tags.len()).rev();
        let leading =
            ends.find_map(|end| Some(self.tags[..end].join(" ")).filter(|it| part_of_speech::is_one(it)));
        leading
            .or_else(|| self.tags.iter().find(|tag| part_of_speech::is_one(tag)).map(|&tag| tag.to_owned()))
    }

    pub fn tier(&self) -> Option<Tier> {
        self.tags.iter().find_map(|tag| entry::tier(tag).ok())
    }
}

/// Gathers what the spaces in a list's words look like.
#[derive(Default)]
pub struct Doubts {
    /// The line and the cell of the first that ends in each tag, and how many do.
    endings: HashMap<String, (u64, String, usize)>,
    pub spaced_rows: usize,
}

impl Doubts {
    pub fn note(&mut self, line: u64, cell: &str) {
        let Tagged { tags, .. } = Tagged::of(cell);
        if let Some(&last) = tags.last() {
            self.spaced_rows += 1;
            let (.., count) =
                self.endings.entry(entry::label(last)).or_insert_with(|| (line, cell.trim().to_owned(), 0));
            *count += 1;
        }
    }

    /// Fails if they look like tags.
    pub fn check(&self) -> Result<()> {
        let is_tag = |ending: &str, count: usize| {
            KNOWN_TAGS.contains(&ending)
                || entry::tier(ending).is_ok()
                || (ending.chars().count() > 1 && part_of_speech::is_one(ending))
                || (count >= REPEATS_OF_A_TAG && count * 5 >= self.spaced_rows)
        };
        let tagged = self.endings.iter().filter(|(ending, (.., count))| is_tag(ending, *count));
        match tagged.map(|(_, example)| example).min() {
            Some((line, cell, _)) => bail!(
                "tags seem to follow the words, as on line {line}: `{}`. Give --spaces tags to take each word alone, \
                 or --spaces join if the parts are one word",
                super::excerpt(cell)
            ),
            None => Ok(()),
        }
    }
}
