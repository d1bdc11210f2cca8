//! The plane of the board, as a square of pixels: the board seen from straight above, with a margin.

use board_core::Square;

use crate::geometry::{Point, point};

/// The pixels along one square, across the margin, and along the whole plane.
pub(crate) const CELL: usize = 16;
pub(crate) const MARGIN: usize = 24;
pub(crate) const SIDE: usize = 8 * CELL + 2 * MARGIN;
pub(crate) const PIXELS: usize = SIDE * SIDE;

/// A value for each pixel, row by row from White's side.
pub(crate) type Plane<T> = Vec<T>;

pub(crate) fn plane<T>(value: impl FnMut(usize) -> T) -> Plane<T> {
    (0..PIXELS).map(value).collect()
}

/// Where the centre of a pixel is on the board.
#[inline]
pub(crate) fn place(pixel: usize) -> Point {
    let along = |index: usize| (index as f32 + 0.5 - MARGIN as f32) / CELL as f32;
    point(along(pixel % SIDE), along(pixel / SIDE))
}

pub(crate) fn centre(square: Square) -> Point {
    point(square.file().index() as f32 + 0.5, square.rank().index() as f32 + 0.5)
}

/// The square that a pixel lies on, or next to.
#[inline]
pub(crate) fn nearest_square(pixel: usize) -> Square {
    let line = |index: usize| (index.saturating_sub(MARGIN) / CELL).min(7);
    Square::ALL[8 * line(pixel / SIDE) + line(pixel % SIDE)]
}

/// The first pixel of the square that is so many files and ranks from a1.
pub(crate) fn first_pixel(file: usize, rank: usize) -> usize {
    (MARGIN + rank * CELL) * SIDE + MARGIN + file * CELL
}

/// The pixels of a square, less a border of `inset` pixels.
pub(crate) fn pixels_of(square: Square, inset: usize) -> impl Iterator<Item = usize> + Clone {
    let first = first_pixel(square.file().index(), square.rank().index());
    let span = inset..CELL - inset;
    span.clone().flat_map(move |row| span.clone().map(move |column| first + row * SIDE + column))
}

/// The pixels that share a side with one.
pub(crate) fn neighbours(pixel: usize) -> impl Iterator<Item = usize> {
    let column = pixel % SIDE;
    let left = (column > 0).then(|| pixel - 1);
    let right = (column + 1 < SIDE).then_some(pixel + 1);
    let above = (pixel + SIDE < PIXELS).then_some(pixel + SIDE);
    [left, right, pixel.checked_sub(SIDE), above].into_iter().flatten()
}

/// The sums of a plane over any rectangle, each in constant time.
pub(crate) struct Sums(Vec<f32>);

impl Sums {
    pub(crate) fn new(value: impl Fn(usize) -> f32) -> Self {
        let mut sums = vec![0.0; (SIDE + 1) * (SIDE + 1)];
        for row in 0..SIDE {
            let mut along = 0.0;
            for column in 0..SIDE {
                along += value(row * SIDE + column);
                let below = row * (SIDE + 1) + column + 1;
                sums[below + SIDE + 1] = sums[below] + along;
            }
        }
        Self(sums)
    }

    /// The sum from one column and row up to, but without, another.
    #[inline]
    pub(crate) fn over(&self, [left, bottom]: [usize; 2], [right, top]: [usize; 2]) -> f32 {
        let at = |column: usize, row: usize| self.0[row * (SIDE + 1) + column];
        at(right, top) - at(left, top) - at(right, bottom) + at(left, bottom)
    }

    /// The sum over the pixels that are at most `reach` columns and rows from one.
    #[inline]
    pub(crate) fn around(&self, pixel: usize, reach: usize) -> f32 {
        let middle = [pixel % SIDE, pixel / SIDE];
        self.over(
            middle.map(|index| index.saturating_sub(reach)),
            middle.map(|index| (index + reach + 1).min(SIDE)),
        )
    }
}

/// A mask with every pixel within `reach` of it added.
pub(crate) fn widened(mask: &[bool], reach: usize) -> Plane<bool> {
    let sums = Sums::new(|pixel| f32::from(mask[pixel]));
    plane(|pixel| sums.around(pixel, reach) > 0.5)
}
