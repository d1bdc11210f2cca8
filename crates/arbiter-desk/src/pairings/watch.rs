//! Reading `pairings.csv` again when it changes, and deciding whether to take it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use cli_support::{Encoding, MAX_SHEET};

use super::merge::{Known, merge};
use super::{Seat, Table};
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
    pub(crate) fn look(&mut self, event: &Event) -> (Vec<Entry>, Option<String>) {
        self.read();
        let table = match &self.table {
            Ok(table) => table,
            Err(mistake) => {
                let outcome =
                    if event.pairings.is_empty() { "" } else { ". The last good table stays" };
                return (Vec::new(), Some(format!("pairings.csv, {mistake}{outcome}")));
            }
        };
        let mut entries = Vec::new();
        let mut warnings = table.warnings.clone();
        for (&round, given) in &table.rounds {
            let old = event.pairings.get(&round);
            let has_started = event.has_started(round);
            let known = Known {
                round,
                seats: if has_started {
                    event.seats(Some(round))
                } else {
                    old.map_or(&[], |old| &old.seats)
                },
                lichess: old.and_then(|old| old.lichess.as_deref()),
                has_started,
                unended: table.unended.filter(|(of, _)| *of == round).map(|(_, board)| board),
            };
            let must_stay = |seat: &Seat| {
                let is_paired = old.is_some_and(|old| old.seats.contains(seat));
                let game = event.table(Some(round), &seat.source).map(|table| &table.game);
                let is_played =
                    game.is_some_and(|game| game.began().is_some() || game.last().result.is_some());
                let is_ruled = !event.rulings.sheet(&seat.id).is_empty();
                is_ruled || (is_paired && (is_played || table.has_bad_row))
            };
            let (pairings, stayed) = merge(given, &known, must_stay);
            warnings.extend(stayed.iter().map(|board| {
                format!("board {board} of round {round} has no good row, and stays as it was")
            }));
            if old != Some(&pairings) {
                entries.push(Entry::Pairings { round, pairings });
            }
        }
        let unknown = table.sources.iter().filter(|(source, _)| !event.knows(source));
        warnings.extend(unknown.map(|(source, line)| {
            format!("line {line}: the source {source} has not been connected")
        }));
        (entries, listed(warnings.into_iter()).map(|warnings| format!("pairings.csv, {warnings}")))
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
