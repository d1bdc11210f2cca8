//! Checks and pins, as the move generator needs them.

use crate::{Bitboard, Color, Placement, Role, Square, attacks};

/// What threatens the king of the side to move, worked out once for all moves of a position.
/// [`Rules::legal_captures`](crate::Rules::legal_captures) receives it.
#[derive(Clone, Copy, Debug)]
pub struct KingSafety<'a> {
    placement: &'a Placement,
    king: Square,
    /// Enemy knights and pawns that give check.
    contacts: Bitboard,
    /// Enemy sliders that would give check on an empty board.
    snipers: Bitboard,
    /// The pieces, of either colour, that alone stand between a sniper and the king.
    pub(crate) pinned: Bitboard,
    /// Where a piece other than the king may land: anywhere, unless there is a check to answer.
    pub(crate) evasions: Bitboard,
}

impl<'a> KingSafety<'a> {
    /// Nothing threatens a king within its `sanctuary`.
    #[inline(always)]
    pub(crate) fn new(
        placement: &'a Placement,
        color: Color,
        king: Square,
        sanctuary: Bitboard,
    ) -> Self {
        let sheltered = sanctuary.contains(king);
        let enemies = if sheltered { Bitboard::EMPTY } else { placement.color(!color) };
        let snipers = enemies & placement.snipers(king);
        let contacts = enemies
            & (attacks::knight(king) & placement.role(Role::Knight)
                | attacks::pawns(color, king.into()) & placement.role(Role::Pawn));

        let (mut pinned, mut evasions) = (Bitboard::EMPTY, Bitboard::FULL);
        if contacts.any() {
            evasions = if contacts.several() { Bitboard::EMPTY } else { contacts };
        }
        for sniper in snipers {
            let line = attacks::between(king, sniper);
            let blockers = line & placement.occupied();
            if blockers.is_empty() {
                evasions &= line | sniper;
            } else if !blockers.several() {
                pinned |= blockers;
            }
        }
        Self { placement, king, contacts, snipers, pinned, evasions }
    }

    /// The pieces before the move.
    #[inline(always)]
    pub fn placement(&self) -> &'a Placement {
        self.placement
    }

    /// The square of the king.
    #[inline(always)]
    pub fn king(&self) -> Square {
        self.king
    }

    /// Whether no removal of pieces could leave the king in check.
    #[inline(always)]
    pub fn is_out_of_reach(&self) -> bool {
        (self.contacts | self.snipers).is_empty()
    }

    /// Whether the king, staying put, is in check once the pieces on `removed` are gone and
    /// friendly pieces stand on `filled`.
    #[inline(always)]
    pub fn is_exposed(&self, removed: Bitboard, filled: Bitboard) -> bool {
        let occupied = self.placement.occupied() & !removed | filled;
        let mut exposed = (self.contacts & !removed).any();
        for sniper in self.snipers & !removed {
            exposed |= (attacks::between(self.king, sniper) & occupied).is_empty();
        }
        exposed
    }

    /// The line along which a pinned piece may still move.
    #[inline(always)]
    pub(crate) fn pin_line(&self, pinned: Square) -> Bitboard {
        let mut along = Bitboard::EMPTY;
        for line in attacks::lines(self.king) {
            along |= if line.contains(pinned) { line } else { Bitboard::EMPTY };
        }
        along
    }
}

impl Placement {
    /// The sliders of either colour that would attack a square on an empty board.
    #[inline(always)]
    pub(crate) fn snipers(&self, square: Square) -> Bitboard {
        let [rank, file, diagonal, antidiagonal] = attacks::lines(square);
        (rank | file) & self.straight_sliders()
            | (diagonal | antidiagonal) & self.diagonal_sliders()
    }
}
