//! Points, and the perspective that takes the board to a picture.
//!
//! On the board a unit is one square. The corner of a1 is (0, 0), and that of h1 is (8, 0).

use std::ops::{Add, Mul, Sub};
use std::str::FromStr;

/// A place in a picture, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// How far to the right.
    pub x: f32,
    /// How far down.
    pub y: f32,
}

#[inline]
pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    #[inline]
    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub(crate) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// A board's surroundings reach beyond it by this share of its size.
const SURROUND: f32 = 0.15;

/// The board's own corners, in the order of [`Corners`].
pub(crate) const BOARD: [Point; 4] =
    [point(0.0, 0.0), point(8.0, 0.0), point(8.0, 8.0), point(0.0, 8.0)];

/// The outer corners of the squares a1, h1, h8 and a8 in a picture. They may wind either way.
///
/// It parses from `X,Y,X,Y,X,Y,X,Y`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corners(pub(crate) [Point; 4]);

/// Numbers that are not the corners of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidCorners {
    /// They are not eight numbers.
    #[error("expected eight numbers: X,Y of the corners a1, h1, h8 and a8")]
    Form,
    /// The sides cross, or have no room between them.
    #[error("the corners must go round the board in order: a1, h1, h8, a8")]
    NotConvex,
}

impl Corners {
    /// Takes four points that go round a board.
    pub fn new(points: [Point; 4]) -> Result<Self, InvalidCorners> {
        let side = |index: usize| points[(index + 1) % 4] - points[index % 4];
        let turns = [0, 1, 2, 3].map(|index| side(index).cross(side(index + 1)));
        let is_convex = turns.iter().all(|turn| turn.is_finite() && turn * turns[0] > 1.0);
        if is_convex { Ok(Self(points)) } else { Err(InvalidCorners::NotConvex) }
    }

    /// The four points.
    pub fn points(&self) -> [Point; 4] {
        self.0
    }

    /// The same corners in a picture that is so many times as large.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        Self(self.0.map(|corner| corner * factor))
    }

    /// The place in the picture that is so many squares from the a1 corner, along the ranks and the files.
    pub fn locate(&self, files: f32, ranks: f32) -> Point {
        self.homography().apply(point(files, ranks))
    }

    /// The ends of the 18 lines that part and bound the squares.
    pub fn grid(&self) -> impl Iterator<Item = [Point; 2]> {
        (0..=8_u8).map(f32::from).flat_map(|line| {
            let along_file = [self.locate(line, 0.0), self.locate(line, 8.0)];
            [along_file, [self.locate(0.0, line), self.locate(8.0, line)]]
        })
    }

    /// The left, top, width and height of the part of a picture that holds the board, and the pieces
    /// that lean out of it. It is never empty.
    pub fn surroundings(&self, [width, height]: [u32; 2]) -> [u32; 4] {
        let span = |along: [f32; 4]| {
            [f32::min, f32::max].map(|pick| along.into_iter().fold(along[0], pick))
        };
        let [left, right] = span(self.0.map(|corner| corner.x));
        let [top, bottom] = span(self.0.map(|corner| corner.y));
        let margin = SURROUND * (right - left).max(bottom - top);
        let within = |least: f32, most: f32, side: u32| {
            let first = ((least - margin) as u32).min(side.saturating_sub(1));
            [first, ((most + margin) as u32).min(side).saturating_sub(first).max(1)]
        };
        let ([x, width], [y, height]) = (within(left, right, width), within(top, bottom, height));
        [x, y, width, height]
    }

    pub(crate) fn homography(&self) -> Homography {
        Homography::fit(BOARD.into_iter().zip(self.0).map(|(from, to)| (from, to, 1.0)))
    }

    pub(crate) fn area(&self) -> f32 {
        let [a1, h1, h8, a8] = self.0;
        (h8 - a1).cross(a8 - h1).abs() / 2.0
    }

    /// Whether a1, h1 and h8 go clockwise in the picture, as they do only in a mirror.
    pub(crate) fn is_mirrored(&self) -> bool {
        let [a1, h1, h8, _] = self.0;
        (h1 - a1).cross(h8 - h1) > 0.0
    }

    /// The sum of the distances from its corners to those of another, in squares.
    pub(crate) fn distance(&self, other: &Self) -> f32 {
        let pixels: f32 =
            self.0.iter().zip(other.0).map(|(&ours, theirs)| (ours - theirs).length()).sum();
        8.0 * pixels / self.area().sqrt()
    }

    /// Whether the middle of either lies on the other.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let holds = |Self(corners): &Self, place: Point| {
            let side = |at: usize| (corners[(at + 1) % 4] - corners[at]).cross(place - corners[at]);
            (1..4).all(|at| side(at) * side(0) > 0.0)
        };
        holds(self, other.locate(4.0, 4.0)) || holds(other, self.locate(4.0, 4.0))
    }
}

impl FromStr for Corners {
    type Err = InvalidCorners;

    fn from_str(text: &str) -> Result<Self, InvalidCorners> {
        let numbers: Result<Vec<f32>, _> =
            text.split(',').map(|number| number.trim().parse()).collect();
        match numbers {
            Ok(numbers) if numbers.len() == 8 => {
                Self::new([0, 2, 4, 6].map(|at| point(numbers[at], numbers[at + 1])))
            }
            _ => Err(InvalidCorners::Form),
        }
    }
}

/// A map from one plane to another that keeps lines straight, as rows of a matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Homography(pub(crate) [[f32; 3]; 3]);

impl Homography {
    /// The one that best takes each first point to the second, by least squares with these weights.
    /// Points that do not settle it give one whose results are not finite.
    pub(crate) fn fit(pairs: impl Iterator<Item = (Point, Point, f32)>) -> Self {
        let mut equations = [[0.0_f64; 9]; 8];
        for (from, to, weight) in pairs {
            let [x, y, u, v] = [from.x, from.y, to.x, to.y].map(f64::from);
            let for_u = [x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u];
            let for_v = [0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v];
            for terms in [for_u, for_v] {
                for (equation, factor) in equations.iter_mut().zip(terms) {
                    for (sum, term) in equation.iter_mut().zip(terms) {
                        *sum += f64::from(weight) * factor * term;
                    }
                }
            }
        }
        // The equations are positive definite, so elimination needs no exchange of rows.
        for pivot in 0..8 {
            let row = equations[pivot].map(|term| term / equations[pivot][pivot]);
            for equation in &mut equations {
                let factor = equation[pivot];
                equation.iter_mut().zip(row).for_each(|(term, other)| *term -= factor * other);
            }
            equations[pivot] = row;
        }
        let h = equations.map(|equation| equation[8] as f32);
        Self([[h[0], h[1], h[2]], [h[3], h[4], h[5]], [h[6], h[7], 1.0]])
    }

    /// Where it takes a point. One that lies behind the camera goes nowhere: to NaN.
    #[inline]
    pub(crate) fn apply(&self, from: Point) -> Point {
        let [x, y, depth] = self.0.map(|row| row[0] * from.x + row[1] * from.y + row[2]);
        point(x, y) * if depth > 0.0 { 1.0 / depth } else { f32::NAN }
    }

    /// The corners of the board whose first square begins at `origin`.
    pub(crate) fn corners(&self, origin: Point) -> Option<Corners> {
        Corners::new(BOARD.map(|corner| self.apply(origin + corner))).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_centre_of_the_board_is_where_its_diagonals_cross() {
        let corners: Corners = "0,300, 400,300, 300,100, 100,100".parse().unwrap();
        let centre = corners.locate(4.0, 4.0);
        assert!((centre - point(200.0, 500.0 / 3.0)).length() < 0.01, "{centre:?}");
    }

    #[test]
    fn corners_may_wind_either_way_but_not_cross() {
        assert!("0,0,9,0,9,9,0,9".parse::<Corners>().is_ok());
        assert!("0,0,0,9,9,9,9,0".parse::<Corners>().is_ok());
        for wrong in ["0,0,9,9,9,0,0,9", "0,0,1,1,2,2,3,3", "0,0,9,0,9,NaN,0,9"] {
            assert_eq!(wrong.parse::<Corners>(), Err(InvalidCorners::NotConvex));
        }
        assert_eq!("1,2,3".parse::<Corners>(), Err(InvalidCorners::Form));
    }
}
