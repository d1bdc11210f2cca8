//! The questions that an uncertain move leaves open.

use std::fmt;

use board_core::{Move, San};

/// A move is certain if its probability is at least this.
pub const CERTAIN: f64 = 0.98;

/// A move is only published if it is at least this probable, or a later one is.
pub const PROBABLE: f64 = 0.95;

/// What else may have happened at a move. It displays as words that follow "perhaps".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Doubt {
    /// This other move was played. Its SAN is as it is written in the rival game that has it.
    OtherMove(Move, San),
    /// No move was played: the game had ended, or a piece was only handled.
    NotPlayed,
    /// The game went on after it, with this move.
    WentOn(Move, San),
    /// More was played about here than any board shows, so it may have been any move.
    Unseen,
}

impl Doubt {
    /// Its name in JSON: `other-move`, `not-played`, `went-on` or `unseen`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::OtherMove(..) => "other-move",
            Self::NotPlayed => "not-played",
            Self::WentOn(..) => "went-on",
            Self::Unseen => "unseen",
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherMove(_, san) => san.fmt(f),
            Self::NotPlayed => f.write_str("not played"),
            Self::Unseen => f.write_str("more moves went unseen"),
            Self::WentOn(_, san) => write!(f, "the game went on with {san}"),
        }
    }
}
