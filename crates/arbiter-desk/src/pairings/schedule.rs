//! All the files together: the pairings of each round, and what is wrong with them.

use std::collections::{BTreeMap, HashMap};

use super::lists::Listed;
use super::row::{Row, Rows, lichess_id};
use super::{Pairings, Seat};

#[derive(Debug, Default)]
pub(crate) struct Schedule {
    pub(crate) rounds: BTreeMap<u32, Pairings>,
    /// The first place at which each source stands.
    pub(crate) sources: BTreeMap<String, String>,
    /// What is doubtful in a row, or why one is left out.
    pub(crate) warnings: Vec<String>,
    pub(crate) has_bad_row: bool,
    /// The round and name of each board whose row may have been cut off.
    pub(crate) unended: Vec<(u32, String)>,
}

/// A file of pairings.
pub(super) struct File<'a> {
    pub(super) name: &'a str,
    /// The section in whose folder it lies.
    pub(super) section: Option<&'a str>,
    pub(super) rows: &'a Rows,
}

/// Where a round first has a board, a source or a player.
struct Use {
    file: String,
    place: String,
}

pub(super) struct Builder<'a> {
    pub(super) table: Schedule,
    devices: &'a Listed,
    /// Each section as it was first spelled, since folders may not tell cases apart.
    sections: Vec<String>,
    /// By how a message names it.
    uses: HashMap<(u32, String), Use>,
}

fn words(text: &str) -> String {
    format!(" {} ", text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), " "))
}

impl<'a> Builder<'a> {
    pub(super) fn new(devices: &'a Listed) -> Self {
        let mut builder = Self {
            table: Schedule::default(),
            devices,
            sections: Vec::new(),
            uses: HashMap::new(),
        };
        for (section, _) in devices.values.keys() {
            builder.section(section);
        }
        builder
    }

    fn section(&mut self, name: &str) -> String {
        let known = self.sections.iter().find(|known| known.to_lowercase() == name.to_lowercase());
        if let Some(known) = known {
            return known.clone();
        }
        self.sections.push(name.to_owned());
        name.to_owned()
    }

    /// The section of `boards.csv` that a file's name holds.
    fn section_named_by(&self, file: &str) -> Option<String> {
        let sections = self.devices.values.keys().map(|(section, _)| section);
        let named =
            sections.filter(|section| !section.is_empty() && words(file).contains(&words(section)));
        named.max_by_key(|section| section.len()).cloned()
    }

    /// Adds a file. Where it has the same board as an earlier one, that stays.
    pub(super) fn add_file(&mut self, file: &File<'_>) {
        let usual = file
            .section
            .map(str::to_owned)
            .or(self.section_named_by(file.name))
            .unwrap_or_default();
        let mut mistakes = file.rows.mistakes.clone();
        for (index, row) in file.rows.rows.iter().enumerate() {
            let seat = Seat {
                section: self.section(row.section.as_ref().unwrap_or(&usual)),
                number: row.board,
                tags: row.tags.clone(),
                ..Seat::default()
            };
            if file.rows.is_unended && index + 1 == file.rows.rows.len() {
                self.table.unended.push((row.round, seat.name()));
            }
            match self.add(file.name, row, seat) {
                Ok(remarks) => {
                    let located = |remark| format!("{}, {}: {remark}", file.name, row.place);
                    self.table.warnings.extend(remarks.into_iter().map(located));
                }
                Err(mistake) => {
                    mistakes.push(format!("{}: {mistake}. The row is left out", row.place))
                }
            }
        }
        self.report(file.name, &mistakes);
    }

    pub(super) fn report(&mut self, file: &str, mistakes: &[String]) {
        self.table.has_bad_row |= !mistakes.is_empty();
        self.table.warnings.extend(mistakes.iter().map(|mistake| format!("{file}, {mistake}")));
    }

    /// Says where a round has something already, or else notes that this row has it.
    fn claim(&mut self, file: &str, row: &Row, name: String) -> Result<(), String> {
        if let Some(first) = self.uses.get(&(row.round, name.clone())) {
            let other_file =
                if first.file == file { String::new() } else { format!("{}, ", first.file) };
            return Err(format!(
                "{name} is used twice in round {}: see {other_file}{}",
                row.round, first.place
            ));
        }
        self.uses
            .insert((row.round, name), Use { file: file.to_owned(), place: row.place.clone() });
        Ok(())
    }

    /// Seats a row, and returns what is doubtful in it.
    fn add(&mut self, file: &str, row: &Row, mut seat: Seat) -> Result<Vec<String>, String> {
        if let Some(first) =
            self.uses.get(&(row.round, seat.name())).filter(|first| first.file != file)
        {
            let seats = &self.table.rounds[&row.round].seats;
            let is_same = seats
                .iter()
                .any(|other| other.name() == seat.name() && other.players() == seat.players());
            let remark = format!("{} is taken from {}, which is newer", seat.name(), first.file);
            return Ok(if is_same { Vec::new() } else { vec![remark] });
        }
        self.table.rounds.entry(row.round).or_default();
        self.claim(file, row, seat.name())?;
        let mut remarks = row.remarks.clone();
        seat.source = Seat::no_device(&seat.name());
        if let Some(source) = row.source.clone().or(self.device_of(&seat)) {
            match self.claim(file, row, format!("the source {source}")) {
                Ok(()) => {
                    self.table
                        .sources
                        .entry(source.clone())
                        .or_insert(format!("{file}, {}", row.place));
                    seat.source = source;
                }
                Err(twice) if row.source.is_some() => return Err(twice),
                Err(twice) => remarks.push(twice),
            }
        }
        for player in seat.players() {
            remarks.extend(self.claim(file, row, format!("the player {player}")).err());
        }
        if let Some(id) = &row.lichess {
            remarks.extend(
                lichess_id(id).and_then(|id| self.set_lichess(row.round, &seat.section, id)).err(),
            );
        }
        self.table.rounds.entry(row.round).or_default().seats.push(seat);
        Ok(remarks)
    }

    /// The device that `boards.csv` gives a seat: within its section, or else in any.
    fn device_of(&self, seat: &Seat) -> Option<String> {
        let of_board = self.devices.values.iter().filter(|((_, board), _)| *board == seat.number);
        let fitting = of_board.filter(|((section, _), _)| {
            section.is_empty() || section.to_lowercase() == seat.section.to_lowercase()
        });
        fitting.map(|(_, source)| source.clone()).next_back()
    }

    fn set_lichess(&mut self, round: u32, section: &str, id: String) -> Result<(), String> {
        for (&other, pairings) in &self.table.rounds {
            for (of, known) in &pairings.lichess {
                let is_own = other == round && of == section;
                if is_own && *known != id {
                    return Err(format!("round {round} has two lichess ids, {known} and {id}"));
                } else if !is_own && *known == id {
                    let owner = super::SectionRound::new(other, of);
                    return Err(format!("the lichess id {id} is {owner}'s already"));
                }
            }
        }
        self.table.rounds.entry(round).or_default().lichess.insert(section.to_owned(), id);
        Ok(())
    }

    /// The table, with the ids of `lichess.csv` in place of those that rows give.
    pub(super) fn finish(mut self, broadcasts: &Listed) -> Schedule {
        self.table.rounds.retain(|_, pairings| !pairings.seats.is_empty());
        for ((section, round), id) in &broadcasts.values {
            let section = self.section(section);
            let Some(pairings) = self.table.rounds.get_mut(round) else { continue };
            pairings.lichess.remove(&section);
            if let Err(mistake) = self.set_lichess(*round, &section, id.clone()) {
                self.table.warnings.push(format!("lichess.csv: {mistake}"));
            }
        }
        self.table.rounds.values_mut().for_each(Pairings::sort);
        self.table
    }
}
