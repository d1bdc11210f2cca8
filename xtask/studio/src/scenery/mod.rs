//! What does not move: the board, the table, the room, and what stands about.

mod board;
mod clutter;
mod room;

use glam::{Vec2, Vec3A};

use crate::camera::Lens;
use crate::chance::Chance;
use crate::colour::Colour;
pub(crate) use board::Board;
pub(crate) use clutter::{beside, clutter};
use room::Room;

#[derive(Clone, Debug)]
pub(crate) struct Scenery {
    pub(crate) board: Board,
    room: Room,
}

/// What a ray meets.
pub(crate) enum Surface {
    /// The board or the table: the point, its colour, and how much it shines.
    Ground(Vec3A, Colour, f32),
    /// Something far away, which no shadow falls on.
    Distance(Colour),
}

impl Scenery {
    pub(crate) fn new(chance: &mut Chance) -> Self {
        Self { board: Board::new(chance), room: Room::new(chance) }
    }

    /// What a camera sees at a place in its picture.
    #[inline]
    pub(crate) fn seen(&self, lens: &Lens, pixel: Vec2) -> Surface {
        let (eye, ray) = (lens.eye, lens.ray(pixel));
        if ray.z < 0.0 {
            let down = ray / -ray.z;
            let top = eye + down * eye.z;
            if let Some(colour) = self.board.colour(top.truncate(), lens.footprint(ray)) {
                return Surface::Ground(top, colour, self.board.gloss);
            }
            let place = top + down * self.board.thickness;
            if self.board.covers(place.truncate()) {
                return Surface::Ground(top, self.board.side, 0.0);
            }
            if let Some(colour) = self.room.table(place.truncate()) {
                return Surface::Ground(place, colour, self.room.gloss);
            }
        }
        Surface::Distance(self.room.distance(ray))
    }
}
