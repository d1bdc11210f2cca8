//! All that a FEN holds, unchecked.

use crate::{Bitboard, Color, Placement, Square};

/// The six fields of a FEN, which is how it parses and displays. Nothing is checked until it
/// becomes a [`Position`](crate::Position).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The pieces.
    pub placement: Placement,
    /// The side to move.
    pub turn: Color,
    /// The squares of the rooks that may still castle.
    pub castling_rights: Bitboard,
    /// The square that a pawn has just passed over.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move in progress, from 1.
    pub fullmove_number: u32,
}

impl Setup {
    /// These pieces on move 1, with no castling right and no en passant square.
    pub const fn new(placement: Placement, turn: Color) -> Self {
        Self {
            placement,
            turn,
            castling_rights: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }
}

impl Default for Setup {
    /// The initial position of standard chess.
    fn default() -> Self {
        let castling_rights = Bitboard(0x8100_0000_0000_0081);
        Self { castling_rights, ..Self::new(Placement::INITIAL, Color::White) }
    }
}
