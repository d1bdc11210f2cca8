//! Programs print their raw readings beside the board that they make of them. Those are remarks.

use crate::{Found, ReadError, ReadErrorKind, Sink, masks};

/// No more than this is held at the start of an input, so that a live board soon shows.
const MOST_HELD: usize = 30;

/// How much a board says. Beside one that says more, it is a remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// A recogniser's numbers, whose classes are not known.
    Numbers,
    Occupancy,
    Pieces,
}

impl Detail {
    /// That of a board. One that is damaged is never a remark.
    pub(crate) fn of(found: &Found) -> Option<Self> {
        Some(match found.board()? {
            Err(ReadError { kind: ReadErrorKind::NoClasses, .. }) => Self::Numbers,
            Ok(board) if board.cells.pieces.occupied().any() => Self::Pieces,
            Ok(board) if board.is_mask || board.cells.occupied().any() => Self::Occupancy,
            _ => Self::Pieces,
        })
    }
}

/// Drops the remarks, and holds the first boards of an input while they may be remarks on one to come.
#[derive(Debug, Default)]
pub(crate) struct Remarks {
    held: Vec<Found>,
    /// The first numbers. They are refused if they prove to be all that the input has.
    first_numbers: Option<Found>,
    numbers: usize,
    has_begun: bool,
}

impl Remarks {
    /// Takes what comes after so many `boards` have been handed on.
    pub(crate) fn take(&mut self, found: Found, boards: u64, pass: Sink<'_>) {
        let detail = Detail::of(&found);
        if detail == Some(Detail::Numbers) {
            self.numbers += 1;
            self.first_numbers.get_or_insert(found);
            if !self.has_begun && self.held.is_empty() && self.numbers == MOST_HELD {
                self.first_numbers.take().into_iter().for_each(pass);
            }
            return;
        }
        let is_last = matches!(found, Found::Stop | Found::End);
        if is_last && boards < 2 {
            self.first_numbers.take().into_iter().for_each(&mut *pass);
        }
        let has_no_order = matches!(found, Found::CaughtUp);
        if self.has_begun || has_no_order || (self.held.is_empty() && detail.is_none()) {
            return pass(found);
        }
        let mut is_due = is_last || detail == Some(Detail::Pieces) || matches!(found, Found::Pause);
        if let Some(new) = found.cells() {
            self.held.retain(|held| Detail::of(held).is_none_or(|held| Some(held) >= detail));
            is_due |= self.held.iter().filter_map(Found::cells).any(|held| held != new);
        }
        self.held.push(found);
        if is_due || self.held.len() == MOST_HELD {
            self.release(pass);
        }
    }

    /// Whether a board is held in which a 1 is a piece.
    pub(crate) fn is_plain(&self) -> bool {
        self.held
            .iter()
            .filter_map(Found::cells)
            .any(|cells| !masks::is_initial(!cells.occupied().0))
    }

    pub(crate) fn release(&mut self, pass: Sink<'_>) {
        self.has_begun |= !self.held.is_empty();
        self.held.drain(..).for_each(pass);
    }
}
