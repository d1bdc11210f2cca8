//! Castling, from the classical squares and from those of Chess960.

use crate::{Bitboard, Color, File, Placement, Role, Square, attacks};

/// Where king and rook castle from, and so how UCI writes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Castling {
    /// From the e file and the corners. UCI names the king's two squares: `e1g1`.
    #[default]
    Classical,
    /// From any files. UCI has the king take its rook: `e1h1`.
    Chess960,
}

impl Castling {
    /// The rights that the pieces' squares allow: in Chess960, the outermost rook on each side of
    /// a king on its back rank.
    pub fn home_rights(self, placement: &Placement) -> Bitboard {
        let mut rights = Bitboard::EMPTY;
        for color in Color::ALL {
            let Some(king) = home_king(placement, color) else { continue };
            for side in [CastlingSide::King, CastlingSide::Queen] {
                let rook = side.outermost_rook(placement, color);
                rights |=
                    rook.filter(|&rook| self.allows(king, rook)).into_iter().collect::<Bitboard>();
            }
        }
        rights
    }

    #[inline]
    pub(crate) fn allows(self, king: Square, rook: Square) -> bool {
        self == Self::Chess960
            || (king.file() == File::E && matches!(rook.file(), File::A | File::H))
    }
}

/// The wing towards which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// Towards the h file: `O-O`.
    King,
    /// Towards the a file: `O-O-O`.
    Queen,
}

impl CastlingSide {
    /// The side on which a rook stands from its king.
    #[inline(always)]
    pub fn of(king: Square, rook: Square) -> Self {
        if rook > king { Self::King } else { Self::Queen }
    }

    #[inline(always)]
    fn on_back_rank(self, color: Color, files: [File; 2]) -> Square {
        Square::new(files[self as usize], color.back_rank())
    }

    /// Where the king lands.
    #[inline(always)]
    pub fn king_goal(self, color: Color) -> Square {
        self.on_back_rank(color, [File::G, File::C])
    }

    /// Where the rook lands.
    #[inline(always)]
    pub fn rook_goal(self, color: Color) -> Square {
        self.on_back_rank(color, [File::F, File::D])
    }

    #[inline]
    pub(crate) fn corner(self, color: Color) -> Square {
        self.on_back_rank(color, [File::H, File::A])
    }

    /// The squares of the back rank on this side of the king.
    #[inline]
    pub(crate) fn wing(self, king: Square, color: Color) -> Bitboard {
        (attacks::between(king, self.corner(color)) | self.corner(color)) & !Bitboard::from(king)
    }

    /// The rook that `K` or `Q` means in X-FEN.
    #[inline]
    pub(crate) fn outermost_rook(self, placement: &Placement, color: Color) -> Option<Square> {
        let rooks =
            placement.pieces(color, Role::Rook) & self.wing(home_king(placement, color)?, color);
        match self {
            Self::King => rooks.last(),
            Self::Queen => rooks.first(),
        }
    }
}

#[inline]
pub(crate) fn home_king(placement: &Placement, color: Color) -> Option<Square> {
    (placement.pieces(color, Role::King) & Bitboard::rank(color.back_rank())).first()
}
