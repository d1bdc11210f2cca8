//! FEN, with the castling fields of X-FEN and Shredder-FEN.

use std::str::FromStr;
use std::{fmt, io};

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, u32};
use nom::combinator::{eof, opt, peek, value};
use nom::sequence::{preceded, terminated};

use super::ascii::Ascii;
use super::error::{Fault, Parsed, expect, parse_all};
use super::ranks::placement;
use super::uci::square;
use crate::castling::home_king;
use crate::{
    Bitboard, CastlingSide, Color, FenError, File, ParseError, Placement, Position, Rules, Setup,
    Square,
};

/// URLs write the spaces of a FEN as underscores.
#[inline(always)]
fn gap(input: &str) -> Parsed<'_, &str> {
    let len = input.bytes().take_while(|byte| byte.is_ascii_whitespace() || *byte == b'_').count();
    if len == 0 { nom::combinator::fail().parse(input) } else { Ok((&input[len..], &input[..len])) }
}

/// A field that may be left off the end.
fn field<'a, T>(
    what: &'static str,
    parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> impl Parser<&'a str, Output = Option<T>, Error = Fault<'a>> {
    opt(preceded(gap, expect(what, terminated(parser, alt((eof, peek(gap)))))))
}

fn setup(input: &str) -> Parsed<'_, Setup> {
    let (input, placement) = placement(input)?;
    let turn = alt((value(Color::White, char('w')), value(Color::Black, char('b'))));
    let rights = take_while1(|c| matches!(c, 'K' | 'Q' | 'k' | 'q' | 'A'..='H' | 'a'..='h')).map(
        |letters: &str| letters.chars().map(|letter| castling_rook(&placement, letter)).collect(),
    );
    let (input, (turn, rights, en_passant, clock, number, _)) = (
        field("`w` or `b` for the side to move", turn),
        field(
            "castling rights such as `KQkq` or `-`",
            alt((value(Bitboard::EMPTY, char('-')), rights)),
        ),
        field("an en passant square or `-`", alt((value(None, char('-')), square.map(Some)))),
        field("a number for the halfmove clock", u32),
        field("a number for the move", u32),
        field("the end of the FEN", eof),
    )
        .parse(input)?;
    let setup = Setup {
        placement,
        turn: turn.unwrap_or(Color::White),
        castling_rights: rights.unwrap_or_default(),
        en_passant: en_passant.flatten(),
        halfmove_clock: clock.unwrap_or(0),
        fullmove_number: number.unwrap_or(1).max(1),
    };
    Ok((input, setup))
}

/// The rook that a letter of the castling field names. Where there is none, its corner is named,
/// so that validation can say so.
fn castling_rook(placement: &Placement, letter: char) -> Square {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let letter = letter.to_ascii_lowercase();
    if let Some(file) = File::from_char(letter) {
        return Square::new(file, color.back_rank());
    }
    let side = if letter == 'k' { CastlingSide::King } else { CastlingSide::Queen };
    side.outermost_rook(placement, color).unwrap_or(side.corner(color))
}

/// The X-FEN letter: `K` or `Q` for an outermost rook, and otherwise its file.
fn castling_letter(placement: &Placement, color: Color, rook: Square) -> char {
    let king = home_king(placement, color).unwrap_or(Square::new(File::E, color.back_rank()));
    let letter = match CastlingSide::of(king, rook) {
        CastlingSide::King => 'k',
        CastlingSide::Queen => 'q',
    };
    let cased =
        |letter: char| if color == Color::White { letter.to_ascii_uppercase() } else { letter };
    cased(if castling_rook(placement, cased(letter)) == rook { letter } else { rook.file().char() })
}

impl FromStr for Setup {
    type Err = ParseError;

    /// Reads a FEN. Fields may be left off the end, and move 0 counts as move 1.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_all(text, "a FEN", setup)
    }
}

impl Setup {
    /// Writes the FEN. This is faster than formatting it.
    pub fn write_to(&self, out: &mut impl io::Write) -> io::Result<()> {
        out.write_all(self.fen().bytes())
    }

    #[inline(always)]
    fn fen(&self) -> Ascii {
        let mut text = Ascii::new();
        text.push_placement(&self.placement);
        for letter in [' ', if self.turn == Color::White { 'w' } else { 'b' }, ' '] {
            text.push(letter);
        }
        let mut has_rights = false;
        for color in Color::ALL {
            let mut rooks = self.castling_rights & Bitboard::rank(color.back_rank());
            while let Some(rook) = rooks.last() {
                text.push(castling_letter(&self.placement, color, rook));
                rooks ^= rook;
                has_rights = true;
            }
        }
        text.push_if(!has_rights, b'-');
        text.push(' ');
        text.push(self.en_passant.map_or('-', |square| square.file().char()));
        self.en_passant.into_iter().for_each(|square| text.push(square.rank().char()));
        for counter in [self.halfmove_clock, self.fullmove_number] {
            text.push(' ');
            text.push_number(counter);
        }
        text
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fen().pad(f)
    }
}

impl<R: Rules> FromStr for Position<R> {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Ok(Self::new(text.parse()?)?)
    }
}

impl<R: Rules> fmt::Display for Position<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setup().fmt(f)
    }
}
