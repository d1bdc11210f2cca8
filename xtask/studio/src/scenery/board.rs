//! The face of a board: squares, lines, a border with letters, a fold, and wear.

use glam::{Vec2, Vec3A};

use crate::chance::Chance;
use crate::colour::{
    AMBER_WOOD, ANY, BLACK, BROWN_WOOD, CREAM, Colour, DARK_WOOD, PALE_WOOD, Palette, WHITE,
    lightness, one_of,
};
use crate::noise::{noise, ramp, scatter};

const GREEN: Palette = Palette([105.0, 175.0], [0.4, 0.9], [0.25, 0.58]);
const BLUE: Palette = Palette([195.0, 240.0], [0.35, 0.85], [0.2, 0.7]);
const FADED: Palette = Palette([0.0, 360.0], [0.0, 0.35], [0.35, 0.68]);
const RED: Palette = Palette([-8.0, 16.0], [0.55, 0.85], [0.55, 0.92]);
const YELLOW: Palette = Palette([42.0, 62.0], [0.3, 0.75], [0.75, 0.95]);

/// The letters a to h and the digits 1 to 8, as five rows of three dots.
const GLYPHS: [u16; 16] = [
    0o25755, 0o44757, 0o07447, 0o11757, 0o74647, 0o34644, 0o75717, 0o44755, 0o26227, 0o71747,
    0o71317, 0o55711, 0o74717, 0o74757, 0o71222, 0o75757,
];

/// A line round the squares: how far out it begins and ends.
#[derive(Clone, Copy, Debug)]
struct Band {
    span: [f32; 2],
    colour: Colour,
    /// How many dashes it has in a unit, if it is an inlay or a printed pattern.
    dashes: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// Each square's own colour, and the two ways in which its grain runs.
    squares: [(Colour, [Vec2; 2]); 64],
    /// How strong the grain is on dark squares and on light ones.
    grain: [f32; 2],
    /// Half the width of the lines between the squares.
    line: f32,
    line_colour: Colour,
    border: f32,
    border_colour: Colour,
    bands: Vec<Band>,
    /// How far out the letters stand, their height, and their ink.
    letters: Option<(f32, f32, Colour)>,
    /// The axis across which it folds, and half the width of the gap.
    fold: Option<(usize, f32)>,
    /// By how much it fails to lie flat, how stained it is, and where in the noise that is found.
    warp: f32,
    stains: f32,
    origin: Vec2,
    pub(crate) thickness: f32,
    pub(super) side: Colour,
    pub(crate) gloss: f32,
    /// The mean colour of its squares.
    mean: Colour,
}

/// The dark colour and the light one.
fn colours(is_wooden: bool, chance: &mut Chance) -> [Colour; 2] {
    let (dark, light): (&[_], &[_]) = if chance.goes_wild(0.14) {
        (&[BLACK, FADED, RED, ANY, DARK_WOOD], &[RED, YELLOW, WHITE, AMBER_WOOD])
    } else if is_wooden {
        (&[BROWN_WOOD, BROWN_WOOD, DARK_WOOD], &[PALE_WOOD, PALE_WOOD, AMBER_WOOD, CREAM])
    } else if chance.goes_wild(0.3) {
        (&[BLACK, BLACK, DARK_WOOD, FADED], &[WHITE, CREAM])
    } else {
        (&[GREEN, GREEN, GREEN, BLUE, BROWN_WOOD], &[WHITE, WHITE, CREAM])
    };
    let least_ratio = if chance.goes_wild(1.0) { 1.5 } else { 2.5 };
    loop {
        let [dark, light] = [one_of(dark, chance), one_of(light, chance)];
        if lightness(light) > least_ratio * lightness(dark) {
            return [dark, light];
        }
    }
}

fn bands(border: f32, inks: &[Colour], chance: &mut Chance) -> Vec<Band> {
    let band = |index: usize| {
        let from =
            if index == 0 && chance.happens(0.6) { 0.0 } else { chance.between(0.0, border) };
        let is_patterned = chance.goes_wild(0.18);
        let width =
            if is_patterned { chance.between(0.1, 0.35) } else { chance.scale(0.015, 0.12) };
        let dashes = if is_patterned { chance.between(2.0, 9.0) } else { 0.0 };
        Band { span: [from, from + width], colour: chance.pick(inks), dashes }
    };
    let mut bands: Vec<_> = (0..3).map(band).collect();
    bands.truncate(chance.count(0, 3));
    bands
}

impl Board {
    pub(super) fn new(chance: &mut Chance) -> Self {
        let is_wooden = chance.happens(0.48);
        let [dark, light] = colours(is_wooden, chance);
        let unevenness = if is_wooden { chance.scale(0.02, 0.2) } else { 0.0 };
        let fibres = Vec2::new(chance.scale(6.0, 26.0), chance.scale(0.4, 2.5));
        let is_crossed = chance.happens(0.4);
        let squares = std::array::from_fn(|index| {
            let is_light = (index + index / 8) % 2 == 1;
            let way = if is_crossed && is_light { Vec2::Y } else { Vec2::X };
            let way = (way + chance.offset(unevenness)).normalize();
            let gain = chance.error(unevenness * if is_light { 0.5 } else { 1.0 }).exp();
            (gain * if is_light { light } else { dark }, [way * fibres.x, way.perp() * fibres.y])
        });
        let grain = if is_wooden { chance.scale(0.06, 0.5) } else { chance.between(0.0, 0.03) };

        let border = if chance.goes_wild(0.12) { 0.03 } else { chance.between(0.2, 1.0) };
        let border_colour = if is_wooden {
            let other = one_of(&[BROWN_WOOD, DARK_WOOD, AMBER_WOOD], chance);
            chance.pick(&[dark, dark, light, other])
        } else if chance.goes_wild(0.25) {
            let other = ANY.draw(chance);
            chance.pick(&[dark, other])
        } else {
            light
        };
        let is_pale = lightness(border_colour) > lightness(dark.midpoint(light));
        let ink = if is_pale { dark } else { light };
        let inks = [ink, ink, BLACK.draw(chance), AMBER_WOOD.draw(chance)];
        let has_letters = border > 0.3 && chance.happens(0.7);
        let letters = (border * chance.between(0.4, 0.6), chance.between(0.16, 0.3), ink);
        let has_fold = chance.happens(if is_wooden { 0.45 } else { 0.2 });
        let is_thick = is_wooden || chance.happens(0.2);
        Self {
            squares,
            grain: [grain, grain * chance.between(0.2, 0.7)],
            line: if chance.goes_wild(0.25) { chance.scale(0.008, 0.055) } else { 0.0 },
            line_colour: chance.pick(&[inks[2], inks[3], light]),
            border,
            border_colour,
            bands: bands(border, &inks, chance),
            letters: has_letters.then_some(letters),
            fold: has_fold.then_some((chance.count(0, 1), chance.scale(0.008, 0.07))),
            warp: if is_thick { 0.005 } else { chance.scale(0.005, 0.05) },
            stains: if chance.goes_wild(0.3) { chance.between(0.1, 0.9) } else { 0.0 },
            origin: chance.offset(40.0),
            thickness: if is_thick { chance.between(0.1, 0.7) } else { 0.0 },
            side: border_colour * chance.between(0.3, 0.9),
            gloss: chance.scale(0.08, 1.2),
            mean: dark.midpoint(light),
        }
    }

    #[inline]
    pub(crate) fn covers(&self, place: Vec2) -> bool {
        (place - 4.0).abs().max_element() < 4.0 + self.border
    }

    /// The colour at a place as a piece reflects it, with no detail.
    #[inline]
    pub(crate) fn roughly(&self, place: Vec2) -> Colour {
        let is_on_squares = (place - 4.0).abs().max_element() < 4.0;
        let index = 8 * place.y as i32 + place.x as i32;
        if is_on_squares { self.squares[index as usize % 64].0 } else { self.mean }
    }

    /// The colour at a place, unless that is beside the board. Edges are blended over a pixel's `footprint`.
    #[inline]
    pub(crate) fn colour(&self, place: Vec2, footprint: Vec2) -> Option<Colour> {
        if !self.covers(place) {
            return None;
        }
        let blotch = noise(0.6 * place + self.origin);
        let place = place + self.warp * blotch;
        let outside = (place - 4.0).abs().max_element() - 4.0;
        let mut colour =
            if outside < 0.0 { self.square(place, footprint) } else { self.margin(place, outside) };
        if self.stains > 0.0 {
            let speck = ramp(noise(7.0 * place - self.origin) * blotch, 0.55, 0.7);
            let scuff = ramp(
                noise(17.0 * place + self.origin) * noise(1.3 * place - self.origin),
                0.42,
                0.6,
            );
            colour = colour
                .lerp(0.6 * self.mean, self.stains * speck)
                .lerp(1.4 * self.mean, self.stains * scuff);
        }
        if self.fold.is_some_and(|(axis, gap)| (place[axis] - 4.0).abs() < gap) {
            colour = 0.25 * colour.midpoint(self.mean);
        }
        Some(colour)
    }

    #[inline]
    fn square(&self, place: Vec2, footprint: Vec2) -> Colour {
        let [file, rank] = [place.x, place.y].map(|along| (along as i32).min(7));
        let within = place - Vec2::new(file as f32, rank as f32);
        let (colour, [across, along]) = self.squares[(8 * rank + file) as usize];
        let at = Vec2::new(within.dot(across), within.dot(along)) + 50.0 * scatter(file, rank);
        let fibres = 0.7 * noise(at) + noise(Vec2::new(0.3, 0.8) * at);
        let grain = self.grain[((file + rank) % 2) as usize];
        let colour = colour * (1.0 + 0.6 * grain * fibres * Vec3A::new(0.85, 1.0, 1.1));

        let to_edge = 0.5 - (within - 0.5).abs();
        let share_beyond =
            |edge: f32| (0.5 - ((to_edge - edge) / footprint).min_element()).clamp(0.0, 1.0);
        let (neighbour, _) = self.squares[(8 * rank + file) as usize ^ 1];
        let on_line = share_beyond(self.line) - share_beyond(-self.line);
        colour.lerp(neighbour, share_beyond(0.0)).lerp(self.line_colour, on_line)
    }

    fn margin(&self, place: Vec2, outside: f32) -> Colour {
        let is_beside_ranks = (place.x - 4.0).abs() > (place.y - 4.0).abs();
        let along = if is_beside_ranks { place.y } else { place.x };
        if let Some((distance, height, ink)) = self.letters
            && (0.0..8.0).contains(&along)
        {
            let dot = Vec2::new(along.fract() - 0.5, outside - distance) * 5.0 / height;
            let glyph = GLYPHS[along as usize + if is_beside_ranks { 8 } else { 0 }];
            let is_within = dot.x.abs() < 1.5 && dot.y.abs() < 2.5;
            if is_within && glyph >> (3 * (2.5 - dot.y) as u32 + (1.5 - dot.x) as u32) & 1 == 1 {
                return ink;
            }
        }
        let is_on = |band: &&Band| {
            let dash = |length: f32| ((length + 8.0) * band.dashes) as i32;
            (band.span[0]..band.span[1]).contains(&outside)
                && (dash(along) + dash(outside)) % 2 == 0
        };
        let colour = self.bands.iter().find(is_on).map_or(self.border_colour, |band| band.colour);
        colour * (1.0 + 0.6 * self.grain[0] * noise(Vec2::new(along, 14.0 * outside)))
    }
}
