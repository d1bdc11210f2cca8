//! Flattening: a picture as it would look from straight above the board.

use crate::geometry::point;
use crate::plane::{CELL, MARGIN, Plane, SIDE};
use crate::{Corners, Picture};

/// Lightness, redness and blueness. They are logarithms, so a change of light only adds to them.
pub(crate) type Tone = [f32; 3];

/// Added to each byte, so that the noise of dark pixels is not blown up.
const BLACK_LEVEL: f32 = 16.0;
/// A flat pixel is the mean of so many points each way.
const POINTS: usize = 3;

/// A picture on the plane of the board. What lies outside the picture has the tone of its edge.
#[derive(Clone, Debug)]
pub(crate) struct Flat {
    pub(crate) tones: Plane<Tone>,
    pub(crate) is_inside: Plane<bool>,
}

/// Which pixels of a picture make each pixel of the plane, or each larger block of it.
#[derive(Clone, Debug)]
pub(crate) struct Sampler {
    sources: Vec<[u32; POINTS * POINTS]>,
    is_inside: Vec<bool>,
    /// The logarithm for each sum of bytes.
    logarithms: Vec<f32>,
}

impl Sampler {
    /// For pictures of this size, and blocks of `block` by `block` pixels.
    pub(crate) fn new(corners: &Corners, [width, height]: [u32; 2], block: usize) -> Self {
        let homography = corners.homography();
        let side = SIDE / block;
        let along = |index: usize, part: usize| {
            let blocks = index as f32 + (part as f32 + 0.5) / POINTS as f32;
            (blocks * block as f32 - MARGIN as f32) / CELL as f32
        };
        let mut sources = Vec::with_capacity(side * side);
        let mut is_inside = Vec::with_capacity(side * side);
        for index in 0..side * side {
            let places: [_; POINTS * POINTS] = std::array::from_fn(|part| {
                let x = along(index % side, part % POINTS);
                homography.apply(point(x, along(index / side, part / POINTS)))
            });
            let middle = places[places.len() / 2];
            is_inside.push(
                (0.0..width as f32).contains(&middle.x) && (0.0..height as f32).contains(&middle.y),
            );
            sources.push(places.map(|place| {
                (place.y as u32).min(height - 1) * width + (place.x as u32).min(width - 1)
            }));
        }
        let count = POINTS * POINTS;
        let logarithms =
            (0..=255 * count).map(|sum| (sum as f32 / count as f32 + BLACK_LEVEL).ln()).collect();
        Self { sources, is_inside, logarithms }
    }

    pub(crate) fn sample(&self, picture: &Picture<'_>) -> Flat {
        let tone = |sources: &[u32; POINTS * POINTS]| {
            let mut sums = [0; 3];
            for &source in sources {
                let pixel = picture.pixel(source as usize);
                sums = std::array::from_fn(|channel| sums[channel] + usize::from(pixel[channel]));
            }
            let [red, green, blue] = sums.map(|sum| self.logarithms[sum]);
            [(red + 2.0 * green + blue) / 4.0, red - green, blue - green]
        };
        Flat { tones: self.sources.iter().map(tone).collect(), is_inside: self.is_inside.clone() }
    }
}

impl Flat {
    #[inline]
    pub(crate) fn lightness(&self, pixel: usize) -> f32 {
        self.tones[pixel][0]
    }
}
