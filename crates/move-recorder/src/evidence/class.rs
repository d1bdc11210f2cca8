//! What can stand on a square, as an index, and the order in which a recogniser lists it.

use std::fmt;
use std::str::FromStr;

use board_core::{Color, Piece, Role};

use crate::{Cell, UnknownName};

/// The number of classes: empty, then White's pieces and Black's, from pawn to king.
pub(crate) const CLASSES: usize = 13;
/// The class of an empty square.
pub(crate) const EMPTY: usize = 0;

#[inline(always)]
pub(crate) fn class_of(piece: Option<Piece>) -> usize {
    piece.map_or(EMPTY, |piece| 1 + 6 * piece.color as usize + piece.role as usize)
}

#[inline(always)]
pub(crate) fn piece_of(class: usize) -> Option<Piece> {
    let index = class.checked_sub(1)?;
    Some(Piece::new(Color::ALL[index / 6], Role::ALL[index % 6]))
}

/// A recogniser's 13 classes in its own order.
///
/// It parses from and displays as the letters of FEN, with `.` for empty. The default is
/// `.PNBRQKpnbrqk`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Classes([Option<Piece>; CLASSES]);

impl Classes {
    /// What the class with this number stands for, counting from 0.
    pub fn cell(&self, number: usize) -> Option<Cell> {
        Some(self.0.get(number)?.map_or(Cell::Empty, Cell::Piece))
    }

    /// Our own class for each of the recogniser's.
    pub(crate) fn order(&self) -> [usize; CLASSES] {
        self.0.map(class_of)
    }
}

impl Default for Classes {
    fn default() -> Self {
        Self(std::array::from_fn(piece_of))
    }
}

impl FromStr for Classes {
    type Err = UnknownName;

    fn from_str(symbols: &str) -> Result<Self, UnknownName> {
        let expected = UnknownName("each of .PNBRQKpnbrqk once, in the recogniser's order");
        let mut classes = Vec::new();
        for symbol in symbols.chars().filter(|&c| c != ',' && !c.is_whitespace()) {
            let class = match symbol {
                '.' => None,
                letter => Some(Piece::from_char(letter).ok_or(expected)?),
            };
            if classes.contains(&class) {
                return Err(expected);
            }
            classes.push(class);
        }
        classes.try_into().map(Self).map_err(|_| expected)
    }
}

impl fmt::Display for Classes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.0.map(|class| class.map_or('.', Piece::char));
        f.pad(&String::from_iter(symbols))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_must_each_come_once() {
        assert_eq!(".PNBRQKpnbrqk".parse(), Ok(Classes::default()));
        let alphabetical: Classes = "BKNPQR.bknpqr".parse().unwrap();
        assert_eq!(alphabetical.cell(6), Some(Cell::Empty));
        assert_eq!(alphabetical.cell(13), None);
        for wrong in ["PNBRQKpnbrqk", ".PPBRQKpnbrqk", "xPNBRQKpnbrqk", ".PNBRQKpnbrqk."] {
            assert!(wrong.parse::<Classes>().is_err(), "{wrong}");
        }
    }
}
