//! Which sensors have shown that they work, and what a reading pays for doubting the others.
//!
//! One that has never sensed a piece may be dead, and one that has never missed one may be stuck. A
//! reading that disagrees with such a sensor pays as for any misread, until that comes to the price of a
//! faulty sensor. The rest is waived, since one fault explains it all. The first change of the square
//! refutes the fault, and what was waived is then paid. So it is if the reading needs a second fault, or
//! any game could be made to fit.

use board_core::observation::Cells;
use board_core::{Bitboard, Placement};

use super::{Entry, Model};
use crate::Orientation;

/// The squares are as the device writes them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Proof {
    pub(crate) seen_full: Bitboard,
    pub(crate) seen_empty: Bitboard,
}

impl Proof {
    pub(super) fn see(&mut self, cells: &Cells) {
        self.seen_full |= cells.occupied();
        self.seen_empty |= !(cells.occupied() | cells.unknown);
    }

    /// The squares that have only ever read one way.
    pub(crate) fn unproven(&self) -> Bitboard {
        self.seen_full ^ self.seen_empty
    }
}

/// The sensors that one reading of the sitting takes to be faulty.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Suspicion {
    pub(crate) squares: Bitboard,
    /// What disagreeing with them would have cost as misreads, and how much of that is waived.
    charged: f32,
    waived: f32,
}

impl Suspicion {
    /// Takes the latest frame, with these pieces on the board, and returns what that adds to the usual cost.
    pub(crate) fn see(&mut self, model: &Model, pieces: &Placement, view: Orientation) -> f32 {
        let unproven = view.all_meant(model.device.proof.unproven());
        if (self.squares & !unproven).any() {
            return std::mem::take(self).waived;
        }
        let cells = &model.emission.cells;
        let wrong = (view.all_meant(cells.occupied()) ^ pieces.occupied()) & unproven;
        for square in wrong {
            let entry = Entry::new(pieces, square, view);
            self.charged += model.standing.at(entry) + model.emission.arrival.at(entry);
        }
        self.squares |= wrong;
        let price = model.device.costs.faulty_sensor;
        let waived = if self.squares.several() { 0.0 } else { (self.charged - price).max(0.0) };
        std::mem::replace(&mut self.waived, waived) - waived
    }
}
