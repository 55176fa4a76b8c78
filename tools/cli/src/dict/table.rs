//! The rows and columns of a word list, however it was saved.

use std::fmt;

use anyhow::{Result, ensure};
use csv::{ReaderBuilder, StringRecord};
use madang_rules::word::{dictionary::Tier, hangul::Word};

use super::entry;

const DELIMITERS: [u8; 4] = *b"\t,;|";
/// The layout is judged from this many rows.
const SAMPLE_ROWS: usize = 100;
/// Best first.
const WORD_HEADINGS: [&str; 4] = ["어휘", "표제어", "word", "단어"];

pub struct Row<'a> {
    /// Where it starts in the file, from 1.
    pub line: u64,
    pub text: &'a str,
    /// The bytes read so far.
    pub end: u64,
    cells: StringRecord,
}

impl Row<'_> {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    fn column_headed(&self, headings: &[&str]) -> Option<usize> {
        let labels: Vec<_> = self.cells.iter().map(entry::label).collect();
        headings.iter().find_map(|wanted| labels.iter().position(|label| label == wanted))
    }
}

/// The rows that hold anything. `text` has LF line ends.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Result<Row<'_>>> {
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut next = move || -> Result<Option<Row>> {
        let (start, mut cells) = (reader.position().clone(), StringRecord::with_capacity(64, 4));
        if !reader.read_record(&mut cells)? {
            return Ok(None);
        }
        let end = reader.position().byte();
        // The reader passes over empty lines on its way to a row.
        let read = &text[start.byte() as usize..end as usize];
        let own = read.trim_start_matches('\n');
        let line = start.line() + (read.len() - own.len()) as u64;
        // It also lets a stray quote swallow the rows below, which would be lost unreported.
        let is_quoted = |cell: &str| own.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        ensure!(
            !cells.as_slice().contains('\n')
                || cells.iter().filter(|cell| cell.contains('\n')).all(is_quoted),
            "line {line} opens a quote (\") and does not close it"
        );
        Ok(Some(Row { line, text: own.trim_end_matches('\n'), end, cells }))
    };
    std::iter::from_fn(move || next().transpose())
        .filter(|row| !row.as_ref().is_ok_and(|row| row.cells.as_slice().trim().is_empty()))
}

#[derive(Default)]
pub struct Layout {
    delimiter: u8,
    header_line: Option<u64>,
    word: usize,
    part_of_speech: Option<usize>,
    /// 구성 단위, which marks the phrases: they have no part of speech.
    unit: Option<usize>,
    tier: Option<usize>,
}

impl Layout {
    /// Tries each delimiter, and prefers the one that shows the widest header and then the most words.
    pub fn of(text: &str) -> Self {
        let judge = |delimiter| {
            let sample: Vec<_> = rows(text, delimiter).map_while(Result::ok).take(SAMPLE_ROWS).collect();
            let headers = (0..sample.len()).rev().filter_map(|index| {
                Some((Self::from_header(&sample[index], &sample[..index])?, sample[index].filled_cells()))
            });
            // The widest, since a title may be just 어휘.
            let header = headers.max_by_key(|&(_, width)| width);
            let (layout, width) = header.unwrap_or_else(|| (Self::without_header(&sample), 0));
            let words = sample.iter().filter(|row| entry::headword(row.cell(layout.word)).is_ok()).count();
            ((width, words), Self { delimiter, ..layout })
        };
        // Both searches run backwards, since the last of equals wins.
        let best =
            DELIMITERS.into_iter().rev().map(judge).max_by_key(|(width_and_words, _)| *width_and_words);
        best.map(|(_, layout)| layout).unwrap_or_default()
    }

    /// The words are in the first column that holds more than row numbers or tiers.
    fn without_header(sample: &[Row]) -> Self {
        let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let cells = |column| sample.iter().map(move |row| row.cell(column));
        let is_filler = |cell| entry::tier(cell).is_ok() || !str::contains(cell, char::is_alphabetic);
        let word = (0..width).find(|&column| !cells(column).all(is_filler)).unwrap_or(0);
        // Most of them: one `rare` may be a translation.
        let holds_tiers = |column| {
            let filled = || cells(column).filter(|cell| !cell.trim().is_empty());
            filled().filter(|cell| entry::tier(cell).is_ok()).count() * 2 > filled().count()
        };
        Self { word, tier: (0..width).find(|&column| holds_tiers(column)), ..Self::default() }
    }

    fn from_header(row: &Row, above: &[Row]) -> Option<Self> {
        let layout = Self {
            header_line: Some(row.line),
            word: row.column_headed(&WORD_HEADINGS)?,
            part_of_speech: row.column_headed(&["품사", "pos"]),
            unit: row.column_headed(&["구성단위"]),
            tier: row.column_headed(&["tier"]),
            ..Self::default()
        };
        // 어휘 is a word too. It is one of the list if it has a tier, or if a row like it stands above.
        let is_entry = |other: &Row| {
            other.filled_cells() >= row.filled_cells()
                && Word::new(&entry::tidy(other.cell(layout.word))).is_some()
        };
        let is_word = entry::headword(row.cell(layout.word)).is_ok()
            && (row.cells.iter().any(|cell| entry::tier(cell).is_ok()) || above.iter().any(is_entry));
        (layout.part_of_speech.or(layout.tier).is_some() || !is_word).then_some(layout)
    }

    /// Every row but the header.
    pub fn rows<'a>(&self, text: &'a str) -> impl Iterator<Item = Result<Row<'a>>> {
        rows(text, self.delimiter)
            .filter(|row| !row.as_ref().is_ok_and(|row| Some(row.line) == self.header_line))
    }

    /// The row's word and tier, or why it is skipped.
    pub fn entry(&self, row: &Row) -> Result<(Word, Option<Tier>), &'static str> {
        if self.header_line.is_some_and(|header| row.line < header) {
            return Err("it is above the header");
        }
        let word = entry::headword(row.cell(self.word))?;
        let is_phrase = || self.unit.is_some_and(|column| entry::tidy(row.cell(column)) == "구");
        if self.part_of_speech.is_some_and(|column| !entry::lists_noun(row.cell(column))) && !is_phrase() {
            return Err("it is not listed as a noun");
        }
        let tier = self.tier.map(|column| row.cell(column)).filter(|cell| !cell.trim().is_empty());
        Ok((word, tier.map(entry::tier).transpose()?))
    }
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
