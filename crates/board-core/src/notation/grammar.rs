//! The one grammar of boards: eight ranks, each of cells that add up to eight squares.

use nom::bytes::complete::take_till;
use nom::character::complete::{anychar, char};
use nom::combinator::{iterator, opt};
use nom::{Offset, Parser};

use super::error::{Fault, Parsed, fail, parse_all};
use crate::{ParseError, ParseErrorKind, Rank};

/// Something that is written, and how many squares it stands for.
type Run<C> = (C, usize);

/// The cells of one rank, for as long as `cell` matches.
fn rank<'a, C: Copy>(
    input: &'a str,
    rank: Rank,
    squares: &mut [C],
    cell: impl Parser<&'a str, Output = Run<C>, Error = Fault<'a>>,
) -> Parsed<'a, ()> {
    let mut runs = iterator(input, cell);
    let mut width = 0;
    for (cell, run) in &mut runs {
        squares.iter_mut().skip(width).take(run).for_each(|square| *square = cell);
        width += run;
    }
    let (rest, ()) = runs.finish()?;
    match width {
        8 => Ok((rest, ())),
        _ => fail(input, input.offset(rest), ParseErrorKind::RankLength(rank, width)),
    }
}

/// The squares from a8 to h1, of ranks that each end with `separator`.
pub(super) fn ranks<'a, C: Copy + Default, T>(
    mut input: &'a str,
    mut cell: impl FnMut(&'a str) -> Parsed<'a, Run<C>>,
    mut separator: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> Parsed<'a, [C; 64]> {
    let mut squares = [C::default(); 64];
    for (row, name) in squares.chunks_mut(8).zip(Rank::ALL.into_iter().rev()) {
        let (rest, ()) = rank(input, name, row, &mut cell)?;
        (input, _) = separator.parse(rest)?;
    }
    Ok((input, squares))
}

/// Ranks as in a FEN, up to the next space or underscore.
pub(super) fn fen_ranks<'a, C: Copy + Default>(
    input: &'a str,
    separator: char,
    letter: impl Fn(char) -> Option<C>,
) -> Parsed<'a, [C; 64]> {
    let is_end = |c: char| c <= ' ' || c == '_';
    let (_, text) = take_till(is_end).parse(input)?;
    match text.split(separator).count() {
        8 => {}
        1 => return fail(input, text.len(), ParseErrorKind::Expected("8 ranks separated by `/`")),
        count => return fail(input, text.len(), ParseErrorKind::RankCount(count)),
    }
    let cell = |at: &'a str| {
        let (rest, c) =
            anychar.map_opt(|c| (c != separator && !is_end(c)).then_some(c)).parse(at)?;
        match (c.to_digit(10), letter(c)) {
            (Some(empty @ 1..), _) => Ok((rest, (C::default(), empty as usize))),
            (_, Some(cell)) => Ok((rest, (cell, 1))),
            _ => fail(at, c.len_utf8(), ParseErrorKind::UnknownPiece(c.into())),
        }
    };
    ranks(input, cell, opt(char(separator)))
}

/// Reads ranks as in a FEN, but with any cells, from a8 to h1. A digit stands for so many of the
/// default cell, and `letter` says what any other character is.
///
/// ```
/// let is_full = board_core::parse_ranks("x7-8-8-8-8-8-8-7x", '-', |c| (c == 'x').then_some(true))?;
/// assert!(is_full[0] && !is_full[1] && is_full[63]);
/// # Ok::<(), board_core::ParseError>(())
/// ```
pub fn parse_ranks<C: Copy + Default>(
    text: &str,
    separator: char,
    letter: impl Fn(char) -> Option<C>,
) -> Result<[C; 64], ParseError> {
    parse_all(text, "only the ranks of a board", |input| fen_ranks(input, separator, &letter))
}
