//! Seeded random numbers, in the shapes that drawing needs.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec2;

#[derive(Clone, Debug)]
pub(crate) struct Chance {
    rng: Rng,
    /// Whether odd sets, bad light and poor cameras are drawn too.
    is_wild: bool,
}

impl Chance {
    pub(crate) fn ordinary(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), is_wild: false }
    }

    pub(crate) fn wild(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), is_wild: true }
    }

    pub(crate) fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.rng.f32()
    }

    /// The same, but even in the logarithm.
    pub(crate) fn scale(&mut self, least: f32, most: f32) -> f32 {
        self.between(least.ln(), most.ln()).exp()
    }

    /// A number about 0, nearly normal, and never beyond three times this deviation.
    pub(crate) fn error(&mut self, deviation: f32) -> f32 {
        2.0 * deviation * (self.rng.f32() + self.rng.f32() + self.rng.f32() - 1.5)
    }

    pub(crate) fn offset(&mut self, deviation: f32) -> Vec2 {
        Vec2::new(self.error(deviation), self.error(deviation))
    }

    pub(crate) fn angle(&mut self) -> f32 {
        self.between(0.0, TAU)
    }

    /// From `least` to `most`, both included.
    pub(crate) fn count(&mut self, least: usize, most: usize) -> usize {
        self.rng.u32(least as u32..=most as u32) as usize
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.count(0, choices.len() - 1)]
    }

    /// True in this share of all cases.
    pub(crate) fn happens(&mut self, share: f32) -> bool {
        self.rng.f32() < share
    }

    /// True in this share of wild cases, and never in ordinary ones.
    pub(crate) fn goes_wild(&mut self, share: f32) -> bool {
        self.happens(share) && self.is_wild
    }
}
