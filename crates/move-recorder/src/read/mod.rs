//! From text to observations.
//!
//! The `scanner` sorts lines into three kinds: rows of a diagram (`row`, `grid`), records with
//! whole boards in them (`table`, `inline`, `mask`), and JSON (`lexer`, `structure`, `container`).
//! All of them read squares through `token`, and times and names through `labels`. The `sequence`
//! then numbers the boards, checks count lines and tells sources apart.

mod container;
mod count;
mod error;
mod grid;
mod inline;
mod labels;
mod lexer;
mod mask;
mod row;
mod scanner;
mod sequence;
mod sources;
mod structure;
mod table;
mod time;
mod token;

use std::collections::VecDeque;
use std::io::Read;
use std::str::FromStr;

use cli_support::{Encoding, Excerpt, Line, Lines, Place, TextError};

pub use error::{ReadError, ReadErrorKind};
use labels::Labels;
use scanner::Scanner;
use sequence::Sequence;

use crate::{Classes, Clock, ClockState, Observation};

/// The deepest nesting of JSON.
pub const MAX_DEPTH: usize = 128;
/// The most physical boards in one feed.
pub const MAX_SOURCES: usize = 10_000;

/// Something that a [`Reader`] found, for [`Recorder::handle`](crate::Recorder::handle).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A board.
    Board(Observation),
    /// A count line: the next board starts a game.
    NewGame,
    /// A reading of the clock.
    #[non_exhaustive]
    Clock {
        /// The name of the physical board.
        source: Option<String>,
        /// The seconds that White has left.
        white: u32,
        /// The seconds that Black has left.
        black: u32,
        /// Whose time is running.
        state: ClockState,
        /// When it was read, in seconds.
        time: Option<f64>,
    },
}

type Item = Result<Event, ReadError>;
type Board = Result<Observation, ReadError>;

/// What the scanner finds.
#[derive(Debug)]
enum Found {
    Board(Board, Labels),
    /// A board that took up several lines.
    Diagram(Board, Labels),
    Integer(u64, Place),
    Clock(Clock, Labels),
    Error(ReadError),
}

impl Found {
    /// Adds the labels of the record around it.
    fn inherit(&mut self, outer: Labels) {
        if let Self::Board(_, labels) | Self::Clock(_, labels) = self {
            *labels = std::mem::take(labels).or(outer);
        }
    }
}

/// What a [`Reader`] is told instead of guessing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding.
    pub encoding: Encoding,
    /// The column or key that holds the boards.
    pub field: Option<String>,
    /// The only source to keep.
    pub source: Option<String>,
    /// A recogniser's classes, for boards that are its scores or its class numbers.
    pub classes: Option<Classes>,
}

/// Finds the boards in text of any of the usual shapes, in bounded memory.
///
/// It is an iterator. A damaged board is one `Err`, and reading goes on after it unless
/// [`ReadError::is_fatal`].
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    scanner: Scanner,
    sequence: Sequence,
    has_errors: bool,
    is_done: bool,
    queue: VecDeque<Item>,
}

impl<R: Read> Reader<R> {
    /// A reader at the start of `input`, which needs no buffer of its own.
    pub fn new(input: R, options: &ReadOptions) -> Self {
        let (mut scanner, mut sequence) = (Scanner::default(), Sequence::default());
        (scanner.field, sequence.sources.wanted) = (options.field.clone(), options.source.clone());
        scanner.classes = options.classes;
        let lines = Lines::new(input, options.encoding);
        Self { lines, scanner, sequence, has_errors: false, is_done: false, queue: VecDeque::new() }
    }

    /// Waits for input once at most, hands what it holds to `sink`, and says whether there may be
    /// more. This is faster than iterating, and lets a live caller act before each wait.
    pub fn read_some(&mut self, mut sink: impl FnMut(Result<&Event, ReadError>)) -> bool {
        // Runs of bare placements are read into this one event, over and over.
        let (mut bare, mut is_idle, mut has_read) =
            (Event::Board(Observation::default()), false, false);
        self.queue.drain(..).for_each(|item| lend(item, &mut sink));
        loop {
            if self.is_done || (std::mem::replace(&mut has_read, true) && self.lines.is_drained()) {
                return !self.is_done;
            }
            let (line, Event::Board(board)) = (self.lines.next_line(), &mut bare) else {
                return false;
            };
            if is_idle
                && let Ok(Some(line)) = &line
                && inline::tidy(line, board).is_some()
            {
                self.sequence.boards += 1;
                board.number = self.sequence.boards;
                sink(Ok(&bare));
                continue;
            }
            let has_ended = scan(line, &mut self.scanner, &mut self.sequence, &mut |item| {
                if !self.is_done {
                    (self.has_errors, self.is_done) = (
                        self.has_errors || item.is_err(),
                        item.as_ref().is_err_and(ReadError::is_fatal),
                    );
                    lend(item, &mut sink);
                }
            });
            if has_ended && !std::mem::replace(&mut self.is_done, true) && !self.has_errors {
                self.nothing_found().into_iter().for_each(|error| sink(Err(error)));
            }
            is_idle = self.scanner.is_idle() && self.sequence.is_idle();
        }
    }

    fn nothing_found(&self) -> Option<ReadError> {
        let (sources, scanner) = (&self.sequence.sources, &self.scanner);
        let (kind, place) = match (self.sequence.boards, &sources.wanted, &scanner.field) {
            (0, ..) if scanner.pgn.is_some() => (ReadErrorKind::Pgn, scanner.pgn),
            (0, _, Some(field)) => (ReadErrorKind::UnknownField(field.clone()), None),
            (0, ..) => (ReadErrorKind::NoBoards, None),
            (_, Some(source), _) if !sources.has_wanted => {
                (ReadErrorKind::UnknownSource(source.clone()), None)
            }
            _ => return None,
        };
        Some(ReadError::new(kind, place))
    }

    /// How many boards have been found, damaged ones included.
    pub fn boards(&self) -> u64 {
        self.sequence.boards
    }

    /// The line around a place, if it was read lately.
    pub fn excerpt(&self, place: Place) -> Option<Excerpt> {
        self.lines.excerpt(place)
    }
}

fn lend(item: Item, sink: &mut impl FnMut(Result<&Event, ReadError>)) {
    match item {
        Ok(event) => sink(Ok(&event)),
        Err(error) => sink(Err(error)),
    }
}

/// Passes a line, the end of the input or its failure through the stages. True is the end.
#[inline(never)]
fn scan(
    line: Result<Option<Line<'_>>, TextError>,
    scanner: &mut Scanner,
    sequence: &mut Sequence,
    mut out: &mut dyn FnMut(Item),
) -> bool {
    if sequence.has_pieces {
        scanner.masks = mask::Masks::Never;
    }
    let mut found = |found| sequence.take(found, &mut out);
    match line {
        Ok(Some(line)) => scanner.line(line, &mut found),
        Ok(None) => {
            scanner.end(&mut found);
            sequence.end(&mut out);
            return true;
        }
        Err(error) => {
            scanner.abort(&mut found);
            let place = if let TextError::LineTooLong(line) = error {
                Some(Place::new(line, 1, 0))
            } else {
                None
            };
            found(Found::Error(ReadError::new(ReadErrorKind::Text(error), place)));
        }
    }
    false
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Event, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.queue.is_empty() && !self.is_done {
            let mut queue = VecDeque::new();
            self.read_some(|item| queue.push_back(item.cloned()));
            self.queue = queue;
        }
        self.queue.pop_front()
    }
}

impl FromStr for Observation {
    type Err = ReadError;

    /// Reads the first board of some text.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        for event in Reader::new(text.as_bytes(), &ReadOptions::default()) {
            if let Event::Board(board) = event? {
                return Ok(Self { number: 0, place: None, ..board });
            }
        }
        Err(ReadError::new(ReadErrorKind::NoBoards, None))
    }
}
