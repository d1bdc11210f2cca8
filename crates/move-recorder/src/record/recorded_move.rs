//! A move with its evidence.

use board_core::{Move, San};

use crate::Observation;
use crate::evidence::seconds_between;

/// One move of a game, and how well the boards support it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct RecordedMove {
    pub(crate) mv: Move,
    pub(crate) board: u64,
    /// Milliseconds since the game's first board.
    pub(crate) millis: Option<u32>,
    pub(crate) inferred: bool,
    pub(crate) certain: bool,
    /// What few moves have, kept apart so that a long game stays small.
    pub(crate) detail: Option<Box<Detail>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(crate) struct Detail {
    pub(crate) alternatives: Vec<Move>,
    pub(crate) sans: Vec<San>,
    pub(crate) clock: Option<u32>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) observed: Option<Observation>,
}

impl RecordedMove {
    /// A certain move, seen at `time` in a game that `began` then.
    #[inline]
    pub(crate) fn new(mv: Move, board: u64, time: Option<f64>, began: Option<f64>) -> Self {
        let seconds = began.zip(time).map(|(began, time)| seconds_between(began, time));
        let millis = seconds.map(|seconds| (seconds * 1000.0).round() as u32);
        Self { mv, board, millis, inferred: false, certain: true, detail: None }
    }

    pub(crate) fn detail(&mut self) -> &mut Detail {
        self.detail.get_or_insert_default()
    }

    /// Marks the move as doubtful, and adds a move that could stand in its place.
    pub(crate) fn doubt(&mut self, alternative: Option<(Move, San)>) {
        self.certain = false;
        // The same two squares may hold another piece in a rival game.
        let is_known = |other: Move| {
            [self.mv]
                .iter()
                .chain(self.alternatives())
                .any(|known| known.to_string() == other.to_string())
        };
        if let Some((mv, san)) = alternative.filter(|(mv, _)| !is_known(*mv)) {
            self.detail().alternatives.push(mv);
            self.detail().sans.push(san);
        }
    }

    /// The move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The number of the first board that shows the move or a later position.
    pub fn board(&self) -> u64 {
        self.board
    }

    /// Seconds since the game's first board, where the log has times.
    pub fn time(&self) -> Option<f64> {
        self.millis.map(|millis| f64::from(millis) / 1000.0)
    }

    /// Seconds left on the mover's clock, where the log has a clock.
    pub fn clock(&self) -> Option<u32> {
        self.detail.as_ref()?.clock
    }

    /// Whether no board showed the position after it: the move fills a gap.
    pub fn is_inferred(&self) -> bool {
        self.inferred
    }

    /// Whether no rival explanation comes close.
    pub fn is_certain(&self) -> bool {
        self.certain
    }

    /// Other moves that could stand at this ply, likeliest first. There may be none though the
    /// move is doubtful: perhaps no move was made.
    pub fn alternatives(&self) -> &[Move] {
        self.detail.as_ref().map_or(&[], |detail| &detail.alternatives)
    }

    /// The same in SAN, each as it is written in the rival game that has it.
    pub fn alternative_sans(&self) -> &[San] {
        self.detail.as_ref().map_or(&[], |detail| &detail.sans)
    }

    /// The board numbered [`RecordedMove::board`], the right way up, if it differs from the
    /// position after the move.
    pub fn observed(&self) -> Option<&Observation> {
        self.detail.as_ref()?.observed.as_ref()
    }
}
