//! A rectangle of values: a picture, or a map of the light on the table.

use std::ops::{Add, Mul, Sub};

use glam::Vec2;

/// What can be blended: a number or a colour.
pub(crate) trait Blend:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
}

impl<T> Blend for T where
    T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>
{
}

#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    pub(crate) size: [usize; 2],
    pub(crate) values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub(crate) fn filled(size: [usize; 2], value: T) -> Self {
        Self { size, values: vec![value; size[0] * size[1]] }
    }

    /// Takes each value from its index and its centre.
    pub(crate) fn new(size: [usize; 2], mut value: impl FnMut(usize, Vec2) -> T) -> Self {
        let [width, height] = size;
        let mut values = Vec::with_capacity(width * height);
        for row in 0..height {
            let centre = |column: usize| Vec2::new(column as f32 + 0.5, row as f32 + 0.5);
            values.extend((0..width).map(|column| value(row * width + column, centre(column))));
        }
        Self { size, values }
    }

    pub(crate) fn map<U>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().copied().map(change).collect() }
    }

    /// The value that holds a place, or the nearest at the edge.
    #[inline]
    pub(crate) fn nearest(&self, place: Vec2) -> T {
        let [width, height] = self.size;
        let row = (place.y as u32 as usize).min(height - 1);
        self.values[row * width + (place.x as u32 as usize).min(width - 1)]
    }
}

impl<T: Blend> Grid<T> {
    /// A blend of the four values round a place.
    #[inline]
    pub(crate) fn at(&self, place: Vec2) -> T {
        let [width, height] = self.size;
        let last = Vec2::new(width as f32, height as f32) - 1.001;
        let place = (place - 0.5).max(Vec2::ZERO).min(last);
        let [column, row] = [place.x as i32, place.y as i32];
        let first = row as usize * width + column as usize;
        let along = |first: usize| {
            let left = self.values[first];
            left + (self.values[first + 1] - left) * (place.x - column as f32)
        };
        let upper = along(first);
        upper + (along(first + width) - upper) * (place.y - row as f32)
    }

    /// The same with a Gaussian blur of these deviations, across and down.
    pub(crate) fn blurred(&self, deviations: Vec2) -> Self {
        self.smeared(deviations.x, 1).smeared(deviations.y, self.size[0])
    }

    /// Rows run on into each other, which only the outermost columns show.
    fn smeared(&self, deviation: f32, step: usize) -> Self {
        let reach = (2.2 * deviation).ceil() as usize;
        let weight = |tap: usize| (-0.5 * ((tap as f32 - reach as f32) / deviation).powi(2)).exp();
        let total: f32 = (0..=2 * reach).map(weight).sum();
        let weights: Vec<f32> = (0..=2 * reach).map(|tap| weight(tap) / total).collect();
        let mut smeared = self.clone();
        let inner = reach * step..self.values.len().saturating_sub(reach * step);
        let Some(inner) = smeared.values.get_mut(inner) else { return smeared };
        for (index, chunk) in inner.chunks_mut(512).enumerate() {
            chunk.fill(T::default());
            for (tap, &weight) in weights.iter().enumerate() {
                for (sum, &value) in chunk.iter_mut().zip(&self.values[512 * index + tap * step..])
                {
                    *sum = *sum + value * weight;
                }
            }
        }
        smeared
    }
}
