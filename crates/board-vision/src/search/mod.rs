//! Finding a board in a picture.
//!
//! Where four squares meet there is a `crossing`. A `lattice` is grown from the crossings that are in
//! view, and a `window` of eight by eight squares is chosen on it. The initial position leaves 21
//! crossings clear even from a low angle, and about six will do.

mod crossing;
mod grey;
mod lattice;
mod window;

use grey::Grey;

use crate::{Corners, Picture};

/// The picture is searched at no more than so many pixels a side, and at halves of that down to the least.
const LARGEST_SIDE: usize = 1400;
const LEAST_SIDE: usize = 200;

const MOST_BOARDS: usize = 10;

/// Eight by eight squares that may be a board. Its corners are not yet named rightly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    pub(crate) corners: Corners,
    /// About how many of its seams are seen.
    pub(crate) seams: f32,
}

impl Board {
    /// Of two boards that are about as clear, the larger is the one that is being filmed.
    pub(crate) fn merit(&self) -> f32 {
        self.seams + 4.0 * self.corners.area().ln()
    }
}

/// The boards in a picture, the best first.
pub(crate) fn boards(picture: &Picture<'_>) -> Vec<Board> {
    let mut scale = picture.width.max(picture.height).div_ceil(LARGEST_SIDE);
    let mut grey = Grey::new(picture, scale);
    let mut found = Vec::new();
    loop {
        for lattice in lattice::all(&crossing::all(&grey), &grey) {
            let boards = window::likeliest(&lattice, &grey).into_iter();
            found.extend(
                boards.map(|board| Board { corners: board.corners.scaled(scale as f32), ..board }),
            );
        }
        if grey.width.max(grey.height) < 2 * LEAST_SIDE {
            break;
        }
        grey = grey.halved();
        scale *= 2;
    }
    found.sort_by(|a, b| b.merit().total_cmp(&a.merit()));

    let mut distinct: Vec<Board> = Vec::new();
    for board in found {
        let tolerance = board.corners.area().sqrt() / 6.0;
        if distinct.iter().all(|known| named_like(board.corners, known.corners).1 > tolerance) {
            distinct.push(board);
        }
    }
    distinct.truncate(MOST_BOARDS);
    distinct
}

/// The board whose corners a finger has marked: one that is found close by, or else just what was marked.
pub(crate) fn near(picture: &Picture<'_>, outline: Corners) -> Board {
    // Each corner may be off by a third of a square.
    let tolerance = outline.area().sqrt() / 6.0;
    let is_close = |board: &Board| named_like(board.corners, outline).1 < tolerance;
    boards(picture).into_iter().find(is_close).unwrap_or(Board { corners: outline, seams: 0.0 })
}

/// The naming of some corners that is nearest to `known` ones, and the sum of the four distances.
pub(crate) fn named_like(corners: Corners, known: Corners) -> (Corners, f32) {
    let distance = |named: &Corners| -> f32 {
        named.0.iter().zip(known.0).map(|(&ours, theirs)| (ours - theirs).length()).sum()
    };
    let nearest = corners.namings().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let nearest = nearest.unwrap_or(corners);
    (nearest, distance(&nearest))
}
