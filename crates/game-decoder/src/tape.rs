//! The events of a game, kept compactly so that it can be decoded again.

use std::sync::Arc;

use board_core::Square;
use board_core::evidence::{Cell, Evidence};
use board_core::observation::{Bookmark, Cells, Clock, Observation};

/// A board or a reading of the clock.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    Board(Observation),
    Clock(Clock),
}

#[derive(Clone, Debug)]
enum Entry {
    Board {
        number: u64,
        time: Option<f64>,
        bookmark: Bookmark,
        changes: u8,
        evidence: Option<Arc<Evidence>>,
    },
    /// The last board, so many more times, the last of them with this number.
    Repeats {
        count: u64,
        number: u64,
    },
    Clock(Clock),
}

impl Entry {
    fn events(&self) -> u64 {
        if let Self::Repeats { count, .. } = self { *count } else { 1 }
    }
}

/// Each board is stored as the squares that changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tape {
    entries: Vec<Entry>,
    changes: Vec<(Square, Cell)>,
    first: Cursor,
    last_cells: Cells,
}

/// A place on a tape.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cursor {
    entry: usize,
    change: usize,
    /// How many of the entry's events have been played, and how many of the whole sitting's.
    within: u64,
    pub(crate) event: u64,
    board: Observation,
}

impl Tape {
    pub(crate) fn push_board(&mut self, board: &Observation) {
        let changed = self.last_cells.difference(&board.cells);
        self.last_cells = board.cells;
        // A board's first repeat is kept whole, since its time may matter.
        match self.entries.last_mut() {
            _ if changed.any() || board.evidence.is_some() => {}
            Some(Entry::Repeats { count, number }) => {
                *count += 1;
                *number = board.number;
                return;
            }
            Some(Entry::Board { changes: 0, evidence: None, .. }) => {
                return self.entries.push(Entry::Repeats { count: 1, number: board.number });
            }
            _ => {}
        }
        self.changes.extend(changed.into_iter().map(|square| (square, board.cell(square))));
        self.entries.push(Entry::Board {
            number: board.number,
            time: board.time,
            bookmark: board.bookmark,
            changes: changed.len() as u8,
            evidence: board.evidence.clone(),
        });
    }

    pub(crate) fn push_clock(&mut self, clock: &Clock) {
        self.entries.push(Entry::Clock(*clock));
    }

    pub(crate) fn push(&mut self, input: &Input) {
        match input {
            Input::Board(board) => self.push_board(board),
            Input::Clock(clock) => self.push_clock(clock),
        }
    }

    /// All its events, with each board replaced by what `read` gives for its number, if anything.
    pub(crate) fn read_again(self, read: &dyn Fn(u64) -> Option<Observation>) -> Vec<Input> {
        let mut cursor = self.first.clone();
        let replace = |input| match input {
            Input::Board(board) => Input::Board(read(board.number).unwrap_or(board)),
            clock => clock,
        };
        std::iter::from_fn(|| self.next(&mut cursor)).map(replace).collect()
    }

    /// The place of the event with this index in the sitting, or of the entry that holds it.
    pub(crate) fn cursor(&self, event: u64) -> Cursor {
        let mut cursor = self.first.clone();
        while self
            .entries
            .get(cursor.entry)
            .is_some_and(|entry| cursor.event + entry.events() <= event)
        {
            let entry = cursor.entry;
            while cursor.entry == entry && self.next(&mut cursor).is_some() {
                // The repeats of the last entry may grow, so the cursor only leaves it for a next.
                if cursor.within == self.entries[entry].events() {
                    cursor.entry += 1;
                    cursor.within = 0;
                }
            }
        }
        cursor
    }

    /// The event at a cursor, which moves on.
    pub(crate) fn next(&self, cursor: &mut Cursor) -> Option<Input> {
        if cursor.within == self.entries.get(cursor.entry)?.events() {
            self.entries.get(cursor.entry + 1)?;
            cursor.entry += 1;
            cursor.within = 0;
        }
        cursor.within += 1;
        cursor.event += 1;
        let board = &mut cursor.board;
        match &self.entries[cursor.entry] {
            Entry::Clock(clock) => return Some(Input::Clock(*clock)),
            Entry::Repeats { number, .. } => board.number = *number,
            Entry::Board { number, time, bookmark, changes, evidence } => {
                let changes = &self.changes[cursor.change..][..usize::from(*changes)];
                cursor.change += changes.len();
                changes.iter().for_each(|&(square, cell)| board.cells.set(square, cell));
                board.number = *number;
                board.time = *time;
                board.bookmark = *bookmark;
                board.evidence.clone_from(evidence);
            }
        }
        Some(Input::Board(board.clone()))
    }

    /// Removes and returns the events before the one with this index.
    pub(crate) fn take_before(&mut self, event: u64) -> Self {
        let cut = self.cursor(event);
        let entries = self.entries.drain(..cut.entry).collect();
        let changes = self.changes.drain(..cut.change).collect();
        let last_cells = cut.board.cells;
        let first = std::mem::replace(&mut self.first, Cursor { entry: 0, change: 0, ..cut });
        Self { entries, changes, first, last_cells }
    }

    /// The place of the board with this number, or of the last before it.
    pub(crate) fn cursor_at_board(&self, board: u64) -> Cursor {
        let mut event = self.first.event;
        let mut found = event;
        for entry in &self.entries {
            match entry {
                Entry::Board { number, .. } if *number > board => break,
                Entry::Board { changes: 1.., .. } | Entry::Board { evidence: Some(_), .. } => {
                    found = event
                }
                _ => {}
            }
            event += entry.events();
        }
        self.cursor(found)
    }
}

#[cfg(test)]
mod tests {
    use board_core::Bitboard;

    use super::*;

    fn play(tape: &Tape, cursor: &mut Cursor) -> Vec<u64> {
        let boards = std::iter::from_fn(|| tape.next(cursor));
        let mask =
            |input| if let Input::Board(board) = input { board.cells.occupied().0 } else { 99 };
        boards.map(mask).collect()
    }

    #[test]
    fn it_gives_back_what_it_took_across_cuts_and_growth() {
        let mut tape = Tape::default();
        let push = |tape: &mut Tape, masks: &[u64]| {
            masks
                .iter()
                .for_each(|&mask| tape.push_board(&Observation::from_occupancy(Bitboard(mask))));
        };
        push(&mut tape, &[3, 1, 1, 1, 1, 5, 5, 5]);
        let front = tape.take_before(5);
        assert_eq!(play(&front, &mut front.cursor(1)), [1, 1, 1, 1]);

        let mut cursor = tape.cursor(5);
        assert_eq!(play(&tape, &mut cursor), [5, 5, 5]);
        push(&mut tape, &[5, 4]);
        assert_eq!(play(&tape, &mut cursor), [5, 4]);
    }
}
