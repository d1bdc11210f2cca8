//! What a list or an object adds up to: a square, a rank, a board, or nothing of the kind.

use board_core::{Color, Piece, Role, Square};
use cli_support::Place;

use super::grid;
use super::row::{self, Flaw, Row, Shape};
use super::token::{self, Token};
use super::{Board, ReadError, ReadErrorKind};
use crate::{Classes, Clock, ClockState, Observation};

/// No list that is a board is longer than this, so no more is kept.
const MOST_ITEMS: usize = 72;

/// The number of scores on a board.
const SCORES: usize = 64 * 13;

pub(super) enum Value {
    Cell(Token, Option<Square>),
    Row(Row, Place),
    Board(Board),
    Clock(Clock),
    /// A list that holds only numbers, at any depth, and what else it could be.
    Numbers(Vec<f32>, Box<Value>),
    Other,
}

/// What has been seen in a list or an object so far.
#[derive(Debug, Default)]
pub(super) struct Contents {
    items: usize,
    cells: Vec<(Token, Option<Square>)>,
    /// The first item that is no cell: its index, text and place.
    stray: Option<(usize, String, Place)>,
    rows: Vec<(Row, Place)>,
    /// The parts of an object that describes one piece.
    color: Option<Color>,
    role: Option<Role>,
    code: Option<Token>,
    square: Option<Square>,
    clocks: [Option<u32>; 2],
    state: ClockState,
    numbers: Vec<f32>,
    /// How many of the items are numbers, or lists of them.
    numeric_items: usize,
}

impl Contents {
    /// Takes a string or a word that is an item of a list.
    pub(super) fn item(&mut self, text: &str, place: Place) {
        if let Ok(number) = text.parse() {
            self.add_numbers(&[number]);
        }
        if self.items >= MOST_ITEMS {
            return self.add(Value::Other);
        }
        if let Some(token) = Token::parse(text) {
            return self.add(Value::Cell(token, None));
        }
        if text.len() >= 6
            && let Shape::Row(row) = row::classify(text, !self.rows.is_empty())
        {
            return self.add(Value::Row(row, place));
        }
        self.stray.get_or_insert_with(|| (self.items, text.chars().take(20).collect(), place));
        self.add(Value::Other);
    }

    /// Takes a string or a word that is a member of an object.
    pub(super) fn member(&mut self, key: &str, text: &str, place: Place) {
        self.items += 1;
        match key {
            "color" | "colour" | "side" => self.color = token::color_named(text),
            "type" | "role" | "piece" | "kind" => {
                (self.role, self.code) = (token::role_named(text), Token::parse(text))
            }
            "square" | "position" => self.square = text.parse().ok(),
            "run" => {
                self.state = match text {
                    "true" | "True" => ClockState::Running(Color::White),
                    "false" | "False" => ClockState::Running(Color::Black),
                    "null" | "None" => ClockState::Stopped,
                    _ => ClockState::Unknown,
                }
            }
            "white" | "black" => {
                self.clocks[usize::from(key == "black")] = text
                    .parse::<f64>()
                    .ok()
                    .filter(|seconds| seconds.is_finite())
                    .map(|seconds| seconds as u32)
            }
            _ if key.len() == 2
                && self.cells.len() < MOST_ITEMS
                && let Ok(square) = key.parse() =>
            {
                match Token::parse(text) {
                    Some(token) => self.cells.push((token, Some(square))),
                    None => drop(self.stray.get_or_insert_with(|| {
                        (Square::index(square) ^ 56, text.chars().take(20).collect(), place)
                    })),
                }
            }
            _ => {}
        }
    }

    fn add_numbers(&mut self, numbers: &[f32]) {
        if self.numbers.len() < SCORES {
            self.numbers.extend(numbers);
            self.numeric_items += 1;
        }
    }

    /// Takes what an inner list or object added up to.
    pub(super) fn add(&mut self, value: Value) {
        if let Value::Numbers(numbers, otherwise) = value {
            self.add_numbers(&numbers);
            return self.add(*otherwise);
        }
        self.items += 1;
        match value {
            Value::Cell(token, square) if self.items <= MOST_ITEMS => {
                self.cells.push((token, square))
            }
            Value::Row(row, place) if self.items <= MOST_ITEMS => self.rows.push((row, place)),
            _ => {}
        }
    }

    pub(super) fn into_object(self, key: &str, place: Place) -> Value {
        let piece =
            self.color.zip(self.role).map(|(color, role)| Token::Piece(Piece::new(color, role)));
        match (piece.or(self.code), self.clocks) {
            (Some(token), _) if self.items <= 5 => Value::Cell(token, self.square),
            (_, [Some(white), Some(black)]) if key == "clock" => {
                Value::Clock(Clock::new(white, black, self.state))
            }
            _ => self.by_square(place).map_or(Value::Other, Value::Board),
        }
    }

    pub(super) fn into_list(mut self, place: Place, classes: Option<Classes>) -> Value {
        if self.numeric_items < self.items {
            return self.into_cells(place);
        }
        let numbers = std::mem::take(&mut self.numbers);
        let are_classes = numbers.len() == 64 && numbers.iter().all(|number| number.fract() == 0.0);
        let names_pieces = || {
            numbers.iter().all(|number| (0.0..13.0).contains(number))
                && numbers.iter().any(|&number| number > 2.0)
        };
        let board = match classes {
            Some(classes) if numbers.len() == SCORES => {
                Observation::from_scores(&numbers, &classes)
            }
            Some(classes) if are_classes => {
                let numbers: Vec<_> = numbers.iter().map(|&number| number as i64).collect();
                Observation::from_class_numbers(&numbers, &classes)
            }
            None if numbers.len() == SCORES || (are_classes && names_pieces()) => {
                return Value::Board(Err(ReadError::new(ReadErrorKind::NoClasses, place)));
            }
            Some(_) => return Value::Numbers(numbers, Box::new(Value::Other)),
            None => {
                return match self.into_cells(place) {
                    Value::Board(board) => Value::Board(board),
                    other => Value::Numbers(numbers, Box::new(other)),
                };
            }
        };
        Value::Board(match board {
            Ok(board) => Ok(Observation { place: Some(place), ..board }),
            Err(invalid) => Err(ReadError::new(ReadErrorKind::Scores(invalid), place)),
        })
    }

    fn into_cells(self, place: Place) -> Value {
        let (items, cells) = (self.items, self.cells.len());
        let names_pieces =
            |row: &(Row, Place)| row.0.cells.iter().flatten().any(|cell| cell.is_piece());
        if self.rows.len() >= 6 || (self.rows.len() >= 2 && self.rows.iter().any(names_pieces)) {
            return Value::Board(match self.rows.len() {
                8 if items == 8 => grid::assemble(&self.rows, None),
                rows => Err(ReadError::new(
                    ReadErrorKind::RankCount(if items > 8 { items } else { rows }),
                    place,
                )),
            });
        }
        let first_rank = self.cells.first().and_then(|(_, square)| square.map(Square::rank));
        let is_one_rank = self
            .cells
            .iter()
            .all(|(_, square)| square.is_none_or(|square| Some(square.rank()) == first_rank));
        if cells == items
            && !(is_one_rank && items >= 7)
            && let Some(board) = self.by_square(place)
        {
            return Value::Board(board);
        }
        let tokens: Vec<_> = self.cells.iter().map(|(token, _)| *token).collect();
        if cells < 5 || 4 * cells < 3 * items {
            return Value::Other;
        }
        match (items, self.stray) {
            (8, Some((index, code, at))) => {
                Value::Row(Row::plain(Err(Flaw::Code(index, code)), 0..0), at)
            }
            (..=12, _) => Value::Row(
                Row::plain(
                    tokens.try_into().ok().filter(|_| items == 8).ok_or(Flaw::Length(items)),
                    0..0,
                ),
                place,
            ),
            (64, Some((index, code, at))) => Value::Board(Err(unknown_piece(index, code, at))),
            (64, None) if cells == 64 => Value::Board(token::board(&tokens, place)),
            (56.., _) if tokens.iter().any(|token| token.is_piece()) => {
                Value::Board(Err(ReadError::new(ReadErrorKind::SquareCount(cells), place)))
            }
            _ => Value::Other,
        }
    }

    /// The board of cells that each name their square. The other squares are empty.
    fn by_square(&self, place: Place) -> Option<Board> {
        let mut tokens = [Token::Empty(' '); 64];
        for &(token, square) in &self.cells {
            tokens[square?.index() ^ 56] = token;
        }
        (self.cells.len() >= 2).then(|| match self.stray.clone() {
            Some((index, code, at)) => Err(unknown_piece(index, code, at)),
            None => token::board(&tokens, place),
        })
    }
}

fn unknown_piece(index: usize, code: String, place: Place) -> ReadError {
    ReadError::new(
        ReadErrorKind::UnknownPiece { code, square: token::written_square(index) },
        place,
    )
}
