//! The ways to write one square, and what 64 of them mean together.

use crate::bookmark;
use crate::{Board, Cell, Cells, Observation, ReadError, ReadErrorKind};
use board_core::{Color, Piece, Role, Square};
use boardwalk_text::Place;
use nom::branch::alt;
use nom::bytes::complete::{is_a, tag_no_case};
use nom::character::complete::{alpha1, anychar};
use nom::combinator::{eof, opt, value};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

/// One square as it is written. Some marks only get their meaning from the rest of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Piece(Piece),
    /// Empty, with the character that says so; a space for a blank cell.
    Empty(char),
    Unknown,
    /// `b` or `B`: a bishop, or in a grid of colours any black piece.
    B(Color),
    /// `1`: empty among pieces, white among colours, and otherwise occupied.
    One,
    Color(Color),
    Occupied,
}

impl Default for Token {
    fn default() -> Self {
        Self::Empty('1')
    }
}

impl Token {
    pub(crate) fn from_char(mark: char) -> Option<Self> {
        Some(match mark {
            'b' => Self::B(Color::Black),
            'B' => Self::B(Color::White),
            '.' | '-' | '_' | '0' | '*' | ' ' | '·' | '・' | '⭘' | '□' | '■' | '⬜' | '⬛'
            | '•' => Self::Empty(mark),
            '?' => Self::Unknown,
            '1' => Self::One,
            'w' | 'W' | '○' => Self::Color(Color::White),
            '●' => Self::Color(Color::Black),
            'x' | 'X' | '#' => Self::Occupied,
            '♔'..='♟' => {
                let index = mark as usize - '♔' as usize;
                let role =
                    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn]
                        [index % 6];
                Self::Piece(Piece::new(Color::ALL[index / 6], role))
            }
            _ => Self::Piece(Piece::from_char(mark)?),
        })
    }

    /// The cell that a whole word is.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        // Some fonts need a variation selector to draw the pawn as text.
        let word = word.trim_end_matches(['\u{fe0e}', '\u{fe0f}']);
        let blank = value(Self::Empty(' '), eof);
        let mut cell =
            alt((terminated(mark, eof), terminated(two_marks, eof), terminated(name, eof), blank));
        Some(cell.parse(word).ok()?.1)
    }

    pub(crate) fn is_piece(self) -> bool {
        matches!(self, Self::Piece(_))
    }
}

fn mark(input: &str) -> IResult<&str, Token, ()> {
    anychar.map_opt(Token::from_char).parse(input)
}

/// A code such as `WP`, `--` or `w?`.
fn two_marks(input: &str) -> IResult<&str, Token, ()> {
    let code = |(first, second): (char, char)| match (Token::from_char(first), second) {
        (Some(token @ (Token::Empty(_) | Token::Unknown)), _) if first == second => Some(token),
        (Some(Token::Empty('-')), '1') | (Some(Token::B(_)), '?') => {
            Some(Token::Color(Color::Black))
        }
        (Some(Token::Color(color)), '?') => Some(Token::Color(color)),
        _ => Piece::from_code(&[u8::try_from(first).ok()?, u8::try_from(second).ok()?])
            .map(Token::Piece),
    };
    (anychar, anychar).map_opt(code).parse(input)
}

/// `None`, `empty`, `white_pawn` and the like.
fn name(input: &str) -> IResult<&str, Token, ()> {
    let empty =
        alt((tag_no_case("none"), tag_no_case("null"), tag_no_case("empty"), tag_no_case("false")));
    let full = alt((tag_no_case("true"), tag_no_case("occupied")));
    let color =
        alt((value(Color::White, tag_no_case("white")), value(Color::Black, tag_no_case("black"))));
    let role = preceded(opt(is_a("_- ")), alpha1.map_opt(role_named));
    let piece = (color, opt(role)).map(|(color, role)| match role {
        Some(role) => Token::Piece(Piece::new(color, role)),
        None => Token::Color(color),
    });
    alt((value(Token::Empty('0'), empty), value(Token::Occupied, full), piece)).parse(input)
}

/// What a detector means by the name of a class: `P`, `wp`, `white-pawn`, `black`, `bishop` or `empty`.
pub fn cell_named(name: &str) -> Option<Cell> {
    match Token::parse(name) {
        Some(Token::Piece(piece)) => Some(Cell::Piece(piece)),
        Some(Token::B(color)) => Some(Cell::Piece(Piece::new(color, Role::Bishop))),
        Some(Token::Color(color)) => Some(Cell::Color(color)),
        Some(Token::Empty(_)) => Some(Cell::Empty),
        Some(Token::Unknown) => Some(Cell::Unknown),
        Some(Token::One | Token::Occupied) => Some(Cell::Occupied),
        None => (role_named(name).is_some() || name.eq_ignore_ascii_case("piece"))
            .then_some(Cell::Occupied),
    }
}

pub(crate) fn color_named(word: &str) -> Option<Color> {
    let is = |name: &str| word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1]);
    Color::ALL
        .into_iter()
        .zip(["white", "black"])
        .find_map(|(color, name)| is(name).then_some(color))
}

pub(crate) fn role_named(word: &str) -> Option<Role> {
    match word.as_bytes() {
        [letter] => Role::from_char(char::from(*letter)),
        _ => Role::ALL.into_iter().find(|role| word.eq_ignore_ascii_case(&role.to_string())),
    }
}

/// The square that is written `index`th, where rank 8 comes first.
pub(crate) fn written_square(index: usize) -> Square {
    Square::ALL[index % 64].flip_vertical()
}

/// The board that 64 tokens make, rank 8 first. An error comes with the index of its token.
pub(crate) fn resolve(tokens: &[Token]) -> Result<Cells, (usize, ReadErrorKind)> {
    let has_pieces = tokens.iter().any(|token| token.is_piece());
    let has_colors = !has_pieces && tokens.iter().any(|token| matches!(token, Token::Color(_)));
    let mut cells = Cells::default();
    for (index, &token) in tokens.iter().enumerate() {
        let square = written_square(index);
        cells.fill(
            square,
            match token {
                Token::Piece(piece) => Cell::Piece(piece),
                Token::Empty(_) => continue,
                Token::Unknown => Cell::Unknown,
                Token::B(_) if has_colors => Cell::Color(Color::Black),
                Token::B(color) => Cell::Piece(Piece::new(color, Role::Bishop)),
                Token::One if has_pieces => continue,
                Token::One if has_colors => Cell::Color(Color::White),
                Token::Color(color) => Cell::Color(color),
                Token::Occupied if has_pieces => {
                    return Err((
                        index,
                        ReadErrorKind::UnknownPiece { code: "x".to_owned(), square },
                    ));
                }
                Token::One | Token::Occupied => Cell::Occupied,
            },
        );
    }
    Ok(cells)
}

/// The same as an observation, for tokens that all stand at one place.
pub(crate) fn board(tokens: &[Token], place: Place) -> Board {
    resolve(tokens)
        .map(|cells| Observation { bookmark: bookmark::at(place), ..cells.into() })
        .map_err(|(_, kind)| ReadError::new(kind, place))
}
