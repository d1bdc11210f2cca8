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
mod parser;
mod reader;
mod row;
mod scanner;
mod sequence;
mod sources;
mod structure;
mod table;
mod time;
mod token;

use cli_support::{Encoding, Place};

pub use error::{ReadError, ReadErrorKind};
use labels::Labels;
pub use parser::Parser;
pub use reader::Reader;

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
    /// No more is read, though the input may go on.
    Stop,
    End,
}

impl Found {
    /// Adds the labels of the record around it.
    fn inherit(&mut self, outer: Labels) {
        if let Self::Board(_, labels) | Self::Clock(_, labels) = self {
            *labels = std::mem::take(labels).or(outer);
        }
    }
}

crate::options::named! {
    /// How an input is laid out.
    Layout {
        /// Boards within lines of text.
        Lines = "lines",
    }
}

/// What a [`Reader`] is told instead of guessing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding.
    pub encoding: Encoding,
    /// The layout.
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
