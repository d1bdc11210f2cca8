//! What can be wrong with a table or a walk.

use boardwalk_text::{Excerpt, Place, TextError};

use crate::MAX_CELLS;

/// What is wrong with a table.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The input is not text, or cannot be read.
    #[error(transparent)]
    Text(#[from] TextError),
    /// There is nothing in the input, or there are no rows.
    #[error("the input holds no table")]
    Empty,
    /// The first line is not two numbers.
    #[error("expected a header `N K`: the number of squares, at least 1, and the number of moves")]
    Header,
    /// The table has more than [`MAX_CELLS`] entries.
    #[error("the table is larger than the limit of {MAX_CELLS} entries")]
    TooLarge,
    /// This word is no integer.
    #[error("expected a square or -1, found `{}`", .0.escape_debug())]
    NotANumber(String),
    /// Two separators have nothing between them.
    #[error("an entry is missing between two separators")]
    BlankEntry,
    /// An entry names no square.
    #[error("the warp target {target} is out of range: the squares are 1 to {squares}")]
    OutOfRange {
        /// The entry.
        target: String,
        /// The number of squares.
        squares: u32,
    },
    /// A row has too few or too many entries.
    #[error("the row of square {square} has {found} {}, not {expected}", if *found == 1 { "entry" } else { "entries" })]
    RowLength {
        /// The square whose row it is.
        square: u32,
        /// How many entries it has.
        found: usize,
        /// The number of moves.
        expected: usize,
    },
    /// The input ends early.
    #[error("rows are missing: the header says {expected}, and the input ends after {found}")]
    MissingRows {
        /// How many rows there are.
        found: u32,
        /// The number of squares.
        expected: u32,
    },
    /// Numbers follow the last row.
    #[error("this row is one too many: the header says {0}")]
    ExtraRow(u32),
    /// The system has no memory for the table.
    #[error("there is not enough memory for the table: it ran out at the row of square {0}")]
    OutOfMemory(usize),
}

/// A [`TableError`] and where it is in the input.
#[derive(Debug, thiserror::Error)]
#[error("{}{error}", place.map(|place| format!("line {}: ", place.line)).unwrap_or_default())]
#[non_exhaustive]
pub struct ReadError {
    /// What is wrong.
    pub error: TableError,
    /// Where, unless it is the input as a whole.
    pub place: Option<Place>,
    /// The line to show.
    pub excerpt: Option<Excerpt>,
}

/// A back with nowhere to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} goes back from square {square}, but there is no square to go back to")]
#[non_exhaustive]
pub struct NoHistory {
    /// The number of the move, from 1.
    pub number: usize,
    /// Where the walker stands.
    pub square: u32,
}
