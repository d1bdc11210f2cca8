//! Checks, pins and the squares that a king must keep off.

use crate::{Bitboard, Color, Placement, Role, Rules, Square, attacks};

/// What threatens the king of the side to move, worked out once for all moves of a position.
/// [`Rules::legal_captures`] receives it.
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
    #[inline(always)]
    pub(crate) fn new<R: Rules>(placement: &'a Placement, color: Color, king: Square) -> Self {
        let sheltered = R::sanctuary(placement, color).contains(king);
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
