//! Repairs and guesses.

use board_core::Move;

use crate::Observation;
use crate::evidence::Sight;
use crate::options::named;

named! {
    /// What a note is about.
    NoteKind {
        /// Moves that no board showed were filled in.
        Gap = "gap",
        /// Moves were taken back.
        Takeback = "takeback",
        /// An illegal move was made.
        IllegalMove = "illegal-move",
        /// No legal play explains some boards.
        Unexplained = "unexplained",
        /// The kings signalled the result.
        Result = "result",
        /// The boards were not the usual way up.
        Orientation = "orientation",
        /// The game does not start from the initial position.
        SetUp = "set-up",
    }
}

/// A repair or a guess.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// The number of the board.
    pub board: u64,
    /// How many of the game's moves come before it.
    pub ply: usize,
    /// The moves that were filled in or dropped.
    pub moves: Vec<Move>,
    /// The same in words.
    pub text: String,
    /// That board, the right way up.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub observed: Option<Observation>,
}

impl Note {
    pub(crate) fn new(kind: NoteKind, board: u64, ply: usize, text: String) -> Self {
        Self { kind, board, ply, moves: Vec::new(), text, observed: None }
    }

    pub(crate) fn seen(self, sight: Sight) -> Self {
        Self { observed: Some(Observation { sight, ..Observation::default() }), ..self }
    }
}
