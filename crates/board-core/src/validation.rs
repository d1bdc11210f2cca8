//! What makes a setup a position.

use crate::castling::home_king;
use crate::{Bitboard, CastlingSide, Color, Placement, Rank, Role, Rules, Setup, Square};

/// What is wrong with a [`Setup`].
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

pub(crate) fn validate<R: Rules>(setup: &Setup) -> Result<(), InvalidPosition> {
    let (placement, waiting) = (&setup.placement, !setup.turn);
    R::validate_material(placement, setup.turn)?;
    let back_ranks = Bitboard::rank(Rank::First) | Bitboard::rank(Rank::Eighth);
    if let Some(square) = (placement.role(Role::Pawn) & back_ranks).first() {
        return Err(InvalidPosition::PawnOnBackRank(square));
    }
    for rook in setup.castling_rights {
        castling_right::<R>(setup, rook)?;
    }
    if let Some(passed) = setup.en_passant {
        let path = Bitboard::from(passed) | passed.offset(-waiting.forward());
        if passed.rank() != waiting.relative(Rank::Third)
            || (path & placement.occupied()).any()
            || !placement.pieces(waiting, Role::Pawn).contains(passed.offset(waiting.forward()))
        {
            return Err(InvalidPosition::EnPassant(passed));
        }
    }
    if placement.checkers::<R>(waiting).any() {
        return Err(InvalidPosition::OppositeCheck(waiting));
    }
    Ok(())
}

fn castling_right<R: Rules>(setup: &Setup, rook: Square) -> Result<(), InvalidPosition> {
    let color = if rook.rank() == Rank::First { Color::White } else { Color::Black };
    let king = home_king(&setup.placement, color).ok_or(InvalidPosition::CastlingRight(rook))?;
    let wing = CastlingSide::of(king, rook).wing(king, color);
    if setup.castling_rights & wing != rook.into()
        || !setup.placement.pieces(color, Role::Rook).contains(rook)
    {
        return Err(InvalidPosition::CastlingRight(rook));
    }
    if R::CASTLING.allows(king, rook) { Ok(()) } else { Err(InvalidPosition::Chess960Right(rook)) }
}
