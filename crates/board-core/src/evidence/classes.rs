//! The cells that a recogniser tells apart, in its own order.

use std::fmt;
use std::str::FromStr;

use super::Cell;
use crate::{Color, Piece};

/// A recogniser's classes in its own order.
///
/// It parses from and displays as one symbol for each: `.` for empty, the letters of FEN for pieces, `x`
/// for any piece, and `?` for a square that is hidden. `w` is any white piece, and in a list that has it,
/// `b` is any black one. The default is `.PNBRQKpnbrqk`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Classes {
    cells: [Cell; Cell::ALL.len()],
    count: usize,
}

/// Text that is no list of [`Classes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidClasses {
    /// This symbol means nothing.
    #[error("`{}` is no class; list them as in .PNBRQKpnbrqk, .wb or .x", .0.escape_debug())]
    Unknown(char),
    /// This symbol comes twice.
    #[error("`{0}` is listed twice")]
    Twice(char),
    /// This piece would have no class.
    #[error("there is no class for `{0}`; list them as in .PNBRQKpnbrqk, .wb or .x")]
    Missing(char),
}

impl Classes {
    /// What each class stands for.
    pub fn cells(&self) -> &[Cell] {
        &self.cells[..self.count]
    }

    /// What the class with this number stands for, counting from 0.
    pub fn cell(&self, number: usize) -> Option<Cell> {
        self.cells().get(number).copied()
    }
}

impl Default for Classes {
    fn default() -> Self {
        let cells =
            std::array::from_fn(|index| if index < 13 { Cell::ALL[index] } else { Cell::Empty });
        Self { cells, count: 13 }
    }
}

impl FromStr for Classes {
    type Err = InvalidClasses;

    fn from_str(symbols: &str) -> Result<Self, InvalidClasses> {
        let mut classes = Self { cells: [Cell::Empty; Cell::ALL.len()], count: 0 };
        for symbol in symbols.chars().filter(|&c| c != ',' && !c.is_whitespace()) {
            let cell = match symbol {
                '.' => Cell::Empty,
                'x' => Cell::Occupied,
                '?' => Cell::Unknown,
                'w' => Cell::Color(Color::White),
                'b' if symbols.contains('w') => Cell::Color(Color::Black),
                _ => Cell::Piece(Piece::from_char(symbol).ok_or(InvalidClasses::Unknown(symbol))?),
            };
            if classes.cells().contains(&cell) {
                return Err(InvalidClasses::Twice(symbol));
            }
            classes.cells[classes.count] = cell;
            classes.count += 1;
        }
        for cell in Cell::ALL {
            if let Cell::Piece(piece) = cell
                && !classes
                    .cells()
                    .iter()
                    .any(|&class| class != Cell::Unknown && class.fits(Some(piece)))
            {
                return Err(InvalidClasses::Missing(piece.char()));
            }
        }
        Ok(classes)
    }
}

impl fmt::Display for Classes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |cell: &Cell| match cell {
            Cell::Empty => '.',
            Cell::Color(Color::White) => 'w',
            Cell::Color(Color::Black) => 'b',
            Cell::Occupied => 'x',
            Cell::Piece(_) | Cell::Unknown => cell.symbol(),
        };
        f.pad(&self.cells().iter().map(symbol).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_list_will_do_that_has_a_class_for_each_piece() {
        assert_eq!(".PNBRQKpnbrqk".parse(), Ok(Classes::default()));
        for list in ["BKNPQR.bknpqr", "PNBRQKpnbrqk", ".wb", "bw.?", "x."] {
            assert_eq!(list.parse::<Classes>().unwrap().to_string(), list);
        }
        assert_eq!("bw.".parse::<Classes>().unwrap().cell(0), Some(Cell::Color(Color::Black)));
        assert_eq!(".PPBRQKpnbrqk".parse::<Classes>(), Err(InvalidClasses::Twice('P')));
        assert_eq!(".PNBRQKpnbrq".parse::<Classes>(), Err(InvalidClasses::Missing('k')));
        assert_eq!(".wz".parse::<Classes>(), Err(InvalidClasses::Unknown('z')));
    }
}
