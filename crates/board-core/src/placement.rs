//! Pieces on squares, with no rules attached.

use std::fmt;

use crate::{Bitboard, Color, Piece, Role, Square, attacks};

/// Any pieces on any squares: the first field of a FEN, which is how it parses and displays.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    // Invariant: a square is in one role and one colour, or in none of either.
    pub(crate) roles: [Bitboard; 6],
    pub(crate) colors: [Bitboard; 2],
}

impl Placement {
    /// The board with nothing on it.
    pub const EMPTY: Self = Self { roles: [Bitboard::EMPTY; 6], colors: [Bitboard::EMPTY; 2] };

    /// The pieces before the first move of standard chess.
    pub const INITIAL: Self = Self {
        roles: [
            Bitboard(0x00ff_0000_0000_ff00),
            Bitboard(0x4200_0000_0000_0042),
            Bitboard(0x2400_0000_0000_0024),
            Bitboard(0x8100_0000_0000_0081),
            Bitboard(0x0800_0000_0000_0008),
            Bitboard(0x1000_0000_0000_0010),
        ],
        colors: [Bitboard(0xffff), Bitboard(0xffff << 48)],
    };

    /// The squares that hold a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The squares that hold a piece of this colour.
    #[inline(always)]
    pub fn color(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    /// The squares that hold a piece of this role.
    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.roles[role as usize]
    }

    /// The squares that hold a piece of this colour and role.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.color(color) & self.role(role)
    }

    /// The piece on a square.
    #[inline(always)]
    pub fn get(&self, square: Square) -> Option<Piece> {
        let has = |role: Role| usize::from(self.role(role).contains(square)) * role as usize;
        let role = has(Role::Knight) | has(Role::Bishop) | has(Role::Rook) | has(Role::Queen);
        let role = *Role::ALL.get(role | has(Role::King))?;
        let color = if self.colors[0].contains(square) { Color::White } else { Color::Black };
        self.occupied().contains(square).then_some(Piece { color, role })
    }

    /// Puts a piece on a square, in place of whatever stood there.
    #[inline(always)]
    pub fn set(&mut self, square: Square, piece: Piece) {
        if self.occupied().contains(square) {
            self.clear(square.into());
        }
        self.toggle(piece, square.into());
    }

    /// Empties some squares.
    #[inline(always)]
    pub fn clear(&mut self, squares: Bitboard) {
        for set in &mut self.roles {
            *set &= !squares;
        }
        for set in &mut self.colors {
            *set &= !squares;
        }
    }

    /// Each piece with its square, from a1 to h8.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        let placement = *self;
        self.occupied().into_iter().filter_map(move |square| Some((square, placement.get(square)?)))
    }

    /// The squares whose contents differ in `other`.
    #[inline(always)]
    pub fn difference(&self, other: &Self) -> Bitboard {
        let mut changed = self.colors[0] ^ other.colors[0];
        for (ours, theirs) in self.roles.iter().zip(&other.roles) {
            changed |= *ours ^ *theirs;
        }
        changed
    }

    /// The pieces of `color` that attack `square`, were only `occupied` there to block them.
    #[inline(always)]
    pub fn attackers(&self, square: Square, color: Color, occupied: Bitboard) -> Bitboard {
        self.color(color)
            & (attacks::pawns(!color, square.into()) & self.role(Role::Pawn)
                | attacks::knight(square) & self.role(Role::Knight)
                | attacks::king(square) & self.role(Role::King)
                | attacks::bishop(square, occupied) & self.diagonal_sliders()
                | attacks::rook(square, occupied) & self.straight_sliders())
    }

    /// The squares that the sliders of `color` attack, were only `occupied` there to block them.
    #[inline(always)]
    pub(crate) fn slider_attacks(&self, color: Color, occupied: Bitboard) -> Bitboard {
        let pieces = self.color(color);
        attacks::sliders(
            pieces & self.straight_sliders(),
            pieces & self.diagonal_sliders(),
            occupied,
        )
    }

    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// Adds `piece` to the empty ones of `squares` and lifts it from those that hold it.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        self.roles[piece.role as usize] ^= squares;
        self.colors[piece.color as usize] ^= squares;
    }
}

impl FromIterator<(Square, Piece)> for Placement {
    fn from_iter<I: IntoIterator<Item = (Square, Piece)>>(pieces: I) -> Self {
        let mut placement = Self::EMPTY;
        pieces.into_iter().for_each(|(square, piece)| placement.set(square, piece));
        placement
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Placement({self})")
    }
}
