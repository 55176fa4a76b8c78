//! Printing what players wrote, and tables.

use std::io::Write;

use anyhow::Result;
use tabwriter::TabWriter;

/// A report's note or an adopted name may hold characters that a terminal would obey.
pub fn steers(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub fn plain(text: &str) -> String {
    text.chars().map(|it| if steers(it) { it.escape_default().to_string() } else { it.into() }).collect()
}

/// Prints the rows in aligned columns.
pub fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> Result<()> {
    let mut table = TabWriter::new(Vec::new());
    for row in rows {
        writeln!(table, "  {}", row.map(|cell| plain(&cell)).join("\t"))?;
    }
    // Empty cells at the end of a row leave padding behind.
    for line in String::from_utf8(table.into_inner()?)?.lines() {
        println!("{}", line.trim_end());
    }
    Ok(())
}
