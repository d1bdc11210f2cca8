//! Which of some boards holds the pieces at their start, and which way round.

use board_core::{Color, Placement, Square};

use crate::geometry::BOARD;
use crate::plane::{centre, pixels_of, place};
use crate::search::Board;
use crate::statistics::{best, ramp};
use crate::surface::{Ground, Pose};
use crate::{Corners, Picture};

/// A square that is as full or as empty as it should be is worth so many seams.
const SEAMS_A_SQUARE: f32 = 1.5;

/// The boards, the likeliest first, each named so that the pieces stand on the outer ranks, the
/// lighter ones on the first, and a1 is dark. That also holds in a mirror, or where the board is
/// turned wrongly and the queens stand on their own colour.
pub(crate) fn named(picture: &Picture<'_>, boards: &[Board]) -> Vec<Corners> {
    let mut named: Vec<_> = boards.iter().filter_map(|&board| name(picture, board)).collect();
    named.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    named.into_iter().map(|board| board.corners).collect()
}

fn name(picture: &Picture<'_>, board: Board) -> Option<Board> {
    let pose = Pose::new(board.corners, picture);
    let flat = pose.flatten(picture);
    let is_central =
        |pixel| [place(pixel).x, place(pixel).y].iter().all(|along| (2.0..6.0).contains(along));
    let ground = Ground::new(&flat, pose.checker, is_central);
    let mean = |square: Square, value: &dyn Fn(usize) -> f32| {
        let pixels = pixels_of(square, 3);
        pixels.clone().map(value).sum::<f32>() / pixels.count() as f32
    };
    let clutter = Square::ALL.map(|square| {
        mean(square, &|pixel| ramp(ground.distance(square, flat.tones[pixel]), 0.1, 0.4))
    });
    let lightness = Square::ALL
        .map(|square| mean(square, &|pixel| flat.lightness(pixel) - ground.0[square.index()][0]));

    let renamed = |naming: Corners, square: Square| {
        let place = naming.locate(centre(square).x, centre(square).y);
        Square::ALL[8 * place.y as usize + place.x as usize]
    };
    let sum = |naming: Corners, value: &dyn Fn(usize, Option<Color>) -> f32| -> f32 {
        let color = |square| Placement::INITIAL.get(square).map(|piece| piece.color);
        Square::ALL
            .into_iter()
            .map(|square| value(renamed(naming, square).index(), color(square)))
            .sum()
    };
    let fullness =
        |naming| sum(naming, &|at, color| if color.is_some() { clutter[at] } else { -clutter[at] });
    let whiteness = |naming| {
        sum(naming, &|at, color| match color {
            Some(Color::White) => lightness[at],
            Some(Color::Black) => -lightness[at],
            None => 0.0,
        })
    };
    let namings = Corners(BOARD).namings().zip(board.corners.namings());
    let namings =
        namings.filter(|&(naming, _)| !pose.checker.is_light(renamed(naming, Square::A1)));
    let ((naming, corners), _) =
        best(namings, |&(naming, _)| fullness(naming) + whiteness(naming))?;
    Some(Board { corners, seams: board.seams + SEAMS_A_SQUARE * fullness(naming) })
}
