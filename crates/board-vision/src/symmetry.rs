//! The eight ways to name the corners of one board.

use board_core::Square;

use crate::Corners;
use crate::eye::Eye;
use crate::geometry::{BOARD, Point};

/// A renaming of the squares. It first swaps files with ranks, and then reverses either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    swaps: bool,
    reverses: [bool; 2],
}

impl Symmetry {
    pub(crate) const IDENTITY: Self = Self { swaps: false, reverses: [false; 2] };

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { swaps: bits & 4 != 0, reverses: [bits & 1 != 0, bits & 2 != 0] })
    }

    /// Whether dark squares keep names of dark squares.
    pub(crate) fn keeps_colours(self) -> bool {
        self.reverses[0] == self.reverses[1]
    }

    /// The new name of a place, on a board whose last line is at `far`.
    fn place(self, [x, y]: [f32; 2], far: f32) -> [f32; 2] {
        let place = if self.swaps { [y, x] } else { [x, y] };
        [0, 1].map(|axis| if self.reverses[axis] { far - place[axis] } else { place[axis] })
    }

    /// The values of the squares, by their new names.
    pub(crate) fn squares<T: Clone>(self, values: &[T; 64]) -> [T; 64] {
        let mut renamed = values.clone();
        for (square, value) in Square::ALL.into_iter().zip(values) {
            let old = [square.file().index() as f32, square.rank().index() as f32];
            let [file, rank] = self.place(old, 7.0);
            renamed[8 * rank as usize + file as usize] = value.clone();
        }
        renamed
    }

    pub(crate) fn corners(self, Corners(points): Corners) -> Corners {
        let mut renamed = points;
        for (Point { x, y }, point) in BOARD.into_iter().zip(points) {
            let [x, y] = self.place([x, y], 8.0);
            let index = BOARD.iter().position(|&corner| corner == Point { x, y });
            renamed[index.unwrap_or_default()] = point;
        }
        Corners(renamed)
    }

    pub(crate) fn eye(self, Eye([x, y, z]): Eye) -> Eye {
        let [x, y] = self.place([x, y], 8.0);
        Eye([x, y, z])
    }
}
