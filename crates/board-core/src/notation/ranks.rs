//! The first field of a FEN: eight ranks between slashes.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use nom::Parser;
use nom::bytes::complete::take_till;

use super::error::{Parsed, fail, parse_all};
use crate::{
    Bitboard, Color, File, ParseError, ParseErrorKind, Piece, Placement, Rank, Role, Square,
};

/// The longest placement: 64 letters and 7 slashes.
const LONGEST: usize = 71;

/// Marks a byte that is neither a piece nor a count of empty squares.
const NO_SQUARE: u8 = 0x80;
const SLASH: u8 = 0xc0;

/// For each byte: what it puts on a square (role + 1, and 8 for Black), and how far it moves on.
static BYTES: [(u8, u8); 256] = {
    let mut table = [(NO_SQUARE, 1); 256];
    let mut byte = 0;
    while byte < 128 {
        if let Some(piece) = Piece::from_char(byte as char) {
            table[byte as usize] = (piece.role as u8 + 1 + 8 * piece.color as u8, 1);
        } else if matches!(byte, b'1'..=b'8') {
            table[byte as usize] = (0, byte - b'0');
        }
        byte += 1;
    }
    table[b'/' as usize] = (SLASH, 1);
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
        let (mut cells, mut at) = ([0_u8; 128], 0);
        for &byte in text {
            let (cell, width) = BYTES[usize::from(byte)];
            cells[at % 128] = cell;
            at += usize::from(width);
        }
        cells[LONGEST] = SLASH;

        // A multiplication gathers one bit of eight cells into a rank of that bit plane.
        let (mut flaws, mut planes) = (0, [0_u64; 4]);
        for row in cells.as_chunks::<9>().0.iter().take(8) {
            let [squares @ .., slash] = *row;
            let squares = u64::from_le_bytes(squares);
            flaws |= squares & 0x8080_8080_8080_8080 | u64::from(slash ^ SLASH);
            for (bit, plane) in planes.iter_mut().enumerate() {
                let gathered =
                    (squares >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080);
                *plane = *plane << 8 | gathered >> 56;
            }
        }
        let [one, two, four, black] = planes.map(Bitboard);
        (at == LONGEST && flaws == 0).then(|| Self {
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

    /// Appends the first field of a FEN.
    pub(super) fn write<const N: usize>(&self, out: &mut ArrayString<N>) {
        let mut letters = [' '; 64];
        for role in Role::ALL {
            for square in self.role(role) {
                let color =
                    if self.colors[0].contains(square) { Color::White } else { Color::Black };
                letters[square.index()] = Piece::new(color, role).char();
            }
        }
        for rank in Rank::ALL.into_iter().rev() {
            let mut next = 0;
            let mut skip_to = |out: &mut ArrayString<N>, file: u8| {
                if file > next {
                    out.push(char::from((b'0' + file - next) & 0x7f));
                }
                next = file + 1;
            };
            for square in self.occupied() & Bitboard::rank(rank) {
                skip_to(out, square.file() as u8);
                out.push(letters[square.index()]);
            }
            skip_to(out, 8);
            if rank != Rank::First {
                out.push('/');
            }
        }
    }
}

/// The placement up to the next space or underscore.
pub(super) fn placement(input: &str) -> Parsed<'_, Placement> {
    let len = input.bytes().position(|byte| byte <= b' ' || byte == b'_').unwrap_or(input.len());
    match Placement::from_ascii(&input.as_bytes()[..len]) {
        Some(placement) => Ok((&input[len..], placement)),
        None => spelled_out(input),
    }
}

/// The same grammar square by square, to say what is wrong.
fn spelled_out(input: &str) -> Parsed<'_, Placement> {
    let (rest, text) = take_till(|c| c <= ' ' || c == '_').parse(input)?;
    match text.split('/').count() {
        8 => {}
        1 => return fail(input, text.len(), ParseErrorKind::Expected("8 ranks separated by `/`")),
        count => return fail(input, text.len(), ParseErrorKind::RankCount(count)),
    }
    let (mut placement, mut at) = (Placement::EMPTY, input);
    for (row, rank) in text.split('/').zip(Rank::ALL.into_iter().rev()) {
        let mut width = 0;
        for (offset, letter) in row.char_indices() {
            if let Some(piece) = Piece::from_char(letter) {
                placement.set(Square::new(File::wrapping(width), rank), piece);
                width += 1;
            } else if let Some(empty @ 1..) = letter.to_digit(10) {
                width += empty as usize;
            } else {
                return fail(
                    &at[offset..],
                    letter.len_utf8(),
                    ParseErrorKind::UnknownPiece(letter.into()),
                );
            }
        }
        if width != 8 {
            return fail(at, row.len(), ParseErrorKind::RankLength(rank, width));
        }
        at = at.get(row.len() + 1..).unwrap_or_default();
    }
    Ok((rest, placement))
}

impl FromStr for Placement {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_all(text, "only the first field of a FEN", placement)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = ArrayString::<LONGEST>::new();
        self.write(&mut text);
        f.pad(&text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_reader_agrees_with_the_plain_one_on_every_small_edit() {
        let clean = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/8/R3K2R";
        for at in 0..clean.len() {
            for (skip, new) in [0, 1].into_iter().flat_map(|skip| {
                ["", "/", "1", "8", "9", "0", "K", "x", "é"].map(|new| (skip, new))
            }) {
                let text = format!("{}{new}{}", &clean[..at], &clean[at + skip..]);
                let plain = spelled_out(&text).ok().map(|(_, placement)| placement);
                assert_eq!(Placement::from_ascii(text.as_bytes()), plain, "{text}");
            }
        }
    }
}
