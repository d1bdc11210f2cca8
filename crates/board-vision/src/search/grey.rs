//! The lightness of a whole picture, at a size that is quick to search.

use crate::Picture;
use crate::geometry::Point;

pub(super) struct Grey {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Square roots, which give a board in shadow nearly the contrast of one in the light.
    pub(super) values: Vec<f32>,
}

impl Grey {
    /// A picture with each block of `scale` by `scale` pixels made one.
    pub(super) fn new(picture: &Picture<'_>, scale: usize) -> Self {
        let full = |index| {
            let [red, green, blue] = picture.pixel(index).map(f32::from);
            (red + 2.0 * green + blue) / 1020.0
        };
        let mut grey = Self::shrunk(picture.width, picture.height, scale, full);
        grey.values.iter_mut().for_each(|value| *value = value.sqrt());
        grey
    }

    pub(super) fn halved(&self) -> Self {
        Self::shrunk(self.width, self.height, 2, |index| self.values[index])
    }

    fn shrunk(width: usize, height: usize, scale: usize, value: impl Fn(usize) -> f32) -> Self {
        let mut small = Self { width: width / scale, height: height / scale, values: Vec::new() };
        small.values = vec![0.0; small.width * small.height];
        let share = 1.0 / (scale * scale) as f32;
        for row in 0..small.height * scale {
            let sums = &mut small.values[row / scale * small.width..][..small.width];
            for (column, sum) in sums.iter_mut().enumerate() {
                let first = row * width + column * scale;
                *sum += share * (first..first + scale).map(&value).sum::<f32>();
            }
        }
        small
    }

    /// The same with each value the mean of the three by three around it.
    pub(super) fn blurred(&self) -> Vec<f32> {
        let mut values = self.values.clone();
        for step in [1, self.width] {
            let sharp = values.clone();
            let from = |first: usize| sharp.get(first..).unwrap_or_default();
            let sums = sharp.iter().zip(from(step)).zip(from(2 * step));
            for (value, ((before, own), after)) in values.iter_mut().skip(step).zip(sums) {
                *value = (before + own + after) / 3.0;
            }
        }
        values
    }

    /// The value at a place, unless that is outside.
    #[inline]
    pub(super) fn at(&self, place: Point) -> Option<f32> {
        let is_inside = (0.0..self.width as f32).contains(&place.x)
            && (0.0..self.height as f32).contains(&place.y);
        is_inside.then(|| self.values[place.y as usize * self.width + place.x as usize])
    }
}
