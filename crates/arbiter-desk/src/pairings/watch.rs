//! Reading `pairings.csv` again when it changes, and deciding whether to take it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use cli_support::{Encoding, MAX_SHEET};

use super::Table;
use crate::event::Event;
use crate::journal::Entry;

/// A message names this many things, and counts the rest.
const MOST_NAMED: usize = 5;

#[derive(Debug)]
pub(crate) struct Watch {
    path: PathBuf,
    encoding: Encoding,
    /// The file as it was last read, and what it says.
    bytes: Option<Vec<u8>>,
    table: Result<Table, String>,
}

impl Watch {
    pub(crate) fn new(folder: &Path, encoding: Encoding) -> Self {
        let path = folder.join("pairings.csv");
        Self { path, encoding, bytes: None, table: Ok(Table::default()) }
    }

    fn read(&mut self) {
        let mut bytes = Vec::new();
        let limit = MAX_SHEET as u64 + 1;
        match File::open(&self.path).and_then(|file| file.take(limit).read_to_end(&mut bytes)) {
            Ok(_) if self.bytes.as_ref() == Some(&bytes) => {}
            Ok(_) => {
                self.table = Table::parse(&bytes, self.encoding);
                self.bytes = Some(bytes);
            }
            Err(error) => {
                let is_missing = error.kind() == io::ErrorKind::NotFound;
                self.table = if is_missing { Ok(Table::default()) } else { Err(error.to_string()) };
                self.bytes = None;
            }
        }
    }

    /// The entries that bring an event up to date with the file, and what is wrong with the file.
    ///
    /// A source that no device has is a mistake. But with no good table to keep it is only shown, as
    /// the boards may be switched on later.
    pub(crate) fn look(&mut self, event: &Event) -> (Vec<Entry>, Option<String>) {
        self.read();
        let refused = |mistake: &str| {
            let outcome =
                if event.pairings.is_empty() { "" } else { ". The last good table stays" };
            (Vec::new(), Some(format!("pairings.csv, {mistake}{outcome}")))
        };
        let table = match &self.table {
            Ok(table) => table,
            Err(mistake) => return refused(mistake),
        };
        let unknown = || table.sources.iter().filter(|(source, _)| !event.knows(source));
        let words = |(source, line)| format!("line {line}: the source {source} is unknown");
        let seats = || event.pairings.values().flat_map(|pairings| &pairings.seats);
        let newly_unknown =
            unknown().filter(|(source, _)| seats().all(|seat| seat.source != **source));
        if let Some(mistake) =
            listed(newly_unknown.map(words)).filter(|_| !event.pairings.is_empty())
        {
            return refused(&mistake);
        }
        let changed = table
            .rounds
            .iter()
            .filter(|(round, pairings)| event.pairings.get(round) != Some(pairings));
        let entries =
            changed.map(|(&round, pairings)| Entry::Pairings { round, pairings: pairings.clone() });
        let warnings = listed(unknown().map(words).chain(table.warnings.iter().cloned()));
        (entries.collect(), warnings.map(|warnings| format!("pairings.csv, {warnings}")))
    }
}

fn listed(mut things: impl Iterator<Item = String>) -> Option<String> {
    let named: Vec<_> = things.by_ref().take(MOST_NAMED).collect();
    match things.count() {
        _ if named.is_empty() => None,
        0 => Some(named.join("; ")),
        more => Some(format!("{}; and {more} more", named.join("; "))),
    }
}
