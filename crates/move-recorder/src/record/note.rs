//! Repairs and guesses.

use board_core::Move;
use board_core::observation::Cells;

use crate::options::named;
use crate::{Observation, Ply};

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
        /// A square's sensor seems to be dead or stuck.
        Sensor = "sensor",
    }
}

/// A repair or a guess.
#[derive(Clone, Debug, PartialEq)]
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
    pub observed: Option<Observation>,
}

impl Note {
    pub(crate) fn new(kind: NoteKind, board: u64, ply: usize, text: String) -> Self {
        Self { kind, board, ply, moves: Vec::new(), text, observed: None }
    }

    /// The note on a run of inferred moves.
    pub(super) fn gap(run: &[Ply<'_>]) -> Self {
        let first = &run[0];
        let sans: Vec<_> = run.iter().map(|ply| ply.san.to_string()).collect();
        let text = format!("no board shows {}, which fills a gap", sans.join(" "));
        Self {
            moves: run.iter().map(|ply| ply.recorded.mv).collect(),
            observed: first.recorded.observed().cloned(),
            ..Self::new(NoteKind::Gap, first.recorded.board, first.number - 1, text)
        }
    }

    pub(crate) fn seen(self, cells: Cells) -> Self {
        Self { observed: Some(Observation { cells, ..Observation::default() }), ..self }
    }
}
