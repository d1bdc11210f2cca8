//! What a session tells its caller.

use std::fmt;

use board_core::{Color, Move, San};

use crate::{Note, Ply, Score};

/// One change to one game. It displays as a line of commentary.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Update {
    /// The number of the game.
    pub game: u64,
    /// The name of its physical board, where the input gives one.
    pub source: Option<String>,
    /// What has changed.
    pub change: Change,
}

/// The kinds of [`Update`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// The game is new.
    Began,
    /// A move was made. It may yet be overturned.
    Moved(NamedMove),
    /// These moves, which were the last, are no longer in the game.
    Overturned(Vec<NamedMove>),
    /// So many of the game's moves are now fit to publish.
    Settled(usize),
    /// A move is uncertain, for the reason given.
    Doubted(NamedMove, String),
    /// Something was repaired or guessed.
    Noted(Note),
    /// The game has a result, another result, or none after all.
    Result(Option<Score>),
    /// Something else about the game is different: its tags, say, or a reading of the clock.
    Revised,
    /// No later board can change the game.
    Ended,
    /// It was no game after all, or has been dropped.
    Withdrawn,
}

impl Change {
    /// Its name in lower case, such as `moved`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Began => "began",
            Self::Moved(_) => "moved",
            Self::Overturned(_) => "overturned",
            Self::Settled(_) => "settled",
            Self::Doubted(..) => "doubted",
            Self::Noted(_) => "noted",
            Self::Result(_) => "result",
            Self::Revised => "revised",
            Self::Ended => "ended",
            Self::Withdrawn => "withdrawn",
        }
    }
}

/// A move and its place in its game. It displays as in a book: `12... Nf6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedMove {
    /// Which move of the game it is, from 1.
    pub ply: usize,
    /// The move.
    pub mv: Move,
    /// The move in SAN.
    pub san: San,
    /// There is none where a gap has hidden it.
    number: Option<u32>,
}

impl From<&Ply<'_>> for NamedMove {
    fn from(ply: &Ply<'_>) -> Self {
        Self {
            ply: ply.number,
            mv: ply.recorded.mv,
            san: ply.san,
            number: ply.is_numbered.then_some(ply.before.fullmove_number),
        }
    }
}

impl fmt::Display for NamedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dots = if self.mv.piece().color == Color::White { "." } else { "..." };
        match self.number {
            Some(number) => write!(f, "{number}{dots} {}", self.san),
            None => self.san.fmt(f),
        }
    }
}

impl fmt::Display for Update {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}", self.game)?;
        if let Some(source) = &self.source {
            write!(f, " ({})", boardwalk_text::printable(source))?;
        }
        f.write_str(": ")?;
        match &self.change {
            Change::Moved(named) => named.fmt(f),
            Change::Overturned(moves) => {
                let moves: Vec<_> = moves.iter().map(NamedMove::to_string).collect();
                write!(f, "correction: later boards overturn {}", moves.join(" "))
            }
            Change::Settled(plies) => write!(f, "settled up to ply {plies}"),
            Change::Doubted(named, question) => {
                write!(f, "{named} (ply {}) is uncertain: {question}", named.ply)
            }
            Change::Noted(note) => write!(f, "board {}: {}", note.board, note.text),
            Change::Result(Some(score)) => score.fmt(f),
            Change::Result(None) => f.write_str("the result is withdrawn"),
            other => f.write_str(other.kind()),
        }
    }
}
