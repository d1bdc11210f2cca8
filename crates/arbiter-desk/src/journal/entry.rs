//! The lines of the journal. Their names are those by which `move-recorder` reads a log.

use board_core::Color;
use move_recorder::{Classes, Clock, ClockState, Observation, Variant};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::pairings::Pairings;

/// The first line.
#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Header {
    pub(super) format: String,
    pub(super) version: u32,
    #[serde(default)]
    pub(super) variant: Variant,
}

/// Any later line. A `time` is in seconds, by the device's clock if it has one.
#[derive(Debug, Deserialize, Serialize)]
#[serde(tag = "entry", rename_all = "kebab-case")]
pub(crate) enum Entry {
    Board {
        serialnr: String,
        time: f64,
        board: Snapshot,
    },
    Clock {
        serialnr: String,
        time: f64,
        clock: Reading,
    },
    /// A device sent something that is no board.
    Unread {
        serialnr: String,
        error: String,
    },
    Decision {
        serialnr: String,
        id: u32,
        words: String,
        decision: Decision,
    },
    Undo {
        serialnr: String,
        id: u32,
    },
    Round {
        round: u32,
        date: String,
    },
    /// A round's part of a good table, kept for when the file has a mistake or has moved on.
    Pairings {
        round: u32,
        pairings: Pairings,
    },
}

/// A board as `Observation` writes it, or a recogniser's logits in the default order of classes.
#[derive(Debug, Deserialize, Serialize)]
#[serde(untagged)]
pub(crate) enum Snapshot {
    Squares(String),
    Scores(Vec<f32>),
}

impl Snapshot {
    pub(crate) fn new(board: &Observation) -> Self {
        board.scores().map_or_else(|| Self::Squares(board.to_string()), Self::Scores)
    }

    pub(crate) fn observation(&self) -> anyhow::Result<Observation> {
        Ok(match self {
            Self::Squares(text) => text.parse()?,
            Self::Scores(scores) => Observation::from_scores(scores, &Classes::default())?,
        })
    }
}

/// A clock as LiveChess writes it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Reading {
    white: f64,
    black: f64,
    /// True while White's time runs, false while Black's does, and null when neither's does.
    #[serde(default = "unknown")]
    run: Value,
}

fn unknown() -> Value {
    "unknown".into()
}

impl Reading {
    pub(crate) fn new(white: u32, black: u32, state: ClockState) -> Self {
        let run = match state {
            ClockState::Running(side) => (side == Color::White).into(),
            ClockState::Stopped => Value::Null,
            _ => unknown(),
        };
        Self { white: white.into(), black: black.into(), run }
    }

    pub(crate) fn clock(&self) -> Clock {
        let state = match self.run {
            Value::Bool(true) => ClockState::Running(Color::White),
            Value::Bool(false) => ClockState::Running(Color::Black),
            Value::Null => ClockState::Stopped,
            _ => ClockState::Unknown,
        };
        Clock::new(self.white as u32, self.black as u32, state)
    }
}

/// What the arbiter says about one device.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Decision {
    /// A correction of one of its games, which are numbered from 1 for each device.
    Fix(String),
    /// The same for a round in which it recorded nothing, so that the game comes from a scoresheet.
    Scoresheet { round: u32, fix: String },
    /// The game with this number is its game in this round.
    Swap { round: u32, number: u64 },
}
