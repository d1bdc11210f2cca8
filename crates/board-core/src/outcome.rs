//! How games end.

use std::fmt;

use crate::{Color, Position, Role, Rules};

/// What the board alone says about a game. It displays in lower case: `checkmate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum State {
    /// The side to move has a legal move.
    Ongoing,
    /// The side to move is in check and has no move, and loses.
    Checkmate,
    /// The side to move is not in check and has no move: a draw.
    Stalemate,
    /// The side to move has lost its king, and the game.
    Explosion,
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ongoing => "ongoing",
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Explosion => "explosion",
        })
    }
}

/// A ground for a draw while legal moves remain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Draw {
    /// Neither side can win. It displays as `insufficient`.
    InsufficientMaterial,
    /// The position has stood three times. It displays as `repetition`.
    Repetition,
    /// A hundred plies have had no capture or pawn move. It displays as `fifty-moves`.
    FiftyMoves,
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::InsufficientMaterial => "insufficient",
            Self::Repetition => "repetition",
            Self::FiftyMoves => "fifty-moves",
        })
    }
}

/// How a game has ended. It displays as in PGN: `1-0`, `0-1` or `1/2-1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This side has given checkmate, or exploded the other's king.
    Win(Color),
    /// The side to move is not in check and has no move.
    Stalemate,
    /// A draw on this ground.
    Draw(Draw),
}

impl Outcome {
    /// The side that has won, unless it is a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Win(side) => Some(side),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.winner() {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        })
    }
}

impl<R: Rules> Position<R> {
    /// How the game has ended, if the board alone says so. [`History::outcome`](crate::History::outcome) adds the draws that a
    /// player may claim.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.state() {
            State::Checkmate | State::Explosion => Some(Outcome::Win(!self.turn())),
            State::Stalemate => Some(Outcome::Stalemate),
            State::Ongoing if self.is_insufficient_material() => {
                Some(Outcome::Draw(Draw::InsufficientMaterial))
            }
            State::Ongoing => None,
        }
    }

    /// Whether the game goes on, and if not, how it ended.
    pub fn state(&self) -> State {
        if self.placement().pieces(self.turn(), Role::King).is_empty() {
            State::Explosion
        } else if !self.legal_moves().is_empty() {
            State::Ongoing
        } else if self.is_check() {
            State::Checkmate
        } else {
            State::Stalemate
        }
    }

    /// The side that has won by checkmate or explosion.
    #[inline]
    pub fn winner(&self) -> Option<Color> {
        let kingless = self.placement().pieces(self.turn(), Role::King).is_empty();
        (kingless || (self.is_check() && self.legal_moves().is_empty())).then_some(!self.turn())
    }

    /// Whether neither side has the material to win.
    pub fn is_insufficient_material(&self) -> bool {
        R::is_insufficient_material(self)
    }
}
