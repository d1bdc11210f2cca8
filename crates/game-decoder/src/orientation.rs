//! Which way up boards are written.

use std::fmt;
use std::str::FromStr;

use board_core::observation::Cells;
use board_core::{Bitboard, Piece, Square};
use game_record::UnknownName;

use crate::class::{class_of, piece_of};

/// How the boards of an input differ from the usual way of writing them.
///
/// It parses from and displays as words, which commas combine:
///
/// | word | the boards are written |
/// |---|---|
/// | `white` | as usual: rank 8 first, file a first |
/// | `black` | from Black's side, turned by 180 degrees |
/// | `flipped` | with rank 1 first |
/// | `mirrored` | with file h first |
/// | `transposed` | file by file |
/// | `inverted` | with the colours swapped |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation(u8);

const FLIPPED: u8 = 1;
const MIRRORED: u8 = 2;
const TRANSPOSED: u8 = 4;
const INVERTED: u8 = 8;

const WORDS: [(&str, u8, &str); 5] = [
    ("black", FLIPPED | MIRRORED, "from Black's side"),
    ("flipped", FLIPPED, "with rank 1 first"),
    ("mirrored", MIRRORED, "with file h first"),
    ("transposed", TRANSPOSED, "file by file"),
    ("inverted", INVERTED, "with the colours swapped"),
];

impl Orientation {
    /// The usual way.
    pub const WHITE: Self = Self(0);
    /// From Black's side.
    pub const BLACK: Self = Self(FLIPPED | MIRRORED);

    /// The orientations worth a guess, likeliest first. Flipped and inverted is missing, since it
    /// would pass off a game in which Black moves first as legal.
    pub(crate) const GUESSES: [Self; 11] = [
        Self::WHITE,
        Self::BLACK,
        Self(FLIPPED),
        Self(INVERTED),
        Self(MIRRORED),
        Self(FLIPPED | MIRRORED | INVERTED),
        Self(MIRRORED | INVERTED),
        Self(TRANSPOSED),
        Self(TRANSPOSED | FLIPPED),
        Self(TRANSPOSED | MIRRORED),
        Self(TRANSPOSED | FLIPPED | MIRRORED),
    ];

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(crate) fn turned_round(self) -> Self {
        Self(self.0 ^ Self::BLACK.0)
    }

    pub(crate) fn mirrored(self) -> Self {
        Self(self.0 ^ MIRRORED)
    }

    pub(crate) fn is_inverted(self) -> bool {
        self.0 & INVERTED != 0
    }

    /// How a piece is written, or the piece that is written so.
    pub(crate) fn written_piece(self, piece: Piece) -> Piece {
        if self.is_inverted() { Piece::new(!piece.color, piece.role) } else { piece }
    }

    /// The same for a class.
    #[inline(always)]
    pub(crate) fn written_class(self, class: usize) -> usize {
        if self.is_inverted() {
            class_of(piece_of(class).map(|piece| self.written_piece(piece)))
        } else {
            class
        }
    }

    /// The squares that are written where these usually are.
    #[inline]
    pub(crate) fn all_meant(self, written: Bitboard) -> Bitboard {
        let mut squares = written;
        if self.0 & TRANSPOSED != 0 {
            squares = squares.flip_diagonal();
        }
        if self.0 & FLIPPED != 0 {
            squares = squares.flip_vertical();
        }
        if self.0 & MIRRORED != 0 {
            squares = squares.flip_horizontal();
        }
        squares
    }

    /// Where a square is written.
    #[inline(always)]
    pub fn written(self, mut square: Square) -> Square {
        if self.0 & FLIPPED != 0 {
            square = square.flip_vertical();
        }
        if self.0 & MIRRORED != 0 {
            square = square.flip_horizontal();
        }
        if self.0 & TRANSPOSED != 0 { square.flip_diagonal() } else { square }
    }

    /// The square that is written where `written` usually is.
    pub(crate) fn meant(self, written: Square) -> Square {
        let axes = Self(self.0 & (FLIPPED | MIRRORED));
        axes.written(Self(self.0 & TRANSPOSED).written(written))
    }

    /// The board that cells written this way stand for.
    pub fn correct(self, written: &Cells) -> Cells {
        if self == Self::WHITE {
            return *written;
        }
        let meant = |(square, piece)| (self.meant(square), self.written_piece(piece));
        let mut vague = written.vague.map(|squares| self.all_meant(squares));
        if self.is_inverted() {
            vague.reverse();
        }
        let pieces = written.pieces.iter().map(meant).collect();
        Cells { pieces, vague, unknown: self.all_meant(written.unknown) }
    }

    /// The cells that stand for a board when it is written this way.
    pub fn write(self, meant: &Cells) -> Cells {
        // Mirrors undo themselves, but a quarter turn is undone by the other one.
        let is_quarter_turn =
            self.0 & TRANSPOSED != 0 && (self.0 & FLIPPED == 0) != (self.0 & MIRRORED == 0);
        if is_quarter_turn { self.turned_round() } else { self }.correct(meant)
    }

    fn words(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let mut left = self.0;
        WORDS.into_iter().filter_map(move |(word, flags, meaning)| {
            (left & flags == flags).then(|| left ^= flags).map(|()| (word, meaning))
        })
    }

    /// The text of the note that goes with a guess.
    pub(crate) fn note(self) -> String {
        let meanings: Vec<_> = self.words().map(|(_, meaning)| meaning).collect();
        format!(
            "the boards were read as written {}; --orientation overrides this",
            meanings.join(" and ")
        )
    }
}

impl FromStr for Orientation {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        text.split(',').try_fold(Self::WHITE, |so_far, word| {
            match WORDS.iter().find(|known| known.0 == word) {
                Some((_, flags, _)) => Ok(Self(so_far.0 ^ flags)),
                None if word == "white" => Ok(so_far),
                None => Err(UnknownName(&[
                    "white",
                    "black",
                    "flipped",
                    "mirrored",
                    "transposed",
                    "inverted",
                ])),
            }
        })
    }
}

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = self.words().map(|(word, _)| word).collect();
        f.pad(&if words.is_empty() { "white".to_owned() } else { words.join(",") })
    }
}
