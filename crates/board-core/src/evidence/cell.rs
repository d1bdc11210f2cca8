//! What a device can report of one square.

use crate::{Color, Piece, Role};

/// What was seen on one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Cell {
    /// Nothing stands there.
    Empty,
    /// This piece.
    Piece(Piece),
    /// Some piece of this colour.
    Color(Color),
    /// Some piece.
    Occupied,
    /// The square could not be read.
    Unknown,
}

impl Cell {
    /// Every cell: empty, the pieces in the order of `PNBRQKpnbrqk`, the two colours, occupied and unknown.
    pub const ALL: [Self; 17] = {
        let mut all = [Self::Empty; 17];
        let mut index = 0;
        while index < 12 {
            all[1 + index] =
                Self::Piece(Piece { color: Color::ALL[index / 6], role: Role::ALL[index % 6] });
            index += 1;
        }
        all[13] = Self::Color(Color::White);
        all[14] = Self::Color(Color::Black);
        all[15] = Self::Occupied;
        all[16] = Self::Unknown;
        all
    };

    /// Its place in [`Cell::ALL`].
    pub fn index(self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Piece(piece) => 1 + 6 * piece.color as usize + piece.role as usize,
            Self::Color(color) => 13 + color as usize,
            Self::Occupied => 15,
            Self::Unknown => 16,
        }
    }

    /// A letter of FEN, `1` for empty, `?` for unknown, and `o`, `x` or `*` for some white, black or any piece.
    pub fn symbol(self) -> char {
        match self {
            Self::Empty => '1',
            Self::Piece(piece) => piece.char(),
            Self::Color(Color::White) => 'o',
            Self::Color(Color::Black) => 'x',
            Self::Occupied => '*',
            Self::Unknown => '?',
        }
    }

    /// Whether a square with this piece, or none, may rightly be seen so.
    pub fn fits(self, piece: Option<Piece>) -> bool {
        match (self, piece) {
            (Self::Unknown, _) | (Self::Empty, None) | (Self::Occupied, Some(_)) => true,
            (Self::Piece(seen), Some(piece)) => seen == piece,
            (Self::Color(color), Some(piece)) => color == piece.color,
            _ => false,
        }
    }
}
