//! One step of the search: a board that differs from the last, or a change of the clock.

use std::sync::Arc;

use board_core::Bitboard;
use board_core::observation::{Cells, Observation};

use super::cover::CoverLevels;
use super::proof::Proof;
use super::table::CostTable;

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// Its place among the frames, from 0.
    pub(crate) index: u64,
    /// The same among all boards, repeats included.
    pub(crate) ordinal: u64,
    /// The same among all boards and readings of the clock.
    pub(crate) event: u64,
    /// The board. With a change of the clock, it is the last one again.
    pub(crate) board: Observation,
    pub(crate) is_new_board: bool,
    /// What each class costs on each square of that board.
    pub(crate) costs: Arc<CostTable>,
    /// Whether nothing could be seen for a while before it.
    pub(crate) follows_blindness: bool,
    /// The time that the log gives it, and the one that is believed.
    pub(crate) stamp: Option<f64>,
    pub(crate) time: Option<f64>,
    /// The number of the board before it.
    pub(crate) previous_board: Option<u64>,
    /// How that board read.
    pub(crate) before: Cells,
    /// The squares that had read as empty for some time by then.
    pub(crate) long_empty: Bitboard,
    /// Which sensors have been seen to work by now.
    pub(crate) proof: Proof,
    pub(super) cover_levels: CoverLevels,
    /// How much there is to learn from it, up to 1.
    pub(super) weight: f32,
}

impl Frame {
    /// The squares that have filled, emptied or changed colour on this frame.
    pub(crate) fn changed(&self) -> Bitboard {
        match self.is_new_board {
            true => self.before.colors().difference(&self.board.cells.colors()),
            false => Bitboard::EMPTY,
        }
    }
}
