//! The points at which two light and two dark squares meet.
//!
//! A ring around one goes from light to dark twice, and is the same at opposite points. That holds
//! in any perspective.

use std::f32::consts::TAU;

use super::grey::Grey;
use crate::geometry::{Point, point};

const RADIUS: usize = 4;
const HALF_RING: usize = 8;
const LEAST_STRENGTH: f32 = 0.012;
const MOST_CROSSINGS: usize = 400;

#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub(super) place: Point,
    /// About half the difference between its light and its dark.
    pub(super) strength: f32,
    /// Twice the direction of its light squares. The next crossing along a line has the opposite one.
    pub(super) phase: Point,
}

/// For each of half of the points of a ring: how far it is in a picture's values, and twice its direction.
type Ring = [(usize, Point); HALF_RING];

fn ring(width: usize) -> Ring {
    std::array::from_fn(|index| {
        let angle = TAU * index as f32 / (2 * HALF_RING) as f32;
        let [right, down] = [angle.cos(), angle.sin()].map(|part| (part * RADIUS as f32).round());
        let offset = down as isize * width as isize + right as isize;
        (offset as usize, point((2.0 * angle).cos(), (2.0 * angle).sin()))
    })
}

#[inline]
fn measure(values: &[f32], index: usize, ring: &Ring) -> (f32, Point) {
    let mut phase = Point::default();
    let mut lopsided = 0.0;
    let mut sum = 0.0;
    for &(offset, direction) in ring {
        let here = values[index + offset];
        let opposite = values[index - offset];
        phase = phase + direction * (here + opposite);
        lopsided += (here - opposite).abs();
        sum += here + opposite;
    }
    // A thin line is also the same at opposite points, but its middle is unlike the ring's mean.
    let off_centre = (values[index] - sum / (2 * HALF_RING) as f32).abs();
    let strength = (phase.length() - 0.7 * lopsided) / HALF_RING as f32 - 0.5 * off_centre;
    (strength, phase)
}

/// The crossings of a picture, the strongest first.
pub(super) fn all(grey: &Grey) -> Vec<Crossing> {
    let Grey { width, height, .. } = *grey;
    let values = grey.blurred();
    let ring = ring(width);
    let inner = || {
        let rows = RADIUS..height.saturating_sub(RADIUS);
        rows.flat_map(|row| row * width + RADIUS..(row + 1) * width - RADIUS.min(width))
    };
    let mut strengths = vec![0.0; values.len()];
    inner().for_each(|index| strengths[index] = measure(&values, index, &ring).0);

    let is_peak = |&index: &usize| {
        let rows = (0..7).map(|row| &strengths[index + row * width - 3 * width - 3..][..7]);
        strengths[index] > LEAST_STRENGTH && rows.flatten().all(|&other| other <= strengths[index])
    };
    let crossing = |index: usize| {
        let summit = |step: usize| {
            let [before, after] = [strengths[index - step], strengths[index + step]];
            0.5 + 0.5 * (after - before) / (2.0 * strengths[index] - before - after + f32::EPSILON)
        };
        let place =
            point((index % width) as f32 + summit(1), (index / width) as f32 + summit(width));
        let (strength, phase) = measure(&values, index, &ring);
        Crossing { place, strength, phase }
    };
    let mut crossings: Vec<_> = inner().filter(is_peak).map(crossing).collect();
    crossings.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    crossings.truncate(MOST_CROSSINGS);
    crossings
}
