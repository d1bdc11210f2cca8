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
use crate::{Color, File, ParseError, ParseErrorKind, Piece, Placement, Rank, Role, Square, cpu};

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

impl Grid {
    /// Reads a grid of fixed width from the start of some text, and gives its length. One space, comma or
    /// tab parts its cells, and its lines end with LF or CR LF. It spends no time on saying why it refuses.
    #[inline(always)]
    pub fn from_ascii_prefix(text: &[u8]) -> Option<(Self, usize)> {
        const WIDTH: usize = 23;
        let ending: &[u8] = if text.get(WIDTH) == Some(&b'\r') { b"\r\n" } else { b"\n" };
        let stride = WIDTH + ending.len();
        let text = text.get(..8 * stride)?;
        let mut cells = [[0; 3]; 64];
        let mut is_ended = true;
        for (rank, row) in cells.as_chunks_mut::<8>().0.iter_mut().rev().enumerate() {
            let line = &text[rank * stride..][..stride];
            row.as_flattened_mut().copy_from_slice(&line[..=WIDTH]);
            is_ended &= (line[WIDTH] == ending[0]) & (line[stride - 1] == b'\n');
        }
        if !is_ended {
            return None;
        }
        Some((Self(cpu::codes(&cells).or_else(|| codes(&cells))?), 7 * stride + WIDTH))
    }
}

/// The placement of the codes from a1 to h8, each with a separator.
fn codes(cells: &[[u8; 3]; 64]) -> Option<Placement> {
    let mut placement = Placement::EMPTY;
    for (square, [code @ .., separator]) in Square::ALL.into_iter().zip(cells) {
        if code != b"--" {
            placement.set(square, Piece::from_code(code)?);
        }
        if square.file() != File::H && !matches!(separator, b' ' | b',' | b'\t') {
            return None;
        }
    }
    Some(placement)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_reader_agrees_with_the_plain_one_on_every_changed_byte() {
        let grid = Grid("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/8/R3K2R".parse().unwrap());
        for ending in ["\n", "\r\n"] {
            let clean = format!("{grid}\n").replace('\n', ending);
            assert_eq!(
                Grid::from_ascii_prefix(clean.as_bytes()),
                Some((grid, clean.trim_end().len()))
            );
            for (at, old) in clean.char_indices().filter(|(_, old)| !old.is_control()) {
                for new in ["W", "b", "q", "-", "x", "\r", "7"] {
                    let text = format!("{}{new}{}", &clean[..at], &clean[at + 1..]);
                    let fast = Grid::from_ascii_prefix(text.as_bytes()).map(|(grid, _)| grid);
                    assert_eq!(fast, text.parse().ok(), "{old} at {at} is {new:?}");
                }
            }
        }
    }
}
