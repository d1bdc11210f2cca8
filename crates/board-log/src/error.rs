//! Input that cannot be read as boards.

use std::fmt;
use std::sync::Arc;

use crate::{InvalidScores, Layout, MAX_DEPTH, MAX_SOURCES};
use board_core::{Rank, Square};
use boardwalk_text::{Place, TextError};

/// Something in the input that is refused, and where it is.
#[derive(Debug)]
#[non_exhaustive]
pub struct ReadError {
    /// What is wrong.
    pub kind: ReadErrorKind,
    /// Where, unless it is the input as a whole.
    pub place: Option<Place>,
    /// The number of the board, if it is a board that is damaged.
    pub board: Option<u64>,
    /// The physical board that it is about, if the log says.
    pub source: Option<Arc<str>>,
    /// If the input has no boards, a [`Pattern`](crate::Pattern) to start from for the line at its place.
    pub suggestion: Option<String>,
}

/// The cause of a [`ReadError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input is not text, or cannot be read.
    #[error(transparent)]
    Text(TextError),
    /// There is nothing to record.
    #[error("the input holds no boards")]
    NoBoards,
    /// The input holds moves.
    #[error("this is PGN, a list of moves, not boards")]
    Pgn,
    /// This rank has this many squares.
    #[error("rank {0} has {1} squares, not 8")]
    RankLength(Rank, usize),
    /// A placement has this many ranks.
    #[error("the placement has {0} ranks, not 8")]
    RankCount(usize),
    /// A flat list has this many squares.
    #[error("the list has {0} squares, not 64")]
    SquareCount(usize),
    /// A diagram stops after this many ranks.
    #[error("it ends after {0} of 8 ranks")]
    CutOff(usize),
    /// The numbers beside a diagram do not run in order.
    #[error("the ranks are not numbered 8 to 1, or 1 to 8")]
    RankLabels,
    /// This text, on this square, is no piece.
    #[error("`{}` (on {square}) is no piece code", code.escape_debug())]
    UnknownPiece {
        /// The text.
        code: String,
        /// The square, as the board is written.
        square: Square,
    },
    /// Something else stands where the other records have their board.
    #[error("expected a board here, as in the records before")]
    NotABoard,
    /// The boards began in this layout, and go on in another form.
    #[error("the boards go on here in another form than they began in, which was `{0}`")]
    OtherLayout(Layout),
    /// No line fits the pattern that was given.
    #[error("no line matches the pattern")]
    NoMatch,
    /// No line fits the pattern's group of this name, without which there is no move.
    #[error("no line matches the pattern's group `{0}`, so no move is ever made")]
    UnmatchedGroup(&'static str),
    /// The pattern gives this text for a square.
    #[error("`{}` is no square; a square is a name, a number below 64, or a row and a column", .0.escape_debug())]
    NoSquare(String),
    /// The pieces are signed numbers, and no board has shown what they stand for.
    #[error(
        "the pieces are signed numbers, and the initial position has not yet shown which is which"
    )]
    Unnumbered,
    /// Boards in signed numbers were handed on before the play had shown which is the king.
    #[error(
        "this move shows that the numbers of the king and the queen were guessed wrongly, so the game is mirrored; record it again from the whole log"
    )]
    KingAndQueenSwapped,
    /// A count line is wrong.
    #[error("the count says {said} boards; there are {found}")]
    Count {
        /// The count.
        said: u64,
        /// The number of boards after it.
        found: u64,
    },
    /// The JSON is cut off or malformed, in the way described.
    #[error("{0}")]
    Json(&'static str),
    /// Brackets are nested deeper than [`MAX_DEPTH`].
    #[error("the nesting is deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    /// A feed names more than [`MAX_SOURCES`] boards.
    #[error("the feed names more than the limit of {MAX_SOURCES} sources")]
    TooManySources,
    /// Each of these columns or keys holds boards.
    #[error("more than one field holds boards: {}", .0.join(", "))]
    AmbiguousField(Vec<String>),
    /// The field that was asked for holds no boards.
    #[error("no field named `{0}` holds boards")]
    UnknownField(String),
    /// The boards are a recogniser's numbers, and its classes were not given.
    #[error("the board is a recogniser's scores or class numbers, and its classes are not known")]
    NoClasses,
    /// A recogniser's numbers are no board.
    #[error(transparent)]
    Scores(InvalidScores),
    /// The source that was asked for has no boards.
    #[error("no board comes from the source `{0}`")]
    UnknownSource(String),
}

impl ReadError {
    pub(crate) fn new(kind: ReadErrorKind, place: impl Into<Option<Place>>) -> Self {
        Self { kind, place: place.into(), board: None, source: None, suggestion: None }
    }

    /// Whether the reader stops here.
    pub fn is_fatal(&self) -> bool {
        self.is_past_a_limit()
            || matches!(
                self.kind,
                ReadErrorKind::Text(_)
                    | ReadErrorKind::Pgn
                    | ReadErrorKind::NoClasses
                    | ReadErrorKind::AmbiguousField(_)
            )
    }

    /// Whether the input is past one of the stated limits.
    pub fn is_past_a_limit(&self) -> bool {
        matches!(
            self.kind,
            ReadErrorKind::Text(TextError::LineTooLong(_))
                | ReadErrorKind::TooDeep
                | ReadErrorKind::TooManySources
        )
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.kind, self.board) {
            (ReadErrorKind::RankLength(rank, squares), Some(board)) => {
                write!(f, "rank {rank} of board {board} has {squares} squares, not 8")
            }
            (ReadErrorKind::CutOff(ranks), Some(board)) => {
                write!(f, "board {board} ends after {ranks} of 8 ranks")
            }
            (kind, Some(board)) => write!(f, "board {board}: {kind}"),
            (kind, None) => kind.fmt(f),
        }
    }
}

impl std::error::Error for ReadError {}
