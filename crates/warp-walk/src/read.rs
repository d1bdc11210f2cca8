//! Tables from text.

use std::io::BufRead;
use std::ops::Range;
use std::str::FromStr;

use boardwalk_text::{Encoding, Excerpt, Lines, Place};

use crate::{NoHistory, ReadError, Table, TableError, row, tidy_row};

/// A table as far as it could be read, for a caller that wants the walk up to a fault.
#[derive(Debug)]
#[non_exhaustive]
pub struct PartialTable {
    /// The rows before the fault, if there was a header. A walk ends where it needs another.
    pub table: Option<Table>,
    /// The fault.
    pub error: Option<ReadError>,
    /// The number and text of the line of square 1, the only square with nothing behind it.
    first_row: (u64, String),
}

impl PartialTable {
    /// Reads up to the end of the input or the first fault.
    pub fn new(input: impl BufRead, encoding: Encoding) -> Self {
        let mut partial = Self { table: None, error: None, first_row: (0, String::new()) };
        partial.error = partial.fill(&mut Lines::new(input, encoding)).err();
        partial
    }

    /// The place and the line of the entry at which a walk of this table failed.
    pub fn locate(&self, error: NoHistory) -> Option<(Place, Excerpt)> {
        let (number, text) = &self.first_row;
        let place = Place::of(*number, text, row::words(text).nth(error.number.checked_sub(1)?)?.1);
        Some((place, Excerpt::new(text, place)))
    }

    fn fill(&mut self, lines: &mut Lines<impl BufRead>) -> Result<(), ReadError> {
        let (table, header) = header(lines)?;
        let table = self.table.insert(table);
        let (squares, expected) = (table.squares(), table.moves());
        // With no moves the rows are blank lines, which cannot be counted.
        let (mut found, mut cells) = (if expected == 0 { squares } else { 0 }, Vec::new());
        while let Some(line) = lines.next_line().map_err(unplaced)? {
            let is_tidy = tidy_row::read(line.bytes, squares, &mut cells);
            if !is_tidy || cells.len() != expected || found == 0 || found == squares {
                let (number, text) = (line.number, line.folded());
                if is_blank(text) {
                    continue;
                }
                if found == squares {
                    return Err(placed(TableError::ExtraRow(squares), number, text, 0..text.len()));
                }
                row::read_any(text, squares, &mut cells)
                    .map_err(|(error, bytes)| placed(error, number, text, bytes))?;
                if cells.len() != expected {
                    let end = text.trim_end().len();
                    let surplus =
                        row::words(text).nth(expected).map_or(end, |(_, bytes)| bytes.start);
                    let error =
                        TableError::RowLength { square: found + 1, found: cells.len(), expected };
                    return Err(placed(error, number, text, surplus..end));
                }
                if found == 0 {
                    self.first_row = (number, text.to_owned());
                }
            }
            table.push_row(&cells).map_err(unplaced)?;
            found += 1;
        }
        if found < squares {
            return Err(ReadError {
                error: TableError::MissingRows { found, expected: squares },
                ..header
            });
        }
        Ok(())
    }
}

/// Comments, and the `sep=;` line of Excel, count as blank.
fn is_blank(line: &str) -> bool {
    row::words(line)
        .next()
        .is_none_or(|(word, _)| word.starts_with('#') || word.starts_with("sep="))
}

/// The empty table that the header describes, and an error that points at the header.
fn header(lines: &mut Lines<impl BufRead>) -> Result<(Table, ReadError), ReadError> {
    while let Some(line) = lines.next_line().map_err(unplaced)? {
        let (number, text) = (line.number, line.folded());
        if is_blank(text) {
            continue;
        }
        let blame = |error| placed(error, number, text, 0..text.len());
        let sizes: Vec<_> = row::words(text).take(3).map(|(word, _)| row::integer(word)).collect();
        let [Some(squares @ 1..), Some(moves @ 0..)] = sizes[..] else {
            return Err(blame(TableError::Header));
        };
        return Ok((
            Table::sized(squares as u64, moves as u64).map_err(blame)?,
            blame(TableError::Header),
        ));
    }
    Err(unplaced(TableError::Empty))
}

fn unplaced(error: impl Into<TableError>) -> ReadError {
    ReadError { error: error.into(), place: None, excerpt: None }
}

fn placed(error: TableError, number: u64, text: &str, bytes: Range<usize>) -> ReadError {
    let place = Place::of(number, text, bytes);
    ReadError { error, place: Some(place), excerpt: Some(Excerpt::new(text, place)) }
}

impl Table {
    /// Reads a whole table, guessing the encoding. Every entry is checked, visited or not.
    pub fn read(input: impl BufRead) -> Result<Self, ReadError> {
        match PartialTable::new(input, Encoding::default()) {
            PartialTable { table: Some(table), error: None, .. } => Ok(table),
            PartialTable { error, .. } => Err(error.unwrap_or_else(|| unplaced(TableError::Empty))),
        }
    }
}

impl FromStr for Table {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}
