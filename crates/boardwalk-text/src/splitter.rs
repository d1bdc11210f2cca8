//! The cells of one row of CSV.

use std::collections::BTreeMap;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// The most lines of one row. A quote that stays open for longer is a stray one.
pub const MAX_ROW_LINES: usize = 40;
/// No spreadsheet has more columns.
const MOST_CELLS: usize = 16_384;

/// Splits rows. It keeps a parser for each separator, since one is slow to build.
#[derive(Debug, Default)]
pub struct Splitter(BTreeMap<u8, Reader>);

impl Splitter {
    /// The cells of a row that ends with a line break, unless a quote is left open. Each is given
    /// as it is written, and as its value, with no spaces around either. The separator is ASCII.
    pub fn cells<'a>(&mut self, row: &'a str, separator: u8) -> Option<Vec<(&'a str, String)>> {
        let build = || ReaderBuilder::new().delimiter(separator).build();
        let parser = self.0.entry(separator).or_insert_with(build);
        parser.reset();
        let mut cells = Vec::new();
        let mut room = vec![0; row.len()];
        let mut rest = row;
        loop {
            // People type a space before a quote, which CSV does not allow.
            rest = rest.trim_start_matches(' ');
            let (outcome, read, written) = parser.read_field(rest.as_bytes(), &mut room);
            let ReadFieldResult::Field { record_end } = outcome else { return None };
            let value = String::from_utf8_lossy(&room[..written]).trim().to_owned();
            cells.push((rest[..read - 1].trim_end(), value));
            rest = &rest[read..];
            if record_end || cells.len() > MOST_CELLS {
                return Some(cells);
            }
        }
    }
}
