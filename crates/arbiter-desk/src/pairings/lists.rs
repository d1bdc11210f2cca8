//! Two short lists that the page can write: each board's device, and each round's broadcast.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use anyhow::Context;
use boardwalk_text::{Encoding, SheetRow, read_sheet};
use cli_support::OutputFile;
use move_recorder::source_key;

use super::row::{board_number, lichess_id, number};
use super::section::safe_name;

/// A file whose rows give a value to a number, perhaps within a section.
#[derive(Clone, Copy, Debug)]
pub(super) struct List {
    pub(super) file: &'static str,
    key: &'static str,
    value: &'static str,
    read_key: fn(&str) -> Result<u32, String>,
    read_value: fn(&str) -> Result<String, String>,
}

pub(super) const BOARDS: List = List {
    file: "boards.csv",
    key: "board",
    value: "source",
    read_key: board_number,
    read_value: |source| Ok(source_key(source)),
};

pub(super) const BROADCASTS: List = List {
    file: "lichess.csv",
    key: "round",
    value: "lichess",
    read_key: |round| number("round", round),
    read_value: lichess_id,
};

/// What a list says, by section and number, and what is wrong with it.
#[derive(Clone, Debug, Default)]
pub(super) struct Listed {
    pub(super) values: BTreeMap<(String, u32), String>,
    pub(super) mistakes: Vec<String>,
}

fn cell<'a>(row: &'a SheetRow, column: &str) -> Option<&'a str> {
    row.cells
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(column))
        .map(|(_, value)| value.as_str())
}

impl List {
    fn key_of(self, row: &SheetRow) -> Result<(String, u32), String> {
        let number = cell(row, self.key).ok_or(format!("it has no {}", self.key))?;
        Ok((safe_name(cell(row, "section").unwrap_or_default()), (self.read_key)(number)?))
    }

    pub(super) fn read(self, bytes: &[u8], encoding: Encoding) -> Result<Listed, String> {
        let mut listed = Listed::default();
        for row in read_sheet(bytes, encoding, &[self.value]).map_err(|error| error.to_string())? {
            let mut add = || {
                let Some(value) = cell(&row, self.value) else { return Ok(()) };
                let (key, value) = (self.key_of(&row)?, (self.read_value)(value)?);
                if listed.values.contains_key(&key) {
                    return Err(format!("{} {} is listed twice", self.key, key.1));
                }
                listed.values.insert(key, value);
                Ok(())
            };
            if let Err(mistake) = add() {
                listed.mistakes.push(format!("line {}: {mistake}. The row is left out", row.line));
            }
        }
        Ok(listed)
    }

    /// Gives a number a value, which any other number loses. All else in the file stays.
    pub(super) fn set(
        self,
        folder: &Path,
        encoding: Encoding,
        (section, number): (&str, u32),
        value: Option<&str>,
    ) -> anyhow::Result<()> {
        let value = value.map(self.read_value).transpose().map_err(anyhow::Error::msg)?;
        let is_formula =
            value.as_ref().is_some_and(|value| value.starts_with(['=', '+', '-', '@']));
        anyhow::ensure!(!is_formula, "a spreadsheet would take that name for a formula");
        let path = folder.join(self.file);
        let mut rows = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read_sheet(&read?[..], encoding, &[self.value]).context(self.file)?,
        };
        let key = (safe_name(section), number);
        rows.retain(|row| {
            let old = cell(row, self.value).and_then(|old| (self.read_value)(old).ok());
            let is_same_key = self
                .key_of(row)
                .is_ok_and(|(name, of)| of == number && name.eq_ignore_ascii_case(&key.0));
            !is_same_key && (value.is_none() || old != value)
        });
        let mut columns = vec!["section", self.key, self.value];
        for (name, _) in rows.iter().flat_map(|row| &row.cells) {
            if !columns.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                columns.push(name);
            }
        }
        let mut writer = crate::spreadsheet::writer();
        writer.write_record(&columns)?;
        for row in &rows {
            writer
                .write_record(columns.iter().map(|column| cell(row, column).unwrap_or_default()))?;
        }
        if let Some(value) = value {
            let mut cells = vec![key.0, number.to_string(), value];
            cells.resize(columns.len(), String::new());
            writer.write_record(cells)?;
        }
        OutputFile::replace(&path, &writer.into_inner()?)
    }
}
