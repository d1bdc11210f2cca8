#![doc = include_str!("../README.md")]

#[cfg(feature = "clap")]
mod arguments;
pub mod bookmark;
mod brackets;
mod csv;
mod diagram;
mod error;
mod events;
mod json;
mod labels;
mod layout;
mod lines;
mod masks;
mod matcher;
mod options;
mod parser;
mod pattern;
mod reader;
mod royals;
mod scanner;
mod sequence;
mod signed;
mod token;

use boardwalk_text::{Place, span};

#[cfg(feature = "clap")]
pub use arguments::LogArguments;
pub use board_core::evidence::{Cell, Classes, Evidence, InvalidScores};
use board_core::observation::{Cells, Hints};
pub use board_core::observation::{Clock, ClockState, Observation};
pub use error::{ReadError, ReadErrorKind};
use events::touch;
use labels::Labels;
pub use layout::{Layout, UnknownLayout};
pub use options::ReadOptions;
pub use parser::Parser;
pub use pattern::{InvalidPattern, Pattern};
pub use reader::{Reader, read_board};
pub use token::cell_named;

/// The deepest nesting of JSON.
pub const MAX_DEPTH: usize = 128;
/// The most physical boards in one feed.
pub const MAX_SOURCES: usize = 10_000;

/// Something that a [`Reader`] found.
#[derive(Clone, Debug, PartialEq)]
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
    /// A board that is not in the layout of the input, and that layout.
    Stray(Cells, Place, Layout),
    /// All that has arrived of a live input has been read.
    CaughtUp,
    /// Nothing has arrived for a while.
    Pause,
    /// No more is read, though the input may go on.
    Stop,
    End,
}

impl Found {
    /// Whether it shows what its record is. A hint of a touch may be a cell of a board.
    fn is_sure(&self) -> bool {
        !matches!(self, Self::Touch(touch, _) if !touch.is_clear())
    }

    /// Its board, if it is one, whole or damaged.
    fn board(&self) -> Option<&Board> {
        match self {
            Self::Board(board, _) | Self::Diagram(board, _) => Some(board),
            _ => None,
        }
    }

    fn cells(&self) -> Option<&Cells> {
        Some(&self.board()?.as_ref().ok()?.cells)
    }

    /// Adds the labels of the record around it.
    fn inherit(&mut self, outer: &Labels) {
        if let Self::Board(_, labels) | Self::Clock(_, labels) | Self::Touch(_, labels) = self {
            labels.inherit(outer);
        }
    }
}

fn lend(item: Item, sink: &mut impl FnMut(Result<&Event, ReadError>)) {
    match item {
        Ok(event) => sink(Ok(&event)),
        Err(error) => sink(Err(error)),
    }
}
