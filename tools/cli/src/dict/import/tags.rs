//! Lists in which tags follow each word, such as `나트륨 한방`. A phrase such as `인공 위성` looks just the same.

use std::collections::HashMap;

use anyhow::{Result, bail};
use madang_rules::word::{dictionary::Tier, hangul::Word};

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

/// A row's line and cell.
type Example = (u64, String);

/// Gathers what the spaces in a list's words look like.
#[derive(Default)]
pub struct Doubts {
    pub spaced_rows: usize,
    first_with_a_known_tag: Option<Example>,
    /// For each last part: the first row that has it, and how many do.
    endings: HashMap<String, (Example, usize)>,
    /// Rows whose first part is a word of the dictionary, while the whole is not.
    only_start_is_known: Vec<Example>,
}

fn is_known_tag(part: &str) -> bool {
    let label = entry::label(part);
    // A phrase may well end in 수 or 대.
    KNOWN_TAGS.contains(&label.as_str())
        || entry::tier(part).is_ok()
        || (label.chars().count() > 1 && part_of_speech::is_one(part))
}

impl Doubts {
    pub fn note(&mut self, line: u64, cell: &str, is_known: impl Fn(&Word) -> bool) {
        let Tagged { word, tags } = Tagged::of(cell);
        let Some(&last) = tags.last() else { return };
        let example = || (line, cell.trim().to_owned());
        self.spaced_rows += 1;
        if tags.iter().any(|tag| is_known_tag(tag)) {
            self.first_with_a_known_tag.get_or_insert_with(example);
        }
        self.endings.entry(entry::label(last)).or_insert_with(|| (example(), 0)).1 += 1;
        let knows = |text| entry::headword(text).is_ok_and(|word| is_known(&word));
        if knows(word) && !knows(cell) {
            self.only_start_is_known.push(example());
        }
    }

    /// Fails if they look like tags. `may_hold_phrases` says that new phrases are to be expected.
    pub fn check(&self, may_hold_phrases: bool) -> Result<()> {
        let is_repeated = |count: usize| count >= REPEATS_OF_A_TAG && count * 5 >= self.spaced_rows;
        let repeated =
            self.endings.values().filter(|(_, count)| is_repeated(*count)).map(|(example, _)| example);
        let strangers = &self.only_start_is_known;
        let are_mostly_strangers =
            !may_hold_phrases && strangers.len() >= 2 && strangers.len() * 2 > self.spaced_rows;
        let stranger = strangers.first().filter(|_| are_mostly_strangers);
        match repeated.chain(&self.first_with_a_known_tag).chain(stranger).min() {
            Some((line, cell)) => bail!(
                "tags seem to follow the words, as on line {line}: `{}`. Give --spaces tags to take each word alone, \
                 or --spaces join if the parts are one word",
                super::excerpt(cell)
            ),
            None => Ok(()),
        }
    }
}
