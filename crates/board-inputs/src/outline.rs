//! Where a board is in a picture of any size.

use move_recorder::board_vision::{Corners, Point};
use serde::{Deserialize, Serialize};

/// Any size of picture will do where only shares of it matter.
const ANY_SIZE: [u32; 2] = [1000, 1000];
/// A corner may lie outside the picture by this share of it, and the board still counts as whole.
const OVERHANG: f32 = 0.01;

/// Four places that go round a board, as shares of its picture's width and height.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Outline(pub [[f32; 2]; 4]);

fn share(point: Point, [width, height]: [u32; 2]) -> [f32; 2] {
    [point.x / width as f32, point.y / height as f32]
}

impl Outline {
    pub(crate) fn new(corners: Corners, size: [u32; 2]) -> Self {
        Self(corners.points().map(|point| share(point, size)))
    }

    pub(crate) fn corners(self, [width, height]: [u32; 2]) -> Option<Corners> {
        Corners::new(self.0.map(|[x, y]| Point { x: x * width as f32, y: y * height as f32 })).ok()
    }

    /// Whether its sides do not cross or make a dent, and it is near its picture.
    pub fn may_be_a_board(self) -> bool {
        self.corners(ANY_SIZE).is_some() && self.is_within(1.0)
    }

    pub(crate) fn is_whole(self) -> bool {
        self.is_within(OVERHANG)
    }

    fn is_within(self, margin: f32) -> bool {
        self.0.iter().flatten().all(|share| (-margin..=1.0 + margin).contains(share))
    }

    /// The ends of the lines that part and bound its squares.
    pub(crate) fn grid(self) -> Vec<[[f32; 2]; 2]> {
        let Some(corners) = self.corners(ANY_SIZE) else { return Vec::new() };
        corners.grid().map(|ends| ends.map(|end| share(end, ANY_SIZE))).collect()
    }
}
