//! Moves as two squares.

use std::fmt::{self, Write};
use std::str::FromStr;

use nom::Parser;
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::opt;
use nom::sequence::preceded;

use super::error::{Parsed, parse_all};
use crate::{Castling, File, Move, ParseError, Rank, Role, Square};

/// A move as two squares and perhaps a new piece, not yet checked in any position.
///
/// It displays as `e7e8q`, and also parses from `E7E8Q`, `e7-e8` and `e7xd8=Q+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Uci {
    /// The square that the piece leaves.
    pub from: Square,
    /// The square that it is sent to.
    pub to: Square,
    /// What a pawn becomes.
    pub promotion: Option<Role>,
}

impl Uci {
    /// A move with no promotion.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self { from, to, promotion: None }
    }

    /// Appends the text to a buffer. This is several times faster than formatting it.
    #[inline(always)]
    pub fn append_to(self, buffer: &mut Vec<u8>) {
        let Self { from, to, promotion } = self;
        let squares = [from.file().char(), from.rank().char(), to.file().char(), to.rank().char()];
        buffer.extend_from_slice(&squares.map(|letter| letter as u8));
        if let Some(role) = promotion {
            buffer.push(role.char().to_ascii_lowercase() as u8);
        }
    }
}

impl Move {
    /// The move in UCI. Castling from other than the classical squares is always written as the
    /// king taking its rook, since anything else could be read as a king's step.
    #[inline]
    pub fn uci(self, castling: Castling) -> Uci {
        let short = castling == Castling::Classical && castling.allows(self.from, self.target);
        Uci {
            from: self.from,
            to: if short { self.to() } else { self.target },
            promotion: self.promotion(),
        }
    }
}

pub(super) fn file(input: &str) -> Parsed<'_, File> {
    anychar.map_opt(File::from_char).parse(input)
}

pub(super) fn rank(input: &str) -> Parsed<'_, Rank> {
    anychar.map_opt(Rank::from_char).parse(input)
}

pub(super) fn square(input: &str) -> Parsed<'_, Square> {
    (file, rank).map(|(file, rank)| Square::new(file, rank)).parse(input)
}

fn square_in_any_case(input: &str) -> Parsed<'_, Square> {
    let file = anychar.map_opt(|letter: char| File::from_char(letter.to_ascii_lowercase()));
    (file, rank).map(|(file, rank)| Square::new(file, rank)).parse(input)
}

fn uci(input: &str) -> Parsed<'_, Uci> {
    let promotion = preceded(opt(char('=')), anychar.map_opt(Role::from_char));
    (square_in_any_case, opt(one_of("-xX:")), square_in_any_case, opt(promotion), opt(one_of("+#")))
        .map(|(from, _, to, promotion, _)| Uci { from, to, promotion })
        .parse(input)
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_all(text, "a square from `a1` to `h8`", square_in_any_case)
    }
}

impl FromStr for Uci {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_all(text, "a move as two squares, such as `e2e4`", uci)
    }
}

impl fmt::Display for Uci {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |role| f.write_char(role.char().to_ascii_lowercase()))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.uci(Castling::Classical).fmt(f)
    }
}
