//! Which column of a word list holds what, however it was saved.

use std::{collections::BTreeSet, fmt};

use anyhow::{Context, Result};
use madang_rules::word::{dictionary::Tier, hangul::Word};

use super::{
    entry,
    options::{Column, Options, Spaces},
    part_of_speech,
    rows::{Row, rows},
    tags::Tagged,
};

pub const DELIMITERS: &[u8] = b"\t,;|";
/// A header is looked for in this many rows.
const HEADER_ROWS: usize = 100;
/// What a column holds is judged from this many.
const SAMPLE_ROWS: usize = 2000;
/// Best first.
const WORD_HEADINGS: [&str; 5] = ["어휘", "표제어", "word", "단어", "낱말"];

#[derive(Default)]
pub struct Layout {
    delimiter: u8,
    header_line: Option<u64>,
    word: usize,
    part_of_speech: Option<usize>,
    /// A column that nothing names may mark only the exceptions.
    keeps_rows_without_one: bool,
    /// 구성 단위, which marks the phrases: they have no part of speech.
    unit: Option<usize>,
    tier: Option<usize>,
    spaces: Option<Spaces>,
}

/// Whether most of a column's filled cells are of a kind. One `rare` may be a translation.
fn mostly(sample: &[Row], column: usize, is_of_kind: impl Fn(&str) -> bool) -> bool {
    let filled = || sample.iter().map(|row| row.cell(column)).filter(|cell| !cell.trim().is_empty());
    filled().filter(|cell| is_of_kind(cell)).count() * 2 > filled().count()
}

/// In a column of Y and N, the N is no noun.
fn holds_parts_of_speech(sample: &[Row], column: usize) -> bool {
    let is_yes_or_no = |row: &Row| matches!(entry::label(row.cell(column)).as_str(), "" | "y" | "n");
    mostly(sample, column, part_of_speech::is_one) && !sample.iter().all(is_yes_or_no)
}

fn width(sample: &[Row]) -> usize {
    sample.iter().map(|row| row.cells.len()).max().unwrap_or(0)
}

/// The first that has about as many different words as any. A column of levels or subjects repeats itself.
fn column_of_words(sample: &[Row]) -> usize {
    let different = |column| {
        let words = sample.iter().filter_map(|row| entry::headword(Tagged::of(row.cell(column)).word).ok());
        if holds_parts_of_speech(sample, column) { 0 } else { words.collect::<BTreeSet<_>>().len() }
    };
    let counts: Vec<_> = (0..width(sample)).map(different).collect();
    let most = counts.iter().copied().max().unwrap_or(0);
    counts.iter().position(|&count| count * 2 > most).unwrap_or(0)
}

impl Layout {
    /// Tries each delimiter, and prefers the one that shows the widest header and then the most words.
    pub fn of(text: &str, delimiters: &[u8], options: &Options) -> Result<Self> {
        let judge = |&delimiter: &u8| {
            let sample: Vec<_> = rows(text, delimiter).map_while(Result::ok).take(SAMPLE_ROWS).collect();
            let header = find_header(&sample[..sample.len().min(HEADER_ROWS)], options);
            let layout = Self::from_sample(&sample, header, options).map(|it| Self { delimiter, ..it });
            let is_word =
                |row: &&Row| layout.as_ref().is_ok_and(|it| entry::headword(row.cell(it.word)).is_ok());
            let header_width = header.map_or(0, |index| sample[index].filled_cells());
            // Of layouts that fail, the widest has the most telling error.
            let merit = if layout.is_ok() { sample.iter().filter(is_word).count() } else { width(&sample) };
            ((layout.is_ok(), header_width, merit), layout)
        };
        // Backwards, since the last of equals wins.
        let best = delimiters.iter().rev().map(judge).max_by_key(|(merits, _)| *merits);
        best.map_or_else(|| Ok(Self::default()), |(_, layout)| layout)
    }

    /// A flag decides, or else a heading, or else what the column holds.
    fn from_sample(sample: &[Row], header: Option<usize>, options: &Options) -> Result<Self> {
        let body = &sample[header.map_or(0, |index| index + 1)..];
        let header = header.map(|index| &sample[index]);
        let headed = |headings: &[&str]| header.and_then(|row| row.column_headed(headings));
        let choose = |flag: &str, given: &Option<Column>, guess: Option<usize>| match given {
            None => Ok(guess),
            Some(Column::None) => Ok(None),
            Some(Column::Number(number)) => (*number <= width(sample))
                .then_some(Some(number - 1))
                .with_context(|| format!("{flag} names column {number}, and the list has {}", width(sample))),
            Some(Column::Heading(heading)) => headed(&[&entry::label(heading)])
                .map(Some)
                .with_context(|| format!("{flag} names the heading `{heading}`, and no column has it")),
        };
        let guess = headed(&WORD_HEADINGS).unwrap_or_else(|| column_of_words(body));
        let word = choose("--word-column", &options.word_column, Some(guess))?;
        let word = word.context("--word-column cannot be `none`")?;
        let headed_as_part_of_speech = headed(&part_of_speech::HEADINGS);
        let part_of_speech = headed_as_part_of_speech.or_else(|| {
            (0..width(body)).find(|&column| column != word && holds_parts_of_speech(body, column))
        });
        let tier = headed(&["tier"]).or_else(|| {
            (0..width(body)).find(|&column| mostly(body, column, |cell| entry::tier(cell).is_ok()))
        });
        Ok(Self {
            header_line: header.map(|row| row.line),
            word,
            part_of_speech: choose("--pos-column", &options.pos_column, part_of_speech)?,
            keeps_rows_without_one: headed_as_part_of_speech.is_none() && options.pos_column.is_none(),
            unit: headed(&["구성단위"]),
            tier: choose("--tier-column", &options.tier_column, tier)?,
            spaces: options.spaces,
            ..Self::default()
        })
    }

    /// Every row but the header.
    pub fn rows<'a>(&self, text: &'a str) -> impl Iterator<Item = Result<Row<'a>>> {
        rows(text, self.delimiter)
            .filter(|row| !row.as_ref().is_ok_and(|row| Some(row.line) == self.header_line))
    }

    /// The words' cell, if it could hold tags that nobody has said how to read. An export that marks its phrases has none.
    pub fn cell_in_doubt<'a>(&self, row: &'a Row) -> Option<&'a str> {
        let is_settled = self.spaces.is_some() || self.unit.is_some();
        (!is_settled && !self.is_above_header(row)).then(|| row.cell(self.word))
    }

    /// Whether anything says what the list's columns are. Such a list is from a dictionary, which has phrases.
    pub fn is_described(&self) -> bool {
        self.header_line.is_some() || self.part_of_speech.is_some()
    }

    fn is_above_header(&self, row: &Row) -> bool {
        self.header_line.is_some_and(|header| row.line < header)
    }

    /// The row's word and tier, or why it is skipped.
    pub fn entry(&self, row: &Row) -> Result<(Word, Option<Tier>), &'static str> {
        if self.is_above_header(row) {
            return Err("it is above the header");
        }
        let cell = row.cell(self.word);
        let tagged = if self.spaces == Some(Spaces::Tags) {
            Tagged::of(cell)
        } else {
            Tagged { word: cell, tags: Vec::new() }
        };
        let word = entry::headword(tagged.word)?;
        let is_phrase = || self.unit.is_some_and(|column| entry::tidy(row.cell(column)) == "구");
        let part_of_speech =
            self.part_of_speech.map(|column| row.cell(column).to_owned()).or_else(|| tagged.part_of_speech());
        let part_of_speech =
            part_of_speech.filter(|it| !(self.keeps_rows_without_one && it.trim().is_empty()));
        if part_of_speech.is_some_and(|it| !part_of_speech::lists_noun(&it)) && !is_phrase() {
            return Err("it is not listed as a noun");
        }
        let tier = self.tier.map(|column| row.cell(column)).filter(|cell| !cell.trim().is_empty());
        Ok((word, tier.map(entry::tier).transpose()?.or_else(|| tagged.tier())))
    }
}

/// The widest, since a title may be just 어휘, and the first of those.
fn find_header(sample: &[Row], options: &Options) -> Option<usize> {
    let named = options.headings();
    let named: Vec<&str> = named.iter().map(String::as_str).collect();
    let is_header = |&index: &usize| match named[..] {
        [] => looks_like_a_header(&sample[index], &sample[..index]),
        _ => sample[index].column_headed(&named).is_some(),
    };
    (0..sample.len()).rev().filter(is_header).max_by_key(|&index| sample[index].filled_cells())
}

fn looks_like_a_header(row: &Row, above: &[Row]) -> bool {
    let Some(column) = row.column_headed(&WORD_HEADINGS) else { return false };
    // 어휘 is a word too. It is one of the list if it has a tier or a part of speech, or if a row like it stands above.
    let is_entry = |other: &Row| {
        other.filled_cells() >= row.filled_cells()
            && entry::headword(other.cell(column)).is_ok_and(|_| !other.cell(column).trim().contains(' '))
    };
    let is_described = row.cells.iter().any(|cell| entry::tier(cell).is_ok() || part_of_speech::is_one(cell));
    let is_word = entry::headword(row.cell(column)).is_ok() && (is_described || above.iter().any(is_entry));
    !is_word || (!is_described && row.column_headed(&["품사", "pos", "tier"]).is_some())
}

/// What was guessed, so that the operator can see a wrong guess.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.header_line {
            Some(line) => write!(f, "Header on line {line}")?,
            None => write!(f, "No header")?,
        }
        for (what, column) in
            [("words", Some(self.word)), ("parts of speech", self.part_of_speech), ("tiers", self.tier)]
        {
            if let Some(column) = column {
                write!(f, "; {what} in column {}", column + 1)?;
            }
        }
        write!(f, ".")
    }
}
