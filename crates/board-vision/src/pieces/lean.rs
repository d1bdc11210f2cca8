//! How upright things lean on the flattened board: away from the camera.
//!
//! The corners give the camera's place only if the lens is known and the picture is as it was taken.
//! So they only propose, and the pieces in the picture decide.

use board_core::Square;

use super::Scene;
use super::silhouette::outline;
use crate::Corners;
use crate::geometry::{Point, point};
use crate::plane::{PIXELS, centre};
use crate::statistics::best;

/// Focal lengths, in long sides of the picture: from a wide webcam to a zoom.
const LENSES: [f32; 5] = [0.55, 0.75, 1.0, 1.5, 2.5];
const USUAL_LENS: f32 = 0.9;
/// A lean that differs by less than this has the same silhouettes.
const LEAST_SHIFT: f32 = 0.1;
/// A picture with more lean than this was not flattened.
const STEEP: f32 = 0.6;
const USUAL_SPREAD: f32 = 0.07;
const USUAL_GIRTH: f32 = 0.33;
const GIRTHS: [f32; 2] = [0.26, 0.42];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lean {
    /// How far a point over the centre of the board is shifted for each square of its height.
    central: Point,
    /// One over the height of the camera.
    pub(super) spread: f32,
    /// The radius of a piece's foot.
    pub(super) girth: f32,
}

type Vector = [f32; 3];

fn dot(a: Vector, b: Vector) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

impl Lean {
    /// The shift for each square of height, at a square.
    pub(super) fn at(&self, square: Square) -> Point {
        self.central + (centre(square) - point(4.0, 4.0)) * self.spread
    }

    /// How far things lean at the centre, for each square of their height.
    pub(crate) fn amount(&self) -> f32 {
        self.central.length()
    }

    /// The lean after the camera has gone from one view of the board to another, if it differs enough to matter.
    pub(crate) fn moved(self, from: (Corners, [u32; 2]), to: (Corners, [u32; 2])) -> Option<Self> {
        let [old, new] =
            [from, to].map(|(corners, size)| Self::of_camera(&corners, size, USUAL_LENS));
        let shift = new.central - old.central;
        let spread = self.spread * new.spread / old.spread;
        (shift.length() > LEAST_SHIFT).then_some(Self {
            central: self.central + shift,
            spread,
            ..self
        })
    }

    /// The lean for a camera with a lens of this `focal` length.
    fn of_camera(corners: &Corners, size: [u32; 2], focal: f32) -> Self {
        let [width, height] = size.map(|side| side as f32);
        let focal = focal * width.max(height);
        let [x, y, depth] = corners.homography().0;
        let [files, ranks, origin]: [Vector; 3] = std::array::from_fn(|column| {
            let ray = |row: Vector, side: f32| (row[column] - depth[column] * side / 2.0) / focal;
            [ray(x, width), ray(y, height), depth[column]]
        });
        let up = cross(files, ranks);
        let area = dot(up, up);
        let foot =
            point(dot(cross(ranks, origin), up), dot(cross(origin, files), up)) * (1.0 / area);
        let spread = (area.powf(0.75) / dot(origin, up).abs()).min(0.3);
        Self { central: (point(4.0, 4.0) - foot) * spread, spread, girth: USUAL_GIRTH }
    }

    /// The leans that are worth a try for a board at these corners.
    pub(crate) fn guesses(corners: &Corners, size: [u32; 2]) -> Vec<Self> {
        let mut guesses = LENSES.map(|focal| Self::of_camera(corners, size, focal)).to_vec();
        // A picture that was flattened already looks as if it were taken from above.
        if Self::of_camera(corners, size, USUAL_LENS).amount() > STEEP {
            return guesses;
        }
        let steps = [-0.9, -0.45, 0.0, 0.45, 0.9];
        for central in steps.into_iter().flat_map(|x| steps.map(|y| point(x, y))) {
            guesses.push(Self { central, spread: USUAL_SPREAD, girth: USUAL_GIRTH });
        }
        guesses
    }

    /// The lean near one of the `guesses` at which the figures of a scene best cover the pixels that
    /// look like pieces.
    pub(crate) fn fit(guesses: Vec<Self>, scene: &Scene, like_piece: &[f32]) -> Option<Self> {
        let mut counted_for = vec![0_u32; PIXELS];
        let mut tries = 0;
        let mut score = |lean: &Self| {
            tries += 1;
            let mut sum = 0.0;
            for (square, figure) in scene.figures() {
                for pixel in outline(lean, square, figure.shape.height) {
                    if std::mem::replace(&mut counted_for[pixel], tries) != tries {
                        sum += like_piece[pixel];
                    }
                }
            }
            sum
        };
        let (mut lean, mut highest) = best(guesses, &mut score)?;
        for step in [0.2, 0.2, 0.1, 0.1, 0.1, 0.05, 0.05] {
            let (next, height) = best(lean.nudged(step).chain(lean.nudged(-step)), &mut score)?;
            if height > highest {
                lean = next;
                highest = height;
            }
        }
        Some(lean)
    }

    fn nudged(self, step: f32) -> impl Iterator<Item = Self> {
        [
            Self { central: self.central + point(step, 0.0), ..self },
            Self { central: self.central + point(0.0, step), ..self },
            Self { spread: (self.spread + step / 4.0).clamp(0.01, 0.3), ..self },
            Self { girth: (self.girth + step / 4.0).clamp(GIRTHS[0], GIRTHS[1]), ..self },
        ]
        .into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_is_found_where_it_stands() {
        // It is 10 squares above (4, -6), and looks at the centre of the board.
        let project = |corner: Point| {
            let ahead = corner.y + 6.0;
            let depth = (ahead + 10.0) / 2.0_f32.sqrt();
            let down = (10.0 - ahead) / 2.0_f32.sqrt();
            point(500.0, 300.0) + point(corner.x - 4.0, down) * (1000.0 / depth)
        };
        let lean = Lean::of_camera(&Corners(crate::geometry::BOARD.map(project)), [1000, 600], 1.0);
        assert!((lean.spread - 0.1).abs() < 0.001, "{lean:?}");
        assert!((lean.central - point(0.0, 1.0)).length() < 0.01, "{lean:?}");
    }
}
