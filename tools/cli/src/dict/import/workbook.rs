//! A spreadsheet, as the CSV that saving its sheet would give.

use std::io::Cursor;

use anyhow::{Context, Result, bail};
use calamine::{Data, Range, Reader, open_workbook_auto_from_rs};

/// `.xlsx` and `.ods` are ZIP files, and `.xls` is an OLE file. A name is no guide: many sites call their TSV `.xls`.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

pub fn to_csv(bytes: &[u8], wanted: Option<&str>) -> Result<String> {
    const UNREADABLE: &str = "it is no workbook that can be read: it may be damaged, locked with a password, or an archive to unpack";
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes)).context(UNREADABLE)?;
    let mut sheets = Vec::new();
    for (name, number) in workbook.sheet_names().into_iter().zip(1_usize..) {
        let is_wanted = wanted.is_none_or(|wanted| wanted == name || wanted.parse() == Ok(number));
        if is_wanted {
            let cells =
                workbook.worksheet_range(&name).with_context(|| format!("its sheet `{name}` is damaged"))?;
            sheets.extend((!cells.is_empty()).then_some(cells));
        }
    }
    let names = || {
        workbook
            .sheet_names()
            .iter()
            .map(|name| format!("`{}`", super::excerpt(name)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    match (&sheets[..], wanted) {
        ([cells], _) | ([cells, ..], Some(_)) => write(cells),
        ([], None) => Ok(String::new()),
        ([], Some(wanted)) => {
            bail!("it has no sheet `{wanted}` that holds anything. Its sheets are {}", names())
        }
        (_, None) => bail!("it has several sheets. Choose one of {} with --sheet", names()),
    }
}

/// Lines and columns keep the numbers that the spreadsheet shows.
fn write(cells: &Range<Data>) -> Result<String> {
    let (first_row, first_column) = cells.start().unwrap_or_default();
    let mut csv = csv::Writer::from_writer(vec![b'\n'; first_row as usize]);
    for row in cells.rows() {
        let padding = (0..first_column).map(|_| String::new());
        csv.write_record(padding.chain(row.iter().map(|cell| cell.to_string().replace(['\r', '\n'], "\t"))))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}
