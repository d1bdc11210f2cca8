//! The lines of the journal. Their names are those by which `move-recorder` reads a log.

use anyhow::{bail, ensure};
use board_inputs::{LiveClock, Outline};
use move_recorder::board_vision::{Adaptation, Sighting};
use move_recorder::{Classes, Evidence, Observation};
use serde::{Deserialize, Serialize};

use super::change::Change;
use super::recording::{Kept, LazyGame};
use super::seat::SectionRound;

/// Any line but the first. A `time` is in seconds, by the device's clock if it has one.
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
        /// If it has one, the board is only what that seemed to show at first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        picture: Option<Box<Filmed>>,
    },
    Clock {
        serialnr: String,
        time: f64,
        clock: LiveClock,
    },
    /// The snapshot with the number `picture` is older than the changes since another number.
    Late {
        serialnr: String,
        picture: u64,
        taken_after: u64,
    },
    /// A device sent something that is no board.
    Unread {
        serialnr: String,
        error: String,
    },
    Change(Change),
    Undo {
        id: u64,
    },
    /// The journal writes and reads this one itself, so that the game can stay on the disk.
    #[serde(skip)]
    Game {
        serialnr: String,
        kept: Kept,
        game: LazyGame,
    },
    /// The journal has all of a device's games from `before` a snapshot, so those boards are not decoded again.
    Decoded {
        serialnr: String,
        before: u64,
    },
    /// A round's file is about to get the text with this digest, all of which follows from the lines so far.
    Written {
        #[serde(flatten)]
        part: SectionRound,
        digest: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rest: Option<Rest>,
    },
    /// Lichess has a round as it is with this digest, or may have any other state of it.
    Pushed {
        #[serde(flatten)]
        part: SectionRound,
        digest: Option<u32>,
    },
    /// From now on, what the public sees is held back by so many seconds.
    Delay {
        seconds: f64,
    },
    /// The desk has run for at least a second since the last such line, whose number is lower.
    Moment {
        at: u64,
    },
    /// So many lines before this one are damaged, and the files have been searched for what they held.
    Damage {
        lines: usize,
    },
}

/// What the journal keeps of a picture. It is enough to read that again as its set becomes known.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Filmed {
    pub(super) sighting: Sighting,
    pub(super) corners: Option<Outline>,
}

fn at_first_sight(sighting: &Sighting) -> Observation {
    sighting.evidence(&Adaptation::default()).into()
}

/// What is known of a round that is over and all public, so that its games need not be fetched again.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Rest {
    /// The digests of all that its games follow from, and of what lichess is sent.
    pub(crate) makings: u32,
    pub(crate) push: u32,
    /// How many games it has, and how many of those are public only up to a gap.
    pub(crate) games: usize,
    pub(crate) broken: usize,
    /// How many of them lichess has with no moves, because they start late.
    #[serde(default)]
    pub(crate) late: usize,
}

impl Entry {
    /// The line for what a device has sent. A board gets the number `snapshot`.
    pub(crate) fn seen(serialnr: &str, snapshot: u64, seen: &Observation) -> Self {
        let serialnr = serialnr.to_owned();
        let time = seen.time().unwrap_or_default();
        match seen.clock().map(LiveClock::from) {
            Some(clock) if !seen.has_board() => Self::Clock { serialnr, time, clock },
            clock => Self::Board {
                serialnr,
                snapshot,
                time,
                board: Snapshot::new(seen),
                clock,
                picture: None,
            },
        }
    }

    /// The line for a picture that showed a board.
    pub(crate) fn filmed(
        serialnr: &str,
        snapshot: u64,
        time: f64,
        sighting: Sighting,
        corners: Option<Outline>,
    ) -> Self {
        let board = Snapshot::Squares(at_first_sight(&sighting).to_string());
        let picture = Some(Box::new(Filmed { sighting, corners }));
        Self::Board { serialnr: serialnr.to_owned(), snapshot, time, board, clock: None, picture }
    }

    /// The device of such a line and what it sent, if the `last` number before the line was this.
    pub(crate) fn observation(&self, last: u64) -> anyhow::Result<(&str, Observation)> {
        match self {
            Self::Board { serialnr, snapshot, time, board, clock, picture } => {
                ensure!(*snapshot > last, "snapshot {snapshot} is out of order");
                let board = match picture {
                    Some(picture) => at_first_sight(&picture.sighting),
                    None => board.observation()?,
                };
                let mut seen = board.with_time(*time).with_number(*snapshot);
                if let Some(clock) = clock {
                    seen = seen.with_clock(clock.clock());
                }
                Ok((serialnr, seen))
            }
            Self::Clock { serialnr, time, clock } => Ok((
                serialnr,
                Observation::from_clock(clock.clock().with_time(*time)).with_number(last),
            )),
            _ => bail!("it is no board"),
        }
    }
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
