//! Boards anywhere within JSON or Python literals, found as the lines stream past.

use cli_support::Place;

use super::container::{Contents, Value};
use super::grid;
use super::inline::{self, Inline};
use super::labels::Labels;
use super::lexer::{self, Lexeme, Lexer};
use super::mask::Masks;
use super::row::{self, Shape};
use super::{Board, Found, MAX_DEPTH, ReadError, ReadErrorKind};
use crate::{Classes, Observation};

/// Boards wait for the objects around them to close, since a time or a name may come after the
/// board. No more than this many wait.
const MOST_WAITING: usize = 4096;

#[derive(Debug)]
struct Frame {
    is_object: bool,
    place: Place,
    /// The key whose value is being read.
    key: Option<String>,
    contents: Contents,
    labels: Labels,
    /// The index of its first waiting board.
    first_waiting: usize,
    /// The first few of its keys that hold boards.
    board_keys: Vec<String>,
}

#[derive(Debug, Default)]
pub(super) struct Structure {
    stack: Vec<Frame>,
    waiting: Vec<Found>,
    /// What the text before the outermost bracket says.
    prefix: Labels,
    /// The innermost key of the last board, so that a damaged one is known there.
    board_key: Option<String>,
    /// Whether the last line stopped where no writer of JSON breaks a line.
    is_broken_off: bool,
    last_place: Place,
    unclosed: Option<Place>,
}

/// What the reader of one line needs beside the structure.
pub(super) struct Context<'a, F> {
    pub(super) field: Option<&'a str>,
    pub(super) classes: Option<Classes>,
    pub(super) masks: &'a mut Masks,
    pub(super) found: &'a mut F,
}

impl Structure {
    pub(super) fn is_open(&self) -> bool {
        !self.stack.is_empty() || self.unclosed.is_some()
    }

    /// Reads a line that continues a structure, or in which one starts.
    pub(super) fn line(
        &mut self,
        number: u64,
        text: &str,
        context: &mut Context<'_, impl FnMut(Found)>,
    ) {
        if let Some(place) = self.unclosed.take() {
            self.fail(
                ReadErrorKind::Json("the line ends inside a JSON string"),
                place,
                context.found,
            );
        } else if self.is_broken_off && text.starts_with('{') {
            self.fail(
                ReadErrorKind::Json("the line ends inside a JSON value"),
                self.last_place,
                context.found,
            );
        }
        let mut lexer = Lexer::new(number, text);
        loop {
            if self.stack.is_empty() {
                let Some(start) = lexer::find_start(lexer.rest()) else { break };
                self.prefix = Labels::of_text(&lexer.rest()[..start]);
                lexer.advance(start);
            }
            let Some((lexeme, place)) = lexer.next() else { break };
            self.last_place = place;
            if let Err(kind) = self.take(lexeme, place, context) {
                return self.fail(kind, place, context.found);
            }
        }
        let is_record = self
            .stack
            .first()
            .is_some_and(|outermost| outermost.is_object && outermost.place.line == number);
        self.is_broken_off = is_record && text.trim().len() > 1;
    }

    pub(super) fn end(&mut self, found: &mut impl FnMut(Found)) {
        if let Some(place) = self.unclosed.take() {
            self.fail(ReadErrorKind::Json("the input ends inside a JSON string"), place, found);
        } else if self.is_open() {
            self.fail(
                ReadErrorKind::Json("the input ends inside a JSON value"),
                self.last_place,
                found,
            );
        }
    }

    /// Hands on the boards so far, then the error, and forgets the structure.
    fn fail(&mut self, kind: ReadErrorKind, place: Place, found: &mut impl FnMut(Found)) {
        if matches!(kind, ReadErrorKind::AmbiguousField(_)) {
            self.waiting.clear();
        }
        self.release(found);
        let labels = self
            .stack
            .drain(..)
            .rev()
            .fold(Labels::default(), |labels, frame| labels.or(frame.labels));
        found(Found::Error(ReadError {
            source: labels.into_source().map(|(name, _)| name),
            ..ReadError::new(kind, place)
        }));
        self.is_broken_off = false;
    }

    fn take(
        &mut self,
        lexeme: Lexeme<'_>,
        place: Place,
        context: &mut Context<'_, impl FnMut(Found)>,
    ) -> Result<(), ReadErrorKind> {
        match lexeme {
            Lexeme::Open { .. } if self.stack.len() == MAX_DEPTH => {
                return Err(ReadErrorKind::TooDeep);
            }
            Lexeme::Open { is_object } => self.stack.push(Frame {
                is_object,
                place,
                key: None,
                contents: Contents::default(),
                labels: Labels::default(),
                first_waiting: self.waiting.len(),
                board_keys: Vec::new(),
            }),
            Lexeme::Close { is_object } => self.close(is_object, context)?,
            Lexeme::Key(key) => self
                .stack
                .last_mut()
                .into_iter()
                .filter(|frame| frame.is_object)
                .for_each(|frame| frame.key = Some(key.to_string())),
            Lexeme::Scalar(text) => self.scalar(&text, place, context),
            Lexeme::Unclosed => self.unclosed = Some(place),
        }
        if !self.waiting.is_empty()
            && (self.waiting.len() >= MOST_WAITING
                || !self.stack.iter().any(|frame| frame.is_object))
        {
            self.release(context.found);
        }
        Ok(())
    }

    fn scalar(&mut self, text: &str, place: Place, context: &mut Context<'_, impl FnMut(Found)>) {
        let mut has_board = false;
        let unescaped = inline::unescape(text);
        for Inline { board, .. } in inline::find(unescaped.as_deref().unwrap_or(text)) {
            let board =
                board.map(|(sight, hints)| Observation { hints, ..Observation::at(sight, place) });
            self.board(board.map_err(|kind| ReadError::new(kind, place)), context.field);
            has_board = true;
            if self.waiting.len() >= MOST_WAITING {
                self.release(context.found);
            }
        }
        let key = self.stack.last().and_then(|frame| frame.key.as_ref());
        let is_expected = key.is_some() && key == self.board_key.as_ref();
        let other = || {
            diagram(text, place)
                .or_else(|| context.masks.read(text, is_expected, || place).map(Ok))
                .or_else(|| {
                    (is_expected && (text.contains('/') || inline::is_fragment(text)))
                        .then(|| Err(ReadError::new(ReadErrorKind::NotABoard, place)))
                })
        };
        if let Some(board) = (!has_board).then(other).flatten() {
            self.board(board, context.field);
            has_board = true;
        }
        let Some(frame) = self.stack.last_mut() else { return };
        match &frame.key {
            _ if has_board => frame.contents.add(Value::Other),
            Some(key) => {
                frame.labels.note(key, text);
                frame.contents.member(key, text, place);
            }
            None => frame.contents.item(text, place),
        }
    }

    fn close(
        &mut self,
        is_object: bool,
        context: &mut Context<'_, impl FnMut(Found)>,
    ) -> Result<(), ReadErrorKind> {
        let frame = self
            .stack
            .pop_if(|frame| frame.is_object == is_object)
            .ok_or(ReadErrorKind::Json("this bracket does not match the one that is open"))?;
        if are_rivals(&frame.board_keys) {
            return Err(ReadErrorKind::AmbiguousField(frame.board_keys));
        }
        let key = self.stack.last().and_then(|parent| parent.key.as_deref()).unwrap_or_default();
        let value = if is_object {
            frame.contents.into_object(key, frame.place)
        } else {
            frame.contents.into_list(frame.place, context.classes)
        };
        let value = match value {
            Value::Board(board) => {
                self.board(board, context.field);
                Value::Other
            }
            Value::Clock(clock) => {
                self.waiting.push(Found::Clock(clock, Labels::default()));
                Value::Other
            }
            other => other,
        };
        // A time belongs to a board only in an object that holds no other.
        let inner = self.waiting.get_mut(frame.first_waiting..).unwrap_or_default();
        let is_single =
            inner.iter().filter(|item| matches!(item, Found::Board(..))).nth(1).is_none();
        inner.iter_mut().for_each(|item| {
            item.inherit(if is_single { frame.labels.clone() } else { frame.labels.without_time() })
        });
        match (self.stack.last_mut(), value) {
            (Some(Frame { key: Some(key), contents, .. }), Value::Cell(token, _)) => contents
                .add(key.parse().map_or(Value::Other, |square| Value::Cell(token, Some(square)))),
            (Some(Frame { key: None, contents, .. }), value) => contents.add(value),
            _ => {}
        }
        Ok(())
    }

    /// Takes a board under the keys that are open, if `field` is one of them or a dotted run of them.
    fn board(&mut self, board: Board, field: Option<&str>) {
        let keys = || self.stack.iter().filter_map(|frame| frame.key.as_deref());
        if let Some(field) = field {
            let path = format!(".{}.", keys().collect::<Vec<_>>().join(".")).to_lowercase();
            if !path.contains(&format!(".{}.", field.to_lowercase())) {
                return;
            }
        }
        if self.board_key.as_deref() != keys().next_back() {
            self.board_key = keys().next_back().map(str::to_owned);
        }
        for Frame { key, board_keys, .. } in &mut self.stack {
            if let Some(key) = key
                && board_keys.len() < 8
                && !board_keys.contains(key)
            {
                board_keys.push(key.clone());
            }
        }
        self.waiting.push(Found::Board(board, Labels::default()));
    }

    pub(super) fn release(&mut self, found: &mut impl FnMut(Found)) {
        for mut item in self.waiting.drain(..) {
            self.stack.iter().rev().for_each(|frame| item.inherit(frame.labels.without_time()));
            item.inherit(self.prefix.clone());
            found(item);
        }
        self.stack.iter_mut().for_each(|frame| frame.first_waiting = 0);
    }
}

/// Whether keys that each hold boards are different readings, and not a numbered series.
fn are_rivals(keys: &[String]) -> bool {
    let stem = |key: &String| key.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    let [first, _, more @ ..] = keys else { return false };
    keys.iter().any(|key| stem(key) != stem(first)) || (more.is_empty() && !stem(first).is_empty())
}

/// A whole diagram within one string.
fn diagram(text: &str, place: Place) -> Option<Board> {
    text.lines().nth(7)?;
    let (mut rows, mut files) = (Vec::new(), None);
    for line in text.lines().take(40) {
        match row::classify(line, false) {
            Shape::Row(row) => rows.push((row, place)),
            Shape::Files { h_first } => files = Some(h_first),
            _ => {}
        }
    }
    match rows.len() {
        ..4 => None,
        4..=8 => Some(grid::assemble(&rows, files)),
        ranks => Some(Err(ReadError::new(ReadErrorKind::RankCount(ranks), place))),
    }
}
