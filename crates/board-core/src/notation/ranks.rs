//! The first field of a FEN: eight ranks between slashes.

use std::fmt;
use std::str::FromStr;

use super::ascii::Ascii;
use super::error::{Parsed, parse_all};
use super::grammar::fen_ranks;
use crate::{Bitboard, ParseError, Piece, Placement, Square, cpu};

/// The longest placement: 64 letters and 7 slashes.
const LONGEST: usize = 71;

/// Marks a byte that is neither a piece nor a count of empty squares.
const NO_SQUARE: u8 = 0x80;
const SLASH: u8 = 0xc0;
const EMPTY: u8 = 0x10;

/// What each byte puts in its cell: for a piece, the role + 1, and 8 for Black.
static CELLS: [u8; 256] = {
    let (mut table, mut byte) = ([NO_SQUARE; 256], 0);
    while byte < 128 {
        table[byte as usize] = match (Piece::from_char(byte as char), byte) {
            (Some(piece), _) => piece.role as u8 + 1 + 8 * piece.color as u8,
            (_, b'1'..=b'8') => EMPTY,
            (_, b'/') => SLASH,
            _ => NO_SQUARE,
        };
        byte += 1;
    }
    table
};

/// How many cells each byte moves on.
static WIDTHS: [u8; 256] = {
    let (mut table, mut count) = ([1; 256], 2);
    while count <= 8 {
        table[(b'0' + count) as usize] = count;
        count += 1;
    }
    table[b'/' as usize] = 8;
    table
};

impl Placement {
    /// Reads exactly the first field of a FEN. It accepts what `parse` accepts, less surrounding
    /// space, and spends no time on saying why it refuses.
    #[inline]
    pub fn from_ascii(text: &[u8]) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        // Spreads the text, without a branch, over rows of eight squares and a slash.
        let (mut rows, mut at) = ([[0_u8; 16]; 16], 0_u8);
        for &byte in text {
            rows.as_flattened_mut()[usize::from(at)] = CELLS[usize::from(byte)];
            at = at.wrapping_add(WIDTHS[usize::from(byte)]);
        }
        let rows: &[[u8; 16]; 8] = rows.first_chunk()?;
        let [one, two, four, black, flaws] = cpu::bit_planes(rows).map(Bitboard);
        let slashes = rows[..7].iter().fold(SLASH, |all, row| all & row[8]);
        // Text that ran on past the last rank, and round again, has left a mark after it.
        let ends_there = at == 7 * 16 + 8 && rows[7][8..] == [0; 8];
        (ends_there && slashes == SLASH && flaws.is_empty()).then(|| Self {
            roles: [
                one & !two & !four,
                two & !one & !four,
                one & two,
                four & !one & !two,
                one & four,
                two & four,
            ],
            colors: [(one | two | four) & !black, black],
        })
    }

    /// The same from the start of longer text, up to a space or a control character. It gives the length too.
    #[inline(always)]
    pub fn from_ascii_prefix(text: &[u8]) -> Option<(Self, usize)> {
        if let Some(found) = text.first_chunk().and_then(cpu::placement)
            && text[found.1] <= b' '
        {
            return Some(found);
        }
        // Ranks that are padded with ones are too long for that, but their end needs no search.
        if let Some([padded @ .., 0..=b' ']) = text.first_chunk::<{ LONGEST + 1 }>()
            && padded[LONGEST - 9] == b'/'
            && let Some(placement) = Self::from_ascii(padded)
        {
            return Some((placement, LONGEST));
        }
        let length = text.iter().take(LONGEST + 1).position(|&byte| byte <= b' ')?;
        Some((Self::from_ascii(&text[..length])?, length))
    }
}

/// The placement up to the next space or underscore.
pub(super) fn placement(input: &str) -> Parsed<'_, Placement> {
    match Placement::from_ascii_prefix(&padded(input.as_bytes())) {
        Some((placement, length)) => Ok((&input[length..], placement)),
        None => spelled_out(input),
    }
}

/// The start of some text, with enough spaces after it for the fast reader to look ahead.
#[inline(always)]
fn padded(text: &[u8]) -> [u8; LONGEST + 1] {
    let mut padded = [b' '; LONGEST + 1];
    let length = text.len().min(padded.len());
    padded[..length].copy_from_slice(&text[..length]);
    padded
}

/// The same grammar square by square, which also says what is wrong.
fn spelled_out(input: &str) -> Parsed<'_, Placement> {
    let (rest, squares) = fen_ranks(input, '/', |letter| Piece::from_char(letter).map(Some))?;
    Ok((rest, from_squares(squares)))
}

/// The placement of the squares from a8 to h1.
pub(super) fn from_squares(squares: [Option<Piece>; 64]) -> Placement {
    let squares = Square::ALL.into_iter().map(Square::flip_vertical).zip(squares);
    squares.filter_map(|(square, piece)| Some((square, piece?))).collect()
}

impl FromStr for Placement {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_all(text, "only the first field of a FEN", placement)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Ascii::new();
        text.push_placement(self);
        text.pad(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twenty_four_ranks_are_not_eight() {
        assert_eq!(Placement::from_ascii(["8"; 24].join("/").as_bytes()), None);
    }

    #[test]
    fn the_fast_reader_agrees_with_the_plain_one_on_every_small_edit() {
        check_edits("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/8/R3K2R");
        check_edits("r111k11r/p1ppqpb1/bn11pnp1/111PN111/1p11P111/11N11Q1p/11111111/R111K11R");
    }

    fn check_edits(clean: &str) {
        for at in 0..clean.len() {
            for (skip, new) in [0, 1].into_iter().flat_map(|skip| {
                ["", "/", "1", "8", "9", "0", "K", "x", "é", "//", "A"].map(|new| (skip, new))
            }) {
                let text = format!("{}{new}{}", &clean[..at], &clean[at + skip..]);
                let plain = spelled_out(&text).ok().map(|(_, placement)| placement);
                assert_eq!(Placement::from_ascii(text.as_bytes()), plain, "{text}");
                let padded = format!("{text}\n{clean}");
                let found = Placement::from_ascii_prefix(padded.as_bytes());
                assert_eq!(found, plain.map(|placement| (placement, text.len())), "{text}");
            }
        }
    }
}
