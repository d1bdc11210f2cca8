//! Finding a board in a picture.
//!
//! Where four squares meet there is a `crossing`. A `lattice` is grown from the crossings that are in
//! view, and a `window` of eight by eight squares is chosen on it. The initial position leaves 21
//! crossings clear even from a low angle, and about six will do.

mod crossing;
mod grey;
mod lattice;
mod tracking;
mod window;

use grey::Grey;
pub(crate) use tracking::{is_a1_dark, track};

use crate::symmetry::Symmetry;
use crate::{Corners, Picture};

/// The picture is searched at no more than so many pixels a side, and at halves of that down to the least.
const LARGEST_SIDE: usize = 1400;
const LEAST_SIDE: usize = 200;

const MOST_BOARDS: usize = 10;
/// Two boards are one if each corner is off by about a third of a square.
const SAME_PLACE: f32 = 1.33;

/// Eight by eight squares that may be a board. Its corners are not yet named rightly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub(crate) corners: Corners,
    /// About how many of its seams are seen.
    pub(crate) seams: f32,
}

impl Candidate {
    /// Whether it has these corners, in any order.
    pub(crate) fn is_at(&self, corners: &Corners) -> bool {
        Symmetry::all()
            .any(|symmetry| symmetry.corners(self.corners).distance(corners) < SAME_PLACE)
    }

    /// Of two boards that are about as clear, the larger is the one that is being filmed.
    fn merit(&self) -> f32 {
        self.seams + 4.0 * self.corners.area().ln()
    }
}

/// The boards in a picture, the best first.
pub(crate) fn candidates(picture: &Picture<'_>) -> Vec<Candidate> {
    let mut scale = picture.width.max(picture.height).div_ceil(LARGEST_SIDE);
    let mut grey = Grey::new(picture, scale);
    let mut found = Vec::new();
    loop {
        for lattice in lattice::all(&crossing::all(&grey), &grey) {
            let boards = window::likeliest(&lattice, &grey).into_iter();
            found.extend(
                boards.map(|board| Candidate {
                    corners: board.corners.scaled(scale as f32),
                    ..board
                }),
            );
        }
        if grey.width.max(grey.height) < 2 * LEAST_SIDE {
            break;
        }
        grey = grey.halved();
        scale *= 2;
    }
    found.sort_by(|a, b| b.merit().total_cmp(&a.merit()));

    let mut distinct: Vec<Candidate> = Vec::new();
    for board in found {
        if !distinct.iter().any(|known| board.is_at(&known.corners)) {
            distinct.push(board);
        }
    }
    distinct.truncate(MOST_BOARDS);
    distinct
}
