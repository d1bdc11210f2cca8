//! What a chess clock showed at one moment.

use crate::Color;

/// Whose time is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClockState {
    /// The log does not say.
    #[default]
    Unknown,
    /// This side's: the other has pressed the clock.
    Running(Color),
    /// Nobody's.
    Stopped,
}

/// A reading of the clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// The seconds that White has left.
    pub white: u32,
    /// The seconds that Black has left.
    pub black: u32,
    /// Whose time is running.
    pub state: ClockState,
    /// When it was read, in seconds from the same moment as the times of the boards.
    pub time: Option<f64>,
}

impl Clock {
    /// A reading with no time.
    pub fn new(white: u32, black: u32, state: ClockState) -> Self {
        Self { white, black, state, time: None }
    }

    /// Adds the time.
    #[must_use]
    pub fn with_time(self, seconds: f64) -> Self {
        Self { time: seconds.is_finite().then_some(seconds), ..self }
    }

    /// The seconds that a side has left.
    pub fn left(&self, side: Color) -> u32 {
        match side {
            Color::White => self.white,
            Color::Black => self.black,
        }
    }
}

/// The seconds from one time of a log to a later one.
#[inline]
pub fn seconds_between(earlier: f64, later: f64) -> f64 {
    const DAY: f64 = 86_400.0;
    // A time of day with no date starts again at midnight.
    if later < earlier - DAY / 2.0 && earlier < DAY {
        later + DAY - earlier
    } else {
        later - earlier
    }
}
