//! What stands beside a board: a clock, scoresheets, pens, cups and bottles.

use glam::{Vec2, Vec3A};

use super::Board;
use crate::chance::Chance;
use crate::colour::{ANY, BLACK, BROWN_WOOD, GREY, Material, WHITE, one_of};
use crate::mesh::{Mesh, standing};

/// A place on the table or the board's border, where something of this radius keeps off the squares.
pub(crate) fn beside(board: &Board, radius: f32, chance: &mut Chance) -> Vec3A {
    let out = 4.0 + radius + chance.scale(0.25, 2.5);
    let way = chance.pick(&[Vec2::X, Vec2::NEG_X, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]);
    let place = 4.0 + way * out + way.perp() * chance.between(-4.5, 4.5);
    Vec3A::new(place.x, place.y, if board.covers(place) { 0.0 } else { -board.thickness })
}

fn clock(chance: &mut Chance) -> Mesh {
    let size = Vec3A::new(chance.between(2.6, 3.4), 1.4, chance.between(0.9, 1.5));
    let mut clock = Mesh::block(size);
    for side in [-0.25 * size.x, 0.25 * size.x] {
        let face = Mesh::block(size * Vec3A::new(0.38, 1.03, 0.5));
        clock.add(&face, standing(Vec3A::new(side, 0.0, 0.25 * size.z), 0.0), 1);
        let button = Mesh::block(Vec3A::new(0.6, 0.4, 0.15));
        clock.add(&button, standing(Vec3A::new(side, 0.0, size.z), 0.0), 1);
    }
    clock
}

fn vessel(chance: &mut Chance) -> Mesh {
    let (radius, height) = (chance.between(0.45, 0.75), chance.between(1.2, 3.5));
    let mouth = radius * chance.between(0.35, 1.1);
    let profile = [
        [0.9 * radius, 0.0],
        [radius, 0.7 * height],
        [mouth, 0.9 * height],
        [mouth, height],
        [0.9 * mouth, height],
        [0.8 * mouth, 0.7 * height],
        [0.0, 0.7 * height],
    ];
    Mesh::turned(&profile.map(Vec2::from), 18)
}

/// Some things, each in its place and with its two materials.
pub(crate) fn clutter(board: &Board, chance: &mut Chance) -> Vec<(Mesh, [Material; 2])> {
    let count = if chance.goes_wild(0.6) { chance.count(1, 4) } else { 0 };
    let thing = |_| {
        let (shape, radius) = match chance.count(0, 3) {
            0 => (clock(chance), 1.8),
            1 => (vessel(chance), 0.8),
            2 => (Mesh::block(Vec3A::new(2.6, 3.6, chance.scale(0.02, 0.5))), 2.2),
            _ => (
                Mesh::limb(
                    (Vec3A::new(-1.2, 0.0, 0.1), 0.1),
                    (Vec3A::new(1.2, 0.0, 0.1), 0.07),
                    1.0,
                ),
                1.2,
            ),
        };
        let mut placed = Mesh::default();
        placed.add(&shape, standing(beside(board, radius, chance), chance.angle()), 0);
        let colours = [one_of(&[ANY, WHITE, BLACK, BROWN_WOOD], chance), GREY.draw(chance)];
        (placed, colours.map(Material::matt))
    };
    (0..count).map(thing).collect()
}
