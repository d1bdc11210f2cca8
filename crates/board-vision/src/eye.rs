//! Where the camera is, which decides the way that each piece leans in the picture.

use glam::{Mat3, Vec3};

use crate::Corners;
use crate::statistics::best;
use crate::view::Node;

/// The focal length of a phone or a webcam, as a share of the picture's longer side.
const USUAL_FOCAL: f32 = 0.85;
/// What a focal length that is e times another costs, beside the squared skew of the squares. It decides
/// only from straight above, where any focal length fits.
const FOCAL_COST: f32 = 5.0e-4;
/// No camera is lower than this, in squares.
const LOWEST: f32 = 1.5;
/// The guess from the corners counts for as much as so many pieces.
const GUESS_WEIGHT: f32 = 1.5;

/// Where the camera is, in squares from the first corner: towards the second, towards the fourth, and up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye(pub [f32; 3]);

/// The middle of a square, and the ways to the right, up and to the eye in its view.
pub(crate) struct Axes {
    pub(crate) centre: Vec3,
    pub(crate) right: Vec3,
    pub(crate) up: Vec3,
    pub(crate) toward: Vec3,
}

impl Eye {
    /// The eye that makes the squares square, if the picture has not been cropped or flattened.
    pub fn guess(corners: &Corners, size: [u32; 2]) -> Self {
        let [width, height] = size.map(|side| side as f32);
        let to_picture = Mat3::from_cols_array_2d(&corners.homography().0).transpose();
        // The board's two axes and its origin, as the camera has them.
        let pose = |zoom: f32| {
            let focal = USUAL_FOCAL * width.max(height) * zoom.exp();
            let middle = Vec3::new(width / 2.0, height / 2.0, 1.0);
            Mat3::from_cols(focal * Vec3::X, focal * Vec3::Y, middle).inverse() * to_picture
        };
        let fit = |&zoom: &f32| {
            let Mat3 { x_axis, y_axis, .. } = pose(zoom);
            let skew = x_axis.normalize().dot(y_axis.normalize());
            let stretch = (x_axis.length() / y_axis.length()).ln();
            -(skew * skew + stretch * stretch + FOCAL_COST * zoom * zoom)
        };
        let zooms = (-10..=22_i8).map(|step| 0.05 * f32::from(step));
        let Mat3 { x_axis, y_axis, z_axis: origin } =
            pose(best(zooms, fit).map_or(0.0, |best| best.0));
        let normal = x_axis.cross(y_axis);
        let up = normal / normal.length().sqrt();
        let eye = Mat3::from_cols(x_axis, y_axis, up).inverse() * -origin;
        Self([eye.x, eye.y, eye.z.abs().max(LOWEST)])
    }

    pub(crate) fn axes(self, [file, rank]: Node) -> Axes {
        let centre = Vec3::new(file as f32 + 0.5, rank as f32 + 0.5, 0.0);
        let toward = (Vec3::from(self.0) - centre).normalize();
        let up = Vec3::Z.reject_from_normalized(toward).normalize_or(Vec3::Y);
        Axes { centre, right: up.cross(toward), up, toward }
    }

    /// How far to the right and up a `true_eye` lies from this one, as seen from a square, as sines.
    pub fn miss(self, true_eye: Self, node: Node) -> [f32; 2] {
        let axes = self.axes(node);
        [axes.right, axes.up].map(|axis| axis.dot(true_eye.axes(node).toward))
    }

    /// The eye that best explains the misses that were read on some squares, each with its weight.
    pub(crate) fn corrected(self, misses: impl Iterator<Item = (Node, [f32; 2], f32)>) -> Self {
        let eye = Vec3::from(self.0);
        let mut squares =
            Mat3::IDENTITY * GUESS_WEIGHT / eye.distance_squared(self.axes([4, 4]).centre);
        let mut sums = Vec3::ZERO;
        for (node, miss, weight) in misses {
            let Axes { centre, right, up, .. } = self.axes(node);
            for (axis, miss) in [right, up].into_iter().zip(miss) {
                let slope = axis / eye.distance(centre);
                squares +=
                    Mat3::from_cols(slope * slope.x, slope * slope.y, slope * slope.z) * weight;
                sums += slope * miss * weight;
            }
        }
        self.shifted(squares.inverse() * sums)
    }

    pub(crate) fn shifted(self, by: Vec3) -> Self {
        let Vec3 { x, y, z } = Vec3::from(self.0) + by;
        Self([x, y, z.max(LOWEST)])
    }

    /// The mean angle between it and another, as seen from the corners of the board.
    pub(crate) fn angle_to(self, other: Self) -> f32 {
        let angle = |node: Node| self.axes(node).toward.angle_between(other.axes(node).toward);
        [[0, 0], [7, 0], [7, 7], [0, 7]].map(angle).iter().sum::<f32>() / 4.0
    }
}
