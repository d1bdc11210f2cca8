//! Where the camera stands, what the set looks like, and how it is lit.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::canvas::{Canvas, Colour, Lens, Vector};

/// The dark and light squares, and White's and Black's pieces: vinyl, walnut, maple and blue.
const SETS: [[Colour; 4]; 4] = [
    [[0.2, 0.42, 0.28], [0.88, 0.87, 0.8], [0.92, 0.87, 0.7], [0.1, 0.1, 0.11]],
    [[0.4, 0.25, 0.15], [0.85, 0.72, 0.52], [0.9, 0.72, 0.42], [0.22, 0.12, 0.08]],
    [[0.62, 0.47, 0.33], [0.9, 0.84, 0.7], [0.86, 0.74, 0.52], [0.14, 0.12, 0.11]],
    [[0.25, 0.35, 0.6], [0.9, 0.9, 0.92], [0.93, 0.92, 0.86], [0.12, 0.12, 0.14]],
];
const TABLE: Colour = [0.62, 0.48, 0.34];
const WALL: Colour = [0.7, 0.7, 0.68];

/// The camera, the set and the light of a film.
#[derive(Clone, Debug)]
pub struct Studio {
    /// The width and height of the pictures.
    pub size: [usize; 2],
    /// The degrees by which the camera looks down.
    pub elevation: f32,
    /// The degrees by which it stands round from White's seat.
    pub bearing: f32,
    /// The point of the table that it looks at.
    pub aim: [f32; 2],
    /// The greatest grain, in steps of a byte.
    pub noise: f32,
    distance: f32,
    squares: [Colour; 2],
    pub(super) pieces: [Colour; 2],
    pub(super) piece_size: f32,
    pub(super) sleeves: [Colour; 2],
    lamp: (Vector, f32),
}

impl Studio {
    /// A studio whose camera looks down by so many degrees. All else follows from the seed. A low camera
    /// stands beside the board, since the players sit at its ends.
    pub fn new(size: [usize; 2], elevation: f32, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let [dark, light, white, black] = SETS[seed as usize % SETS.len()];
        let side = if rng.bool() { 90.0 } else { 270.0 };
        let bearing =
            if elevation < 50.0 { side + 50.0 * (rng.f32() - 0.5) } else { 360.0 * rng.f32() };
        let (sine, cosine) = (TAU * rng.f32()).sin_cos();
        Self {
            size,
            elevation,
            bearing,
            aim: [(); 2].map(|()| 3.7 + 0.6 * rng.f32()),
            noise: 3.0 + 6.0 * rng.f32(),
            distance: 12.0 + 6.0 * rng.f32(),
            squares: [dark, light],
            pieces: [white, black],
            piece_size: 0.88 + 0.22 * rng.f32(),
            sleeves: [(); 2].map(|()| [(); 3].map(|()| 0.1 + 0.7 * rng.f32())),
            lamp: (Vector([cosine, sine, 1.2 + 2.5 * rng.f32()]).unit(), 0.12 + 0.25 * rng.f32()),
        }
    }

    fn lens(&self) -> Lens {
        let (rise, run) = self.elevation.to_radians().sin_cos();
        let (sine, cosine) = self.bearing.to_radians().sin_cos();
        let ahead = Vector([-sine * run, cosine * run, -rise]);
        let right = Vector([cosine, sine, 0.0]);
        let eye = Vector([self.aim[0], self.aim[1], 0.0]) - ahead * self.distance;
        // The board and its pieces fit however it is turned.
        let [width, height] = self.size.map(|side| side as f32);
        let focal = (self.distance - 4.0 * run) * (width / 12.5).min(height / (10.5 * rise + 2.0));
        Lens { eye, axes: [right, ahead.cross(right), ahead], focal, size: self.size }
    }

    /// The corners a1, h1, h8 and a8 in the picture.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        [[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]].map(|[x, y]| {
            let [column, row, _] = self.lens().project(Vector([x, y, 0.0]));
            [column, row]
        })
    }

    /// The gain of each channel at a frame. Light and white balance drift.
    pub(super) fn exposure(&self, frame: u32) -> Colour {
        let wave = |period: f32| (frame as f32 / period).sin();
        let gain = 0.92 + 0.08 * wave(37.0);
        [gain + 0.03 * wave(23.0), gain, gain - 0.03 * wave(23.0)]
    }

    fn table_at(&self, [x, y]: [f32; 2]) -> Colour {
        let outside = (x - 4.0).abs().max((y - 4.0).abs()) - 4.0;
        let colour = match outside {
            ..0.0 => self.squares[(x as usize + y as usize) % 2],
            ..0.45 => self.squares[1],
            _ => TABLE,
        };
        let grain = 0.03 * ((x * 7.0 + y * 0.6).fract().abs() - 0.5);
        let falloff = 0.015 * (Vector([x - 4.0, y - 4.0, 0.0]).dot(self.lamp.0)).clamp(-12.0, 12.0);
        (Vector(colour) * (1.0 + grain + falloff)).0
    }

    pub(super) fn empty_board(&self) -> Canvas {
        let lens = self.lens();
        let colour = |pixel: usize| {
            let place = lens
                .on_table((pixel % self.size[0]) as f32 + 0.5, (pixel / self.size[0]) as f32 + 0.5);
            place.map_or(WALL, |place| self.table_at(place))
        };
        Canvas::new(lens, self.lamp, (0..self.size[0] * self.size[1]).map(colour).collect())
    }
}
