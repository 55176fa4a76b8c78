//! Printing what players wrote, and tables.

use std::io::Write;

use anyhow::Result;
use tabwriter::TabWriter;

/// An adopted name may hold control characters, which a terminal would obey.
pub fn plain(text: &str) -> String {
    text.chars().map(|it| if it.is_control() { it.escape_default().to_string() } else { it.into() }).collect()
}

/// Prints the rows in aligned columns.
pub fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> Result<()> {
    let mut table = TabWriter::new(std::io::stdout());
    for row in rows {
        writeln!(table, "  {}", row.map(|cell| plain(&cell)).join("\t"))?;
    }
    Ok(table.flush()?)
}
