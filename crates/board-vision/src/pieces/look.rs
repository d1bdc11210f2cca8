//! What this set looks like, learned from the game itself.
//!
//! Each pixel of the board falls into a bin, by how it differs from its bare square and how rough it
//! is. Counting the bins under white figures, under black ones and elsewhere gives the odds of each.
//! Shadows are counted as bare board, since that is where they fall.

use board_core::Color;

use crate::plane::{CELL, MARGIN, PIXELS, Plane, SIDE, Sums, nearest_square};
use crate::surface::{Checker, Flat, Ground};

/// The bins of lightness, redness, blueness and roughness.
const BINS: [usize; 4] = [17, 9, 9, 5];
const ALL_BINS: usize = BINS[0] * BINS[1] * BINS[2] * BINS[3];
/// The greatest differences that are told apart in each.
const RANGES: [f32; 4] = [2.2, 0.6, 0.8, 0.5];
/// Dark squares, light squares, the seams between them and what lies beyond the board are counted apart.
const ZONES: usize = 4;
const SEAM: usize = 2;
const BEYOND: usize = 3;
/// Added to each bin's share, so that a colour that was never seen says nothing.
const UNSEEN: f32 = 0.4 / ALL_BINS as f32;
const SUREST: f32 = 3.0;
/// The share of the counts that each lesson leaves.
const MEMORY: f32 = 0.93;

/// The bin of each pixel that is in view.
#[derive(Clone, Debug)]
pub(crate) struct Features(Vec<(usize, usize)>);

impl Features {
    pub(crate) fn new(
        flat: &Flat,
        ground: &Ground,
        checker: Checker,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Self {
        let steps = Sums::new(|pixel| step(flat, pixel));
        let mut bins = Vec::with_capacity(PIXELS);
        for pixel in (0..PIXELS).filter(|&pixel| flat.is_inside[pixel] && is_wanted(pixel)) {
            let square = nearest_square(pixel);
            let offsets = [pixel % SIDE, pixel / SIDE].map(|index| index.wrapping_sub(MARGIN));
            let mut bare = ground.0[square.index()];
            let mut bin = usize::from(checker.is_light(square));
            if offsets.iter().any(|&offset| offset >= 8 * CELL) {
                bin = BEYOND;
                bare = ground.0[square.index() ^ usize::from(!checker.is_light(square))];
            } else if offsets.iter().any(|offset| [0, CELL - 1].contains(&(offset % CELL))) {
                bin = SEAM;
            }
            // Square roots give small differences the finer bins.
            for channel in 0..3 {
                let share = (flat.tones[pixel][channel] - bare[channel]) / RANGES[channel];
                let level = 0.5 + 0.5 * share.abs().sqrt().copysign(share);
                bin = bin * BINS[channel] + bin_of(level, BINS[channel]);
            }
            let roughness = steps.around(pixel, 1) / 9.0 / RANGES[3];
            bins.push((pixel, bin * BINS[3] + bin_of(roughness.max(0.0).sqrt(), BINS[3])));
        }
        Self(bins)
    }
}

fn bin_of(level: f32, bins: usize) -> usize {
    ((level * bins as f32) as usize).min(bins - 1)
}

/// How steeply the lightness changes at a pixel, other than across a seam.
fn step(flat: &Flat, pixel: usize) -> f32 {
    if !(SIDE..PIXELS - SIDE).contains(&pixel) {
        return 0.0;
    }
    let along = |index: usize, stride: usize| {
        let within = (index + CELL - MARGIN % CELL) % CELL;
        if (2..CELL - 2).contains(&within) {
            (flat.lightness(pixel + stride) - flat.lightness(pixel - stride)).abs()
        } else {
            0.0
        }
    };
    along(pixel % SIDE, 1).max(along(pixel / SIDE, SIDE))
}

/// For each bin, a number for white figures, black figures and the bare board.
type Bins = Vec<[f32; 3]>;
const BARE: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Look {
    counts: Bins,
    /// The share of each bin in its zone, after smoothing.
    shares: Bins,
}

impl Default for Look {
    fn default() -> Self {
        let empty = vec![[0.0; 3]; ZONES * ALL_BINS];
        Self { counts: empty.clone(), shares: empty }
    }
}

impl Look {
    /// Counts a picture in which each pixel shows a figure of this colour, or none.
    pub(crate) fn learn(&mut self, features: &Features, colors: &[Option<Color>]) {
        self.counts.as_flattened_mut().iter_mut().for_each(|count| *count *= MEMORY);
        for &(pixel, bin) in &features.0 {
            self.counts[bin][colors[pixel].map_or(BARE, |color| color as usize)] += 1.0;
        }
        self.shares = smoothed(&self.counts);
        for zone in self.shares.chunks_mut(ALL_BINS) {
            for kind in 0..3 {
                let total = 1.0 + zone.iter().map(|bin| bin[kind]).sum::<f32>();
                zone.iter_mut().for_each(|bin| bin[kind] /= total);
            }
        }
    }

    /// For each pixel, ln of how much likelier it is under a white figure than bare, and under a black one.
    pub(crate) fn odds(&self, features: &Features) -> Plane<[f32; 2]> {
        let mut odds = vec![[0.0; 2]; PIXELS];
        for &(pixel, bin) in &features.0 {
            let [white, black, bare] = self.shares[bin].map(|share| share + UNSEEN);
            odds[pixel] = [white, black].map(|figure| (figure / bare).ln().clamp(-SUREST, SUREST));
        }
        odds
    }
}

/// Counts with a share of each given to the bins beside it.
fn smoothed(counts: &Bins) -> Bins {
    const SHARE: f32 = 0.25;
    let mut smooth = counts.clone();
    let mut stride = 1;
    for bins in BINS.into_iter().rev() {
        let sharp = smooth.clone();
        for (smooth, sharp) in smooth.chunks_mut(stride * bins).zip(sharp.chunks(stride * bins)) {
            let smooth = smooth.as_flattened_mut();
            let sharp = sharp.as_flattened();
            let apart = 3 * stride;
            smooth[apart..].iter_mut().zip(sharp).for_each(|(sum, count)| *sum += SHARE * count);
            smooth.iter_mut().zip(&sharp[apart..]).for_each(|(sum, count)| *sum += SHARE * count);
        }
        stride *= bins;
    }
    smooth
}
