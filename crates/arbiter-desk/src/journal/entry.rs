//! The lines of the journal. Their names are those by which `move-recorder` reads a log.

use board_core::Color;
use move_recorder::{Classes, Clock, ClockState, Decision, Evidence, Observation, Variant};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::pairings::{Pairings, SectionRound};
use crate::whole::WholeGame;

/// The first line.
#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Header {
    pub(super) format: String,
    pub(super) version: u32,
    #[serde(default)]
    pub(super) variant: Variant,
}

/// Any later line. A `time` is in seconds, by the device's clock if it has one. Snapshots are numbered
/// through the whole event, and so are the `id`s of what can be undone.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(tag = "entry", rename_all = "kebab-case")]
pub(crate) enum Entry {
    Board {
        serialnr: String,
        snapshot: u64,
        time: f64,
        board: Snapshot,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        clock: Option<LiveClock>,
    },
    Clock {
        serialnr: String,
        time: f64,
        clock: LiveClock,
    },
    /// A device sent something that is no board.
    Unread {
        serialnr: String,
        error: String,
    },
    Round(Round),
    /// A round's part of the table, kept for when the file has a mistake or has moved on.
    Pairings {
        round: u32,
        pairings: Pairings,
    },
    Ruling(Ruling),
    Undo {
        id: u32,
    },
    Game(Box<Kept>),
    /// The result for which a seat's game was kept has turned out to be none.
    Reopened {
        seat: String,
    },
    Handover(Handover),
    /// The files hold all that was decided before this line.
    Written,
    /// Lichess has a round as it is with this digest, or may have any other state of it.
    Pushed {
        #[serde(flatten)]
        part: SectionRound,
        digest: Option<u64>,
    },
    /// From now on, what the public sees is held back by so many seconds.
    Delay {
        seconds: f64,
    },
    /// The desk has run for at least a second since the last such line, whose number is lower.
    Moment {
        at: f64,
    },
}

impl Entry {
    /// The line for what a device has sent. A board gets the number `snapshot`.
    pub(crate) fn seen(serialnr: &str, snapshot: u64, seen: &Observation) -> Self {
        let serialnr = serialnr.to_owned();
        let time = seen.time().unwrap_or_default();
        match seen.clock().map(LiveClock::from) {
            Some(clock) if !seen.has_board() => Self::Clock { serialnr, time, clock },
            clock => Self::Board { serialnr, snapshot, time, board: Snapshot::new(seen), clock },
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Round {
    pub(crate) id: u32,
    #[serde(rename = "round")]
    pub(crate) number: u32,
    pub(crate) date: String,
    /// The last snapshot before it started.
    pub(crate) after: u64,
}

/// Something that the arbiter has decided.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Ruling {
    pub(crate) id: u32,
    pub(crate) words: String,
    /// The seat that it is for. One for a game that is kept aside has none.
    pub(crate) seat: Option<String>,
    /// That seat's players and source when it was made, and the last snapshot by then.
    pub(crate) players: Vec<String>,
    pub(crate) serialnr: String,
    pub(crate) after: u64,
    pub(crate) kind: Kind,
}

/// A `snapshot` names a game by lying within it, and 0 names the game that no board recorded.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Decide(Decision),
    /// This game is the seat's, perhaps with the result that the seat had.
    Take {
        snapshot: u64,
        result: Option<Decision>,
    },
    /// This game is not the seat's, which gets the next.
    Discard {
        snapshot: u64,
    },
    /// The seat keeps its game, whatever else has been played or paired so far.
    Keep,
    /// The seat's game is the one that its round's file had.
    Restore {
        snapshot: u64,
    },
    /// A correction from version 1 that matches nothing that was published. It has no effect.
    Unplaced,
}

/// A seat's game, which from now on only a ruling changes.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Kept {
    pub(crate) round: u32,
    pub(crate) seat: String,
    /// The device that recorded it, and the last snapshot when it was kept.
    pub(crate) serialnr: String,
    pub(crate) after: u64,
    /// The id of the ruling that chose it, if one did.
    pub(crate) chosen_by: Option<u32>,
    /// The ids of the rulings and rounds that went into it. It is void once one of them is undone.
    pub(crate) under: Vec<u32>,
    pub(crate) game: WholeGame,
}

/// A game moved from one device to another. From the snapshot `first` on, the two exchange what they
/// sent: the old one up to `until`, and the new one before `since`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Handover {
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) first: u64,
    pub(crate) until: u64,
    pub(crate) since: u64,
}

/// A board as `Observation` writes it, or all its evidence. Version 1 has logits in the default order
/// of classes.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged)]
pub(crate) enum Snapshot {
    Squares(String),
    Scores(Vec<f32>),
    Evidence(Box<Evidence>),
}

impl Snapshot {
    fn new(board: &Observation) -> Self {
        if board.is_plain() {
            Self::Squares(board.to_string())
        } else {
            Self::Evidence(board.evidence().into())
        }
    }

    pub(crate) fn observation(&self) -> anyhow::Result<Observation> {
        Ok(match self {
            Self::Squares(text) => move_recorder::read_board(text)?,
            Self::Evidence(evidence) => Evidence::clone(evidence).into(),
            Self::Scores(scores) => Observation::from_scores(scores, &Classes::default())?,
        })
    }
}

/// A clock as LiveChess writes it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct LiveClock {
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
