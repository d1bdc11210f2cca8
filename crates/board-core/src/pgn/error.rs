//! What can be wrong with a game.

use std::io;

use super::{MAX_LINE, MAX_PLIES, MAX_TAGS};
use crate::{FenError, IllegalMove, San};

/// Where a token stands: line and column from 1, and its width, in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) line: u64,
    pub(super) column: u32,
    pub(super) width: u32,
}

impl Spot {
    pub(super) fn error(self, kind: ErrorKind) -> Error {
        Error { kind, spot: self }
    }
}

/// A game that cannot be read or played, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {}: {kind}", spot.line)]
pub struct Error {
    kind: ErrorKind,
    spot: Spot,
}

impl Error {
    /// What is wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.spot.line
    }

    /// The column of the first character at fault, from 1.
    pub fn column(&self) -> usize {
        self.spot.column as usize
    }

    /// The number of characters at fault.
    pub fn width(&self) -> usize {
        self.spot.width as usize
    }

    /// Whether the reader stops here, instead of going on with the next game.
    pub fn is_fatal(&self) -> bool {
        use ErrorKind::{GameTooLong, Io, LineTooLong};
        matches!(self.kind, Io(_) | LineTooLong | GameTooLong)
    }
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be read.
    #[error(transparent)]
    Io(io::Error),
    /// A line is longer than [`MAX_LINE`].
    #[error("the line is longer than the limit of {} MiB", MAX_LINE >> 20)]
    LineTooLong,
    /// A game has more than [`MAX_PLIES`] or [`MAX_TAGS`], or [`MAX_LINE`] bytes of tags.
    #[error("the game is past the limit of {MAX_PLIES} plies, {MAX_TAGS} tags or {} MiB of tags", MAX_LINE >> 20)]
    GameTooLong,
    /// A tag is malformed.
    #[error("expected a tag such as `[Event \"name\"]`")]
    Tag,
    /// A word of the main line is no move.
    #[error("expected a move such as `Nf3`")]
    NotAMove,
    /// A comment or a variation has no end.
    #[error("this `{0}` is never closed")]
    Unclosed(char),
    /// A comment or a variation has no beginning.
    #[error("this `{0}` closes nothing")]
    Unopened(char),
    /// The `FEN` tag gives no position.
    #[error("the FEN tag is wrong: {0}")]
    Fen(FenError),
    /// The `Variant` tag names rules that the caller does not have.
    #[error("the variant `{}` is not supported", .0.escape_debug())]
    Variant(String),
    /// A move is illegal.
    #[error("ply {ply}, {}, is illegal: {reason}", san.map_or("a null move".to_owned(), |san| san.to_string()))]
    Illegal {
        /// Which move of the main line it is, from 1.
        ply: usize,
        /// The move; `None` is a null move.
        san: Option<San>,
        /// Why it is illegal.
        reason: IllegalMove,
    },
}
