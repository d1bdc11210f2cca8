//! Sets of squares.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::{File, Rank, Square};

/// A set of squares: bit 0 is a1, bit 7 is h1, bit 63 is h8.
///
/// It displays as a list in words: `c1, e4 and g5`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const FULL: Self = Self(!0);
    /// The light squares, such as h1 and e4.
    pub const LIGHT: Self = Self(0x55aa_55aa_55aa_55aa);

    /// The squares of a rank.
    #[inline(always)]
    pub const fn rank(rank: Rank) -> Self {
        Self(0xff << (8 * rank.index()))
    }

    /// The squares of a file.
    #[inline(always)]
    pub const fn file(file: File) -> Self {
        Self(0x0101_0101_0101_0101 << file.index())
    }

    /// Whether the set has no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has a square.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the set has two squares or more.
    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The square with the lowest index.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.0 == 0 { None } else { Some(Square::wrapping(self.0.trailing_zeros() as usize)) }
    }

    /// The square with the highest index.
    #[inline(always)]
    pub const fn last(self) -> Option<Square> {
        if self.0 == 0 { None } else { Some(Square::wrapping(self.0.ilog2() as usize)) }
    }

    /// The square, if there is exactly one.
    #[inline(always)]
    pub const fn single(self) -> Option<Square> {
        if self.several() { None } else { self.first() }
    }

    /// The squares that pass a test.
    #[inline(always)]
    pub fn filter(self, mut keep: impl FnMut(Square) -> bool) -> Self {
        let mut kept = Self::EMPTY;
        for square in self {
            kept.0 |= u64::from(keep(square)) << square.index();
        }
        kept
    }

    /// Every square moved so many files towards h and ranks towards 8. Those that leave the board are lost.
    #[inline]
    #[must_use]
    pub const fn shifted(self, files: i32, ranks: i32) -> Self {
        if files.unsigned_abs() > 7 || ranks.unsigned_abs() > 7 {
            return Self::EMPTY;
        }
        let staying = if files >= 0 { 0xff_u8 >> files } else { 0xff_u8 << -files };
        Self(self.0 & u64::from_le_bytes([staying; 8])).shift((8 * ranks + files) as i8)
    }

    /// The mirror image in which a1 becomes a8.
    #[inline]
    #[must_use]
    pub const fn flip_vertical(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// The mirror image in which a1 becomes h1.
    #[inline]
    #[must_use]
    pub const fn flip_horizontal(self) -> Self {
        Self(self.0.reverse_bits()).flip_vertical()
    }

    /// The mirror image in which h1 becomes a8.
    #[inline]
    #[must_use]
    pub fn flip_diagonal(self) -> Self {
        // A multiplication gathers a file into one byte.
        let file = |index: usize| {
            (self.0 >> index & Self::file(File::A).0).wrapping_mul(0x0102_0408_1020_4080)
        };
        Self(u64::from_le_bytes(std::array::from_fn(|index| (file(index) >> 56) as u8)))
    }

    /// Adds `step` to every index. The caller has masked off what would wrap round an edge.
    #[inline(always)]
    pub(crate) const fn shift(self, step: i8) -> Self {
        Self(if step >= 0 { self.0 << step } else { self.0 >> -step })
    }
}

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Self {
        Self(1 << square.index())
    }
}

macro_rules! operator {
    ($binary:ident $method:ident, $assign:ident $assign_method:ident) => {
        impl<T: Into<Bitboard>> $binary<T> for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.into().0))
            }
        }

        impl<T: Into<Bitboard>> $assign<T> for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: T) {
                self.0.$assign_method(other.into().0);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign);
operator!(BitOr bitor, BitOrAssign bitor_assign);
operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a [`Bitboard`], from a1 to h8.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len() as usize, Some(self.0.len() as usize))
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("no square");
        }
        for (square, left) in self.into_iter().zip((0..self.len()).rev()) {
            write!(f, "{square}{}", ["", " and ", ", "][left.min(2) as usize])?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_moves_as_its_squares_do() {
        let set = Bitboard(0x9e37_79b9_7f4a_7c15);
        let each = |change: fn(Square) -> Square| set.into_iter().map(change).collect::<Bitboard>();
        assert_eq!(set.flip_vertical(), each(Square::flip_vertical));
        assert_eq!(set.flip_horizontal(), each(Square::flip_horizontal));
        assert_eq!(set.flip_diagonal(), each(Square::flip_diagonal));
        for (files, ranks) in (-9..=9).flat_map(|files| (-9..=9).map(move |ranks| (files, ranks))) {
            let moved = set.into_iter().filter_map(|square| square.shifted(files, ranks));
            assert_eq!(set.shifted(files, ranks), moved.collect());
        }
        let b1 = Square::B1;
        let images = [b1.flip_vertical(), b1.flip_horizontal(), b1.flip_diagonal()];
        assert_eq!(images, [Square::B8, Square::G1, Square::A2]);
        assert_eq!([b1.shifted(1, 2), b1.shifted(-2, 1)], [Some(Square::C3), None]);
    }
}
