//! A small table with a header, as a spreadsheet saves it or a person types it.

use std::io::Read;

use crate::fold::visible;
use crate::{Encoding, Line, Lines, MAX_ROW_LINES, Splitter, TextError};

/// The most bytes in a sheet.
pub const MAX_SHEET: usize = 16 << 20;

/// The header is looked for in this many lines.
const MOST_TITLE_LINES: u64 = 10_000;

/// Why a table cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SheetError {
    /// It is not text, or cannot be read.
    #[error(transparent)]
    Text(#[from] TextError),
    /// It has more than [`MAX_SHEET`] bytes.
    #[error("the table is larger than the limit of {} MiB", MAX_SHEET >> 20)]
    TooLarge,
    /// No line has a column with one of these names.
    #[error("expected a header with a column named {0}, and a column for each tag")]
    NoHeader(String),
    /// The line with this number has this fault.
    #[error("line {0}: {1}")]
    Line(u64, String),
}

/// The cells of one row that are not empty, each with the name of its column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SheetRow {
    /// The number of its first line, from 1.
    pub line: u64,
    /// Names and values, without the spaces around them.
    pub cells: Vec<(String, String)>,
}

/// The cells of one row, in the order of their columns and without the spaces around them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridRow {
    /// The number of its first line, from 1.
    pub line: u64,
    /// Its values. A title above the header is one cell.
    pub cells: Vec<String>,
}

/// Reads the rows under the first line that has a column named as one of `keys`, in any case. A title
/// may stand above it. Commas, semicolons, tabs or bars part the columns.
pub fn read_sheet(
    input: impl Read,
    encoding: Encoding,
    keys: &[&str],
) -> Result<Vec<SheetRow>, SheetError> {
    let mut grid = read_grid(input, encoding, keys)?.into_iter();
    let header = grid.by_ref().flatten().find(|row| row.cells.len() > 1);
    let names = header.map(|header| header.cells).unwrap_or_default();
    let mut rows = Vec::new();
    for row in grid {
        let GridRow { line, cells: values } = row?;
        let cells = names.iter().cloned().zip(values.iter().cloned());
        let cells: Vec<_> =
            cells.filter(|(name, value)| !name.is_empty() && !value.is_empty()).collect();
        if values != names && !cells.is_empty() {
            rows.push(SheetRow { line, cells });
        }
    }
    Ok(rows)
}

/// The same table as it stands, with its titles and its header. A fault in a row spoils only that row, but a
/// quote that is never closed spoils the rest.
pub fn read_grid(
    input: impl Read,
    encoding: Encoding,
    keys: &[&str],
) -> Result<Vec<Result<GridRow, SheetError>>, SheetError> {
    let mut lines = Lines::new(input, encoding);
    let (separator, head) = head(&mut lines, keys)?;
    let columns = head.last().map_or(0, |header| header.cells.len());
    let mut rows: Vec<_> = head.into_iter().map(Ok).collect();
    let mut splitter = Splitter::default();
    // The text of the row in hand, and the number of its first line.
    let mut text = String::new();
    let mut first = 0;
    let mut size = 0;
    while let Some(line) = lines.next_line()? {
        size += line.bytes.len() + 1;
        if size > MAX_SHEET {
            return Err(SheetError::TooLarge);
        }
        if text.trim().is_empty() {
            text.clear();
            first = line.number;
        }
        text += &row_text(&line);
        match splitter.cells(&text, separator) {
            Some(cells) => {
                rows.push(row(first, cells, columns, separator));
                text.clear();
            }
            None if text.lines().count() > MAX_ROW_LINES => break,
            None => {}
        }
    }
    if !text.trim().is_empty() {
        rows.push(Err(open_quote(first)));
    }
    Ok(rows)
}

/// Reads up to the header, and returns its separator, and the titles with the header last.
fn head(lines: &mut Lines<impl Read>, keys: &[&str]) -> Result<(u8, Vec<GridRow>), SheetError> {
    let mut splitter = Splitter::default();
    let mut rows = Vec::new();
    let mut size = 0;
    let is_key = |name: &String| keys.iter().any(|key| name.eq_ignore_ascii_case(key));
    while let Some(line) = lines.next_line()?
        && line.number <= MOST_TITLE_LINES
    {
        let text = row_text(&line);
        for separator in b",;\t|".iter().copied().filter(|byte| line.bytes.contains(byte)) {
            let cells = splitter.cells(&text, separator).unwrap_or_default();
            let cells: Vec<_> = cells.into_iter().map(|(_, name)| name).collect();
            if cells.len() > 1 && cells.iter().any(is_key) {
                rows.push(GridRow { line: line.number, cells });
                return Ok((separator, rows));
            }
        }
        size += text.len();
        if size > MAX_SHEET {
            return Err(SheetError::TooLarge);
        }
        rows.push(GridRow { line: line.number, cells: vec![text.trim().to_owned()] });
    }
    let keys: Vec<_> = keys.iter().map(|key| format!("`{key}`")).collect();
    Err(SheetError::NoHeader(keys.join(" or ")))
}

/// A line with its ending, and with no colour codes.
fn row_text(line: &Line<'_>) -> String {
    visible(&line.text()).flatten().chain(['\n']).collect()
}

fn open_quote(line: u64) -> SheetError {
    SheetError::Line(line, "a quote is opened and never closed".to_owned())
}

fn row(
    line: u64,
    cells: Vec<(&str, String)>,
    columns: usize,
    separator: u8,
) -> Result<GridRow, SheetError> {
    // Such a cell has run on to the quote that opens a later one.
    if cells.iter().any(|(written, _)| written.contains('\n') && !written.ends_with('"')) {
        return Err(open_quote(line));
    }
    let cells: Vec<_> = cells.into_iter().map(|(_, value)| value).collect();
    if cells.iter().skip(columns).any(|value| !value.is_empty()) {
        let advice = format!("put quotes round a value that holds `{}`", separator.escape_ascii());
        return Err(SheetError::Line(line, format!("there are more cells than columns; {advice}")));
    }
    Ok(GridRow { line, cells })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<(u64, String)>, String> {
        let rows = read_sheet(text.as_bytes(), Encoding::default(), &["game"])
            .map_err(|error| error.to_string())?;
        Ok(rows.into_iter().map(|row| (row.line, row.cells[1].1.clone())).collect())
    }

    #[test]
    fn quotes_may_follow_a_space_and_hold_anything() {
        let rows = read("Title\ngame, White\n1, \"Berg, \"\"A\"\"\"\n\n2,\"two\nlines\"\n");
        assert_eq!(rows, Ok(vec![(3, "Berg, \"A\"".to_owned()), (5, "two\nlines".to_owned())]));
    }

    #[test]
    fn colour_codes_are_no_part_of_a_name() {
        let rows = read("\x1b[1mgame\x1b[0m,White\n1,\x1b[1;32mAnna\x1b[0m Berg\n");
        assert_eq!(rows, Ok(vec![(2, "Anna Berg".to_owned())]));
    }

    #[test]
    fn an_open_quote_is_refused_even_if_another_follows() {
        for text in ["game,White\n1,\"Anna\n2,Ben\n", "game,White\n1,\"Anna\n2,\"Ben\n"] {
            assert_eq!(read(text), Err("line 2: a quote is opened and never closed".to_owned()));
        }
    }
}
