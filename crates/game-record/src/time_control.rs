//! Working out the clock from the times of the moves.

use std::fmt;
use std::str::FromStr;

use crate::Game;

/// What a game says of a clock that was worked out.
pub(crate) const ESTIMATED: &str =
    "The clock times are estimates, worked out from the times of the moves.";

/// The seconds that each side starts with, and gains with each move. It parses from `180+2` or `300`, as in
/// PGN's `TimeControl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    base: u32,
    increment: u32,
}

/// Text that is no [`TimeControl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected the seconds for each side and for each move, such as 180+2 or 300")]
pub struct InvalidTimeControl;

impl TimeControl {
    /// The seconds that a side gains with each move.
    pub fn increment(self) -> u32 {
        self.increment
    }
}

impl FromStr for TimeControl {
    type Err = InvalidTimeControl;

    fn from_str(text: &str) -> Result<Self, InvalidTimeControl> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match [base, increment].map(|seconds| seconds.trim().parse()) {
            [Ok(base @ 1..), Ok(increment)] => Ok(Self { base, increment }),
            _ => Err(InvalidTimeControl),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.increment {
            0 => write!(f, "{}", self.base),
            increment => write!(f, "{}+{increment}", self.base),
        }
    }
}

impl Game {
    /// Gives the moves up to the first gap the clock that their times suggest, unless a real one was read.
    ///
    /// Nothing shows when the clock was started, so the first move takes no time. Moves that no board shows
    /// share the time up to the next one equally.
    pub fn estimate_clock(&mut self, control: TimeControl) {
        if self.moves.iter().any(|recorded| recorded.clock().is_some()) {
            return;
        }
        let end = self.gaps.first().map_or(self.moves.len(), |gap| gap.ply);
        let mut left = [f64::from(control.base); 2];
        let mut pressed = None;
        for run in self.moves[..end].split_inclusive_mut(|recorded| !recorded.inferred) {
            let Some(now) = run.last().and_then(|last| last.time()) else { return };
            let share = (now - pressed.replace(now).unwrap_or(now)).max(0.0) / run.len() as f64;
            for recorded in run {
                let left = &mut left[recorded.mv.piece().color as usize];
                *left = (*left - share).max(0.0) + f64::from(control.increment);
                recorded.set_clock(left.round() as u32);
                self.is_clock_estimated = true;
            }
        }
    }
}
