//! Colours, roles and pieces.

use std::fmt;
use std::ops::Not;

use crate::Rank;

/// One of the two sides. `!color` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// The rank on which this side's king starts.
    #[inline(always)]
    pub const fn back_rank(self) -> Rank {
        self.relative(Rank::First)
    }

    /// The rank that is to this side what `rank` is to White.
    #[inline(always)]
    pub const fn relative(self, rank: Rank) -> Rank {
        match self {
            Self::White => rank,
            Self::Black => Rank::wrapping(7 - rank.index()),
        }
    }

    /// What a pawn's step adds to its square's index.
    #[inline(always)]
    pub(crate) const fn forward(self) -> i8 {
        match self {
            Self::White => 8,
            Self::Black => -8,
        }
    }

    pub(crate) const fn adjective(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// A kind of piece, whatever its colour. It displays as a word: `knight`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    /// `P`
    Pawn,
    /// `N`
    Knight,
    /// `B`
    Bishop,
    /// `R`
    Rook,
    /// `Q`
    Queen,
    /// `K`
    King,
}

impl Role {
    /// Pawn to king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    pub(crate) const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// The upper-case English letter.
    #[inline]
    pub const fn char(self) -> char {
        b"PNBRQK"[self as usize] as char
    }

    /// The role with this English letter, in either case.
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        const BY_LETTER: [Option<Role>; 128] = {
            let (mut table, mut index) = ([None; 128], 0);
            while index < Role::ALL.len() {
                let role = Role::ALL[index];
                table[role.char() as usize] = Some(role);
                table[role.char().to_ascii_lowercase() as usize] = Some(role);
                index += 1;
            }
            table
        };
        if letter.is_ascii() { BY_LETTER[letter as usize] } else { None }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][*self as usize])
    }
}

/// A role and a colour. It displays in words: `white knight`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub role: Role,
}

impl Piece {
    /// The piece of this colour and role.
    #[inline(always)]
    pub const fn new(color: Color, role: Role) -> Self {
        Self { color, role }
    }

    /// The letter of FEN: upper case for White, lower case for Black.
    #[inline]
    pub const fn char(self) -> char {
        match self.color {
            Color::White => self.role.char(),
            Color::Black => self.role.char().to_ascii_lowercase(),
        }
    }

    /// The piece with this letter of FEN.
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        match Role::from_char(letter) {
            Some(role) => Some(Self { color, role }),
            None => None,
        }
    }

    /// The two-letter code of grids: `WN`, `BK`.
    #[inline]
    pub const fn code(self) -> &'static str {
        [["WP", "WN", "WB", "WR", "WQ", "WK"], ["BP", "BN", "BB", "BR", "BQ", "BK"]]
            [self.color as usize][self.role as usize]
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color.adjective(), self.role)
    }
}
