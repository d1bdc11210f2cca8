//! A fast path for the usual move: one piece goes to another square, and perhaps takes what stood there.
//!
//! In a real game the next piece, and whether it captures, cannot be foreseen. So nothing here branches
//! on those. What this declines is left to [`Position::find_move`], which also says what is wrong.

use std::hint::select_unpredictable;

use crate::moves::Kind;
use crate::{Bitboard, Move, Piece, Placement, Position, Rank, Role, Rules, Square, attacks};

/// For each role, all squares for its own set and none for the others.
static OWN_ROLE: [[u64; 6]; 6] = {
    let mut masks = [[0; 6]; 6];
    let mut role = 0;
    while role < 6 {
        masks[role][role] = u64::MAX;
        role += 1;
    }
    masks
};

impl Placement {
    /// The pieces after a plain move, under rules whose captures only replace their victim.
    #[inline(always)]
    fn carried(&self, piece: Piece, from: Square, to: Square) -> Self {
        let path = Bitboard::from(from) | to;
        let kept = !Bitboard::from(to);
        let own = &OWN_ROLE[piece.role as usize];
        let black = (piece.color as u64).wrapping_neg();
        let carry = |set: Bitboard, own: u64| (set & kept) ^ (path & Bitboard(own));
        Self {
            roles: std::array::from_fn(|role| carry(self.roles[role], own[role])),
            colors: [carry(self.colors[0], !black), carry(self.colors[1], black)],
        }
    }
}

impl<R: Rules> Position<R> {
    /// The plain move of the mover's `piece` from its square, and the pieces after it, if that is legal.
    #[inline(always)]
    pub(crate) fn try_plain(
        &self,
        piece: Piece,
        from: Square,
        to: Square,
    ) -> Option<(Move, Placement, Bitboard)> {
        let (placement, us) = (self.placement(), piece.color);
        let occupied = placement.occupied();
        let is_pawn = piece.role == Role::Pawn;
        let capture = occupied.contains(to);
        let pattern = attacks::pattern(piece, from, capture);
        let promotions = select_unpredictable(
            is_pawn,
            Bitboard::rank(us.relative(Rank::Eighth)),
            Bitboard::EMPTY,
        );
        let is_plain = (pattern & !promotions & !placement.color(us)).contains(to)
            & (attacks::between(from, to) & occupied).is_empty()
            & placement.pieces(us, Role::King).any();
        if !is_plain {
            return None;
        }
        let mv = Move { piece, from, target: to, kind: Kind::Plain, capture };
        let (after, destroyed) = if R::ORTHODOX_CAPTURES {
            (placement.carried(piece, from, to), occupied & to)
        } else {
            let mut after = *placement;
            let destroyed = after.apply::<R>(mv);
            (after, destroyed)
        };
        R::judge(mv, &after).is_ok().then_some((mv, after, destroyed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Uci;

    #[test]
    fn it_finds_just_the_legal_moves_that_are_plain() {
        for fen in [
            "r3k2r/pP1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/PPPBBPP1/R3K2R w KQkq c6 0 1",
            "r3k2r/p1ppqpb1/bn2Qnp1/3PN3/1p2P3/2N4p/PpPBBPPP/R3K2R b KQkq - 0 1",
            "4k3/8/8/8/1b6/4n3/4P3/1N2K3 w - - 0 1",
        ] {
            let position: Position = fen.parse().unwrap();
            let own =
                position.placement().iter().filter(|(_, piece)| piece.color == position.turn());
            for ((from, piece), to) in own.flat_map(|own| Square::ALL.map(|to| (own, to))) {
                let legal = position.find_move(Uci::new(from, to)).ok();
                let expected = legal.filter(|mv| mv.kind == Kind::Plain).map(|mv| {
                    let mut after = *position.placement();
                    let destroyed = after.apply::<crate::Standard>(mv);
                    (mv, after, destroyed)
                });
                assert_eq!(position.try_plain(piece, from, to), expected, "{from}{to} in {fen}");
            }
        }
    }
}
