//! Lamps, the shadows that they cast, and the colour that they give to a point.

use glam::{Vec2, Vec3A};

use crate::chance::Chance;
use crate::colour::{Colour, Material, tint};
use crate::grid::Grid;
use crate::mesh::{Mesh, Vertex};
use crate::noise::{noise, ramp};
use crate::raster::{self, Projected};

/// The maps of light reach so far beyond the squares, and have so many values along a square.
const MARGIN: f32 = 2.5;
const FINENESS: f32 = 18.0;
const MAP: [usize; 2] = [((8.0 + 2.0 * MARGIN) * FINENESS) as usize; 2];

#[derive(Clone, Copy, Debug)]
struct Lamp {
    toward: Vec3A,
    /// What it gives to a surface that faces it.
    power: Colour,
    /// The blur of the shadow of something one unit high.
    softness: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Lighting {
    lamps: Vec<Lamp>,
    /// What the room gives from all round.
    ambient: Colour,
    /// The share of the light on the board that comes back up at the pieces.
    bounce: f32,
    /// How many times brighter than the room its windows are, where varnish reflects them.
    windows: f32,
    /// How uneven the light is over the table, how dark the shadows of things out of view are, and
    /// where in the noise those are found.
    unevenness: f32,
    blinds: f32,
    origin: Vec2,
    /// How small the lamps' reflections in the board are, as the power of a cosine.
    polish: f32,
}

/// The light on one arrangement of solids.
pub(crate) struct Light<'a> {
    lighting: &'a Lighting,
    eye: Vec3A,
    /// For each lamp, the height of the highest solid whose shadow falls on each place.
    shadows: Vec<Grid<f32>>,
    /// What falls on the table, and what a glossy one reflects to the eye.
    ground: Grid<Colour>,
    glare: Grid<Colour>,
}

#[inline]
fn on_map(place: Vec3A, toward: Vec3A) -> Vec2 {
    ((place - toward * (place.z / toward.z)).truncate() + MARGIN) * FINENESS
}

fn cast(mesh: &Mesh, toward: Vec3A) -> Grid<f32> {
    let mut heights = Grid::filled(MAP, -1.0_f32);
    let project = |vertex: &Vertex| Projected {
        place: on_map(vertex.place, toward).extend(vertex.place.z).into(),
        faces_away: vertex.normal.dot(toward) < 0.0,
    };
    raster::scan(mesh, MAP, project, |index, hit| {
        heights.values[index] = heights.values[index].max(hit.nearness);
    });
    heights
}

/// How much of a lamp is hidden from each place of the table. A shadow is sharpest near its foot.
fn shade(heights: &Grid<f32>, softness: f32) -> Grid<f32> {
    let blurred = |height: f32, share: &dyn Fn(f32) -> f32| {
        let deviation = 0.5 + softness * height * FINENESS;
        heights.map(|top| if top > 0.0 { share(top) } else { 0.0 }).blurred(Vec2::splat(deviation))
    };
    let low = blurred(0.3, &|top| ramp(top, 1.0, 0.2));
    let high = blurred(1.2, &|top| ramp(top, 0.2, 1.0));
    Grid::new(MAP, |index, _| (low.values[index] + high.values[index]).min(1.0))
}

/// Nearly a power of a cosine, and much quicker.
#[inline]
fn lobe(cosine: f32, power: f32) -> f32 {
    let falloff = 1.0 / (1.0 + 0.5 * power * (1.0 - cosine));
    falloff * falloff * falloff
}

/// The share of light that varnish reflects, by the cosine of the angle from straight on.
#[inline]
fn fresnel(cosine: f32) -> f32 {
    0.04 + 0.6 * (1.0 - cosine.clamp(0.0, 1.0)).powi(5)
}

impl Lighting {
    pub(crate) fn new(chance: &mut Chance) -> Self {
        let is_harsh = chance.goes_wild(0.25);
        let ambient =
            if is_harsh { chance.between(0.08, 0.28) } else { chance.between(0.25, 0.75) };
        let count = chance.pick(&[1, 1, 2, 2, 3]);
        let lamp = |_| {
            let lowest = if chance.goes_wild(0.45) { 0.3 } else { 0.7 };
            let (rise, run) = chance.between(lowest, 1.45).sin_cos();
            let share = (1.0 - ambient) / count as f32 * chance.between(0.6, 1.4);
            Lamp {
                toward: (Vec2::from_angle(chance.angle()) * run).extend(rise).into(),
                power: tint(0.1, chance) * share / rise.max(0.55),
                softness: chance.scale(0.015, 0.22),
            }
        };
        Self {
            lamps: (0..count).map(lamp).collect(),
            ambient: tint(0.08, chance) * ambient,
            bounce: chance.between(0.2, 0.9),
            windows: chance.scale(0.5, 9.0),
            unevenness: chance.between(0.0, if is_harsh { 0.6 } else { 0.25 }),
            blinds: if chance.goes_wild(0.2) { chance.between(0.3, 1.0) } else { 0.0 },
            origin: chance.offset(40.0),
            polish: chance.scale(15.0, 400.0),
        }
    }

    /// How bright the room is at a place, and how much of the lamps gets there.
    #[inline]
    fn over(&self, place: Vec2) -> (f32, f32) {
        let brightness = 1.0 + self.unevenness * noise(0.16 * place + self.origin);
        if self.blinds == 0.0 {
            return (brightness, 1.0);
        }
        let shadow = ramp(noise(Vec2::new(0.45, 0.2) * place - self.origin), 0.1, 0.25);
        (brightness, 1.0 - self.blinds * shadow)
    }

    pub(crate) fn on(&self, mesh: &Mesh, eye: Vec3A) -> Light<'_> {
        let shadows: Vec<_> = self.lamps.iter().map(|lamp| cast(mesh, lamp.toward)).collect();
        let shades: Vec<_> =
            shadows.iter().zip(&self.lamps).map(|(map, lamp)| shade(map, lamp.softness)).collect();
        let above = cast(mesh, Vec3A::Z).map(|top| f32::from(top > 0.0) * ramp(top, 6.0, 0.5));
        let [close, wide] = [1.3, 4.5].map(|deviation| above.blurred(Vec2::splat(deviation)));

        let mut glare = Grid::filled(MAP, Colour::ZERO);
        let ground = Grid::new(MAP, |index, centre| {
            let place = centre / FINENESS - MARGIN;
            // Shadows fade out before the edge, whose values hold for all that lies beyond.
            let inside = ramp((place - 4.0).abs().max_element(), 3.9 + MARGIN, 3.4 + MARGIN);
            let (brightness, clearness) = self.over(place);
            let open = 1.0 - inside * (0.45 * close.values[index] + 0.45 * wide.values[index]);
            let view = (eye - Vec3A::from(place.extend(0.0))).normalize();
            let ripple = 0.04 * noise(0.9 * place + self.origin);
            let mirrored = Vec3A::new(ripple - view.x, ripple - view.y, view.z).normalize();
            let mut light = self.ambient * open;
            let mut reflected = 0.6 * light;
            for (lamp, shade) in self.lamps.iter().zip(&shades) {
                let power = lamp.power * clearness * (1.0 - inside * shade.values[index]);
                light += power * lamp.toward.z;
                reflected += power * 14.0 * lobe(mirrored.dot(lamp.toward), self.polish);
            }
            glare.values[index] = reflected * brightness * fresnel(view.z).min(0.12);
            light * brightness
        });
        Light { lighting: self, eye, shadows, ground, glare }
    }
}

impl Light<'_> {
    /// What the eye gets from a place of the table or the board.
    #[inline]
    pub(crate) fn on_ground(&self, place: Vec3A, colour: Colour, gloss: f32) -> Colour {
        let at = (place.truncate() + MARGIN) * FINENESS;
        colour * self.ground.at(at) + gloss * self.glare.nearest(at)
    }

    /// What it gets from a point of a solid. `floor` gives the colour of the board at a place.
    #[inline]
    pub(crate) fn on_solid(
        &self,
        point: &Vertex,
        material: &Material,
        floor: impl Fn(Vec2) -> Colour,
    ) -> Colour {
        let Vertex { place, normal, openness, .. } = *point;
        let Lighting { lamps, ambient, .. } = self.lighting;
        let (brightness, clearness) = self.lighting.over(place.truncate());
        let view = (self.eye - place).normalize();
        let facing = normal.dot(view);
        let mirrored = 2.0 * facing * normal - view;
        let soak = material.translucence;
        // Light that soaks in, or bounces between pale surfaces, fills the grooves.
        let openness = openness + 0.6 * soak * (1.0 - openness);
        let openness = openness * (0.75 + 0.25 * ramp(place.z, 0.0, 0.5));

        let upward = 0.5 + 0.5 * normal.z;
        let bounced =
            self.lighting.bounce * (0.1 + 0.6 * floor(place.truncate() + 0.4 * normal.truncate()));
        let mut light = (*ambient * upward + bounced * (1.0 - upward)) * openness;
        light = light.lerp(*ambient * 0.9, 0.4 * soak);
        let mut reflected = if mirrored.z < -0.05 {
            floor((place - mirrored * (place.z / mirrored.z)).truncate())
        } else {
            // Windows and ceiling lights.
            let window = ramp(noise(2.5 * mirrored.truncate() + self.lighting.origin), 0.35, 0.6);
            *ambient * (0.3 + self.lighting.windows * window * ramp(material.polish, 10.0, 60.0))
        } * fresnel(facing);

        for (lamp, shadow) in lamps.iter().zip(&self.shadows) {
            let top = shadow.at(on_map(place + 0.05 * normal, lamp.toward));
            let lit =
                1.0 - ramp(top - place.z, 0.08, 0.25) * (0.95 - 0.4 * soak - 1.5 * lamp.softness);
            let power = lamp.power * lit * clearness;
            let wrap = 0.6 * soak + lamp.softness;
            light += power
                * (1.6 * point.openness + soak).min(1.0)
                * ((normal.dot(lamp.toward) + wrap) / (1.0 + wrap)).max(0.0);
            let highlight = lobe(mirrored.dot(lamp.toward), material.polish);
            reflected += power * highlight * (0.1 + 0.02 * material.polish);
        }
        let at = place * material.frequency;
        let streak = ramp(noise(Vec2::new(at.x + 0.7 * at.z, at.y - 0.7 * at.z)), -0.4, 0.8);
        let colour = material.colour.lerp(material.streaks, streak);
        brightness * (colour * light + reflected * material.gloss * openness)
    }
}
