//! A camera's picture of points in space, with their shadows on the table. A unit is one square.

use std::ops::{Add, Mul, Sub};

use fastrand::Rng;

pub(super) type Colour = [f32; 3];

#[derive(Clone, Copy, Debug)]
pub(super) struct Vector(pub(super) [f32; 3]);

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] + x, self.0[1] + y, self.0[2] + z])
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

impl Vector {
    #[inline]
    pub(super) fn dot(self, Self([x, y, z]): Self) -> f32 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    pub(super) fn cross(self, Self([x, y, z]): Self) -> Self {
        let [a, b, c] = self.0;
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    pub(super) fn unit(self) -> Self {
        self * (1.0 / self.dot(self).sqrt())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    pub(super) eye: Vector,
    /// To the right in the picture, down in it, and straight ahead.
    pub(super) axes: [Vector; 3],
    pub(super) focal: f32,
    pub(super) size: [usize; 2],
}

impl Lens {
    /// The column and row of a point, and its depth.
    #[inline]
    pub(super) fn project(&self, point: Vector) -> [f32; 3] {
        let ray = point - self.eye;
        let depth = ray.dot(self.axes[2]);
        let along = |axis: usize| {
            self.size[axis] as f32 / 2.0 + self.focal * ray.dot(self.axes[axis]) / depth
        };
        [along(0), along(1), depth]
    }

    /// Where the ray through a place in the picture meets the table, unless it goes above the horizon.
    #[inline]
    pub(super) fn on_table(&self, column: f32, row: f32) -> Option<[f32; 2]> {
        let ray = self.axes[0] * (column - self.size[0] as f32 / 2.0)
            + self.axes[1] * (row - self.size[1] as f32 / 2.0)
            + self.axes[2] * self.focal;
        let Vector([x, y, _]) = self.eye + ray * (-self.eye.0[2] / ray.0[2]);
        (ray.0[2] < 0.0).then_some([x, y])
    }
}

#[derive(Clone, Debug)]
pub(super) struct Canvas {
    pub(super) lens: Lens,
    /// Towards the lamp, and the share of the light that it gives.
    lamp: (Vector, f32),
    colours: Vec<Colour>,
    depths: Vec<f32>,
    is_shaded: Vec<bool>,
}

impl Canvas {
    pub(super) fn new(lens: Lens, lamp: (Vector, f32), colours: Vec<Colour>) -> Self {
        let pixels = colours.len();
        Self {
            lens,
            lamp,
            colours,
            depths: vec![f32::INFINITY; pixels],
            is_shaded: vec![false; pixels],
        }
    }

    #[inline]
    fn pixel(&self, [column, row, depth]: [f32; 3]) -> Option<usize> {
        let [width, height] = self.lens.size;
        let is_inside = column >= 0.0 && row >= 0.0 && column < width as f32 && row < height as f32;
        (is_inside && depth > 0.5).then(|| row as usize * width + column as usize)
    }

    /// Draws a point of a surface that faces along `normal`.
    #[inline]
    pub(super) fn plot(&mut self, point: Vector, normal: Vector, colour: Colour) {
        let (lamp, strength) = self.lamp;
        let facing = normal.dot(lamp);
        if facing > 0.0
            && let Some(pixel) =
                self.pixel(self.lens.project(point - lamp * (point.0[2] / lamp.0[2])))
        {
            self.is_shaded[pixel] = true;
        }
        let place = self.lens.project(point);
        if let Some(pixel) = self.pixel(place)
            && place[2] < self.depths[pixel]
        {
            let light = 0.55 + 0.2 * normal.0[2] + (0.15 + strength) * facing.max(0.0);
            let gloss = 0.3 * normal.dot((lamp - self.lens.axes[2]).unit()).max(0.0).powi(40);
            self.colours[pixel] = colour.map(|channel| channel * light + gloss);
            self.depths[pixel] = place[2];
        }
    }

    /// The bytes of the picture, a little blurred, with a gain for each channel and some noise.
    pub(super) fn expose(&self, gains: Colour, noise: f32, rng: &mut Rng) -> Vec<u8> {
        let width = self.lens.size[0];
        let lit = |pixel: usize| {
            let is_dim = self.is_shaded[pixel] && self.depths[pixel].is_infinite();
            Vector(self.colours[pixel]) * if is_dim { 1.0 - self.lamp.1 } else { 1.0 }
        };
        let last = self.colours.len() - 1;
        let mut bytes = Vec::with_capacity(3 * self.colours.len());
        for pixel in 0..=last {
            let sum = lit(pixel)
                + lit(last.min(pixel + 1))
                + lit(last.min(pixel + width))
                + lit(last.min(pixel + width + 1));
            let grain = noise * (rng.f32() - rng.f32());
            for (value, gain) in sum.0.into_iter().zip(gains) {
                bytes.push((255.0 / 4.0 * value * gain + grain) as u8);
            }
        }
        bytes
    }
}
