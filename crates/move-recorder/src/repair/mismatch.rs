//! How a board as seen differs from a position.

use board_core::{Bitboard, Color, Placement, Role, Square};

use crate::evidence::{Cell, Sight};

/// The squares that are wrong, by the kind of error.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mismatch {
    /// A piece is not seen.
    pub(super) missed: Bitboard,
    /// A piece is seen on an empty square.
    pub(super) ghosts: Bitboard,
    /// A piece is seen with another role, or another colour, or both.
    pub(super) role: Bitboard,
    pub(super) color: Bitboard,
}

impl Mismatch {
    /// The number of [`Mismatch::kinds`].
    pub(super) const KINDS: usize = 5;

    #[inline(always)]
    pub(super) fn new(sight: &Sight, truth: &Placement) -> Self {
        let (seen, occupied) = (sight.occupied(), truth.occupied());
        let agrees = |color: Color| {
            truth.color(color) & (sight.pieces.color(color) | sight.vague[color as usize])
        };
        let mut role = Bitboard::EMPTY;
        for each in Role::ALL {
            role |= sight.pieces.role(each) & !truth.role(each);
        }
        Self {
            missed: occupied & !seen & !sight.unknown,
            ghosts: seen & !occupied,
            role: role & occupied,
            color: seen & occupied & !(agrees(Color::White) | agrees(Color::Black)),
        }
    }

    #[inline(always)]
    pub(super) fn kinds(&self) -> [Bitboard; Self::KINDS] {
        [
            self.missed,
            self.ghosts,
            self.role & !self.color,
            self.color & !self.role,
            self.role & self.color,
        ]
    }

    /// The errors that a lifted piece or a hand in the way cannot account for.
    #[inline(always)]
    pub(super) fn strays(&self) -> Bitboard {
        self.ghosts | self.role | self.color
    }

    #[inline(always)]
    pub(super) fn all(&self) -> Bitboard {
        self.missed | self.strays()
    }

    /// The pairs of squares between which a piece may have been carried.
    pub(super) fn displacements(
        &self,
        sight: &Sight,
        truth: &Placement,
    ) -> impl Iterator<Item = (Square, Square)> + use<> {
        let (sight, truth, strays) = (*sight, *truth, self.strays());
        let pairs = self
            .missed
            .into_iter()
            .flat_map(move |from| strays.into_iter().map(move |to| (from, to)));
        pairs.filter(move |&(from, to)| {
            truth.get(from).is_some_and(|piece| {
                [Cell::Piece(piece), Cell::Color(piece.color), Cell::Occupied]
                    .contains(&sight.get(to))
            })
        })
    }

    /// The two squares, if all that is wrong is one piece on another square.
    pub(super) fn lone_displacement(
        &self,
        sight: &Sight,
        truth: &Placement,
    ) -> Option<(Square, Square)> {
        self.displacements(sight, truth).next().filter(|_| self.all().len() == 2)
    }
}
