//! A table's game as others get it: with its tags, and as far as the delay allows.

use move_recorder::Game;

use super::{Event, Horizon, Table};
use crate::journal::Entry;
use crate::pairings::{Seat, SectionRound};

/// A delayed game, or else as much of the table's as the public has seen, if that is more.
fn at_least(delayed: Game, table: &Table, seen: Option<&Game>) -> Game {
    let mut game = table.game.published();
    let Some(seen) = seen.filter(|seen| seen.start == game.start) else { return delayed };
    let pairs = game.moves.iter().zip(&seen.moves);
    game.truncate(pairs.take_while(|(own, seen)| own.mv() == seen.mv()).count());
    if game.result != seen.result {
        game.result = None;
    }
    let extent = |game: &Game| (game.moves.len(), game.result.is_some());
    if extent(&game) > extent(&delayed) { game } else { delayed }
}

impl Event {
    /// Each round of each section that has started.
    pub(crate) fn section_rounds(&self) -> Vec<SectionRound> {
        let mut all = Vec::new();
        for round in self.rounds.iter().map(|round| round.number) {
            let seats = self.seats(Some(round));
            all.extend(seats.iter().map(|seat| SectionRound::new(round, &seat.section)));
            if seats.is_empty() {
                all.push(SectionRound::new(round, ""));
            }
        }
        all.sort();
        all.dedup();
        all
    }

    pub(crate) fn tables_of<'a>(
        &'a self,
        part: &'a SectionRound,
    ) -> impl Iterator<Item = &'a Table> {
        self.tables(Some(part.round)).iter().filter(|table| table.seat.section == part.section)
    }

    /// Gives a part of a table's game the tags of its seat.
    pub(crate) fn label(&self, mut game: Game, round: Option<u32>, seat: &Seat) -> Game {
        game.source = None;
        game.tags = vec![("Board".to_owned(), seat.number.to_string())];
        if let Some(round) = round.and_then(|round| self.round(round)) {
            game.tags.extend([
                ("Round".to_owned(), round.number.to_string()),
                ("Date".to_owned(), round.date.clone()),
                ("GameId".to_owned(), seat.game_id(round.number)),
            ]);
        }
        if !seat.section.is_empty() {
            game.tags.push(("Section".to_owned(), seat.section.clone()));
        }
        game.tags.retain(|(name, _)| seat.tag(name).is_none());
        game.tags.extend(seat.tags.iter().filter(|(name, _)| self.public_tags.has(name)).cloned());
        game
    }

    /// A table's game as it is published, up to a horizon if there is one. What the public has `seen` stays.
    /// A seat with no device has none until it has moves or a result.
    pub(crate) fn published(
        &self,
        round: u32,
        table: &Table,
        horizon: Option<Horizon>,
        seen: Option<&Game>,
    ) -> Option<Game> {
        let game = match horizon {
            Some(horizon) => at_least(self.delayed(table, horizon), table, seen),
            None => table.game.published(),
        };
        let has_news = !game.moves.is_empty() || game.result.is_some();
        (table.seat.has_device() || has_news).then(|| self.label(game, Some(round), &table.seat))
    }

    fn delayed(&self, table: &Table, horizon: Horizon) -> Game {
        let mut decisions = self.rulings.sheet(&table.seat.id).decisions;
        decisions.retain(|(id, _)| *id > horizon.ruling);
        let recent: Vec<_> = decisions.into_iter().map(|(_, decision)| decision).collect();
        let mut game = table.game.published_until(horizon.snapshot, &recent);
        if table.is_result_listed && !self.delay.was_listed(&table.seat.id, horizon) {
            game.result = None;
        }
        game
    }

    pub(super) fn present(&self) -> Horizon {
        Horizon {
            snapshot: self.snapshots,
            ruling: self.rulings.last_id,
            listed: self.delay.listed_results(),
        }
    }

    /// The entry that counts a second, if the delay needs one.
    pub(crate) fn next_moment(&self) -> Option<Entry> {
        self.delay.next_moment(self.present()).map(|at| Entry::Moment { at })
    }
}
