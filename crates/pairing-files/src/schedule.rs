//! Several files together: the pairings of each round, and what is wrong with them.

use std::collections::{BTreeMap, HashMap};

use crate::names::lichess_id;
use crate::{Row, Rows, Slot};

/// The rows of some files, of which the newest is added first.
#[derive(Debug, Default)]
pub struct Schedule {
    /// No two have the same board or the same source in a round.
    pub rows: Vec<Row>,
    /// The lichess ids that rows give, by section and round.
    pub broadcasts: BTreeMap<Slot, String>,
    /// What is doubtful in a row, or why one is left out.
    pub warnings: Vec<String>,
    /// Whether something could not be read.
    pub has_mistake: bool,
    /// Each section as it was first spelled, since folders may not tell cases apart.
    sections: Vec<String>,
    /// The file and the place at which a round first has a board, a source or a player, by how a message names it.
    uses: HashMap<(u32, String), (String, String)>,
}

impl Schedule {
    /// A section's name, as it was spelled when it first came here.
    pub fn section(&mut self, name: &str) -> String {
        let known = self.sections.iter().find(|known| known.to_lowercase() == name.to_lowercase());
        if let Some(known) = known {
            return known.clone();
        }
        self.sections.push(name.to_owned());
        name.to_owned()
    }

    /// The section so far that a file's name holds, or none.
    pub fn section_named_by(&self, file: &str) -> String {
        let words = |text: &str| {
            format!(" {} ", text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), " "))
        };
        let named = self.sections.iter().filter(|section| words(file).contains(&words(section)));
        named.max_by_key(|section| section.len()).cloned().unwrap_or_default()
    }

    /// Adds a file, whose rows are of a section unless they name their own. A board that an earlier file has stays.
    pub fn add(&mut self, file: &str, section: &str, rows: &Rows) {
        let mut mistakes = rows.mistakes.clone();
        for row in &rows.rows {
            let section = self.section(if row.section.is_empty() { section } else { &row.section });
            if let Err(mistake) =
                self.add_row(Row { file: file.to_owned(), section, ..row.clone() })
            {
                mistakes.push(format!("{}: {mistake}. The row is left out", row.place));
            }
        }
        self.report(file, &mistakes);
        self.warnings.extend(rows.guesses.iter().map(|guess| format!("{file}: {guess}")));
    }

    /// Takes note of some mistakes in a file.
    pub fn report(&mut self, file: &str, mistakes: &[String]) {
        self.has_mistake |= !mistakes.is_empty();
        self.warnings.extend(mistakes.iter().map(|mistake| format!("{file}, {mistake}")));
    }

    /// Says where a round has something already, or else notes that this row has it.
    fn claim(&mut self, row: &Row, name: String) -> Result<(), String> {
        if let Some((file, place)) = self.uses.get(&(row.round, name.clone())) {
            let other_file = if *file == row.file { String::new() } else { format!("{file}, ") };
            return Err(format!(
                "{name} is used twice in round {}: see {other_file}{place}",
                row.round
            ));
        }
        self.uses.insert((row.round, name), (row.file.clone(), row.place.clone()));
        Ok(())
    }

    fn add_row(&mut self, mut row: Row) -> Result<(), String> {
        let mut remarks = std::mem::take(&mut row.remarks);
        if row.round > 0 && row.board > 0 {
            if self.uses.get(&(row.round, row.name())).is_some_and(|(file, _)| *file != row.file) {
                return Ok(());
            }
            self.claim(&row, row.name())?;
            if let Some(source) = &row.source {
                self.claim(&row, format!("the source {source}"))?;
            }
            for player in ["White", "Black"].into_iter().filter_map(|side| row.tag(side)) {
                remarks.extend(self.claim(&row, format!("the player {player}")).err());
            }
            if let Some(id) = &row.lichess {
                remarks.extend(lichess_id(id).and_then(|id| self.set_broadcast(&row, id)).err());
            }
        } else if row.game.is_none() {
            return Err(
                "it has no round; give it a column `round`, or a heading such as `Round 1`".into(),
            );
        }
        let located = |remark| format!("{}, {}: {remark}", row.file, row.place);
        self.warnings.extend(remarks.into_iter().map(located));
        self.rows.push(row);
        Ok(())
    }

    fn set_broadcast(&mut self, row: &Row, id: String) -> Result<(), String> {
        let own = (row.section.clone(), row.round);
        for (slot @ (section, round), known) in &self.broadcasts {
            if *slot == own && *known != id {
                return Err(format!("round {round} has two lichess ids, {known} and {id}"));
            } else if *slot != own && *known == id {
                let owner = format!("{section} round {round}");
                return Err(format!("the lichess id {id} is {}'s already", owner.trim_start()));
            }
        }
        self.broadcasts.insert(own, id);
        Ok(())
    }
}
