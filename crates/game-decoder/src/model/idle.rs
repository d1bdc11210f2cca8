//! The board when nobody plays on it. Any square may change at a price, which is lower for a
//! change towards the start of a game. So legal play is cheaper while people play, and this is
//! cheaper while they tidy up.

use board_core::evidence::Cell;
use board_core::{Bitboard, Piece, Placement, Square};

use super::emission::Emission;
use super::row::Row;
use super::table::{CostTable, Mailbox};
use super::{Costs, assumed};
use crate::Orientation;
use crate::class::{CLASSES, EMPTY, class_of, piece_of};

/// The cheapest history of each square by itself.
#[derive(Clone, Debug)]
pub(crate) struct IdleBoard {
    /// How much more it costs that each class is there now than that the likeliest is.
    pub(crate) excess: CostTable,
    pub(crate) likeliest: Mailbox,
    /// The classes that each square has at the start of a game, either way round, as bits.
    homes: [u16; 64],
    /// A 1 for each of those.
    home_rows: [Row; 64],
    /// What it costs to say which of several pieces comes home to a square, as in Chess960.
    choice: f32,
    /// The frame at which each square last filled or emptied.
    handled_at: [u64; 64],
    /// The seconds since any square filled or emptied.
    undisturbed: f32,
    costs: Costs,
}

/// What a frame cost the idle board.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct IdleStep {
    pub(crate) cost: f32,
    pub(crate) has_changed: bool,
    pub(crate) is_sweep: bool,
    /// Whether a piece has come to a square where it does not start.
    pub(crate) has_put_down: bool,
}

impl IdleBoard {
    /// A board on which anything may stand, and whose games begin from one of `starts`.
    pub(super) fn new(
        starts: impl Iterator<Item = Placement>,
        view: Orientation,
        costs: Costs,
    ) -> Self {
        let mut homes = [0_u16; 64];
        for start in starts {
            for view in [view, view.turned_round()] {
                for (home, class) in homes.iter_mut().zip(Mailbox::new(&start, view).0) {
                    *home |= 1 << class;
                }
            }
        }
        // One start gives a square two classes, one for each way round.
        let most_classes = homes.iter().map(|home| home.count_ones()).fold(2, u32::max);
        Self {
            choice: (most_classes as f32 / 2.0).ln(),
            excess: CostTable::default(),
            likeliest: Mailbox([EMPTY as u8; 64]),
            homes,
            home_rows: homes.map(|home| Row::from_fn(|class| f32::from(home >> class & 1))),
            costs,
            handled_at: [0; 64],
            undisturbed: 0.0,
        }
    }

    /// Charges what the last board cost while it stood, and returns the least that it can have.
    pub(crate) fn stand(&mut self, standing: &CostTable) -> f32 {
        let mut cost = 0.0;
        for (excess, standing) in self.excess.0.iter_mut().zip(&standing.0) {
            let sums = *excess + *standing;
            let least = sums.least();
            *excess = sums - least;
            cost += least;
        }
        cost * assumed::IDLE_NOISE
    }

    pub(super) fn wait(&mut self, seconds: f32) {
        self.undisturbed += seconds;
    }

    pub(super) fn see(&mut self, emission: &Emission, frame: u64) -> IdleStep {
        let costs = &self.costs;
        let before = self.likeliest;
        let is_named = emission.cells.pieces.occupied().any();
        let to_piece = costs.put_down + if is_named { assumed::WHICH_PIECE } else { 0.0 };
        let choice = if is_named { self.choice } else { 0.0 };
        let which_home = if is_named { self.choice } else { costs.unnamed_home };
        let mut step = IdleStep::default();
        let mut noise = 0.0;
        // For each class, what it cost that such a piece left a square, and that one came home.
        let mut gone = [0.0; CLASSES];
        let mut come_home = [0.0; CLASSES];
        for index in 0..64 {
            // A device that does not name the pieces cannot show that the wrong one has come.
            let is_home = |class: usize| match class {
                _ if class != EMPTY && !is_named => self.homes[index] >> (EMPTY + 1) != 0,
                _ => self.homes[index] >> class & 1 == 1,
            };
            let old = usize::from(before.0[index]);
            let mut homes = self.home_rows[index];
            if !is_named {
                homes = Row::all(f32::from(is_home(EMPTY + 1))).with_empty_of(homes);
            }
            let away = Row::of(costs.taken_off, to_piece);
            let home = Row::of(costs.homeward, costs.homeward + choice);
            let change =
                away + (home - away) * homes + emission.fresh.0[index] + emission.changed[index];
            let excess = &mut self.excess.0[index];
            let sums = (*excess + emission.arrival.0[index]).min(change);
            let least = sums.least();
            *excess = sums - least;
            step.cost += least;
            noise += least;

            if excess[old] > 0.0 {
                let new = excess.classes_at(0.0).trailing_zeros() as usize;
                self.likeliest.0[index] = new as u8;
                step.has_changed = true;
                noise -= least;
                if old == EMPTY || new == EMPTY {
                    self.handled_at[index] = frame;
                }
                if new == EMPTY {
                    gone[old] = least;
                } else if is_home(new) {
                    come_home[new] = least;
                } else {
                    step.has_put_down = true;
                }
            }
        }
        for (gone, come_home) in gone.into_iter().zip(come_home) {
            if gone > 0.0 && come_home > 0.0 {
                step.cost -= (gone + come_home - costs.carried_home - which_home).max(0.0);
            }
        }
        step.cost += (assumed::IDLE_NOISE - 1.0) * noise;
        // Tidying up comes in a few bursts, where play has a pause before every move.
        if step.has_changed && std::mem::take(&mut self.undisturbed) > assumed::BURST_SECONDS {
            step.cost += costs.new_burst;
        }
        if emission.cells.is_bare() && step.cost > costs.jump {
            return IdleStep {
                cost: costs.jump,
                has_changed: true,
                is_sweep: true,
                has_put_down: false,
            };
        }
        step
    }

    /// What it costs that a game's position has each class on each square, as it starts from the idle
    /// board or leaves it. A piece that is read as another may only be a habit of the device.
    pub(super) fn distances(&self) -> CostTable {
        let mut distances = self.excess.clone();
        for row in distances.0.iter_mut().filter(|row| row[EMPTY] > 0.0) {
            *row = row.min(Row::of(f32::INFINITY, assumed::UNKNOWN_HABIT));
        }
        distances
    }

    /// What stands on a square, as far as the device can tell.
    pub(crate) fn cell(&self, square: Square) -> Cell {
        let excess = &self.excess.0[square.index()];
        let class = usize::from(self.likeliest.0[square.index()]);
        match piece_of(class) {
            _ if excess.classes_at(0.0).count_ones() > 1 => Cell::Unknown,
            Some(piece) => Cell::Piece(piece),
            None => Cell::Empty,
        }
    }

    /// The squares that have filled or emptied on a frame or later.
    pub(crate) fn handled_from(&self, frame: u64) -> Bitboard {
        Bitboard::FULL.filter(|square| self.handled_at[square.index()] >= frame)
    }

    /// The squares that most likely hold this piece.
    pub(super) fn holding(&self, piece: Piece) -> Bitboard {
        Bitboard::FULL
            .filter(|square| usize::from(self.likeliest.0[square.index()]) == class_of(Some(piece)))
    }

    /// The squares that most likely hold a piece, as the device writes them.
    pub(crate) fn occupied(&self) -> Bitboard {
        Bitboard::FULL.filter(|square| usize::from(self.likeliest.0[square.index()]) != EMPTY)
    }
}
