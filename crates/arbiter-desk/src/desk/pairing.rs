//! Bringing the event up to date with the files of pairings, and changing those files from the page.

use anyhow::ensure;
use move_recorder::source_key;

use super::Desk;
use crate::journal::Entry;
use crate::pairings::{Known, Pairings, Seat, merge};

/// A message names this many things, and counts the rest.
const MOST_NAMED: usize = 5;

impl Desk {
    pub(super) fn read_pairings(&mut self) {
        let (changes, warnings) = self.changes_of_pairings();
        changes
            .into_iter()
            .for_each(|(round, pairings)| self.enter(Entry::Pairings { round, pairings }));
        self.problems.set("pairings", listed(warnings));
    }

    /// The rounds that the files pair otherwise than the event does, and what is wrong with the files.
    pub(super) fn changes_of_pairings(&mut self) -> (Vec<(u32, Pairings)>, Vec<String>) {
        let event = &self.event;
        let table = self.folder.look();
        let mut changes = Vec::new();
        let mut warnings = table.warnings.clone();
        for (&round, given) in &table.rounds {
            let old = event.pairings.get(&round);
            let has_started = event.has_started(round);
            let unended = table.unended.iter().filter(|(of, _)| *of == round);
            let known = Known {
                round,
                seats: if has_started {
                    event.seats(Some(round))
                } else {
                    old.map_or(&[], |old| &old.seats)
                },
                lichess: old.map(|old| old.lichess.clone()).unwrap_or_default(),
                has_started,
                unended: unended.map(|(_, name)| name.as_str()).collect(),
            };
            // A section's file may have moved on to a later round.
            let has_rows =
                |seat: &Seat| given.seats.iter().any(|other| other.section == seat.section);
            let must_stay = |seat: &Seat| {
                let is_paired = old.is_some_and(|old| old.seats.contains(seat));
                let game = event.table(Some(round), &seat.source).map(|table| &table.game);
                let is_played =
                    game.is_some_and(|game| game.began().is_some() || game.result.is_some());
                let is_ruled = !event.rulings.sheet(&seat.id).is_empty();
                let is_unsaid = table.has_bad_row || (has_started && !has_rows(seat));
                is_ruled || (is_paired && (is_played || is_unsaid))
            };
            let (pairings, stayed) = merge(given, &known, must_stay);
            warnings.extend(stayed.iter().filter(|seat| has_rows(seat)).map(|seat| {
                format!("{} of round {round} has no good row, and stays as it was", seat.name())
            }));
            if old != Some(&pairings) {
                changes.push((round, pairings));
            }
        }
        let unknown = table.sources.iter().filter(|(source, _)| !event.knows(source));
        warnings.extend(
            unknown.map(|(source, place)| {
                format!("{place}: the source {source} has not been connected")
            }),
        );
        (changes, warnings)
    }

    fn read_pairings_now(&mut self) {
        self.count_seconds();
        self.read_pairings();
        self.update();
    }

    /// Keeps a file of pairings, and returns how many it has.
    pub(crate) fn store_pairings(
        &mut self,
        section: &str,
        name: &str,
        bytes: &[u8],
    ) -> anyhow::Result<usize> {
        let count = self.folder.store(section, name, bytes)?;
        self.read_pairings_now();
        Ok(count)
    }

    /// Gives a board its device for the whole event, or takes it away. The arbiter is looking at a round.
    pub(crate) fn set_device(
        &mut self,
        round: u32,
        section: &str,
        board: u32,
        source: Option<&str>,
    ) -> anyhow::Result<()> {
        self.folder.set_device(section, board, source)?;
        self.read_pairings_now();
        let mut seats =
            self.event.pairings.get(&round).into_iter().flat_map(|pairings| &pairings.seats);
        let seat = seats.find(|seat| seat.section == section && seat.number == board);
        let device = seat.filter(|seat| seat.has_device()).map(|seat| seat.source.clone());
        ensure!(
            device == source.map(source_key),
            "boards.csv is changed, but a `source` in the pairings outranks it"
        );
        Ok(())
    }

    pub(crate) fn set_broadcast(
        &mut self,
        round: u32,
        section: &str,
        id: &str,
    ) -> anyhow::Result<()> {
        let id = Some(id.trim()).filter(|id| !id.is_empty());
        self.folder.set_broadcast(section, round, id)?;
        self.read_pairings_now();
        Ok(())
    }
}

fn listed(mut things: Vec<String>) -> Option<String> {
    let more = things.len().saturating_sub(MOST_NAMED);
    if more > 0 {
        things.truncate(MOST_NAMED);
        things.push(format!("and {more} more"));
    }
    (!things.is_empty()).then(|| things.join("; "))
}
