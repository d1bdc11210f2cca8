//! What makes a setup a position.

use crate::castling::home_king;
use crate::position::kingless_ranks;
use crate::{
    Bitboard, CastlingSide, Color, InvalidPosition, Position, Rank, Role, Rules, Setup, Square,
};

impl<R: Rules> Position<R> {
    /// Checks a setup. Checks that no game could bring about are accepted.
    #[inline]
    pub fn new(mut setup: Setup) -> Result<Self, InvalidPosition> {
        setup.castling_rights &= !kingless_ranks(&setup.placement);
        setup.fullmove_number = setup.fullmove_number.max(1);
        validate::<R>(&setup)?;
        Ok(Self::assumed(setup))
    }
}

impl<R: Rules> TryFrom<Setup> for Position<R> {
    type Error = InvalidPosition;

    fn try_from(setup: Setup) -> Result<Self, InvalidPosition> {
        Self::new(setup)
    }
}

fn validate<R: Rules>(setup: &Setup) -> Result<(), InvalidPosition> {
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
