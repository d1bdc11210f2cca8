//! What a person knows better than the boards.
//!
//! A [`Correction`] is what they type. It names a game and a ply by numbers, which another decoder
//! may count otherwise, so it is turned at once into a [`Decision`], which names evidence instead.

mod correction;
mod scoresheet;

use std::fmt;

use board_core::{Color, Setup, Uci};

pub use correction::{Action, Address, Correction, InvalidCorrection};
pub use scoresheet::Typed;

use crate::Score;

/// A decision about one game, which means the same however the games are numbered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Decision {
    /// The name of the game's input, where there are several.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub file: Option<String>,
    /// The name of its physical board, where the input gives one.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub source: Option<String>,
    /// The number of a snapshot within the game.
    pub snapshot: u64,
    /// What was decided.
    pub verdict: Verdict,
}

/// What a [`Decision`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Verdict {
    /// Some moves were played, or the game ended, or both.
    Play(Play),
    /// The game's result.
    Result {
        /// None says that it has none.
        score: Option<Score>,
        /// If the game was still running, its latest snapshot. What came later is no part of it.
        until: Option<u64>,
    },
    /// The stretch between two gaps that has the decision's snapshot was no play.
    Drop,
    /// It was no game.
    Discard,
}

/// Moves, and the place in their game at which they stand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Play {
    /// The last position before them that the game has both with and without this decision.
    pub position: Setup,
    /// The snapshot at which the game left that position, which tells repetitions apart.
    pub snapshot: u64,
    /// How many plies lie between the position and the moves. Those are left to the boards.
    pub skipped: u32,
    /// The moves.
    pub moves: Vec<Uci>,
    /// Whether the game ended after them.
    pub ends: bool,
    /// The scoresheet's number of the first, if the boards could not tell it.
    pub number: Option<u32>,
    /// The result with which they ended it.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub result: Option<Score>,
}

impl Decision {
    /// Whether it says that the game is over.
    pub fn ends_game(&self) -> bool {
        match &self.verdict {
            Verdict::Play(play) => play.ends,
            Verdict::Result { score, .. } => score.is_some(),
            Verdict::Drop | Verdict::Discard => false,
        }
    }

    /// How many plies of a game with this start come before its moves, if it has any.
    pub fn earlier_plies(&self, start: &Setup) -> Option<usize> {
        let Verdict::Play(play) = &self.verdict else { return None };
        let before = half_moves(&play.position).saturating_add(play.skipped);
        Some(before.saturating_sub(half_moves(start)) as usize)
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.verdict {
            Verdict::Play(play) => play.fmt(f),
            Verdict::Result { score: Some(score), .. } => write!(f, "the result {score}"),
            Verdict::Result { score: None, .. } => f.write_str("the lack of a result"),
            Verdict::Drop => f.write_str("the decision that some moves were no play"),
            Verdict::Discard => f.write_str("the decision that it was no game"),
        }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = half_moves(&self.position).saturating_add(self.skipped);
        let number = self.number.unwrap_or(first / 2 + 1);
        if self.moves.is_empty() {
            return write!(f, "the end at move {number}");
        }
        write!(f, "the entry {number}{}", if first.is_multiple_of(2) { "." } else { "..." })?;
        self.moves.iter().try_for_each(|uci| write!(f, " {uci}"))
    }
}

/// How many plies a scoresheet has before a position.
pub fn half_moves(position: &Setup) -> u32 {
    let whole_moves = position.fullmove_number.saturating_sub(1);
    whole_moves.saturating_mul(2).saturating_add(u32::from(position.turn == Color::Black))
}

/// A correction or a decision that cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{subject} cannot hold: {reason}")]
pub struct Refusal {
    /// What is refused, in words.
    pub subject: String,
    /// Why.
    pub reason: String,
}

impl Refusal {
    /// A refusal that names no board.
    pub fn new(subject: impl fmt::Display, reason: impl Into<String>) -> Self {
        Self { subject: subject.to_string(), reason: reason.into() }
    }

    /// The same for a correction.
    pub fn of_fix(correction: &Correction, reason: impl Into<String>) -> Self {
        Self::new(format_args!("the fix {correction}"), reason)
    }
}
