//! One castling move: the squares that must be empty, and those that must be safe.

use crate::moves::Kind;
use crate::{
    Bitboard, CastlingSide, Color, File, Move, Piece, Placement, Role, Rules, Square, attacks,
};

/// A king and the rook that it would castle with.
#[derive(Clone, Copy)]
pub(crate) struct Castle {
    pub(crate) color: Color,
    pub(crate) king: Square,
    pub(crate) rook: Square,
}

impl Castle {
    #[inline(always)]
    fn goals(self) -> (Square, Square) {
        let side = CastlingSide::of(self.king, self.rook);
        (side.king_goal(self.color), side.rook_goal(self.color))
    }

    /// The other pieces on the squares that king and rook cross or land on.
    #[inline(always)]
    pub(crate) fn blockers(self, occupied: Bitboard) -> Bitboard {
        let (king_goal, rook_goal) = self.goals();
        let paths = attacks::between(self.king, king_goal) | attacks::between(self.rook, rook_goal);
        (paths | king_goal | rook_goal) & (occupied ^ self.king ^ self.rook)
    }

    /// The squares that must be safe with the king lifted and the rook still at home.
    #[inline(always)]
    pub(crate) fn crossing(self) -> Bitboard {
        attacks::between(self.king, self.goals().0) | self.king
    }

    /// Whether the king's goal is safe with the rook moved, which can open or close the rank. The
    /// `dangers` are those with the rook still at home.
    #[inline(always)]
    pub(crate) fn lands_safely<R: Rules>(self, placement: &Placement, dangers: Bitboard) -> bool {
        let (king_goal, rook_goal) = self.goals();
        // A rook in a corner has nothing behind it.
        if matches!(self.rook.file(), File::A | File::H) && !dangers.contains(king_goal) {
            return true;
        }
        let occupied = (placement.occupied() ^ self.king ^ self.rook) | rook_goal;
        R::sanctuary(placement, self.color).contains(king_goal)
            || placement.attackers(king_goal, !self.color, occupied).is_empty()
    }

    #[inline(always)]
    pub(crate) fn to_move(self) -> Move {
        let piece = Piece::new(self.color, Role::King);
        Move { piece, from: self.king, target: self.rook, kind: Kind::Castle, capture: false }
    }
}
