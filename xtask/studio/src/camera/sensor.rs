//! From light to bytes, with the faults of phones and webcams.

use glam::{Vec2, Vec3A};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage};

use crate::chance::Chance;
use crate::colour::{Colour, lightness, tint};
use crate::grid::Grid;
use crate::noise::noise;

/// The tone curve is a table over square roots of light, up to this much of it.
const BRIGHTEST: f32 = 4.0;
const TONES: usize = 1024;

#[derive(Clone, Debug)]
pub(crate) struct Sensor {
    /// The blur across and down, in pixels.
    blur: Vec2,
    /// The further blur of colour, which cameras keep at half the size or less.
    bleeding: f32,
    /// What it makes of the brightest tenth of the picture, and its white balance.
    gains: Colour,
    /// The light that the lens scatters over all of the picture.
    veil: Colour,
    saturation: f32,
    /// How far the white balance wanders from one part of the picture to another.
    blotches: f32,
    tones: Vec<f32>,
    sharpening: f32,
    /// The deviation of its grain, as a share of white.
    grain: f32,
    /// That of JPEG, if it compresses.
    quality: Option<u8>,
}

fn tones(chance: &mut Chance) -> Vec<f32> {
    let gamma =
        if chance.goes_wild(0.3) { chance.between(1.5, 3.0) } else { chance.between(1.9, 2.4) };
    let shoulder = chance.between(0.0, 0.5);
    let contrast = chance.between(0.0, 0.8);
    let black = if chance.happens(0.5) { chance.between(0.0, 0.08) } else { 0.0 };
    let tone = |index: usize| {
        let light = BRIGHTEST * (index as f32 / TONES as f32).powi(2);
        let tone =
            (light * (1.0 + 0.6 * shoulder) / (1.0 + shoulder * light)).powf(1.0 / gamma).min(1.0);
        let tone = (tone - black).max(0.0) / (1.0 - black);
        tone + contrast * (tone * tone * (3.0 - 2.0 * tone) - tone)
    };
    (0..TONES).map(tone).collect()
}

impl Sensor {
    pub(crate) fn new(chance: &mut Chance) -> Self {
        let is_bleached = chance.goes_wild(0.06);
        let is_dim = chance.goes_wild(0.08);
        let exposure = if is_bleached {
            chance.between(1.0, 2.0)
        } else if is_dim {
            chance.scale(0.08, 0.35)
        } else {
            chance.between(0.35, 0.95)
        };
        let blur = if chance.goes_wild(0.12) {
            chance.between(0.7, 1.3)
        } else {
            chance.between(0.42, 0.65)
        };
        let shake = if chance.goes_wild(0.05) { chance.offset(0.9).abs() } else { Vec2::ZERO };
        let is_hazy = chance.goes_wild(if is_bleached { 0.7 } else { 0.08 });
        let veil = if is_hazy {
            chance.scale(0.01, if is_bleached { 0.3 } else { 0.05 })
        } else {
            chance.scale(0.0002, 0.005)
        };
        let is_garish = chance.goes_wild(if is_bleached { 0.6 } else { 0.12 });
        let cast = if chance.goes_wild(0.25) { 0.25 } else { 0.09 };
        Self {
            blur: blur + shake,
            bleeding: chance.scale(0.6, 2.0),
            gains: exposure * tint(cast, chance),
            veil: veil * tint(if is_garish { 0.7 } else { 0.35 }, chance),
            saturation: if is_garish { chance.scale(0.4, 3.2) } else { chance.between(0.8, 1.3) },
            blotches: chance.between(0.0, if is_garish { 0.25 } else { 0.06 }),
            tones: tones(chance),
            sharpening: if chance.happens(0.5) { chance.between(0.1, 0.9) } else { 0.0 },
            grain: chance.scale(0.0015, if is_dim { 0.02 } else { 0.012 }),
            quality: chance.goes_wild(0.75).then_some(chance.count(50, 92) as u8),
        }
    }

    /// The gains that expose some light as this sensor would.
    pub(crate) fn meter(&self, light: &Grid<Colour>) -> Colour {
        let mut sample: Vec<_> = light.values.iter().step_by(97).copied().map(lightness).collect();
        let index = sample.len() * 9 / 10;
        self.gains / sample.select_nth_unstable_by(index, f32::total_cmp).1.max(0.05)
    }

    /// The picture of some light, in a size that may be smaller, but with no grain yet.
    pub(crate) fn develop(
        &self,
        light: &Grid<Colour>,
        size: [usize; 2],
        gains: Colour,
    ) -> Grid<Colour> {
        let fineness = light.size[0] as f32 / size[0] as f32;
        let light = light.blurred(self.blur * fineness);
        let picture = Grid::new(size, |_, centre| {
            let warmth = self.blotches * noise(centre * 3.0 / size[0] as f32 + 900.0 * self.veil.x);
            let colour =
                light.at(centre * fineness) * gains * (1.0 + warmth * Vec3A::new(1.0, 0.0, -1.0));
            let roots = ((colour + self.veil) / BRIGHTEST).max(Vec3A::ZERO).sqrt() * TONES as f32;
            let tone = roots.map(|root| self.tones[(root as u32 as usize).min(TONES - 1)]);
            Colour::splat(lightness(tone)).lerp(tone, self.saturation)
        });
        let sharp = picture.map(lightness);
        let soft = picture.blurred(Vec2::splat(self.bleeding));
        Grid::new(size, |index, _| {
            let detail = sharp.values[index] - lightness(soft.values[index]);
            soft.values[index] + (1.0 + self.sharpening) * detail
        })
    }

    /// The bytes of a developed picture, with fresh grain.
    pub(crate) fn print(&self, picture: &Grid<Colour>, chance: &mut Chance) -> RgbImage {
        let mut bytes = Vec::with_capacity(3 * picture.values.len());
        let mut speckle = Colour::ZERO;
        for (index, &colour) in picture.values.iter().enumerate() {
            if index % 4 == 0 {
                speckle = Vec3A::new(chance.between(-1.0, 1.0), 0.0, chance.between(-1.0, 1.0));
            }
            let colour = 255.0 * (colour + self.grain * (speckle + chance.between(-1.7, 1.7)));
            bytes.extend(colour.to_array().map(|channel| channel as u8));
        }
        let [width, height] = picture.size.map(|side| side as u32);
        let picture = RgbImage::from_raw(width, height, bytes).expect("three bytes a pixel");
        let Some(quality) = self.quality else { return picture };
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, quality)
            .encode_image(&picture)
            .and_then(|()| image::load_from_memory_with_format(&jpeg, ImageFormat::Jpeg))
            .expect("a JPEG in memory")
            .into_rgb8()
    }
}
