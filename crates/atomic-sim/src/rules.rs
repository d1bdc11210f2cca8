//! Atomic chess as a rule set of `board-core`.

use board_core::{
    Bitboard, Castling, Color, IllegalMove, InvalidPosition, KingSafety, Move, Placement, Position,
    Role, Rules, Square, attacks,
};

use crate::material;

/// Atomic chess as lichess plays it. King and rook may castle from the squares of Chess960 too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Atomic;

impl Rules for Atomic {
    const NAME: &'static str = "Atomic";
    const CASTLING: Castling = Castling::Chess960;
    const ORTHODOX_CAPTURES: bool = false;
    const LOCAL: bool = true;

    /// The capturer goes, and every piece but a pawn that touches it.
    #[inline(always)]
    fn blast(placement: &Placement, centre: Square) -> Bitboard {
        attacks::king(centre) & placement.occupied() & !placement.role(Role::Pawn) | centre
    }

    #[inline(always)]
    fn legal_captures(
        safety: &KingSafety<'_>,
        targets: Bitboard,
        vacated: impl Fn(Square) -> Bitboard,
    ) -> Bitboard {
        // A capture beside the mover's king would explode it. That bars the king's own captures.
        let targets = targets & !attacks::king(safety.king());
        if safety.is_out_of_reach() {
            return targets;
        }
        targets.filter(
            #[inline(always)]
            |to| {
                let blast = Self::blast(safety.placement(), to);
                (blast & safety.placement().role(Role::King)).any()
                    || !safety.is_exposed(blast | vacated(to), Bitboard::EMPTY)
            },
        )
    }

    /// Taking a king that touches the other would explode both, so there it cannot be in check.
    #[inline(always)]
    fn sanctuary(placement: &Placement, color: Color) -> Bitboard {
        placement.pieces(!color, Role::King).first().map_or(Bitboard::FULL, attacks::king)
    }

    #[inline(always)]
    fn judge(mv: Move, after: &Placement) -> Result<(), IllegalMove> {
        let mover = mv.piece();
        if after.pieces(mover.color, Role::King).is_empty() {
            return Err(IllegalMove::Variant(match mover.role {
                Role::King => "a king cannot capture in atomic chess",
                _ => "the blast would explode the mover's own king",
            }));
        }
        after
            .checkers::<Self>(mover.color)
            .first()
            .map_or(Ok(()), |by| Err(IllegalMove::KingInCheck { by }))
    }

    /// The side to move may have lost its king: that is a finished game.
    #[inline]
    fn validate_material(placement: &Placement, turn: Color) -> Result<(), InvalidPosition> {
        placement.validate_king(!turn)?;
        if placement.pieces(turn, Role::King).is_empty() {
            Ok(())
        } else {
            placement.validate_king(turn)
        }
    }

    fn is_insufficient_material(position: &Position<Self>) -> bool {
        material::is_insufficient(position)
    }
}
