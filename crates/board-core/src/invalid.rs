//! Why a setup is no position.

use crate::{Bitboard, Color, Placement, Role, Square};

/// What is wrong with a [`Setup`](crate::Setup).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPosition {
    /// This side has no king.
    #[error("there is no {} king", .0.adjective())]
    MissingKing(Color),
    /// This side has a king on each of these squares.
    #[error("there are {} {} kings, on {squares}", number(squares.len()), color.adjective())]
    TooManyKings {
        /// The side.
        color: Color,
        /// The squares of its kings.
        squares: Bitboard,
    },
    /// This side has more than eight pawns.
    #[error("{0} has more than 8 pawns")]
    TooManyPawns(Color),
    /// This side has more than sixteen pieces.
    #[error("{0} has more than 16 pieces")]
    TooManyPieces(Color),
    /// A pawn stands on the first or the last rank.
    #[error("a pawn cannot stand on {0}")]
    PawnOnBackRank(Square),
    /// A castling right has no rook on this square, or no king at home.
    #[error("the castling right for {0} needs a rook there and its king at home")]
    CastlingRight(Square),
    /// A castling right is one that only Chess960 allows.
    #[error("castling with the rook on {0} is only possible in Chess960")]
    Chess960Right(Square),
    /// No pawn can just have passed over this square.
    #[error("no pawn can just have passed the en passant square {0}")]
    EnPassant(Square),
    /// This side is in check though it is not to move.
    #[error("{0} is in check but is not to move")]
    OppositeCheck(Color),
}

fn number(count: u32) -> String {
    if count == 2 { "two".to_owned() } else { count.to_string() }
}

impl Placement {
    /// Checks that `color` has exactly one king.
    #[inline]
    pub fn validate_king(&self, color: Color) -> Result<(), InvalidPosition> {
        match self.pieces(color, Role::King) {
            Bitboard::EMPTY => Err(InvalidPosition::MissingKing(color)),
            squares if squares.several() => Err(InvalidPosition::TooManyKings { color, squares }),
            _ => Ok(()),
        }
    }
}

pub(crate) fn orthodox_material(
    placement: &Placement,
    color: Color,
) -> Result<(), InvalidPosition> {
    placement.validate_king(color)?;
    if placement.pieces(color, Role::Pawn).len() > 8 {
        return Err(InvalidPosition::TooManyPawns(color));
    }
    if placement.color(color).len() > 16 {
        return Err(InvalidPosition::TooManyPieces(color));
    }
    Ok(())
}
