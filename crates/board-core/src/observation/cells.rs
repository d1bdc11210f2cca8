//! The squares of an observation.

use crate::evidence::Cell;
use crate::{Bitboard, Color, Placement, Square};

/// The 64 cells of an observation, as sets that do not overlap but for `vague`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    /// The pieces that are named.
    pub pieces: Placement,
    /// Pieces of unknown role that may be white, and that may be black.
    pub vague: [Bitboard; 2],
    /// The squares that could not be read.
    pub unknown: Bitboard,
}

impl Cells {
    /// The cell of a square.
    #[inline]
    pub fn get(&self, square: Square) -> Cell {
        match (self.pieces.get(square), self.vague.map(|set| set.contains(square))) {
            (Some(piece), _) => Cell::Piece(piece),
            (None, [true, true]) => Cell::Occupied,
            (None, [true, false]) => Cell::Color(Color::White),
            (None, [false, true]) => Cell::Color(Color::Black),
            (None, _) if self.unknown.contains(square) => Cell::Unknown,
            (None, _) => Cell::Empty,
        }
    }

    /// Fills a square that is empty so far.
    #[inline]
    pub fn fill(&mut self, square: Square, cell: Cell) {
        match cell {
            Cell::Empty => {}
            Cell::Piece(piece) => self.pieces.set(square, piece),
            Cell::Color(color) => self.vague[color as usize] |= square,
            Cell::Occupied => self.vague = self.vague.map(|set| set | square),
            Cell::Unknown => self.unknown |= square,
        }
    }

    /// Changes the cell of a square.
    #[inline]
    pub fn set(&mut self, square: Square, cell: Cell) {
        let others = !Bitboard::from(square);
        self.pieces.clear(square.into());
        self.vague = self.vague.map(|set| set & others);
        self.unknown &= others;
        self.fill(square, cell);
    }

    /// The squares that are seen to hold a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.pieces.occupied() | self.vague[0] | self.vague[1]
    }

    /// The same with no piece named but by its colour.
    #[inline]
    pub fn colors(&self) -> Self {
        let vague = Color::ALL.map(|color| self.vague[color as usize] | self.pieces.color(color));
        Self { pieces: Placement::default(), vague, unknown: self.unknown }
    }

    /// Whether any square says which side its piece belongs to.
    #[inline]
    pub fn tells_colors(&self) -> bool {
        self.pieces.occupied().any() || self.vague[0] != self.vague[1]
    }

    /// Whether every square is seen to be empty.
    #[inline]
    pub fn is_bare(&self) -> bool {
        *self == Self::default()
    }

    /// The pieces, if every square was read in full.
    #[inline]
    pub fn placement(&self) -> Option<&Placement> {
        (self.vague[0] | self.vague[1] | self.unknown).is_empty().then_some(&self.pieces)
    }

    /// The squares on which a placement is not what was seen.
    #[inline]
    pub fn misfits(&self, placement: &Placement) -> Bitboard {
        let vague = self.vague[0] | self.vague[1];
        let agrees = (self.vague[0] & placement.color(Color::White))
            | (self.vague[1] & placement.color(Color::Black));
        (self.pieces.difference(placement) | vague) & !agrees & !self.unknown
    }

    /// The squares that read differently in `other`.
    #[inline]
    pub fn difference(&self, other: &Self) -> Bitboard {
        self.pieces.difference(&other.pieces)
            | (self.vague[0] ^ other.vague[0])
            | (self.vague[1] ^ other.vague[1])
            | (self.unknown ^ other.unknown)
    }
}

impl From<Placement> for Cells {
    #[inline]
    fn from(pieces: Placement) -> Self {
        Self { pieces, ..Self::default() }
    }
}
