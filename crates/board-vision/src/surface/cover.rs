//! Hands and their shadows: changes that are too thick for a piece, and reach in from outside.

use std::collections::VecDeque;

use super::{Change, Checker, Flat, Tone};
use crate::plane::{CELL, PIXELS, Plane, SIDE, Sums, first_pixel, neighbours, plane, widened};
use crate::statistics::median;

/// A change is thick where it fills this share of the pixels within so many.
const FILLED: f32 = 0.82;
const REACH: usize = CELL / 2;
const REACH_PER_LEAN: f32 = 2.5;
/// Fingers reach so many pixels beyond that, and their blur so many more.
const FINGERS: usize = CELL + 4;
const BLUR: usize = 2;
/// A hand wipes out at least this share of the seams under it. A shadow leaves them.
const LOST_SEAMS: f32 = 0.15;

pub(crate) struct Cover {
    /// The pixels that a hand hides.
    pub(crate) hand: Plane<bool>,
    /// The pixels that are in view, but whose change is the light's or a departed hand's.
    pub(crate) shade: Plane<bool>,
}

impl Cover {
    /// The more things lean, the more of the plane a few pieces fill, and a hand too.
    pub(crate) fn new(change: &Change, now: &Flat, checker: Checker, lean: f32) -> Self {
        let reach = REACH + (REACH_PER_LEAN * lean) as usize;
        let changed = Sums::new(|pixel| change.broad[pixel]);
        let inside = Sums::new(|pixel| f32::from(now.is_inside[pixel]));
        let mut is_thick = plane(|pixel| {
            now.is_inside[pixel]
                && changed.around(pixel, reach) > FILLED * inside.around(pixel, reach)
        });
        let whole = (2 * reach + 1).pow(2) as f32;
        let is_at_edge = |&pixel: &usize| inside.around(pixel, reach) < whole - 0.5;

        let mut cover = Self { hand: vec![false; PIXELS], shade: vec![false; PIXELS] };
        for pixel in 0..PIXELS {
            if !is_thick[pixel] {
                continue;
            }
            let core = take_patch(&mut is_thick, pixel);
            if core.iter().any(is_at_edge) {
                let patch = with_fingers(&core, &change.broad);
                let is_hand = wipes_out_seams(&patch, &change.expected, &now.tones, checker);
                let mask = if is_hand { &mut cover.hand } else { &mut cover.shade };
                mask.iter_mut().zip(patch).for_each(|(known, new)| *known |= new);
            }
        }
        cover
    }
}

/// Takes the pixels that hang together with one out of a mask.
fn take_patch(mask: &mut [bool], first: usize) -> Vec<usize> {
    let mut patch = Vec::new();
    let mut pending = vec![first];
    while let Some(pixel) = pending.pop() {
        if std::mem::take(&mut mask[pixel]) {
            patch.push(pixel);
            pending.extend(neighbours(pixel));
        }
    }
    patch
}

/// A patch with the changed pixels that hang on to it.
fn with_fingers(core: &[usize], changed: &[f32]) -> Plane<bool> {
    let mut mask = vec![false; PIXELS];
    core.iter().for_each(|&pixel| mask[pixel] = true);
    let mut pending: VecDeque<_> = core.iter().map(|&pixel| (pixel, 0)).collect();
    while let Some((pixel, steps)) = pending.pop_front() {
        for next in neighbours(pixel) {
            if !mask[next] && changed[next] > 0.5 && steps < REACH + FINGERS {
                mask[next] = true;
                pending.push_back((next, steps + 1));
            }
        }
    }
    widened(&mask, BLUR)
}

/// Whether the seams between the squares under a patch have gone. One that has none counts as a hand.
fn wipes_out_seams(patch: &[bool], before: &[Tone], now: &[Tone], checker: Checker) -> bool {
    let mut seams = Vec::new();
    for line in 1..8 {
        for square in 0..8 {
            for offset in (2..CELL).step_by(4) {
                let sign = checker.sign(line, square);
                seams.push((first_pixel(line, square) + offset * SIDE, 1, sign));
                seams.push((first_pixel(square, line) + offset, SIDE, sign));
            }
        }
    }
    let step = |tones: &[Tone], &(pixel, across, sign): &(usize, usize, f32)| {
        sign * (tones[pixel + across][0] - tones[pixel - 2 * across][0])
    };
    let contrast = median(seams.iter().map(|seam| step(before, seam)));
    seams.retain(|seam| patch[seam.0] && step(before, seam) > 0.5 * contrast);
    let lost = seams.iter().filter(|seam| step(now, seam) < 0.3 * step(before, seam)).count();
    lost as f32 >= LOST_SEAMS * seams.len() as f32
}
