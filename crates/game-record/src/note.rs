//! Repairs and guesses.

use board_core::Move;
use board_core::observation::{Cells, Observation};
use strum::{Display, EnumString, VariantNames};

use crate::{Ply, UnknownName};

/// What a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum NoteKind {
    /// Moves that no board showed were filled in.
    Gap,
    /// Moves were taken back.
    Takeback,
    /// An illegal move was made.
    IllegalMove,
    /// No legal play explains some boards.
    Unexplained,
    /// The kings signalled the result.
    Result,
    /// The boards were not the usual way up.
    Orientation,
    /// The game does not start from the initial position.
    SetUp,
    /// A square's sensor seems to be dead or stuck.
    Sensor,
}

/// A repair or a guess.
#[derive(Clone, Debug, PartialEq)]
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
    /// A note with no moves and no board to show.
    pub fn new(kind: NoteKind, board: u64, ply: usize, text: String) -> Self {
        Self { kind, board, ply, moves: Vec::new(), text, observed: None }
    }

    /// The note on a run of inferred moves.
    pub(crate) fn gap(run: &[Ply<'_>]) -> Self {
        let first = &run[0];
        let sans: Vec<_> = run.iter().map(|ply| ply.san.to_string()).collect();
        let text = format!("no board shows {}, which fills a gap", sans.join(" "));
        Self {
            moves: run.iter().map(|ply| ply.recorded.mv).collect(),
            observed: first.recorded.observed().cloned(),
            ..Self::new(NoteKind::Gap, first.recorded.board, first.number - 1, text)
        }
    }

    /// Adds the board that it is about.
    pub fn seen(self, cells: Cells) -> Self {
        Self { observed: Some(Observation { cells, ..Observation::default() }), ..self }
    }
}
