//! What the network is shown: a view of one square, as if the camera looked straight at it, so that a
//! piece on it stands upright and has the same size wherever it is.
//!
//! This module is public so that the network can be trained on exactly what it will read.

mod planes;
mod sketch;

use board_core::Square;
use glam::{Mat3, Vec2, Vec3};

use crate::eye::Axes;
pub use crate::eye::Eye;
use crate::geometry::point;
use crate::statistics::quantile;
use crate::{Corners, Picture, Point};
pub use planes::{CHANNELS, View};
pub(crate) use sketch::Sketch;
use sketch::{BLOCK, COLUMNS};

/// The pixels across a view.
pub const WIDTH: usize = 48;
/// The pixels down a view.
pub const HEIGHT: usize = 80;

/// The pixels along a square, seen from the side and from above. From above a piece needs less room.
const SCALES: [f32; 2] = [32.0, 42.0];
/// The squares from the bottom of a view to the middle of its square, from the side and from above.
const FOOTROOM: [f32; 2] = [0.4, 0.66];
/// The width of the soft edge of the square's outline, in squares.
const OUTLINE_BLUR: f32 = 0.08;
/// The light squares are given about this byte. The power opens up dark pieces.
const LIGHT: f32 = 205.0;
const GAMMA: f32 = 0.8;
/// A view that is at most this much coarser than its picture blends four pixels. One that is coarser
/// still takes the mean of up to so many each way.
const BLENDED: f32 = 1.5;
const MOST_TAPS: usize = 3;

/// A square's file and rank from 0. It may lie beside the board.
pub type Node = [i32; 2];

/// The node of a square.
pub fn node(square: Square) -> Node {
    [square.file().index() as i32, square.rank().index() as i32]
}

/// The views of the squares of one board in one picture.
#[derive(Debug)]
pub struct Views<'a> {
    picture: Picture<'a>,
    to_picture: Mat3,
    eye: Eye,
    /// What each byte of the picture becomes.
    tones: [u8; 256],
}

fn tones(picture: &Picture<'_>, corners: &Corners) -> [u8; 256] {
    let to_picture = corners.homography();
    let along = |index: u16| (f32::from(index) + 0.5) / 3.0;
    let places = (0..24 * 24).map(|index| point(along(index % 24), along(index / 24)));
    let colours = places.filter_map(|place| picture.at(to_picture.apply(place)));
    let mut brightest: Vec<f32> = colours
        .map(|[red, green, blue]| f32::from(red.max(green).max(blue).midpoint(green)))
        .collect();
    let light = quantile(&mut brightest, 0.88).max(24.0);
    std::array::from_fn(|byte| (LIGHT * (byte as f32 / light).powf(GAMMA)) as u8)
}

impl<'a> Views<'a> {
    /// The views of the board that has these corners, from this eye.
    pub fn new(picture: &Picture<'a>, corners: &Corners, eye: Eye) -> Self {
        let to_picture = Mat3::from_cols_array_2d(&corners.homography().0).transpose();
        Self { picture: *picture, to_picture, eye, tones: tones(picture, corners) }
    }

    /// From the columns and rows of a square's view to the plane of the board.
    fn to_board(&self, node: Node) -> Mat3 {
        let Axes { centre, right, up, toward } = self.eye.axes(node);
        let blend = |[side, above]: [f32; 2]| side + (above - side) * toward.z.powi(3);
        let scale = blend(SCALES);
        let corner = centre - right * (0.5 * WIDTH as f32 / scale)
            + up * (HEIGHT as f32 / scale - blend(FOOTROOM));
        let [x, y, height] = self.eye.0;
        let onto_board = Mat3::from_cols(height * Vec3::X, height * Vec3::Y, -Vec3::new(x, y, 1.0));
        let mut to_board = onto_board * Mat3::from_cols(right / scale, -up / scale, corner);
        to_board.z_axis.z += height;
        to_board
    }

    /// The view of a square. What lies outside the picture is black.
    pub fn of(&self, node: Node) -> View {
        let to_board = self.to_board(node);
        let to_picture = self.to_picture * to_board;
        let centre = self.eye.axes(node).centre.truncate();
        let locate = |at: Vec2| flat(to_picture * at.extend(1.0));
        let steps = steps(to_picture);
        let coarseness = steps[0].length().max(steps[1].length());
        let taps =
            if coarseness > BLENDED { (coarseness.round() as usize).min(MOST_TAPS) } else { 1 };
        let offsets = offsets(steps, taps);

        let pixel = |index: usize| {
            let at = Vec2::new((index % WIDTH) as f32, (index / WIDTH) as f32) + 0.5;
            let place = locate(at);
            let colour = if taps == 1 {
                self.picture.blend(place)
            } else {
                self.picture.mean(place, &offsets)
            };
            let Some(colour) = colour else { return [0; 4] };
            let [red, green, blue] = colour.map(|byte| self.tones[usize::from(byte)]);
            let inside = 0.5 - (flat(to_board * at.extend(1.0)) - centre).abs().max_element();
            [red, green, blue, (255.0 * (0.5 + inside / OUTLINE_BLUR)) as u8]
        };
        planes::planes(&(0..WIDTH * HEIGHT).map(pixel).collect::<Vec<_>>())
    }

    /// Where a place in a square's view is in the picture.
    pub fn locate(&self, node: Node, Point { x, y }: Point) -> Point {
        let Vec2 { x, y } = flat(self.to_picture * self.to_board(node) * Vec3::new(x, y, 1.0));
        point(x, y)
    }

    pub(crate) fn sketch(&self, node: Node) -> Sketch {
        let to_picture = self.to_picture * self.to_board(node);
        let offsets = offsets(steps(to_picture).map(|step| step * BLOCK as f32), MOST_TAPS);
        Sketch(std::array::from_fn(|block| {
            let at = (Vec2::new((block % COLUMNS) as f32, (block / COLUMNS) as f32) + 0.5)
                * BLOCK as f32;
            let colour = self.picture.mean(flat(to_picture * at.extend(1.0)), &offsets);
            colour.unwrap_or_default().map(|byte| self.tones[usize::from(byte)])
        }))
    }

    /// Whether the middle of a square is in the picture.
    pub fn shows(&self, node: Node) -> bool {
        let Vec2 { x, y } = flat(self.to_picture * self.eye.axes(node).centre.with_z(1.0));
        self.picture.at(point(x, y)).is_some()
    }
}

/// What a step to the right and a step down in a view are in the picture.
fn steps(to_picture: Mat3) -> [Vec2; 2] {
    let middle = Vec3::new(WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0, 1.0);
    [Vec3::X, Vec3::Y].map(|way| flat(to_picture * (middle + way)) - flat(to_picture * middle))
}

/// So many places each way, spread evenly over one step.
fn offsets([right, down]: [Vec2; 2], taps: usize) -> Vec<Vec2> {
    let share = |tap: usize| (tap as f32 + 0.5) / taps as f32 - 0.5;
    (0..taps * taps).map(|tap| right * share(tap % taps) + down * share(tap / taps)).collect()
}

/// The place that homogeneous coordinates stand for. One behind the camera is far outside any picture.
#[inline]
fn flat(place: Vec3) -> Vec2 {
    if place.z > 0.0 { place.truncate() * (1.0 / place.z) } else { Vec2::splat(-1.0e6) }
}
