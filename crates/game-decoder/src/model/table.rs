//! A cost for each class on each square, and what such tables make of a position.

use board_core::{Bitboard, Placement, Square};

use super::row::Row;
use crate::Orientation;
use crate::class::{EMPTY, class_of};

/// Its squares and colours are as the device writes them.
#[derive(Clone, Debug)]
pub(crate) struct CostTable(pub(crate) [Row; 64]);

impl Default for CostTable {
    fn default() -> Self {
        Self([Row::default(); 64])
    }
}

/// The class on each square, as the device writes them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mailbox(pub(super) [u8; 64]);

impl Mailbox {
    pub(crate) fn new(placement: &Placement, view: Orientation) -> Self {
        let mut mailbox = Self([EMPTY as u8; 64]);
        for square in placement.occupied() {
            let Entry { square, class } = Entry::new(placement, square, view);
            mailbox.0[square] = class as u8;
        }
        mailbox
    }
}

/// The place in a table of what a placement has on one square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(super) square: usize,
    class: usize,
}

impl Entry {
    #[inline(always)]
    pub(crate) fn new(pieces: &Placement, square: Square, view: Orientation) -> Self {
        Self {
            square: view.written(square).index(),
            class: view.written_class(class_of(pieces.get(square))),
        }
    }
}

impl CostTable {
    #[inline(always)]
    pub(crate) fn at(&self, entry: Entry) -> f32 {
        self.0[entry.square][entry.class]
    }

    /// The cost of a whole board.
    pub(crate) fn sum(&self, board: &Mailbox) -> f32 {
        self.0.iter().zip(&board.0).map(|(row, &class)| row[usize::from(class)]).sum()
    }

    /// The squares of a board that cost more than `least`, as the device writes them.
    pub(super) fn above(&self, least: f32, board: &Mailbox) -> Bitboard {
        Bitboard::FULL
            .filter(|square| self.0[square.index()][usize::from(board.0[square.index()])] > least)
    }
}
