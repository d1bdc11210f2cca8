//! From text to observations.
//!
//! The `scanner` finds the [`Layout`] of each line, and hands it to that layout's reader:
//!
//! | layout | modules |
//! |---|---|
//! | JSON and Python | `structure` cuts out records by their `brackets`, and `json` or `literal` parses them into a `node` |
//! | CSV | `table` |
//! | diagrams | `row` and `grid`; for those with prefixes or symbols of their own, a `learner` finds the `dialect` of each line's `tail` |
//! | boards within lines, masks, events | `line`, with `inline`, `mask` with `parts`, and `touch` with `touches` |
//!
//! The `schema` maps the fields of JSON and CSV to boards (`shapes`), clocks and `labels`. Every reader
//! takes its squares from `token`. Boards that are only `remarks` on others are dropped. The `sequence` then
//! numbers the boards, checks count lines and tells sources apart.

mod brackets;
mod count;
mod dialect;
mod error;
mod grid;
mod inline;
mod json;
mod labels;
mod learner;
mod line;
mod literal;
mod mask;
mod node;
mod parser;
mod parts;
mod pgn;
mod reader;
mod remarks;
mod row;
mod scanner;
mod schema;
mod sequence;
mod shapes;
mod sources;
mod structure;
mod table;
mod tail;
mod tidy;
mod time;
mod token;
mod touch;
mod touches;

use cli_support::{Encoding, Place, span};

pub use error::{ReadError, ReadErrorKind};
use labels::Labels;
pub use parser::Parser;
pub use reader::Reader;

use crate::options::named;
use crate::{Classes, Clock, Observation};

/// The deepest nesting of JSON.
pub const MAX_DEPTH: usize = 128;
/// The most physical boards in one feed.
pub const MAX_SOURCES: usize = 10_000;

/// Something that a [`Reader`] found, for [`Recorder::handle`](crate::Recorder::handle).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A board, a reading of the clock, or both: see [`Observation::has_board`].
    Board(Observation),
    /// A count line: the next board starts a game.
    NewGame,
}

type Item = Result<Event, ReadError>;
type Board = Result<Observation, ReadError>;
/// Where a stage puts what it finds.
type Sink<'a> = &'a mut dyn FnMut(Found);

/// What the scanner finds.
#[derive(Debug)]
enum Found {
    Board(Board, Labels),
    /// A board that took up several lines.
    Diagram(Board, Labels),
    Touch(touch::Touch, Labels),
    Integer(u64, Place),
    Clock(Clock, Labels),
    Error(ReadError),
    /// Nothing has arrived for a while.
    Pause,
    /// No more is read, though the input may go on.
    Stop,
    End,
}

impl Found {
    /// Whether it shows what its record is. One that only names a square may be a cell of a board.
    fn is_sure(&self) -> bool {
        !matches!(self, Self::Touch(touch, _) if !touch.is_clear())
    }

    /// Adds the labels of the record around it.
    fn inherit(&mut self, outer: &Labels) {
        if let Self::Board(_, labels) | Self::Clock(_, labels) | Self::Touch(_, labels) = self {
            *labels = std::mem::take(labels).or(outer.clone());
        }
    }
}

named! {
    /// How an input is laid out.
    Layout {
        /// JSON, or what Python and NumPy print.
        Json = "json",
        /// A table under a header.
        Csv = "csv",
        /// Eight lines for each board.
        Diagram = "diagram",
        /// A placement, or 64 squares, within a line of any text.
        Lines = "lines",
        /// Occupancy as one number, or as eight bytes.
        Masks = "masks",
        /// Pieces lifted and placed, from the initial position.
        Events = "events",
    }
}

/// What a [`Reader`] is told instead of guessing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding.
    pub encoding: Encoding,
    /// The layout. Lines in any other are passed over.
    pub layout: Option<Layout>,
    /// The column or key that holds the boards.
    pub field: Option<String>,
    /// The only source to keep.
    pub source: Option<String>,
    /// A recogniser's classes, for boards that are its scores or its class numbers.
    pub classes: Option<Classes>,
}

fn lend(item: Item, sink: &mut impl FnMut(Result<&Event, ReadError>)) {
    match item {
        Ok(event) => sink(Ok(&event)),
        Err(error) => sink(Err(error)),
    }
}
