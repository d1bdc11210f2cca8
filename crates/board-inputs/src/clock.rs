//! The clock of a DGT board.

use board_core::Color;
use move_recorder::{Clock, ClockState};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A clock as LiveChess writes it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct LiveClock {
    white: f64,
    black: f64,
    /// True while White's time runs, false while Black's does, and null when neither's does.
    #[serde(default = "unknown")]
    run: Value,
}

fn unknown() -> Value {
    "unknown".into()
}

impl From<Clock> for LiveClock {
    fn from(clock: Clock) -> Self {
        let run = match clock.state {
            ClockState::Running(side) => (side == Color::White).into(),
            ClockState::Stopped => Value::Null,
            _ => unknown(),
        };
        Self { white: clock.white.into(), black: clock.black.into(), run }
    }
}

impl LiveClock {
    /// The same as the recorder takes it.
    pub fn clock(&self) -> Clock {
        let state = match self.run {
            Value::Bool(true) => ClockState::Running(Color::White),
            Value::Bool(false) => ClockState::Running(Color::Black),
            Value::Null => ClockState::Stopped,
            _ => ClockState::Unknown,
        };
        Clock::new(self.white as u32, self.black as u32, state)
    }
}
