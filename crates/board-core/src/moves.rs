//! A move.

use crate::{CastlingSide, Piece, Role, Square};

/// A move that was found in some position. It displays as UCI.
///
/// Moves come from [`Position::legal_moves`](crate::Position::legal_moves) and
/// [`Position::parse_move`](crate::Position::parse_move).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) piece: Piece,
    pub(crate) from: Square,
    /// In castling this is the rook's square, which alone tells the move in Chess960.
    pub(crate) target: Square,
    pub(crate) kind: Kind,
    pub(crate) capture: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Plain,
    EnPassant,
    Castle,
    Promotion(Role),
}

impl Move {
    /// The piece that moves: the king in castling, the pawn in a promotion.
    #[inline(always)]
    pub fn piece(self) -> Piece {
        self.piece
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub fn from(self) -> Square {
        self.from
    }

    /// The square on which the piece lands.
    #[inline(always)]
    pub fn to(self) -> Square {
        self.castling_side().map_or(self.target, |side| side.king_goal(self.piece.color))
    }

    /// What the pawn becomes.
    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        match self.kind {
            Kind::Promotion(role) => Some(role),
            _ => None,
        }
    }

    /// Whether a piece is taken, en passant included.
    #[inline(always)]
    pub fn is_capture(self) -> bool {
        self.capture
    }

    /// The square of the piece that is taken, which en passant is not [`Move::to`].
    #[inline(always)]
    pub fn captured_square(self) -> Option<Square> {
        match self.kind {
            Kind::EnPassant => Some(Square::new(self.target.file(), self.from.rank())),
            _ => self.capture.then_some(self.target),
        }
    }

    /// The side towards which the king castles.
    #[inline(always)]
    pub fn castling_side(self) -> Option<CastlingSide> {
        (self.kind == Kind::Castle).then(|| CastlingSide::of(self.from, self.target))
    }

    /// The square that the castling rook leaves.
    #[inline(always)]
    pub fn castling_rook(self) -> Option<Square> {
        (self.kind == Kind::Castle).then_some(self.target)
    }
}
