//! Which pixels differ from how they were last seen, for reasons other than the light.

use super::{Flat, Tone};
use crate::plane::{CELL, PIXELS, Plane, SIDE, plane};
use crate::statistics::{median, ramp};

/// Exposure bends dark and light tones differently, so it is measured in so many bands of lightness.
const BANDS: usize = 8;
const LIGHTNESS: [f32; 2] = [2.8, 5.6];
/// Every so many pixels are enough for a median.
const STRIDE: usize = 7;
/// The least noise that is assumed in lightness, redness and blueness.
const LEAST_NOISE: Tone = [0.02, 0.014, 0.018];
const MOST_NOISE: f32 = 0.05;
/// No band is taken to be more than so many times as noisy as the whole picture.
const NOISIEST_BAND: f32 = 4.0;
/// The standard deviation of normal noise is about so many times its median size.
const DEVIATION: f32 = 1.5;
/// An edge may slip by this share of a pixel.
const SLIP: f32 = 0.4;
/// A difference of fewer than so many times the noise is none, and one of more than that is sure.
const NOISES: [f32; 2] = [2.5, 5.0];

pub(crate) struct Change {
    /// How surely each pixel has changed, from 0 to 1, allowing for light that changed everywhere.
    pub(crate) broad: Plane<f32>,
    /// The same, allowing also for light that changed around it.
    pub(crate) local: Plane<f32>,
    /// Whether the differences are mostly small enough to be noise.
    pub(crate) is_quiet: bool,
    /// The earlier tones, as they would be at this exposure.
    pub(crate) expected: Plane<Tone>,
}

fn minus(ours: Tone, theirs: Tone) -> Tone {
    std::array::from_fn(|channel| ours[channel] - theirs[channel])
}

fn blend(one: Tone, other: Tone, share: f32) -> Tone {
    std::array::from_fn(|channel| one[channel] + share * (other[channel] - one[channel]))
}

fn median_tone(tones: &[Tone]) -> Tone {
    std::array::from_fn(|channel| median(tones.iter().map(|tone| tone[channel])))
}

impl Change {
    pub(crate) fn new(before: &Flat, now: &Flat) -> Self {
        let is_seen = |pixel: usize| before.is_inside[pixel] && now.is_inside[pixel];
        let expected = exposed(before, now, is_seen);
        let differences = plane(|pixel| minus(now.tones[pixel], expected[pixel]));
        let shading = shading(&differences, is_seen);
        let residues = plane(|pixel| minus(differences[pixel], shading[pixel]));

        // Dark tones are noisier. What has really changed must not pass for noise, so there is a limit.
        let sizes = by_band(before, is_seen, |pixel| residues[pixel].map(f32::abs));
        let overall = median_tone(&sizes.concat());
        let noises = sizes.map(|sizes| {
            let own = median_tone(&sizes);
            std::array::from_fn::<_, 3, _>(|channel| {
                let size = own[channel].clamp(overall[channel], NOISIEST_BAND * overall[channel]);
                (DEVIATION * size).max(LEAST_NOISE[channel])
            })
        });
        let slack = plane(|pixel| {
            let [old, new] = [before, now].map(|flat| steepness(flat, pixel));
            std::array::from_fn::<_, 3, _>(|channel| SLIP * old[channel].min(new[channel]))
        });
        let sureness = |differences: &[Tone]| {
            plane(|pixel| {
                let noise = noises[(band(before, pixel) + 0.5) as usize];
                let sizes: Tone = std::array::from_fn(|channel| {
                    (differences[pixel][channel].abs() - slack[pixel][channel]).max(0.0)
                        / noise[channel]
                });
                let size = sizes.iter().map(|size| size * size).sum::<f32>().sqrt();
                f32::from(is_seen(pixel)) * ramp(size, NOISES[0], NOISES[1])
            })
        };
        Self {
            broad: sureness(&differences),
            local: sureness(&residues),
            is_quiet: overall[0] < MOST_NOISE,
            expected,
        }
    }
}

/// The greatest step from a pixel to one beside it.
#[inline]
fn steepness(flat: &Flat, pixel: usize) -> Tone {
    let mut steepest = [0.0; 3];
    if (SIDE..PIXELS - SIDE).contains(&pixel) {
        for other in [pixel - SIDE, pixel - 1, pixel + 1, pixel + SIDE] {
            let step = minus(flat.tones[other], flat.tones[pixel]);
            steepest = std::array::from_fn(|channel| step[channel].abs().max(steepest[channel]));
        }
    }
    steepest
}

/// Where a pixel lies among the bands of lightness.
#[inline]
fn band(flat: &Flat, pixel: usize) -> f32 {
    ramp(flat.lightness(pixel), LIGHTNESS[0], LIGHTNESS[1]) * (BANDS - 1) as f32
}

/// A sample of some value, sorted by the bands of a picture.
fn by_band(
    flat: &Flat,
    is_seen: impl Fn(usize) -> bool,
    value: impl Fn(usize) -> Tone,
) -> [Vec<Tone>; BANDS] {
    let mut bands: [Vec<Tone>; BANDS] = Default::default();
    for pixel in (0..PIXELS).step_by(STRIDE).filter(|&pixel| is_seen(pixel)) {
        bands[(band(flat, pixel) + 0.5) as usize].push(value(pixel));
    }
    bands
}

/// The tones of one picture at the exposure and white balance of another.
fn exposed(before: &Flat, now: &Flat, is_seen: impl Fn(usize) -> bool) -> Plane<Tone> {
    let bands = by_band(before, is_seen, |pixel| minus(now.tones[pixel], before.tones[pixel]));
    // A band with few pixels may be all one piece, so it follows the whole.
    let overall = median_tone(&bands.concat());
    let shifts = bands
        .map(|tones| blend(overall, median_tone(&tones), ramp(tones.len() as f32, 40.0, 120.0)));
    plane(|pixel| {
        let lower = (band(before, pixel) as usize).min(BANDS - 2);
        let shift = blend(shifts[lower], shifts[lower + 1], band(before, pixel) - lower as f32);
        std::array::from_fn(|channel| before.tones[pixel][channel] + shift[channel])
    })
}

/// The part of some differences that is smooth over three squares, as a soft shadow is and a piece is not.
fn shading(differences: &[Tone], is_seen: impl Fn(usize) -> bool) -> Plane<Tone> {
    const NODES: usize = SIDE / CELL + 1;
    const REACH: usize = 3 * CELL / 2;
    let near = |node: usize| {
        ((node * CELL).saturating_sub(REACH)..SIDE.min(node * CELL + REACH)).step_by(5)
    };
    let nodes: [Tone; NODES * NODES] = std::array::from_fn(|node| {
        let pixels = near(node / NODES)
            .flat_map(|row| near(node % NODES).map(move |column| row * SIDE + column));
        let seen: Vec<_> =
            pixels.filter(|&pixel| is_seen(pixel)).map(|pixel| differences[pixel]).collect();
        median_tone(&seen)
    });
    plane(|pixel| {
        let [column, row] = [pixel % SIDE, pixel / SIDE];
        let node = row / CELL * NODES + column / CELL;
        let along =
            |node: usize| blend(nodes[node], nodes[node + 1], (column % CELL) as f32 / CELL as f32);
        blend(along(node), along(node + NODES), (row % CELL) as f32 / CELL as f32)
    })
}
