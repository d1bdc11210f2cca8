//! The ways to write one square, and what 64 of them mean together.

use board_core::{Color, Piece, Role, Square};

use cli_support::Place;

use super::{Board, ReadError, ReadErrorKind};
use crate::evidence::{Cell, Observation, Sight};

/// One square as it is written. Some marks only get their meaning from the rest of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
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
    pub(super) fn from_char(mark: char) -> Option<Self> {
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

    pub(super) fn parse(word: &str) -> Option<Self> {
        // Some fonts need a variation selector to draw the pawn as text.
        let word = word.trim_end_matches(['\u{fe0e}', '\u{fe0f}']);
        let mut chars = word.chars();
        match (chars.next(), chars.next(), chars.next()) {
            (None, ..) => Some(Self::Empty(' ')),
            (Some(mark), None, _) => Self::from_char(mark),
            (Some(first), Some(second), None) => match (Self::from_char(first), second) {
                (Some(token @ (Self::Empty(_) | Self::Unknown)), _) if first == second => {
                    Some(token)
                }
                (Some(Self::Empty('-')), '1') => Some(Self::Color(Color::Black)),
                (Some(Self::Color(color)), '?') => Some(Self::Color(color)),
                (Some(Self::B(_)), '?') => Some(Self::Color(Color::Black)),
                _ => Piece::from_code(word.as_bytes()).map(Self::Piece),
            },
            _ => Self::from_words(word),
        }
    }

    /// `None`, `empty`, `white_pawn` and the like.
    fn from_words(text: &str) -> Option<Self> {
        let is = |names: &[&str]| names.iter().any(|name| text.eq_ignore_ascii_case(name));
        if is(&["none", "null", "empty", "false"]) {
            return Some(Self::Empty('0'));
        }
        if is(&["true", "occupied"]) {
            return Some(Self::Occupied);
        }
        let (color, role) = text.split_at_checked(5)?;
        match (color_named(color)?, role.trim_start_matches(['_', '-', ' '])) {
            (color, "") => Some(Self::Color(color)),
            (color, role) => Some(Self::Piece(Piece::new(color, role_named(role)?))),
        }
    }

    pub(super) fn is_piece(self) -> bool {
        matches!(self, Self::Piece(_))
    }
}

pub(super) fn color_named(word: &str) -> Option<Color> {
    let is = |name: &str| word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1]);
    Color::ALL
        .into_iter()
        .zip(["white", "black"])
        .find_map(|(color, name)| is(name).then_some(color))
}

pub(super) fn role_named(word: &str) -> Option<Role> {
    match word.as_bytes() {
        [letter] => Role::from_char(char::from(*letter)),
        _ => Role::ALL.into_iter().find(|role| word.eq_ignore_ascii_case(&role.to_string())),
    }
}

/// The square that is written `index`th, where rank 8 comes first.
pub(super) fn written_square(index: usize) -> Square {
    Square::ALL[index % 64].flip_vertical()
}

/// The board that 64 tokens make, rank 8 first. An error comes with the index of its token.
pub(super) fn resolve(tokens: &[Token]) -> Result<Sight, (usize, ReadErrorKind)> {
    let has_pieces = tokens.iter().any(|token| token.is_piece());
    let has_colors = !has_pieces && tokens.iter().any(|token| matches!(token, Token::Color(_)));
    let mut sight = Sight::default();
    for (index, &token) in tokens.iter().enumerate() {
        let square = written_square(index);
        sight.fill(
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
    Ok(sight)
}

/// The same as an observation, for tokens that all stand at one place.
pub(super) fn board(tokens: &[Token], place: Place) -> Board {
    resolve(tokens)
        .map(|sight| Observation::at(sight, place))
        .map_err(|(_, kind)| ReadError::new(kind, place))
}
