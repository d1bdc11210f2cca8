//! Which of the grids that a search offers are boards. The network judges, since it can tell a square
//! from a printed border, a tiled floor or a bookshelf.

use board_core::Square;

use super::Board;
use crate::geometry::point;
use crate::network::{self, Look};
use crate::view::{Node, node};
use crate::{Corners, Picture, search};

/// Of the squares in view on a board, at most this share seem to lie beside it.
pub(super) const MOST_BESIDE: f32 = 0.2;
/// A grid may have slipped off the board where so many squares of an edge seem to lie beside it.
const SLIPPED_SQUARES: f32 = 1.5;
const MOST_SHIFTS: usize = 3;
/// So many grids of a picture are read at the most.
const MOST_TRIES: usize = 4;
/// A board that is less than this share of the first one's area is in the background.
const LEAST_AREA: f32 = 0.15;

/// How surely a square is no part of a board. One that cannot be seen is somewhat against it.
fn doubt(look: Option<&Look>) -> f32 {
    look.map_or(0.4, |look| if look.is_hidden() { 0.1 } else { look.beside })
}

/// The squares that a board loses if it is shifted by a step.
fn edge([files, ranks]: Node) -> impl Iterator<Item = Square> {
    Square::ALL.into_iter().filter(move |square| square.shifted(-files, -ranks).is_none())
}

impl Board {
    fn doubt_of_edge(&self, step: Node) -> f32 {
        edge(step).map(|square| doubt(self.looks[square.index()].as_deref())).sum()
    }

    /// The steps that would take the grid off an edge that is not the board's, or is out of the picture.
    pub(super) fn slips(&self) -> impl Iterator<Item = Node> {
        let steps = [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter();
        steps.filter(|&step| self.doubt_of_edge(step) > SLIPPED_SQUARES)
    }

    /// Whether the squares that a step would gain are more like a board's than those that it would lose.
    fn gains_by(&self, picture: &Picture<'_>, [files, ranks]: Node) -> bool {
        let beyond = |square: Square| {
            let [file, rank] = node(square);
            [file + 8 * files, rank + 8 * ranks]
        };
        let nodes: Vec<_> = edge([files, ranks]).map(beyond).collect();
        let looks = network::read(&self.views(picture), &nodes);
        looks.iter().map(|look| doubt(look.as_ref())).sum::<f32>()
            < self.doubt_of_edge([files, ranks])
    }

    /// The board itself, if this grid has slipped off it by whole squares.
    fn centred(mut self, picture: &Picture<'_>) -> Self {
        for _ in 0..MOST_SHIFTS {
            let step = self.slips().find(|&step| self.gains_by(picture, step));
            let origin = step.map(|[files, ranks]| point(files as f32, ranks as f32));
            match origin.and_then(|origin| self.corners.homography().corners(origin)) {
                Some(corners) => self = Self::at(picture, corners),
                None => break,
            }
        }
        self
    }

    /// The board whose corners a finger has marked: one that is found close by, or else just what was marked.
    pub(crate) fn near(picture: &Picture<'_>, outline: Corners) -> Self {
        let found = search::candidates(picture).into_iter().find(|found| found.is_at(&outline));
        Self::at(picture, found.map_or(outline, |found| found.corners))
    }
}

/// The boards in a picture, other than some that are `known`. Their corners are not yet named rightly.
pub(crate) fn find(picture: &Picture<'_>, known: &[Corners]) -> Vec<Board> {
    let mut taken = known.to_vec();
    let mut boards = Vec::new();
    let mut tries = 0;
    for search::Candidate { corners, .. } in search::candidates(picture) {
        let is_outdone = |other: &Corners| {
            other.overlaps(&corners) || corners.area() < LEAST_AREA * other.area()
        };
        if tries == MOST_TRIES || taken.iter().any(is_outdone) {
            continue;
        }
        tries += 1;
        let mut board = Board::at(picture, corners).centred(picture);
        if board.is_seen() {
            board.calibrate(picture);
            taken.push(board.corners);
            boards.push(board);
        }
    }
    boards
}
