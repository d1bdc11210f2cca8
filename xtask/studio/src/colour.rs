//! Colours, as linear red, green and blue, and the stuff that things are made of.

use glam::Vec3A;

use crate::chance::Chance;

pub(crate) type Colour = Vec3A;

/// The least and the most of a hue in degrees, of a saturation and of a value, as a screen shows them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette(pub(crate) [f32; 2], pub(crate) [f32; 2], pub(crate) [f32; 2]);

pub(crate) const ANY: Palette = Palette([0.0, 360.0], [0.0, 0.85], [0.1, 0.95]);
pub(crate) const GREY: Palette = Palette([0.0, 360.0], [0.0, 0.12], [0.12, 0.95]);
pub(crate) const WHITE: Palette = Palette([20.0, 70.0], [0.0, 0.12], [0.84, 0.97]);
pub(crate) const CREAM: Palette = Palette([36.0, 58.0], [0.1, 0.34], [0.8, 0.96]);
pub(crate) const BLACK: Palette = Palette([0.0, 360.0], [0.0, 0.3], [0.04, 0.19]);
pub(crate) const PALE_WOOD: Palette = Palette([28.0, 46.0], [0.22, 0.55], [0.72, 0.94]);
pub(crate) const AMBER_WOOD: Palette = Palette([24.0, 44.0], [0.5, 0.8], [0.62, 0.9]);
pub(crate) const BROWN_WOOD: Palette = Palette([10.0, 32.0], [0.35, 0.8], [0.32, 0.64]);
pub(crate) const DARK_WOOD: Palette = Palette([-4.0, 26.0], [0.35, 0.85], [0.12, 0.38]);

impl Palette {
    pub(crate) fn draw(self, chance: &mut Chance) -> Colour {
        let [hue, saturation, value] =
            [self.0, self.1, self.2].map(|[least, most]| chance.between(least, most));
        let channel = |offset: f32| {
            let sixth = (offset + hue / 60.0).rem_euclid(6.0);
            value * (1.0 - saturation * sixth.min(4.0 - sixth).clamp(0.0, 1.0))
        };
        Vec3A::new(channel(5.0), channel(3.0), channel(1.0)).powf(2.2)
    }
}

/// A colour from one of some palettes.
pub(crate) fn one_of(palettes: &[Palette], chance: &mut Chance) -> Colour {
    chance.pick(palettes).draw(chance)
}

pub(crate) fn lightness(colour: Colour) -> f32 {
    colour.dot(Vec3A::new(0.27, 0.62, 0.11))
}

/// Gains about 1, which are mostly warmer or colder.
pub(crate) fn tint(deviation: f32, chance: &mut Chance) -> Colour {
    let warmth = chance.error(deviation);
    Vec3A::new(warmth, chance.error(0.35 * deviation), -1.2 * warmth).exp()
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Material {
    pub(crate) colour: Colour,
    /// The colour that streaks or stripes tend to, and how many there are in a unit along each axis.
    pub(crate) streaks: Colour,
    pub(crate) frequency: Vec3A,
    /// From 0 for matt to 1 for lacquer, and more for metal.
    pub(crate) gloss: f32,
    /// How small its highlights are, as the power of a cosine.
    pub(crate) polish: f32,
    /// From 0 to 1: how far light soaks into it, and so softens its shading.
    pub(crate) translucence: f32,
}

impl Material {
    pub(crate) fn matt(colour: Colour) -> Self {
        Self {
            colour,
            streaks: colour,
            frequency: Vec3A::ONE,
            gloss: 0.1,
            polish: 6.0,
            translucence: 0.0,
        }
    }

    pub(crate) fn tinted(self, gains: Colour) -> Self {
        Self { colour: self.colour * gains, streaks: self.streaks * gains, ..self }
    }
}
