//! What a device or a picture says about a board, square by square.

mod cell;
mod classes;
mod scores;
#[cfg(feature = "serde")]
mod stored;

use std::sync::LazyLock;

pub use cell::Cell;
pub use classes::{Classes, InvalidClasses};
pub use scores::InvalidScores;

use crate::Square;

/// Logarithms are kept in steps of one over this.
const STEPS: f32 = 16.0;
/// A cell that is so many steps below the best has no chance.
const NEVER: u8 = u8::MAX;

type Costs = [u8; Cell::ALL.len()];

/// For each square: how likely each content is, that it is hidden, and that it has just changed.
///
/// A square's chances are shared among [`Cell`]s, of which [`Cell::Unknown`] is the chance that it is
/// hidden. A placement, a mask or a board of colours gives one cell all of it. By default every square
/// is hidden, and nothing is said of changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    /// How many steps each cell is below its square's best.
    costs: [Costs; 64],
    changes: [i8; 64],
    /// Whether the board may well be seen in a mirror, for all that its picture shows.
    pub may_be_mirrored: bool,
}

impl Default for Evidence {
    fn default() -> Self {
        Self::from_cells(|_| Cell::Unknown)
    }
}

impl Evidence {
    /// Evidence that is sure of the cell that `cell` gives for each square.
    pub fn from_cells(mut cell: impl FnMut(Square) -> Cell) -> Self {
        let mut costs = [[NEVER; Cell::ALL.len()]; 64];
        for square in Square::ALL {
            costs[square.index()][cell(square).index()] = 0;
        }
        Self { costs, changes: [0; 64], may_be_mirrored: false }
    }

    /// Shares a square's chances among some cells, each with ln of its odds. With no finite one it is hidden.
    pub fn set(&mut self, square: Square, logits: impl IntoIterator<Item = (Cell, f32)>) {
        let mut of_cells = [f32::NEG_INFINITY; Cell::ALL.len()];
        for (cell, logit) in logits.into_iter().filter(|(_, logit)| logit.is_finite()) {
            of_cells[cell.index()] = logit;
        }
        let best = of_cells.into_iter().fold(f32::NEG_INFINITY, f32::max);
        let costs = &mut self.costs[square.index()];
        costs.fill(NEVER);
        if !best.is_finite() {
            costs[Cell::Unknown.index()] = 0;
        }
        for (cost, logit) in costs.iter_mut().zip(of_cells).filter(|(_, logit)| logit.is_finite()) {
            // Rounding up keeps the best cell apart, and the cast saturates.
            *cost = ((best - logit) * STEPS).ceil() as u8;
        }
    }

    /// Says by how much a square favours that it has changed since it was last in view, as ln of odds.
    pub fn set_change(&mut self, square: Square, logit: f32) {
        self.changes[square.index()] = (logit * STEPS).round() as i8;
    }

    /// The same ln of odds. It is 0 where nothing is known.
    pub fn change(&self, square: Square) -> f32 {
        f32::from(self.changes[square.index()]) / STEPS
    }

    /// The chance of each of [`Cell::ALL`] on a square.
    pub fn chances(&self, square: Square) -> [f32; Cell::ALL.len()] {
        static ODDS: LazyLock<[f32; 256]> = LazyLock::new(|| {
            std::array::from_fn(|steps| {
                if steps < NEVER.into() { (-(steps as f32) / STEPS).exp() } else { 0.0 }
            })
        });
        let table = &*ODDS;
        let odds = self.costs[square.index()].map(|steps| table[usize::from(steps)]);
        let sum: f32 = odds.iter().sum();
        odds.map(|odds| odds / sum)
    }

    /// The likeliest cell of a square. It is unknown if all that have a chance have the same.
    pub fn cell(&self, square: Square) -> Cell {
        let costs = &self.costs[square.index()];
        let is_level = costs.iter().all(|&cost| cost == 0 || cost == NEVER);
        let mut best = Cell::ALL.into_iter().filter(|cell| costs[cell.index()] == 0);
        match (best.next(), best.next()) {
            (Some(_), Some(_)) if is_level => Cell::Unknown,
            (first, _) => first.unwrap_or(Cell::Unknown),
        }
    }

    /// How much of a square's chances lie elsewhere in `other`, from 0 to 1.
    pub fn distance(&self, other: &Self, square: Square) -> f32 {
        let pairs = self.chances(square).into_iter().zip(other.chances(square));
        pairs.map(|(ours, theirs)| (ours - theirs).max(0.0)).sum()
    }
}
