#![doc = include_str!("../README.md")]

mod columns;
mod export;
mod folder;
mod grid;
mod lists;
mod names;
mod players;
mod row;
mod schedule;
mod tags;
mod workbook;

use boardwalk_text::{Encoding, MAX_SHEET};
use game_record::Variant;

pub use folder::{Folder, Said};
pub use lists::{List, Listed, Slot, is_formula, spreadsheet};
pub use names::{board_name, lichess_id, other_side, safe_name};
pub use players::{Players, mirrored};
pub use row::{Row, Rows};
pub use schedule::Schedule;
pub use tags::PublicTags;

/// Why nothing can be read from a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unreadable(String);

impl Unreadable {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// How files are read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    /// That of CSV and PGN.
    pub encoding: Encoding,
    /// The rules of any game that a PGN file has.
    pub variant: Variant,
}

fn ending(name: &str) -> String {
    name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default()
}

impl Reader {
    /// Whether a file's name has an ending that is read.
    pub fn takes(name: &str) -> bool {
        ["csv", "pgn", "xlsx"].contains(&ending(name).as_str())
    }

    /// The rows of a file, whose name tells its form.
    pub fn read(self, name: &str, bytes: &[u8]) -> Result<Rows, Unreadable> {
        if bytes.len() > MAX_SHEET {
            return Err(Unreadable(format!(
                "it is larger than the limit of {} MiB",
                MAX_SHEET >> 20
            )));
        }
        match ending(name).as_str() {
            "csv" => grid::read_csv(bytes, self.encoding),
            "pgn" => export::read(bytes, self),
            "xlsx" => workbook::read(bytes)
                .map_err(|error| Unreadable(format!("it cannot be read as a workbook: {error}"))),
            _ => Err(Unreadable::new("it is no PGN, CSV or XLSX file")),
        }
    }
}
