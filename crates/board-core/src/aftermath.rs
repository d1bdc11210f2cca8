//! What a move does to the pieces.

use crate::moves::Kind;
use crate::{Bitboard, CastlingSide, Move, Piece, Placement, Role, Rules};

impl Placement {
    /// Moves the pieces for a move that was found in this placement, and returns the squares on
    /// which pieces were destroyed. Any other move leaves an unspecified placement.
    #[inline(always)]
    pub fn apply<R: Rules>(&mut self, mv: Move) -> Bitboard {
        let Move { piece, from, target, kind, .. } = mv;
        let mut destroyed = Bitboard::EMPTY;
        if let Some(victim) = mv.captured_square() {
            destroyed = victim.into();
            self.clear(destroyed);
        }
        self.toggle(piece, Bitboard::from(from) ^ mv.to());
        match kind {
            Kind::Plain | Kind::EnPassant => {}
            Kind::Promotion(role) => {
                self.toggle(piece, target.into());
                self.toggle(Piece { role, ..piece }, target.into());
            }
            Kind::Castle => {
                let goal = CastlingSide::of(from, target).rook_goal(piece.color);
                self.toggle(Piece { role: Role::Rook, ..piece }, Bitboard::from(target) ^ goal);
            }
        }
        if !R::ORTHODOX_CAPTURES && mv.capture {
            let blast = R::blast(self, target);
            self.clear(blast);
            destroyed |= blast;
        }
        destroyed
    }

    /// The pieces that a move found in this placement takes off the board, each on the square
    /// where it stood before the move.
    #[inline]
    pub fn casualties<R: Rules>(&self, mv: Move) -> Placement {
        let mut after = *self;
        let mut gone = after.apply::<R>(mv);
        if !after.occupied().contains(mv.to()) {
            gone |= mv.from;
        }
        let mut casualties = *self;
        casualties.clear(!gone);
        casualties
    }
}
