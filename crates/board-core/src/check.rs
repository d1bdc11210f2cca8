//! Where a king is in check, or would be.

use crate::{Bitboard, Color, Placement, Role, Rules, attacks};

impl Placement {
    /// The pieces that give check to the king of `color`; none if it has no king.
    #[inline(always)]
    pub fn checkers<R: Rules>(&self, color: Color) -> Bitboard {
        match (self.pieces(color, Role::King) & !R::sanctuary(self, color)).first() {
            Some(king) => self.attackers(king, !color, self.occupied()),
            None => Bitboard::EMPTY,
        }
    }

    /// The squares on which the king of `color` would be in check, were only `occupied` there to
    /// block.
    #[inline(always)]
    pub(crate) fn dangers<R: Rules>(&self, color: Color, occupied: Bitboard) -> Bitboard {
        let enemies = self.color(!color);
        let mut attacked = attacks::pawns(!color, enemies & self.role(Role::Pawn));
        attacked |= attacks::knights(enemies & self.role(Role::Knight));
        if let Some(king) = (enemies & self.role(Role::King)).first() {
            attacked |= attacks::king(king);
        }
        attacked |= self.slider_attacks(!color, occupied);
        attacked & !R::sanctuary(self, color)
    }
}
