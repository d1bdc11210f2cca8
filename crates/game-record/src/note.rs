//! Repairs and guesses.

use board_core::Move;
use board_core::observation::{Cells, Observation};
use strum::{Display, EnumString, VariantNames};

use crate::UnknownName;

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
    /// Moves were played on the board after the end, and left out.
    Analysis,
    /// The video cuts between unrelated positions.
    Cuts,
}

impl NoteKind {
    /// Whether it tells a player something about the game, and not about how that was recorded.
    pub fn is_about_play(self) -> bool {
        !matches!(self, Self::Orientation | Self::Sensor | Self::Analysis)
    }
}

/// The text of a note or a concern as a sentence. A move or a square keeps its small letter.
pub fn sentence(text: &str) -> String {
    let mut sentence = format!("{text}.");
    if !text.split(' ').next().unwrap_or_default().contains(|c: char| c.is_ascii_digit())
        && let Some(first) = sentence.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    sentence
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

    /// Adds the board that it is about.
    pub fn seen(self, cells: Cells) -> Self {
        Self { observed: Some(cells.into()), ..self }
    }
}
