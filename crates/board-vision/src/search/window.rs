//! Which eight by eight squares of a lattice are the board.
//!
//! A seam between two squares speaks for the board if it goes from light to dark the right way, and
//! against it if both sides are plain and alike. One that pieces hide says little.

use super::Candidate;
use super::grey::Grey;
use super::lattice::Lattice;
use crate::geometry::{Point, point};
use crate::statistics::quantile;

/// Of the 112 seams of a board, at least the worth of so many must be seen.
const LEAST_SCORE: f32 = 25.0;
/// Where pieces hide its ends, the true board may score this much less than one that is a rank off.
const MARGIN: f32 = 14.0;
const PLAIN_SEAM: f32 = -0.7;

/// The steps in lightness across a seam, at some points along it, from its even square to its odd one.
type Seam = [Option<f32>; 6];

/// The seam between the square at a column and row and the one before it along an axis.
fn seam(lattice: &Lattice, grey: &Grey, [column, row]: [i32; 2], axis: usize) -> Seam {
    let ways = [point(1.0, 0.0), point(0.0, 1.0)];
    let sign = if (column + row) % 2 == 0 { 1.0 } else { -1.0 };
    [0.12, 0.25, 0.4, 0.6, 0.75, 0.88].map(|share| {
        let place = point(column as f32, row as f32) + ways[1 - axis] * share;
        let value = |offset: Point| grey.at(lattice.homography.apply(place + offset));
        Some(sign * (value(ways[axis] * 0.14)? - value(ways[axis] * -0.14)?))
    })
}

fn score(seam: &Seam, contrast: f32) -> f32 {
    let shares = seam.map(|step| step.map(|step| step / contrast));
    if shares.iter().all(|share| share.is_some_and(|share| share.abs() < 0.15)) {
        return PLAIN_SEAM;
    }
    shares.iter().flatten().map(|share| (1.5 * share).clamp(-1.0, 1.0)).sum::<f32>()
        / seam.len() as f32
}

/// The likeliest boards on a lattice.
pub(super) fn likeliest(lattice: &Lattice, grey: &Grey) -> Vec<Candidate> {
    let [left, right] = lattice.extent(0);
    let [low, high] = lattice.extent(1);
    let seen = (left..right).flat_map(|column| (low..=high).map(move |row| [column, row]));
    let mut steps: Vec<_> = seen.flat_map(|node| seam(lattice, grey, node, 1)).flatten().collect();
    let contrast = quantile(&mut steps, 0.5);

    // One crossing at either end may be a stray.
    let origins = |least: i32, most: i32| (most - 8).min(least - 1)..=least.max(most - 7);
    let windows =
        origins(left, right).flat_map(|column| origins(low, high).map(move |row| [column, row]));
    let total = |&[column, row]: &[i32; 2]| {
        let line = |axis: usize, across: i32| -> f32 {
            let scores: [f32; 8] = std::array::from_fn(|along| {
                let [x, y] =
                    if axis == 0 { [across, along as i32] } else { [along as i32, across] };
                score(&seam(lattice, grey, [column + x, row + y], axis), contrast)
            });
            // The edge of the board goes the right way at every other square, so it takes two in a row.
            scores
                .windows(2)
                .map(|pair| 0.75 * pair[0].min(pair[1]) + 0.25 * pair[0].max(pair[1]))
                .sum()
        };
        (1..8).map(|across| line(0, across) + line(1, across)).sum::<f32>()
    };
    let board = |origin: [i32; 2]| {
        let corners = lattice.homography.corners(point(origin[0] as f32, origin[1] as f32))?;
        Some(Candidate { corners, seams: total(&origin) })
    };
    let mut boards: Vec<_> = windows.filter_map(board).collect();
    let least = boards.iter().map(|board| board.seams - MARGIN).fold(LEAST_SCORE, f32::max);
    boards.retain(|board| board.seams > least);
    boards
}
