//! From points in space to places in a picture, and back.

use glam::{Mat3A, Vec2, Vec3A};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub(crate) eye: Vec3A,
    /// From a way from the eye to a column and a row, both times the depth, and the depth.
    matrix: Mat3A,
    inverse: Mat3A,
    pub(crate) size: [usize; 2],
}

impl Lens {
    pub(super) fn new(eye: Vec3A, matrix: Mat3A, size: [usize; 2]) -> Self {
        Self { eye, matrix, inverse: matrix.inverse(), size }
    }

    /// The same view, enlarged and then shifted.
    pub(crate) fn scaled(&self, factor: f32, shift: Vec2, size: [usize; 2]) -> Self {
        let change = Mat3A::from_scale_angle_translation(Vec2::splat(factor), 0.0, shift);
        Self::new(self.eye, change * self.matrix, size)
    }

    /// The view in which each ray is drawn where it meets the board, with White below.
    pub(super) fn flattened(&self) -> Self {
        let Self { eye, size, .. } = *self;
        let up = Vec3A::new(-eye.x, eye.y, -1.0);
        Self::new(eye, Mat3A::from_cols(eye.z * Vec3A::X, -eye.z * Vec3A::Y, up), size)
    }

    /// The view of the squares, of a margin round them and of the room above them, as large as fits.
    pub(super) fn cropped(&self, margin: f32, height: f32) -> Self {
        let corners = |margin: f32, z: f32| {
            let [near, far] = [-margin, 8.0 + margin];
            [[near, near], [far, near], [far, far], [near, far]]
                .map(|[x, y]| self.project(Vec3A::new(x, y, z)).truncate())
        };
        let places = [corners(margin, 0.0), corners(-0.3, height)].concat();
        let first = places.iter().copied().fold(Vec2::INFINITY, Vec2::min);
        let extent = places.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max) - first;
        let factor = (Vec2::from(self.size.map(|side| side as f32)) / extent).min_element();
        let size = (factor * extent).to_array().map(|side| side.round() as usize);
        self.scaled(factor, -factor * first, size)
    }

    /// The column and row of a point, and one over its depth. They are NaN behind the camera.
    #[inline]
    pub(crate) fn project(&self, point: Vec3A) -> Vec3A {
        let seen = self.matrix * (point - self.eye);
        if seen.z > 0.5 { seen.with_z(1.0) / seen.z } else { Vec3A::NAN }
    }

    /// How far along the ranks and the files the pixel of a ray reaches on the board.
    #[inline]
    pub(crate) fn footprint(&self, ray: Vec3A) -> Vec2 {
        let step = |way: Vec3A| (way - ray * (way.z / ray.z)).abs();
        (step(self.inverse.x_axis).max(step(self.inverse.y_axis)) * (self.eye.z / -ray.z))
            .truncate()
    }

    /// The way from the eye through a place in the picture.
    #[inline]
    pub(crate) fn ray(&self, place: Vec2) -> Vec3A {
        self.inverse * Vec3A::new(place.x, place.y, 1.0)
    }
}
