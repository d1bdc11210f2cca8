//! The first lesson: a board with the pieces at their start teaches its orientation, its lean and its look.

use board_core::evidence::Evidence;
use board_core::{Bitboard, Placement, Square};

use super::{Table, evidence};
use crate::geometry::{Point, point};
use crate::pieces::{Clues, Features, Fitting, Lean, Look, Reading, Scene, Silhouettes};
use crate::plane::{PIXELS, Plane, pixels_of, place};
use crate::statistics::{quantile, ramp};
use crate::surface::{Flat, Ground, Pose};
use crate::{Corners, Picture};

/// So many squares may contradict the initial position, as after a move or two, and so many must
/// bear it out. From a low angle the rest are hidden.
const MOST_CONTRARY: usize = 5;
const LEAST_AGREEING: usize = 40;
/// The odds, as ln, from which a square counts for either.
const TELLING: f32 = 1.0;
/// The look is learned so many times, each from the figures that the last one placed.
const ROUNDS: usize = 3;
/// A pixel counts for a piece if it is so much more like one than the average, or else this much like one.
const ABOVE_AVERAGE: f32 = 0.1;
const SURELY_A_PIECE: f32 = 0.7;

/// Opens a table at some corners, if the pieces stand at their start.
pub(crate) fn open(picture: &Picture<'_>, corners: Corners) -> Option<(Table, Evidence)> {
    let mut pose = Pose::new(corners, picture);
    let flat = pose.follow(picture).unwrap_or_else(|| pose.flatten(picture));
    let start = Scene::of(&Placement::INITIAL);

    // At first only the middle ranks and the corners of the other squares are known to be bare.
    let is_bare = |pixel| {
        let Point { x, y } = place(pixel);
        (2.0..6.0).contains(&y) || point(x.fract() - 0.5, y.fract() - 0.5).length() > 0.42
    };
    let ground = Ground::new(&flat, pose.checker, is_bare);
    let lean =
        Lean::fit(Lean::guesses(&pose.corners, pose.size), &start, &foreground(&flat, &ground))?;
    let silhouettes = Silhouettes::new(&lean);

    let mut scene = start;
    let mut look = Look::default();
    let mut readings = [Reading::default(); 64];
    for _ in 0..ROUNDS {
        let colors = scene.colors(&silhouettes);
        let ground = Ground::new(&flat, pose.checker, |pixel| colors[pixel].is_none());
        let features =
            Features::new(&flat, &ground, pose.checker, |pixel| silhouettes.may_cover(pixel));
        look = Look::default();
        look.learn(&features, &colors);
        let clues = Clues { look: look.odds(&features), change: vec![0.0; PIXELS] };
        let fitting = Fitting::new(&clues, &silhouettes, start, Bitboard::FULL);
        scene = fitting.scene;
        readings = fitting.readings();
    }
    if !shows(&start, &readings) {
        return None;
    }
    let table = Table {
        view: (pose.corners, pose.size),
        pose,
        lean,
        silhouettes,
        look,
        scene,
        known: flat.clone(),
        covered_for: vec![0.0; PIXELS],
        latest: flat,
        hidden: Bitboard::EMPTY,
        lesson: None,
    };
    Some((table, evidence(&readings, Bitboard::EMPTY)))
}

fn shows(scene: &Scene, readings: &[Reading; 64]) -> bool {
    let margins = Square::ALL.map(|square| {
        let look = readings[square.index()].look;
        match scene.color(square) {
            Some(color) => look[color as usize] - look[!color as usize].max(0.0),
            None => -look[0].max(look[1]),
        }
    });
    let contrary = margins.iter().filter(|&&margin| margin < -TELLING).count();
    let agreeing = margins.iter().filter(|&&margin| margin > TELLING).count();
    contrary <= MOST_CONTRARY && agreeing >= LEAST_AGREEING
}

/// For each pixel, by how much it looks more like a piece than those of the outer ranks do on average.
fn foreground(flat: &Flat, ground: &Ground) -> Plane<f32> {
    let inner = |squares: Bitboard| {
        let pixels = squares
            .into_iter()
            .flat_map(|square| pixels_of(square, 1).map(move |pixel| (square, pixel)));
        pixels.filter(|&(_, pixel)| flat.is_inside[pixel])
    };
    let distance = |(square, pixel): (Square, usize)| ground.distance(square, flat.tones[pixel]);
    let occupied = Placement::INITIAL.occupied();
    let noise = quantile(&mut inner(!occupied).map(distance).collect::<Vec<_>>(), 0.75).max(0.05);
    let likeness = |at| ramp(distance(at), 1.5 * noise, 5.0 * noise);
    let mean = inner(occupied).map(likeness).sum::<f32>() / inner(occupied).count().max(1) as f32;
    let mut foreground = vec![0.0; PIXELS];
    for (square, pixel) in inner(Bitboard::FULL) {
        foreground[pixel] = likeness((square, pixel)) - (mean + ABOVE_AVERAGE).min(SURELY_A_PIECE);
    }
    foreground
}
