//! An observation as text: a placement or FEN, a bit mask, or a diagram.

use std::fmt;
use std::str::FromStr;

use super::{Hints, Observation};
use crate::evidence::Cell;
use crate::{Bitboard, Color, Placement, Setup, Square};

/// Text that is no [`Observation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a FEN, a mask of 16 hexadecimal digits after 0x, or 64 cells parted by spaces")]
pub struct InvalidObservation;

fn word(cell: Cell) -> String {
    match cell {
        Cell::Empty => ".".to_owned(),
        Cell::Piece(piece) => piece.char().to_string(),
        Cell::Color(Color::White) => "w?".to_owned(),
        Cell::Color(Color::Black) => "b?".to_owned(),
        Cell::Occupied => "x".to_owned(),
        Cell::Unknown => "?".to_owned(),
    }
}

impl fmt::Display for Observation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_mask {
            return write!(f, "{:#018x}", self.cells.occupied().0);
        }
        match (self.cells.placement(), self.hints) {
            (Some(placement), Some(Hints { turn, halfmove_clock, fullmove_number })) => {
                let turn = if turn == Color::White { 'w' } else { 'b' };
                write!(f, "{placement} {turn} - - {halfmove_clock} {fullmove_number}")
            }
            (Some(placement), None) => placement.fmt(f),
            (None, _) => Square::ALL.into_iter().try_for_each(|square| {
                let gap = if square.index() % 8 == 7 { '\n' } else { ' ' };
                write!(f, "{}{gap}", word(self.cell(square.flip_vertical())))
            }),
        }
    }
}

fn fen(text: &str) -> Option<Observation> {
    if let Some(placement) = Placement::from_ascii(text.as_bytes()) {
        return Some(placement.into());
    }
    let setup: Setup = text.parse().ok()?;
    let hints = Hints {
        turn: setup.turn,
        halfmove_clock: setup.halfmove_clock.try_into().ok()?,
        fullmove_number: setup.fullmove_number.try_into().ok()?,
    };
    Some(Observation { hints: Some(hints), ..setup.placement.into() })
}

fn mask(text: &str) -> Option<Observation> {
    let digits = text.strip_prefix("0x").filter(|digits| digits.len() == 16)?;
    let occupied = Bitboard(u64::from_str_radix(digits, 16).ok()?);
    Some(Observation { is_mask: true, ..Observation::from_occupancy(occupied) })
}

fn diagram(text: &str) -> Option<Observation> {
    let words = Cell::ALL.map(word);
    let cell = |text| Some(Cell::ALL[words.iter().position(|word| word == text)?]);
    let cells: Vec<_> = text.split_whitespace().map(cell).collect::<Option<_>>()?;
    let cells: [Cell; 64] = cells.try_into().ok()?;
    Some(Observation::from_cells(|square| cells[square.flip_vertical().index()]))
}

impl FromStr for Observation {
    type Err = InvalidObservation;

    fn from_str(text: &str) -> Result<Self, InvalidObservation> {
        let text = text.trim();
        mask(text).or_else(|| fen(text)).or_else(|| diagram(text)).ok_or(InvalidObservation)
    }
}
