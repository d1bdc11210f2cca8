//! One step of the search: a board that differs from the last, or a change of the clock.

use board_core::Bitboard;
use board_core::observation::Cells;

use super::cover::Unrest;
use super::proof::Proof;
use crate::Observation;

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// Its place among the frames, from 0.
    pub(crate) index: u64,
    /// The same among all boards, repeats included.
    pub(in crate::repair) ordinal: u64,
    /// The same among all boards and readings of the clock.
    pub(in crate::repair) event: u64,
    /// The board. With a change of the clock, it is the last one again.
    pub(in crate::repair) board: Observation,
    pub(in crate::repair) is_new_board: bool,
    /// The time that the log gives it, and the one that is believed.
    pub(in crate::repair) stamp: Option<f64>,
    pub(in crate::repair) time: Option<f64>,
    /// The number of the board before it.
    pub(in crate::repair) previous_board: Option<u64>,
    /// How that board read.
    pub(in crate::repair) before: Cells,
    /// The squares that had read as empty for some time by then.
    pub(super) long_empty: Bitboard,
    /// Which sensors have been seen to work by now.
    pub(in crate::repair) proof: Proof,
    pub(super) unrest: Unrest,
    /// How much there is to learn from it, up to 1.
    pub(super) weight: f32,
}
