//! Following a board by its crossings, from where it was a moment ago. That is far quicker than a search.

use glam::Vec2;

use crate::geometry::{BOARD, Homography, Point, point};
use crate::statistics::{best, median, quantile};
use crate::{Corners, Picture};

/// The board is flattened to so many pixels a square.
const CELL: usize = 16;
const SIDE: usize = 8 * CELL;
/// A crossing is looked for so many pixels each way, and measured over so many.
const REACH: usize = 6;
const ARM: usize = 4;
const LEAST_CROSSINGS: usize = 6;
const LEAST_CONTRAST: f32 = 0.015;
/// After a shift of more than this many squares, the crossings are measured again.
const LARGE_SHIFT: f32 = 0.08;

/// The files and ranks before each of the 49 crossings.
fn nodes() -> impl Iterator<Item = [usize; 2]> {
    (0..49).map(|index| [index % 7 + 1, index / 7 + 1])
}

/// The flattened board's lightness, summed from its first corner to each pixel.
struct Sums(Vec<f32>);

impl Sums {
    fn new(picture: &Picture<'_>, corners: &Corners) -> Self {
        let to_picture = corners.homography();
        let mut sums = vec![0.0; (SIDE + 1) * (SIDE + 1)];
        for row in 0..SIDE {
            let mut along = 0.0;
            for column in 0..SIDE {
                let place = point(column as f32 + 0.5, row as f32 + 0.5) * (1.0 / CELL as f32);
                let Point { x, y } = to_picture.apply(place);
                let [red, green, blue] =
                    picture.blend(Vec2::new(x, y)).unwrap_or_default().map(f32::from);
                // A usual lightness is taken off, which keeps the sums small and precise.
                along += ((red + 2.0 * green + blue) / 1020.0).sqrt() - 0.7;
                let below = row * (SIDE + 1) + column + 1;
                sums[below + SIDE + 1] = sums[below] + along;
            }
        }
        Self(sums)
    }

    /// The lightness of the four corners that meet at a pixel. If a1 is dark, so are the first two.
    #[inline]
    fn quarters(&self, [file, rank]: [usize; 2], [x, y]: [usize; 2]) -> [f32; 4] {
        let at = |column: usize, row: usize| self.0[row * (SIDE + 1) + column];
        let mean = |[x, y]: [usize; 2]| {
            (at(x + ARM, y + ARM) - at(x, y + ARM) - at(x + ARM, y) + at(x, y)) / (ARM * ARM) as f32
        };
        let [a, b, c, d] = [[x, y], [x - ARM, y - ARM], [x - ARM, y], [x, y - ARM]].map(mean);
        if (file + rank) % 2 == 0 { [a, b, c, d] } else { [c, d, a, b] }
    }

    fn is_a1_dark(&self) -> bool {
        let step = |node: [usize; 2]| {
            let [a, b, c, d] = self.quarters(node, node.map(|line| line * CELL));
            c + d - a - b
        };
        nodes().map(step).sum::<f32>() > 0.0
    }

    /// Where one crossing is, and by how much its darker light square exceeds its lighter dark one.
    fn crossing(&self, node: [usize; 2], is_a1_dark: bool) -> Option<(Point, f32)> {
        let contrast = |pixel| {
            let [a, b, c, d] = self.quarters(node, pixel);
            if is_a1_dark { c.min(d) - a.max(b) } else { a.min(b) - c.max(d) }
        };
        let near = |line: usize| line * CELL - REACH..=line * CELL + REACH;
        let pixels = near(node[0]).flat_map(|x| near(node[1]).map(move |y| [x, y]));
        let ([x, y], height) = best(pixels, |&pixel| contrast(pixel))?;

        // The contrast falls off in straight lines, so the summit lies between its neighbours like this.
        let summit = |pixel: usize, before: f32, after: f32| {
            let part = 0.5 * (after - before) / (height - before.min(after)).max(f32::EPSILON);
            (pixel as f32 + part.clamp(-0.5, 0.5)) / CELL as f32
        };
        let place = point(
            summit(x, contrast([x - 1, y]), contrast([x + 1, y])),
            summit(y, contrast([x, y - 1]), contrast([x, y + 1])),
        );
        Some((place, height))
    }

    /// The true and the measured places of the crossings that are clear of pieces.
    fn crossings(&self, is_a1_dark: bool) -> Vec<[Point; 2]> {
        let measure = |node: [usize; 2]| {
            let (place, contrast) = self.crossing(node, is_a1_dark)?;
            Some(([point(node[0] as f32, node[1] as f32), place], contrast))
        };
        let found: Vec<_> = nodes().filter_map(measure).collect();
        let mut contrasts: Vec<_> = found.iter().map(|(_, contrast)| *contrast).collect();
        let least = (0.45 * quantile(&mut contrasts, 0.85)).max(LEAST_CONTRAST);
        found
            .into_iter()
            .filter(|(_, contrast)| *contrast > least)
            .map(|(places, _)| places)
            .collect()
    }
}

/// The map from the true grid to most of some crossings, and by how many squares it shifts them.
fn correction(all: &[[Point; 2]]) -> Option<(Homography, f32)> {
    let offsets = || all.iter().map(|&[node, place]| place - node);
    let shift = point(median(offsets().map(|way| way.x)), median(offsets().map(|way| way.y)));
    // The corners hold it a little, where the crossings in view leave it free.
    let held = || BOARD.into_iter().map(|corner| (corner, corner + shift, 0.02));
    let mut correction = Homography::fit(held());
    let mut agreeing = Vec::new();
    for tolerance in [0.3, 0.18, 0.12] {
        let agrees =
            |&&[node, place]: &&[Point; 2]| (correction.apply(node) - place).length() < tolerance;
        agreeing = all.iter().filter(agrees).map(|&[node, place]| (node, place, 1.0)).collect();
        correction = Homography::fit(agreeing.iter().copied().chain(held()));
    }
    let shift = median(agreeing.iter().map(|&(node, ..)| (correction.apply(node) - node).length()));
    let is_sound = agreeing.len() >= LEAST_CROSSINGS && 3 * agreeing.len() >= 2 * all.len();
    is_sound.then_some((correction, shift))
}

/// Whether the square at the first corner is a dark one.
pub(crate) fn is_a1_dark(picture: &Picture<'_>, corners: &Corners) -> bool {
    Sums::new(picture, corners).is_a1_dark()
}

/// The corners of a board that is within a third of a square of these, unless it is hidden.
pub(crate) fn track(
    picture: &Picture<'_>,
    mut corners: Corners,
    is_a1_dark: bool,
) -> Option<Corners> {
    for _ in 0..3 {
        let (correction, shift) = correction(&Sums::new(picture, &corners).crossings(is_a1_dark))?;
        let to_picture = corners.homography();
        corners =
            Corners::new(BOARD.map(|corner| to_picture.apply(correction.apply(corner)))).ok()?;
        if shift < LARGE_SHIFT {
            return Some(corners);
        }
    }
    None
}
