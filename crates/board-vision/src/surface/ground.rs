//! What each square would look like with nothing on it, in this picture's light.

use board_core::Square;

use super::{Flat, Tone};
use crate::plane::{centre, pixels_of};
use crate::statistics::{median, weighted_median};

/// A square's own tone is believed if it is this near to its neighbours'. Wood varies by so much.
const GRAIN: f32 = 0.12;
/// So many bare pixels give a square its full say. With more, one that a piece has just filled would
/// outvote its neighbours.
const ENOUGH_PIXELS: f32 = 50.0;
/// A square's say falls by this power of its squared distance.
const FALL_OFF: f32 = 1.25;

/// Which squares are the light ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Checker {
    pub(crate) is_a1_dark: bool,
}

impl Checker {
    pub(crate) fn of(flat: &Flat) -> Self {
        let usual = Self { is_a1_dark: true };
        let agreement = Square::ALL.map(|square| {
            let sign = if usual.is_light(square) { 1.0 } else { -1.0 };
            sign * pixels_of(square, 1).map(|pixel| flat.lightness(pixel)).sum::<f32>()
        });
        Self { is_a1_dark: agreement.iter().sum::<f32>() > 0.0 }
    }

    /// 1 if the square that is so many files and ranks from a1 is light, and -1 if it is dark.
    pub(crate) fn sign(self, file: usize, rank: usize) -> f32 {
        if (file + rank).is_multiple_of(2) == self.is_a1_dark { -1.0 } else { 1.0 }
    }

    pub(crate) fn is_light(self, square: Square) -> bool {
        self.sign(square.file().index(), square.rank().index()) > 0.0
    }
}

/// The tone of each bare square.
#[derive(Clone, Debug)]
pub(crate) struct Ground(pub(crate) [Tone; 64]);

impl Ground {
    /// How far a tone is from that of a bare square.
    pub(crate) fn distance(&self, square: Square, [light, red, blue]: Tone) -> f32 {
        let bare = self.0[square.index()];
        (light - bare[0]).abs() + 1.5 * ((red - bare[1]).abs() + (blue - bare[2]).abs())
    }

    /// Goes by the pixels that are thought to be bare, on each square and on those like it nearby.
    pub(crate) fn new(flat: &Flat, checker: Checker, is_bare: impl Fn(usize) -> bool) -> Self {
        let own = Square::ALL.map(|square| {
            let bare: Vec<_> = pixels_of(square, 2)
                .filter(|&pixel| flat.is_inside[pixel] && is_bare(pixel))
                .map(|pixel| flat.tones[pixel])
                .collect();
            let tone: Tone =
                std::array::from_fn(|channel| median(bare.iter().map(|tone| tone[channel])));
            (tone, bare.len() as f32)
        });
        Self(Square::ALL.map(|square| {
            let alike = Square::ALL
                .into_iter()
                .filter(|&other| checker.is_light(other) == checker.is_light(square));
            let weighed: Vec<_> = alike
                .map(|other| {
                    let (tone, count) = own[other.index()];
                    let apart = centre(other) - centre(square);
                    (tone, count.min(ENOUGH_PIXELS) / (2.0 + apart.dot(apart)).powf(FALL_OFF))
                })
                .collect();
            let usual: Tone = std::array::from_fn(|channel| {
                weighted_median(weighed.iter().map(|(tone, weight)| (tone[channel], *weight)))
            });
            let (tone, count) = own[square.index()];
            let distance: f32 =
                tone.iter().zip(usual).map(|(own, usual)| (own - usual).abs()).sum();
            if distance < GRAIN && count > 100.0 { tone } else { usual }
        }))
    }
}
