//! Where the board is in the picture, followed by its crossings as the camera or the board is nudged.

use super::{Checker, Flat, Sampler};
use crate::geometry::{BOARD, Homography, Point, point};
use crate::plane::{CELL, MARGIN, Sums};
use crate::statistics::{self, median, quantile};
use crate::{Corners, Picture};

/// A crossing is looked for so many pixels each way, and measured over so many.
const SEARCH: usize = 6;
const ARM: usize = 4;
const LEAST_CROSSINGS: usize = 6;
const LEAST_CONTRAST: f32 = 0.03;
/// A shift of less than this many squares is noise, and one of more than that is measured again.
const LEAST_SHIFT: f32 = 0.02;
const LARGE_SHIFT: f32 = 0.08;

#[derive(Clone, Debug)]
pub(crate) struct Pose {
    pub(crate) corners: Corners,
    pub(crate) checker: Checker,
    pub(crate) size: [u32; 2],
    sampler: Sampler,
    /// How far each crossing is from its place on a true grid. Boards curl, and lenses bend.
    warp: [Option<Point>; 49],
}

/// A crossing, and where it was measured.
#[derive(Clone, Copy)]
struct Measured {
    index: usize,
    place: Point,
}

fn true_place(index: usize) -> Point {
    point((index % 7 + 1) as f32, (index / 7 + 1) as f32)
}

/// A usual lightness is taken off, which keeps the sums small and precise.
fn lightness_sums(flat: &Flat) -> Sums {
    Sums::new(|pixel| flat.lightness(pixel) - 5.0)
}

impl Pose {
    pub(crate) fn new(corners: Corners, picture: &Picture<'_>) -> Self {
        let sampler = Sampler::new(&corners, picture.size(), 1);
        let checker = Checker::of(&sampler.sample(picture));
        Self { corners, checker, size: picture.size(), sampler, warp: [None; 49] }
    }

    pub(crate) fn put(&mut self, corners: Corners, size: [u32; 2]) {
        self.corners = corners;
        self.size = size;
        self.sampler = Sampler::new(&corners, size, 1);
    }

    pub(crate) fn flatten(&self, picture: &Picture<'_>) -> Flat {
        self.sampler.sample(picture)
    }

    /// Moves to where the board is in a picture, and flattens that. There is none if the board is
    /// hidden, or has moved by more than a third of a square.
    pub(crate) fn follow(&mut self, picture: &Picture<'_>) -> Option<Flat> {
        let before = self.corners;
        let flat = self.align(picture);
        if flat.is_none() && self.corners != before {
            self.put(before, self.size);
        }
        flat
    }

    fn align(&mut self, picture: &Picture<'_>) -> Option<Flat> {
        if picture.size() != self.size {
            return None;
        }
        let mut flat = self.flatten(picture);
        for _ in 0..3 {
            let (correction, crossings) = self.correction(self.measure(&flat))?;
            let shifts = crossings.iter().map(|crossing| {
                (correction.apply(true_place(crossing.index)) - true_place(crossing.index)).length()
            });
            let shift = shifts.sum::<f32>() / crossings.len() as f32;
            if shift > LEAST_SHIFT {
                let old = self.corners.homography();
                let corners = BOARD.map(|corner| old.apply(correction.apply(corner)));
                self.put(Corners::new(corners).ok()?, self.size);
                flat = self.flatten(picture);
            }
            if shift < LARGE_SHIFT {
                for Measured { index, place } in crossings {
                    self.warp[index].get_or_insert(place - correction.apply(true_place(index)));
                }
                break;
            }
        }
        (!self.is_off_by_squares(&flat)).then_some(flat)
    }

    /// Whether there are crossings along an edge. The grid then fits, but is whole squares off the board.
    fn is_off_by_squares(&self, flat: &Flat) -> bool {
        let sums = lightness_sums(flat);
        let contrast = |[file, rank]: [usize; 2]| {
            self.contrast(&sums, [file, rank], [file, rank].map(|line| MARGIN + line * CELL))
        };
        let mut inner: Vec<_> =
            (0..49).map(|index| contrast([index % 7 + 1, index / 7 + 1])).collect();
        let least = (0.5 * quantile(&mut inner, 0.9)).max(LEAST_CONTRAST);
        let count = |node: &dyn Fn(usize) -> [usize; 2]| {
            (1..8).filter(|&line| contrast(node(line)) > least).count()
        };
        [0, 8]
            .into_iter()
            .any(|edge| count(&|line| [edge, line]) >= 2 || count(&|line| [line, edge]) >= 2)
    }

    /// By how much the darker light square exceeds the lighter dark one at a crossing, if that is at some pixel.
    #[inline]
    fn contrast(&self, sums: &Sums, [file, rank]: [usize; 2], [x, y]: [usize; 2]) -> f32 {
        let sign = self.checker.sign(file, rank) / (ARM * ARM) as f32;
        let firsts = [[x, y], [x - ARM, y - ARM], [x - ARM, y], [x, y - ARM]];
        let [light, other_light, dark, other_dark] =
            firsts.map(|first| sign * sums.over(first, first.map(|index| index + ARM)));
        light.min(other_light) - dark.max(other_dark)
    }

    /// The crossings that are clear of pieces.
    fn measure(&self, flat: &Flat) -> Vec<Measured> {
        let sums = lightness_sums(flat);
        let found: Vec<_> = (0..49).filter_map(|index| self.crossing(&sums, index)).collect();
        let mut contrasts: Vec<_> = found.iter().map(|(_, contrast)| *contrast).collect();
        let least = (0.45 * quantile(&mut contrasts, 0.85)).max(LEAST_CONTRAST);
        found
            .into_iter()
            .filter(|(_, contrast)| *contrast > least)
            .map(|(crossing, _)| crossing)
            .collect()
    }

    /// Where one crossing is, and its contrast.
    fn crossing(&self, sums: &Sums, index: usize) -> Option<(Measured, f32)> {
        let [file, rank] = [index % 7 + 1, index / 7 + 1];
        let contrast = |at| self.contrast(sums, [file, rank], at);
        let near = |line: usize| MARGIN + line * CELL - SEARCH..=MARGIN + line * CELL + SEARCH;
        let places = near(file).flat_map(|x| near(rank).map(move |y| [x, y]));
        let ([x, y], height) = statistics::best(places, |&at| contrast(at))?;

        // The contrast falls off in straight lines, so the summit lies between its neighbours like this.
        let summit = |pixel: usize, before: f32, after: f32| {
            let part = 0.5 * (after - before) / (height - before.min(after)).max(f32::EPSILON);
            (pixel as f32 + part.clamp(-0.5, 0.5) - MARGIN as f32) / CELL as f32
        };
        let place = point(
            summit(x, contrast([x - 1, y]), contrast([x + 1, y])),
            summit(y, contrast([x, y - 1]), contrast([x, y + 1])),
        );
        let place = place - self.warp[index].unwrap_or_default();
        Some((Measured { index, place }, height))
    }

    /// The map from the true grid to some crossings, and those of them that agree with it.
    fn correction(&self, all: Vec<Measured>) -> Option<(Homography, Vec<Measured>)> {
        let offset = |crossing: &Measured| crossing.place - true_place(crossing.index);
        let shift = point(
            median(all.iter().map(|crossing| offset(crossing).x)),
            median(all.iter().map(|crossing| offset(crossing).y)),
        );
        // The corners hold it a little, where the crossings in view leave it free.
        let held = || BOARD.into_iter().map(|corner| (corner, corner + shift, 0.02));
        let mut correction = Homography::fit(held());
        let mut agreeing = Vec::new();
        for tolerance in [0.3, 0.15, 0.09] {
            let error =
                |crossing: &Measured| correction.apply(true_place(crossing.index)) - crossing.place;
            agreeing = all
                .iter()
                .copied()
                .filter(|crossing| error(crossing).length() < tolerance)
                .collect();
            let pairs =
                agreeing.iter().map(|crossing| (true_place(crossing.index), crossing.place, 1.0));
            correction = Homography::fit(pairs.chain(held()));
        }
        let is_sound = agreeing.len() >= LEAST_CROSSINGS && 3 * agreeing.len() >= 2 * all.len();
        is_sound.then_some((correction, agreeing))
    }
}
