//! Somebody else's piece detector: its boxes as evidence about squares.

use board_core::Square;
use board_core::evidence::{Cell, Evidence};

use crate::geometry::{BOARD, Corners, Homography, Point, point};

/// The chance that a square with no box holds a piece all the same.
const MISSED: f32 = 0.03;
/// Of the boxes that are wrong, the share that hold no piece at all. The rest hold another piece.
const PHANTOM: f32 = 0.4;
/// No detector is surer than this.
const SUREST: f32 = 0.99;

/// A box that a detector drew in an upright picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detection {
    /// Its top left corner.
    pub from: Point,
    /// Its bottom right corner.
    pub to: Point,
    /// What it holds. [`Cell::Unknown`] is something that hides the squares behind it, such as a hand.
    pub cell: Cell,
    /// How sure the detector is, from 0 to 1.
    pub confidence: f32,
}

impl Detection {
    fn covers(&self, place: Point) -> bool {
        (self.from.x..=self.to.x).contains(&place.x) && (self.from.y..=self.to.y).contains(&place.y)
    }

    /// The square under the piece. A piece's base is a disc as wide as its box, at the bottom of that,
    /// and the perspective flattens it as it does the squares.
    fn square(&self, to_board: &Homography) -> Option<Square> {
        let bottom = point(self.from.x.midpoint(self.to.x), self.to.y);
        let squares_in =
            |step: Point| (to_board.apply(bottom + step) - to_board.apply(bottom)).length();
        let flattening = squares_in(point(1.0, 0.0)) / squares_in(point(0.0, 1.0));
        let size = self.to - self.from;
        let depth = (size.x * flattening).min(size.y);
        let Point { x, y } = to_board.apply(bottom - point(0.0, depth / 2.0));
        let is_on_board = [x, y].iter().all(|along| (0.0..8.0).contains(along));
        is_on_board.then(|| Square::ALL[y as usize * 8 + x as usize])
    }
}

/// What the boxes of one picture say about each square. Those beside the board are passed over.
pub fn evidence_of(detections: &[Detection], corners: &Corners) -> Evidence {
    let pairs = corners.points().into_iter().zip(BOARD);
    let origin = corners.locate(4.0, 4.0);
    let to_board = Homography::fit(pairs.map(|(corner, own)| (corner - origin, own, 1.0)));
    let (hands, pieces): (Vec<&Detection>, Vec<_>) =
        detections.iter().partition(|found| found.cell == Cell::Unknown);

    let mut seen = [[0.0_f32; Cell::ALL.len()]; 64];
    for found in pieces {
        let centred = Detection { from: found.from - origin, to: found.to - origin, ..*found };
        if let Some(square) = centred.square(&to_board) {
            let chance = &mut seen[square.index()][found.cell.index()];
            *chance = chance.max(found.confidence.min(SUREST));
        }
    }

    let mut evidence = Evidence::default();
    for (index, (square, mut chances)) in Square::ALL.into_iter().zip(seen).enumerate() {
        let all_wrong: f32 = chances.iter().map(|chance| 1.0 - chance).product();
        let has_box = all_wrong < 1.0;
        let centre = corners.locate((index % 8) as f32 + 0.5, (index / 8) as f32 + 0.5);
        if !has_box && hands.iter().any(|hand| hand.covers(centre)) {
            continue;
        }
        let empty = if has_box { PHANTOM } else { 1.0 - MISSED };
        chances[Cell::Empty.index()] += all_wrong * empty;
        chances[Cell::Occupied.index()] += all_wrong * (1.0 - empty);
        evidence.set(square, Cell::ALL.into_iter().zip(chances.map(f32::ln)));
    }
    evidence
}
