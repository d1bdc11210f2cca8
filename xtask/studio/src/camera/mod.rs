//! Where the camera stands, and what it makes of the light.

mod lens;
mod sensor;

use glam::{Mat3A, Vec2, Vec3A};

pub(crate) use lens::Lens;
pub(crate) use sensor::Sensor;

/// What a picture holds of the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// All that the camera sees. The board fits however it is turned.
    Whole,
    /// Only the board and so many squares round it. The picture may be smaller than the camera's size.
    Cropped(f32),
    /// The same, after a program has made the board square, as if seen from above.
    Flattened(f32),
}

/// Where a camera stands and how it is held.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The width and height of its pictures.
    pub size: [usize; 2],
    /// The degrees by which it looks down.
    pub elevation: f32,
    /// The degrees by which it stands round from White's seat.
    pub bearing: f32,
    /// The degrees by which it is turned about its own axis.
    pub roll: f32,
    /// The point of the table that it looks at.
    pub aim: [f32; 2],
    /// How far away that is.
    pub distance: f32,
    /// What its pictures hold.
    pub framing: Framing,
}

impl Camera {
    pub(crate) fn lens(&self) -> Lens {
        let (rise, run) = self.elevation.to_radians().sin_cos();
        let (sine, cosine) = self.bearing.to_radians().sin_cos();
        let ahead = Vec3A::new(-sine * run, cosine * run, -rise);
        let level = Vec3A::new(cosine, sine, 0.0);
        let (sine, cosine) = self.roll.to_radians().sin_cos();
        let right = level * cosine + ahead.cross(level) * sine;
        let eye = Vec3A::new(self.aim[0], self.aim[1], 0.0) - ahead * self.distance;
        let axes = Mat3A::from_cols(right, ahead.cross(right), ahead).transpose();
        let lens = Lens::new(eye, axes, self.size);
        match self.framing {
            Framing::Whole => {
                let size = Vec2::from(self.size.map(|side| side as f32));
                let fit = (size / Vec2::new(12.5, 10.5 * rise + 2.0)).min_element();
                lens.scaled((self.distance - 4.0 * run) * fit, 0.5 * size, self.size)
            }
            Framing::Cropped(margin) => lens.cropped(margin, (2.0 * margin).min(1.9)),
            Framing::Flattened(margin) => lens.flattened().cropped(margin, 0.0),
        }
    }

    /// The corners a1, h1, h8 and a8 in its pictures.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let lens = self.lens();
        [[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]]
            .map(|[x, y]| lens.project(Vec3A::new(x, y, 0.0)).truncate().into())
    }

    /// Where it is, in squares from the corner of a1: along the ranks, along the files, and up.
    pub fn eye(&self) -> [f32; 3] {
        self.lens().eye.into()
    }
}
