//! Lines that hold whole boards, as records: their columns, and which column is wanted.

use std::ops::Range;

use board_core::Square;
use cli_support::Place;

use super::inline::{self, Inline};
use super::labels::Labels;
use super::mask::Masks;
use super::token::{self, Token};
use super::{Board, Found, ReadError, ReadErrorKind};
use crate::Observation;

/// A header with more columns than this is taken for a caption.
const MOST_COLUMNS: usize = 1000;
/// This many boards on a line, or fewer, may be columns. More are a game.
const MOST_BOARD_COLUMNS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Table {
    /// The separator and the names of the last line that looked like a header.
    header: Option<(char, Vec<String>)>,
    /// The column of that header in which boards have been found.
    board_column: Option<usize>,
    /// The boards of a line that are columns if the next line has as many, and else a game.
    held: Vec<(Board, Labels)>,
    has_placements: bool,
}

/// The fields of a line, without their quotes.
fn fields(line: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let split = line.split(|c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    });
    split.take(MOST_COLUMNS + 1).map(|field| field.trim().trim_matches('"').trim()).collect()
}

fn span(line: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - line.as_ptr().addr();
    start..start + part.len()
}

impl Table {
    pub(super) fn is_idle(&self) -> bool {
        self.header.is_none() && self.held.is_empty()
    }

    pub(super) fn saw_placement(&mut self) {
        self.has_placements = true;
    }

    /// Takes a line with no board in it, which may be a header.
    pub(super) fn text(&mut self, line: &str) {
        let widest = ['|', '\t', ';', ',']
            .map(|separator| (separator, fields(line, separator)))
            .into_iter()
            .max_by_key(|(_, names)| names.len());
        if let Some((separator, names)) = widest
            && (2..=MOST_COLUMNS).contains(&names.len())
            && names.iter().all(|name| !name.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
            && names.iter().filter(|name| !name.is_empty()).count()
                > usize::from(self.board_column.is_some())
        {
            self.header = Some((separator, names.into_iter().map(str::to_owned).collect()));
            self.board_column = None;
        }
    }

    /// The named fields of a line that fits the header.
    fn columns<'a>(&'a self, line: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let (separator, names) = self.header.as_ref()?;
        let values = fields(line, *separator);

        let fits =
            values.len() >= 2 && values.iter().skip(names.len()).all(|value| value.is_empty());
        fits.then(|| names.iter().map(String::as_str).zip(values).collect())
    }

    /// Reads the boards of a line, and says whether it had any. `field` picks a column.
    pub(super) fn line(
        &mut self,
        number: u64,
        line: &str,
        field: Option<&str>,
        masks: &mut Masks,
        found: &mut impl FnMut(Found),
    ) -> bool {
        let columns = self.columns(line).unwrap_or_default();
        let column_of = |bytes: &Range<usize>| {
            columns.iter().position(|(_, value)| span(line, value).end >= bytes.end)
        };
        let mut boards = boards_in(number, line, masks).peekable();
        let first: Vec<_> = boards.by_ref().take(MOST_BOARD_COLUMNS + 1).collect();
        let labels = || {
            let mut labels = Labels::default();
            let others = columns.iter().enumerate().filter(|(index, _)| {
                first.iter().all(|(_, bytes)| column_of(bytes) != Some(*index))
            });
            others.for_each(|(_, (name, value))| labels.note(name, value));
            let (start, end) = first
                .first()
                .zip(first.last())
                .map_or((0, 0), |(first, last)| (first.1.start, last.1.end));
            match columns.is_empty() {
                true if first.len() > MOST_BOARD_COLUMNS => {
                    Labels::of_text(&line[..start]).without_time()
                }
                true => Labels::of_text(&line[..start]).or(Labels::of_text(&line[end..])),
                false => {
                    labels.time = labels.time.or_else(|| super::time::find(line));
                    labels
                }
            }
        };
        let labels = labels();
        if first.is_empty() {
            let board = square_columns(number, line, &columns)
                .or_else(|| self.missing_board(number, line, &columns));
            return board.map(|board| found(Found::Board(board, labels))).is_some();
        }

        // A column is called by its header, by the word before it, or by its number on the line.
        let name_of = |index: usize, bytes: &Range<usize>| match column_of(bytes) {
            Some(column) => columns[column].0.to_owned(),
            None => {
                let word =
                    line[..bytes.start].trim_end_matches([' ', '"', '[']).strip_suffix(['=', ':']);
                let word = word.and_then(|text| {
                    text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()
                });
                word.filter(|word| word.starts_with(char::is_alphabetic))
                    .map_or((index + 1).to_string(), str::to_owned)
            }
        };
        let mut names: Vec<_> =
            first.iter().enumerate().map(|(index, (_, bytes))| name_of(index, bytes)).collect();
        let place = Place::of(number, line, first[first.len().min(2) - 1].1.clone());
        let wanted = |index: usize| {
            field.is_none_or(|field| {
                names[index].eq_ignore_ascii_case(field) || field.parse() == Ok(index + 1)
            })
        };
        let column = (0..first.len())
            .find(|&index| wanted(index))
            .and_then(|index| column_of(&first[index].1));
        let is_tabular = !columns.is_empty();
        let first: Vec<_> = first
            .into_iter()
            .enumerate()
            .filter(|(index, _)| wanted(*index))
            .map(|(_, (board, _))| (board, labels.clone()))
            .collect();

        self.board_column = column.or(self.board_column);
        self.has_placements |=
            first.iter().any(|(board, _)| board.as_ref().is_ok_and(|board| !board.is_mask));
        names.dedup();
        let may_be_columns =
            field.is_none() && names.len() > 1 && (is_tabular || first.len() <= MOST_BOARD_COLUMNS);
        if may_be_columns && (is_tabular || self.held.len() == first.len()) {
            self.held.clear();
            found(Found::Error(ReadError::new(ReadErrorKind::AmbiguousField(names), place)));
            return true;
        }
        self.flush(found);
        self.held = first;
        if !may_be_columns {
            self.flush(found);
            boards
                .take_while(|_| field.is_none())
                .for_each(|(board, _)| found(Found::Board(board, labels.clone())));
        }
        true
    }

    /// The error for a line that has something else where a board should be.
    fn missing_board(&self, number: u64, line: &str, columns: &[(&str, &str)]) -> Option<Board> {
        let text = match self.board_column.and_then(|column| columns.get(column)) {
            Some((_, value)) => {
                Some(*value).filter(|value| value.contains('/') || inline::is_fragment(value))
            }
            // The start of a placement, too short to be known by its ranks.
            None => Some(line.trim()).filter(|text| {
                self.has_placements
                    && text.len() > 1
                    && text.len() != 8
                    && inline::is_fragment(text)
            }),
        };
        text.map(|text| {
            Err(ReadError::new(ReadErrorKind::NotABoard, Place::of(number, line, span(line, text))))
        })
    }

    pub(super) fn flush(&mut self, found: &mut impl FnMut(Found)) {
        self.held.drain(..).for_each(|(board, labels)| found(Found::Board(board, labels)));
    }
}

/// The placements of a line or, failing those, its masks.
fn boards_in<'a>(
    number: u64,
    line: &'a str,
    masks: &mut Masks,
) -> impl Iterator<Item = (Board, Range<usize>)> + use<'a> {
    // Columns are counted from board to board, since one line may hold a whole tournament.
    let (mut counted, mut column) = (0, 1);
    let mut placements = inline::find(line)
        .map(move |Inline { board, bytes }| {
            column += line[counted..bytes.start].chars().count() as u32;
            counted = bytes.start;
            let place =
                Place { line: number, column, width: line[bytes.clone()].chars().count() as u32 };
            let board =
                board.map(|(sight, hints)| Observation { hints, ..Observation::at(sight, place) });
            (board.map_err(|kind| ReadError::new(kind, place)), bytes)
        })
        .peekable();
    let mut numbers = Vec::new();
    if placements.peek().is_none() && *masks != Masks::Never {
        let bare = line.trim_matches(|c: char| !c.is_alphanumeric());
        for word in
            line.split(|c: char| !c.is_alphanumeric() && c != '.').filter(|word| !word.is_empty())
        {
            let bytes = span(line, word);
            let place =
                || Place { line: number, column: bytes.start as u32 + 1, width: word.len() as u32 };
            numbers.extend(
                masks.read(word, word == bare, place).map(|board| (Ok(board), bytes.clone())),
            );
        }
        if numbers.is_empty() && masks.is_damaged(bare) {
            numbers.push((
                Err(ReadError::new(
                    ReadErrorKind::NotABoard,
                    Place::of(number, line, span(line, bare)),
                )),
                span(line, bare),
            ));
        }
    }
    placements.chain(numbers)
}

/// The board of a table that has a column for each square.
fn square_columns(number: u64, line: &str, columns: &[(&str, &str)]) -> Option<Board> {
    let squares: Vec<_> = columns
        .iter()
        .filter_map(|(name, value)| Some((name.parse::<Square>().ok()?, *value)))
        .collect();
    if squares.len() != 64
        || squares.iter().all(|(_, value)| value.is_empty() || value.parse::<Square>().is_ok())
    {
        return None;
    }
    let place = Place::of(number, line, 0..line.len());
    let mut tokens = [Token::Unknown; 64];
    for (square, value) in squares {
        let Some(token) = Token::parse(value) else {
            let kind =
                ReadErrorKind::UnknownPiece { code: value.chars().take(20).collect(), square };
            return Some(Err(ReadError::new(kind, Place::of(number, line, span(line, value)))));
        };
        tokens[square.index() ^ 56] = token;
    }
    Some(token::board(&tokens, place))
}
