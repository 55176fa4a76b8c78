//! The rows and cells of delimited text.

use anyhow::{Result, ensure};
use csv::{ReaderBuilder, StringRecord};

use super::entry;

pub struct Row<'a> {
    /// Where it starts in the file, from 1.
    pub line: u64,
    pub text: &'a str,
    /// The bytes read so far.
    pub end: u64,
    pub cells: StringRecord,
}

impl Row<'_> {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    pub fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    pub fn column_headed(&self, headings: &[&str]) -> Option<usize> {
        let labels: Vec<_> = self.cells.iter().map(entry::label).collect();
        headings.iter().find_map(|wanted| labels.iter().position(|label| label == wanted))
    }
}

/// The rows that hold anything. `text` has LF line ends.
pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Result<Row<'_>>> {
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
