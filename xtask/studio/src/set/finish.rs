//! What the two sides of a set are made of.

use glam::Vec3A;

use crate::chance::Chance;
use crate::colour::{
    AMBER_WOOD, BLACK, BROWN_WOOD, CREAM, Colour, DARK_WOOD, Material, PALE_WOOD, Palette, WHITE,
    lightness, one_of,
};

const YELLOW: Palette = Palette([38.0, 62.0], [0.45, 0.95], [0.75, 0.98]);
const PASTEL: Palette = Palette([0.0, 360.0], [0.05, 0.6], [0.7, 0.95]);
const RED: Palette = Palette([-12.0, 12.0], [0.65, 0.95], [0.35, 0.75]);
const DEEP: Palette = Palette([90.0, 290.0], [0.4, 1.0], [0.25, 0.6]);
const SLATE: Palette = Palette([0.0, 360.0], [0.0, 0.15], [0.2, 0.36]);

fn colours(is_wooden: bool, chance: &mut Chance) -> [Colour; 2] {
    let (light, dark): (&[_], &[_]) = if chance.goes_wild(0.1) {
        (&[YELLOW, YELLOW, PASTEL, WHITE], &[RED, DEEP, DEEP, SLATE, BLACK])
    } else if is_wooden && chance.goes_wild(0.2) {
        (&[PALE_WOOD, AMBER_WOOD], &[BROWN_WOOD])
    } else if is_wooden {
        (&[PALE_WOOD, PALE_WOOD, AMBER_WOOD, CREAM], &[DARK_WOOD, DARK_WOOD, BLACK])
    } else {
        (&[WHITE, CREAM, CREAM], &[BLACK])
    };
    loop {
        // Light wood that has aged may be far darker than the light squares.
        let age = if chance.goes_wild(0.2) { chance.between(0.35, 0.8) } else { 1.0 };
        let [white, black] = [age * one_of(light, chance), one_of(dark, chance)];
        if lightness(white) > 3.0 * lightness(black) {
            return [white, black];
        }
    }
}

/// White's material and Black's.
pub(super) fn sides(is_wooden: bool, chance: &mut Chance) -> [Material; 2] {
    let gloss = if chance.goes_wild(0.03) { 3.0 } else { chance.scale(0.15, 1.3) };
    let polish = chance.scale(10.0, 90.0) * (0.4 + gloss);
    let grain = if is_wooden { chance.between(0.0, 0.4) } else { 0.0 };
    let across = chance.scale(6.0, 30.0);
    let frequency = Vec3A::new(across, across, chance.scale(1.0, 6.0));
    let translucence = if is_wooden { chance.between(0.0, 0.6) } else { chance.between(0.2, 1.0) };
    colours(is_wooden, chance).map(|colour| Material {
        colour,
        streaks: colour * (1.0 - grain * Vec3A::new(0.8, 1.0, 1.2)),
        frequency,
        gloss,
        polish,
        translucence: translucence * lightness(colour).sqrt(),
    })
}
