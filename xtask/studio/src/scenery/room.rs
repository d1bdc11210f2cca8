//! The table under the board, and the room beyond it.

use glam::{Vec2, Vec3A};

use crate::chance::Chance;
use crate::colour::{
    AMBER_WOOD, ANY, BLACK, BROWN_WOOD, Colour, DARK_WOOD, GREY, PALE_WOOD, WHITE, one_of,
};
use crate::noise::{noise, ramp, scatter};

#[derive(Clone, Copy, Debug)]
enum Pattern {
    Grain,
    Blotches,
    /// Tiles, or the checks of a cloth.
    Checks,
}

#[derive(Clone, Debug)]
pub(super) struct Room {
    /// How far the table reaches from the middle of the board.
    reach: Vec2,
    colours: [Colour; 2],
    pattern: Pattern,
    /// The way in which the pattern runs, and how fine it is along and across that.
    way: Vec2,
    frequency: Vec2,
    pub(super) gloss: f32,
    /// The colours of shelves, people and walls, and how many of them fill a radian.
    furniture: [Colour; 8],
    busyness: Vec2,
}

impl Room {
    pub(super) fn new(chance: &mut Chance) -> Self {
        let palettes = [PALE_WOOD, AMBER_WOOD, BROWN_WOOD, DARK_WOOD, WHITE, GREY, BLACK, ANY];
        let colour = one_of(&palettes, chance);
        let (pattern, other) = if chance.goes_wild(0.2) {
            (chance.pick(&[Pattern::Blotches, Pattern::Checks]), one_of(&palettes, chance))
        } else {
            (Pattern::Grain, colour * chance.between(0.5, 1.0))
        };
        let across = chance.scale(0.5, 8.0);
        let along = if matches!(pattern, Pattern::Grain) { chance.scale(0.1, 2.0) } else { across };
        let is_small = chance.goes_wild(0.5);
        let mut reach = || if is_small { chance.between(5.2, 9.0) } else { 14.0 };
        Self {
            reach: Vec2::new(reach(), reach()),
            colours: [colour, other],
            pattern,
            way: Vec2::from_angle(chance.angle()),
            frequency: Vec2::new(along, across),
            gloss: chance.scale(0.05, 0.8),
            furniture: std::array::from_fn(|_| {
                one_of(&palettes, chance) * chance.between(0.2, 1.0)
            }),
            busyness: Vec2::new(chance.scale(4.0, 60.0), chance.scale(4.0, 25.0)),
        }
    }

    /// The colour of the table at a place, unless that is beyond its edge.
    #[inline]
    pub(super) fn table(&self, place: Vec2) -> Option<Colour> {
        if (place - 4.0).abs().cmpgt(self.reach).any() {
            return None;
        }
        let at = self.way.rotate(place) * self.frequency;
        let share = match self.pattern {
            Pattern::Grain => 0.5 + 0.3 * noise(at) + 0.2 * noise(2.7 * at),
            Pattern::Blotches => ramp(noise(at), 0.0, 0.3),
            Pattern::Checks => 0.5 * (at.x.floor().rem_euclid(2.0) + at.y.floor().rem_euclid(2.0)),
        };
        Some(self.colours[0].lerp(self.colours[1], share))
    }

    /// The colour of what is far away along a ray.
    pub(super) fn distance(&self, ray: Vec3A) -> Colour {
        let ray = ray.normalize();
        let at = Vec2::new(ray.x + 0.7 * ray.y, ray.z + 0.2 * ray.y * ray.z) * self.busyness;
        let is_plain = noise(0.23 * at) > 0.0;
        let at = (at + 0.3 * noise(at)) * if is_plain { 0.2 } else { 1.0 } + 1024.0;
        let choice = 4.0 + 3.99 * scatter(at.x as i32, at.y as i32);
        self.furniture[choice as usize] * (1.0 + 0.3 * noise(1.7 * at))
    }
}
