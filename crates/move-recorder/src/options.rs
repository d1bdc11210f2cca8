//! What a caller may choose.

use board_core::{Rules, Setup};
use board_log::bookmark;
use game_decoder::{Decoder, Starts};

use crate::{Correction, Costs, Orientation, TimeControl, Variant};

/// How a [`Recorder`](crate::Recorder) or a [`Session`](crate::Session) works. The default records standard chess exactly.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The rules.
    pub variant: Variant,
    /// The position from which games start, instead of what their first board suggests.
    pub start: Option<Setup>,
    /// Which way up the boards are, instead of a guess.
    pub orientation: Option<Orientation>,
    /// Whether to find the game that best explains an imperfect log, instead of refusing it.
    pub repair: bool,
    /// What repair charges for each thing that may happen.
    pub costs: Costs,
    /// Corrections of the games to come. Any of them turns on `repair`.
    pub corrections: Vec<Correction>,
    /// How many games came before this recorder's first.
    pub earlier_games: u64,
    /// What the clock was set to. Games that have times and no clock then get an estimate of it.
    pub time_control: Option<TimeControl>,
}

impl Options {
    /// The default, with `repair` on.
    pub fn repairing() -> Self {
        Self { repair: true, ..Self::default() }
    }

    pub(crate) fn starts<R: Rules>(&self) -> Starts<R> {
        Starts::new(self.variant, self.start, self.orientation)
    }

    pub(crate) fn decoder<R: Rules>(&self, is_correctable: bool) -> Decoder<R> {
        Decoder::new(self.starts(), self.costs, bookmark::place, is_correctable)
    }
}
