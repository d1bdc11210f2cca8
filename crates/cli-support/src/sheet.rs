//! A small table with a header, as a spreadsheet saves it or a person types it.

use std::io::Read;

use crate::{Encoding, Lines, TextError};

/// The most bytes in a sheet.
pub const MAX_SHEET: usize = 16 << 20;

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

/// Reads the rows under the first line that has a column named as one of `keys`, in any case. A title
/// may stand above it. Commas, semicolons, tabs or bars part the columns.
pub fn read_sheet(
    input: impl Read,
    encoding: Encoding,
    keys: &[&str],
) -> Result<Vec<SheetRow>, SheetError> {
    let is_key = |name: &str| {
        keys.iter().any(|key| name.trim().trim_matches('"').trim().eq_ignore_ascii_case(key))
    };
    let mut lines = Lines::new(input, encoding);
    let mut text = String::new();
    let mut header = None;
    while let Some(line) = lines.next_line()? {
        let content = line.text();
        let has_key = |separator: &char| {
            content.contains(*separator) && content.split(*separator).any(is_key)
        };
        header = header
            .or_else(|| Some((line.number, [',', ';', '\t', '|'].into_iter().find(has_key)?)));
        if header.is_some() {
            text.extend([&*content, "\n"]);
        }
        if text.len() > MAX_SHEET || line.number > MAX_SHEET as u64 {
            return Err(SheetError::TooLarge);
        }
    }
    let names = || keys.iter().map(|key| format!("`{key}`")).collect::<Vec<_>>().join(" or ");
    let (first_line, separator) = header.ok_or_else(|| SheetError::NoHeader(names()))?;
    rows(&tighten_quotes(&text, separator, first_line)?, separator, first_line)
}

/// Drops the spaces before a quoted cell, which people type and CSV does not allow, and refuses a
/// quote that is never closed, which CSV readers take to run to the end.
fn tighten_quotes(text: &str, separator: char, first_line: u64) -> Result<String, SheetError> {
    let mut tight = String::with_capacity(text.len());
    let mut rest = text;
    while !rest.is_empty() {
        let mut end = 0;
        if let Some(quoted) = rest.trim_start_matches(' ').strip_prefix('"') {
            rest = rest.trim_start_matches(' ');
            let length = closing_quote(quoted);
            let after = length.map(|length| quoted[length + 1..].trim_start_matches(' '));
            match length.zip(after) {
                Some((length, after))
                    if after.starts_with([separator, '\n']) || !quoted[..length].contains('\n') =>
                {
                    end = length + 2
                }
                _ => {
                    let line = first_line + tight.matches('\n').count() as u64;
                    return Err(SheetError::Line(
                        line,
                        "a quote is opened and never closed".to_owned(),
                    ));
                }
            }
        }
        end += rest[end..].find([separator, '\n']).map_or(rest.len() - end, |at| at + 1);
        tight += &rest[..end];
        rest = &rest[end..];
    }
    Ok(tight)
}

/// Where the first quote is that is not one of a pair.
fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

fn rows(text: &str, separator: char, first_line: u64) -> Result<Vec<SheetRow>, SheetError> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator as u8).flexible(true).trim(csv::Trim::All);
    let mut table = builder.from_reader(text.as_bytes());
    let line_of = |position: Option<&csv::Position>| {
        // The reader counts a record from the blank lines before it.
        let blank = |at: &csv::Position| {
            text[at.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count()
        };
        first_line + position.map_or(0, |at| at.line() - 1 + blank(at) as u64)
    };
    let broken = |error: csv::Error| SheetError::Line(line_of(error.position()), error.to_string());
    let names = table.headers().map_err(broken)?.clone();
    let mut rows = Vec::new();
    for record in table.records() {
        let record = record.map_err(broken)?;
        let line = line_of(record.position());
        if record.iter().skip(names.len()).any(|value| !value.is_empty()) {
            let advice =
                format!("put quotes round a value that holds `{}`", separator.escape_debug());
            return Err(SheetError::Line(
                line,
                format!("there are more cells than columns; {advice}"),
            ));
        }
        let cells =
            names.iter().zip(&record).filter(|(name, value)| !name.is_empty() && !value.is_empty());
        let cells: Vec<_> =
            cells.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        if record != names && !cells.is_empty() {
            rows.push(SheetRow { line, cells });
        }
    }
    Ok(rows)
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
    fn an_open_quote_is_refused_even_if_another_follows() {
        for text in ["game,White\n1,\"Anna\n2,Ben\n", "game,White\n1,\"Anna\n2,\"Ben\n"] {
            assert_eq!(read(text), Err("line 2: a quote is opened and never closed".to_owned()));
        }
    }
}
