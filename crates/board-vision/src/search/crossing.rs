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

/// So many pixels of a row are measured side by side.
const RUN: usize = 16;

/// The strengths and the phases of a run of pixels.
#[inline]
fn measure<const N: usize>(values: &[f32], first: usize, ring: &Ring) -> [[f32; N]; 3] {
    let run = |first: usize| &values[first..][..N];
    let [mut x, mut y, mut lopsided, mut sum] = [[0.0; N]; 4];
    for &(offset, direction) in ring {
        let (here, opposite) = (run(first + offset), run(first - offset));
        for at in 0..N {
            x[at] += direction.x * (here[at] + opposite[at]);
            y[at] += direction.y * (here[at] + opposite[at]);
            lopsided[at] += (here[at] - opposite[at]).abs();
            sum[at] += here[at] + opposite[at];
        }
    }
    let middles = run(first);
    let strengths = std::array::from_fn(|at| {
        // A thin line is also the same at opposite points, but its middle is unlike the ring's mean.
        let off_centre = (middles[at] - sum[at] / (2 * HALF_RING) as f32).abs();
        (point(x[at], y[at]).length() - 0.7 * lopsided[at]) / HALF_RING as f32 - 0.5 * off_centre
    });
    [strengths, x, y]
}

/// The crossings of a picture, the strongest first.
pub(super) fn all(grey: &Grey) -> Vec<Crossing> {
    let Grey { width, height, .. } = *grey;
    if width < 2 * RADIUS + RUN {
        return Vec::new();
    }
    let values = grey.blurred();
    let ring = ring(width);
    let inner = || {
        let rows = RADIUS..height.saturating_sub(RADIUS);
        rows.flat_map(|row| row * width + RADIUS..(row + 1) * width - RADIUS)
    };
    let mut strengths = vec![0.0; values.len()];
    for row in RADIUS..height.saturating_sub(RADIUS) {
        for column in (RADIUS..width - RADIUS).step_by(RUN) {
            let first = row * width + column.min(width - RADIUS - RUN);
            strengths[first..][..RUN].copy_from_slice(&measure::<RUN>(&values, first, &ring)[0]);
        }
    }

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
        let [[strength], [x], [y]] = measure(&values, index, &ring);
        Crossing { place, strength, phase: point(x, y) }
    };
    let mut crossings: Vec<_> = inner().filter(is_peak).map(crossing).collect();
    crossings.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    crossings.truncate(MOST_CROSSINGS);
    crossings
}
