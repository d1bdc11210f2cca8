//! What one square of a board reads as.

use board_core::Square;
use board_core::evidence::Cell;
use board_core::observation::Observation;
use wide::f32x16;

use crate::class::EMPTY;

/// The chance of each cell. A recogniser's scores share it out, and any other board gives one cell all of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub(super) empty: f32,
    pub(super) unknown: f32,
    /// Of the cells that show a piece, by [`Cell::index`], and their sum.
    pub(super) seen: f32x16,
    pub(super) full: f32,
}

impl Reading {
    #[inline(always)]
    pub(super) fn of(board: &Observation, square: Square) -> Self {
        let Some(evidence) = &board.evidence else { return board.cells.get(square).into() };
        let [mut seen @ .., unknown] = evidence.chances(square);
        let empty = std::mem::take(&mut seen[EMPTY]);
        let seen = f32x16::from_array(seen);
        Self { empty, unknown, seen, full: seen.reduce_add() }
    }

    /// Calls `each` with the index and the chance of each cell that shows a piece.
    #[inline(always)]
    pub(super) fn each_seen(&self, mut each: impl FnMut(usize, f32)) {
        let mut cells = self.seen.simd_gt(f32x16::ZERO).to_bitmask();
        while cells != 0 {
            let cell = cells.trailing_zeros() as usize;
            each(cell, self.seen.as_array()[cell]);
            cells &= cells - 1;
        }
    }

    /// How much of its chances lie elsewhere in another, from 0 to 1.
    #[inline(always)]
    pub(super) fn distance(&self, other: &Self) -> f32 {
        (self.seen - other.seen).fast_max(f32x16::ZERO).reduce_add()
            + (self.empty - other.empty).max(0.0)
            + (self.unknown - other.unknown).max(0.0)
    }
}

impl From<Cell> for Reading {
    #[inline(always)]
    fn from(cell: Cell) -> Self {
        let mut reading = Self { empty: 0.0, unknown: 0.0, seen: f32x16::ZERO, full: 0.0 };
        match cell {
            Cell::Empty => reading.empty = 1.0,
            Cell::Unknown => reading.unknown = 1.0,
            _ => {
                reading.seen = CELLS.simd_eq(f32x16::splat(cell.index() as f32)) & f32x16::ONE;
                reading.full = 1.0;
            }
        }
        reading
    }
}

const CELLS: f32x16 =
    f32x16::from_array([0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.]);
