//! Grids of two-letter codes.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::bytes::complete::take_till1;
use nom::character::complete::{multispace0, space0};
use nom::sequence::terminated;

use super::error::{Parsed, fail, parse_all};
use super::grammar::ranks;
use super::ranks::from_squares;
use crate::{Color, File, ParseError, ParseErrorKind, Piece, Placement, Rank, Role, Square};

/// A placement as eight lines of eight cells, rank 8 first. A cell is `--` or a colour and a
/// role, such as `WN`, in either case.
///
/// ```
/// use board_core::{Grid, Placement};
///
/// let text = Grid(Placement::INITIAL).to_string();
/// assert!(text.starts_with("BR BN BB BQ BK BB BN BR\nBP BP"));
/// assert_eq!(text.parse(), Ok(Grid(Placement::INITIAL)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid(pub Placement);

impl Piece {
    /// The piece with this two-letter code, in either case.
    #[inline]
    pub const fn from_code(code: &[u8]) -> Option<Self> {
        let (color, role) = match code {
            [b'W' | b'w', role] => (Color::White, role),
            [b'B' | b'b', role] => (Color::Black, role),
            _ => return None,
        };
        match Role::from_char(*role as char) {
            Some(role) => Some(Self { color, role }),
            None => None,
        }
    }
}

fn cell(input: &str) -> Parsed<'_, (Option<Piece>, usize)> {
    let (rest, code) = terminated(take_till1(char::is_whitespace), space0).parse(input)?;
    match Piece::from_code(code.as_bytes()) {
        None if code != "--" => fail(input, code.len(), ParseErrorKind::UnknownPiece(code.into())),
        piece => Ok((rest, (piece, 1))),
    }
}

fn grid<'a>(input: &'a str) -> Parsed<'a, Grid> {
    let mut done = 0;
    let line_end = |rest: &'a str| {
        let (rest, _) = multispace0(rest)?;
        done += 1;
        if rest.is_empty() != (done == 8) {
            return fail(rest, rest.len(), ParseErrorKind::RankCount(done + rest.lines().count()));
        }
        Ok((rest, ()))
    };
    if input.is_empty() {
        return fail(input, 0, ParseErrorKind::RankCount(0));
    }
    let (rest, squares) = ranks(input, cell, line_end)?;
    Ok((rest, Grid(from_squares(squares))))
}

impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_all(text, "a grid", grid)
    }
}

impl fmt::Display for Grid {
    /// Writes the eight lines, with no newline after the last.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = arrayvec::ArrayString::<192>::new();
        for rank in Rank::ALL.into_iter().rev() {
            for file in File::ALL {
                text.push_str(self.0.get(Square::new(file, rank)).map_or("--", Piece::code));
                text.push(if file == File::H { '\n' } else { ' ' });
            }
        }
        f.write_str(text.trim_end())
    }
}
