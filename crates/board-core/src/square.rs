//! Files, ranks and squares. They are enums, so a table indexed by one needs no bounds check.

use std::fmt::{self, Write};

macro_rules! coordinate {
    ($(#[$doc:meta])* $name:ident, $count:literal: $($variant:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name {
            $(#[doc = stringify!($variant)] $variant),*
        }

        impl $name {
            /// Every value, in the order of [`Self::index`].
            pub const ALL: [Self; $count] = [$(Self::$variant),*];

            /// The number of this value, from 0.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The value with this [`Self::index`], if there is one.
            #[inline(always)]
            pub const fn from_index(index: usize) -> Option<Self> {
                if index < $count { Some(Self::wrapping(index)) } else { None }
            }

            /// A `match` compiles to nothing here, where a look-up in `ALL` would be a load.
            #[inline(always)]
            pub(crate) const fn wrapping(index: usize) -> Self {
                match index % $count {
                    $(index if index == Self::$variant as usize => Self::$variant,)*
                    _ => unreachable!(),
                }
            }
        }
    };
}

coordinate! {
    /// A column of the board.
    File, 8: A B C D E F G H
}

coordinate! {
    /// A row of the board, counted from White's side.
    Rank, 8: First Second Third Fourth Fifth Sixth Seventh Eighth
}

coordinate! {
    /// One of the 64 squares: a1 has index 0, h1 has 7 and h8 has 63.
    Square, 64:
    A1 B1 C1 D1 E1 F1 G1 H1 A2 B2 C2 D2 E2 F2 G2 H2 A3 B3 C3 D3 E3 F3 G3 H3 A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5 A6 B6 C6 D6 E6 F6 G6 H6 A7 B7 C7 D7 E7 F7 G7 H7 A8 B8 C8 D8 E8 F8 G8 H8
}

impl File {
    /// The letter, `a` to `h`.
    #[inline]
    pub const fn char(self) -> char {
        (b'a' + self as u8) as char
    }

    /// The file with this lower-case letter.
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        Self::from_index((letter as usize).wrapping_sub('a' as usize))
    }
}

impl Rank {
    /// The digit, `1` to `8`.
    #[inline]
    pub const fn char(self) -> char {
        (b'1' + self as u8) as char
    }

    /// The rank with this digit.
    #[inline]
    pub const fn from_char(digit: char) -> Option<Self> {
        Self::from_index((digit as usize).wrapping_sub('1' as usize))
    }
}

impl Square {
    /// The square where a file and a rank cross.
    #[inline(always)]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self::wrapping(rank.index() * 8 + file.index())
    }

    /// The file of this square.
    #[inline(always)]
    pub const fn file(self) -> File {
        File::wrapping(self.index())
    }

    /// The rank of this square.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        Rank::wrapping(self.index() / 8)
    }

    /// The square so many files towards h and ranks towards 8, if it is on the board.
    #[inline]
    pub fn shifted(self, files: i32, ranks: i32) -> Option<Self> {
        let file = File::from_index(self.file().index().checked_add_signed(files as isize)?)?;
        let rank = Rank::from_index(self.rank().index().checked_add_signed(ranks as isize)?)?;
        Some(Self::new(file, rank))
    }

    /// The mirror image in which a1 becomes a8.
    #[inline(always)]
    #[must_use]
    pub const fn flip_vertical(self) -> Self {
        Self::wrapping(self.index() ^ 56)
    }

    /// The mirror image in which a1 becomes h1.
    #[inline(always)]
    #[must_use]
    pub const fn flip_horizontal(self) -> Self {
        Self::wrapping(self.index() ^ 7)
    }

    /// The mirror image in which h1 becomes a8.
    #[inline(always)]
    #[must_use]
    pub const fn flip_diagonal(self) -> Self {
        Self::wrapping(8 * self.file().index() + self.rank().index())
    }

    /// The square `step` indices on. The caller knows that it is on the board.
    #[inline(always)]
    pub(crate) const fn offset(self, step: i8) -> Self {
        Self::wrapping(self.index().wrapping_add_signed(step as isize))
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.char())
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.char())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.file().char())?;
        f.write_char(self.rank().char())
    }
}
