//! Two short lists that both people and the desk write: each board's device, and each round's broadcast.

use std::collections::{BTreeMap, HashSet};

use boardwalk_text::{Encoding, SheetRow, read_sheet};
use move_recorder::source_key;

use crate::Unreadable;
use crate::names::{board_number, lichess_id, number, safe_name};

/// A section, which may be empty, and the number of a board or a round.
pub type Slot = (String, u32);

/// Those of a row, each with the name of its column.
type Cells = Vec<(String, String)>;

/// A file whose rows give a value to a number, perhaps within a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// The source of each board.
    Boards,
    /// The lichess id of each round.
    Broadcasts,
}

/// What a list says, and what is wrong with it.
#[derive(Clone, Debug, Default)]
pub struct Listed {
    /// The value of each slot that has one.
    pub values: BTreeMap<Slot, String>,
    /// Why some row is left out, each with its line.
    pub mistakes: Vec<String>,
}

/// Whether a spreadsheet would take a cell for a formula.
pub fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@'])
}

/// Some rows as CSV. It begins with a byte-order mark, without which Excel misreads UTF-8.
pub fn spreadsheet(rows: &[Vec<String>]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer("\u{feff}".into());
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writer.write_record(row);
    }
    writer.into_inner().unwrap_or_default()
}

fn cell<'a>(row: &'a Cells, column: &str) -> Option<&'a str> {
    let found = row.iter().find(|(name, _)| name.eq_ignore_ascii_case(column));
    found.map(|(_, value)| value.as_str())
}

impl List {
    /// The name of its file.
    pub fn file(self) -> &'static str {
        match self {
            Self::Boards => "boards.csv",
            Self::Broadcasts => "lichess.csv",
        }
    }

    /// The names of the columns of the number and of the value.
    fn columns(self) -> [&'static str; 2] {
        match self {
            Self::Boards => ["board", "source"],
            Self::Broadcasts => ["round", "lichess"],
        }
    }

    fn slot(self, row: &Cells) -> Result<Slot, String> {
        let [key, _] = self.columns();
        let text = cell(row, key).ok_or(format!("it has no {key}"))?;
        let number = if self == Self::Boards { board_number(text)? } else { number(key, text)? };
        Ok((safe_name(cell(row, "section").unwrap_or_default()), number))
    }

    fn rows(self, bytes: &[u8], encoding: Encoding) -> Result<Vec<SheetRow>, Unreadable> {
        read_sheet(bytes, encoding, &self.columns()[1..]).map_err(Unreadable::new)
    }

    /// What such a file says.
    pub fn read(self, bytes: &[u8], encoding: Encoding) -> Result<Listed, Unreadable> {
        let [key, column] = self.columns();
        let mut listed = Listed::default();
        let mut ids = HashSet::new();
        for row in self.rows(bytes, encoding)? {
            let mut add = || {
                let Some(value) = cell(&row.cells, column) else { return Ok(()) };
                let slot = self.slot(&row.cells)?;
                let value =
                    if self == Self::Boards { source_key(value) } else { lichess_id(value)? };
                if listed.values.contains_key(&slot) {
                    return Err(format!("{key} {} is listed twice", slot.1));
                }
                if self == Self::Broadcasts && !ids.insert(value.clone()) {
                    return Err(format!("the lichess id {value} is listed twice"));
                }
                listed.values.insert(slot, value);
                Ok(())
            };
            if let Err(mistake) = add() {
                listed.mistakes.push(format!("line {}: {mistake}. The row is left out", row.line));
            }
        }
        Ok(listed)
    }

    /// Such a file, if there is one, with other values or none for some slots. All else in it stays. A value that
    /// a spreadsheet would take for a formula is left out.
    pub fn changed(
        self,
        old: Option<&[u8]>,
        encoding: Encoding,
        changes: &[(Slot, Option<String>)],
    ) -> Result<Vec<u8>, Unreadable> {
        let rows = old.map(|old| self.rows(old, encoding)).transpose()?.unwrap_or_default();
        let mut rows: Vec<_> = rows.into_iter().map(|row| row.cells).collect();
        let [key, column] = self.columns();
        for ((section, number), value) in changes {
            let is_own = |row: &Cells| {
                let is_same =
                    |(of, own): Slot| own == *number && of.to_lowercase() == section.to_lowercase();
                self.slot(row).is_ok_and(is_same)
            };
            let index = rows.iter().position(is_own).unwrap_or(rows.len());
            let old = rows.extract_if(.., |row| is_own(row)).flatten();
            let mut cells: Vec<_> =
                old.filter(|(name, _)| !name.eq_ignore_ascii_case(column)).collect();
            if let Some(value) = value.as_ref().filter(|value| !is_formula(value)) {
                let own = [("section", section), (key, &number.to_string()), (column, value)];
                cells.extend(own.map(|(name, value)| (name.to_owned(), value.clone())));
                rows.insert(index, cells);
            }
        }
        let mut header = vec!["section".to_owned(), key.to_owned(), column.to_owned()];
        for (name, _) in rows.iter().flatten() {
            if !header.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                header.push(name.clone());
            }
        }
        let cells =
            |row| header.iter().map(|name| cell(row, name).unwrap_or_default().into()).collect();
        let lines: Vec<_> = [header.clone()].into_iter().chain(rows.iter().map(cells)).collect();
        Ok(spreadsheet(&lines))
    }
}
