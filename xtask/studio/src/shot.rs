//! Drawing one moment.

use board_core::{Role, Square};
use glam::{Vec2, Vec3A};
use image::RgbImage;

use crate::camera::Lens;
use crate::colour::Colour;
use crate::grid::Grid;
use crate::mesh::{Mesh, Vertex};
use crate::raster::{self, Hit, Projected};
use crate::scenery::Surface;
use crate::studio::{Stage, Studio};

/// A board with more gloss than this mirrors the pieces.
const MIRRORING: f32 = 0.75;

/// What a pixel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    /// The board, or anything round it.
    Scenery,
    /// An arm, or what it carries.
    Arm,
    /// A piece, with its square unless it has been captured.
    Piece(Role, Option<Square>),
}

/// A picture, and the truth about it.
#[derive(Debug)]
pub struct Shot {
    /// The picture.
    pub picture: RgbImage,
    stage: Stage,
    exposure: Exposure,
}

/// The light that reaches the camera, finer than its pixels.
#[derive(Debug)]
pub(crate) struct Exposure {
    pub(crate) light: Grid<Colour>,
    /// The size of the picture that it is for.
    pub(crate) size: [usize; 2],
    lens: Lens,
    hits: Grid<Hit>,
}

impl Shot {
    pub(crate) fn new(picture: RgbImage, stage: Stage, exposure: Exposure) -> Self {
        Self { picture, stage, exposure }
    }

    /// What is at a place in the picture.
    pub fn thing_at(&self, place: [f32; 2]) -> Thing {
        let Exposure { size, lens, hits, .. } = &self.exposure;
        let share = Vec2::from(place) / Vec2::from(size.map(|side| side as f32));
        if share.min_element() < 0.0 || share.max_element() > 1.0 {
            return Thing::Scenery;
        }
        self.stage.thing(hits.nearest(share * Vec2::from(lens.size.map(|side| side as f32))))
    }

    /// The share of a small piece on a square that an arm would hide.
    pub fn cover(&self, square: Square) -> f32 {
        self.cover_at([square.file().index() as i32, square.rank().index() as i32])
    }

    /// The same for a file and a rank from 0, which may lie beside the board.
    pub fn cover_at(&self, [file, rank]: [i32; 2]) -> f32 {
        let Exposure { lens, hits, .. } = &self.exposure;
        let centre = Vec3A::new(file as f32, rank as f32, 0.0) + 0.5;
        let ways = [Vec3A::ZERO, Vec3A::X, Vec3A::Y, Vec3A::NEG_X, Vec3A::NEG_Y];
        let rings = [(0.3, 0.0), (0.2, 0.3), (0.15, 0.7)];
        let points = rings.map(|(radius, z)| ways.map(|way| (centre + radius * way).with_z(z)));
        let is_covered = |&&point: &&Vec3A| {
            // A hand that is just behind a piece may be holding it.
            let seen = lens.project(point - 0.3 * (lens.eye - point).normalize());
            let hit = hits.nearest(seen.truncate());
            hit.nearness > seen.z && self.stage.thing(hit) == Thing::Arm
        };
        let points = points.as_flattened();
        points.iter().filter(is_covered).count() as f32 / points.len() as f32
    }
}

/// What each pixel shows of a mesh, whose heights are multiplied by `upright`.
fn hits(mesh: &Mesh, lens: &Lens, upright: f32) -> Grid<Hit> {
    let mut hits = Grid::filled(lens.size, Hit::NONE);
    let flip = Vec3A::new(1.0, 1.0, upright);
    let project = |vertex: &Vertex| Projected {
        place: lens.project(vertex.place * flip),
        faces_away: (vertex.normal * flip).dot(lens.eye - vertex.place * flip) < 0.0,
    };
    raster::scan(mesh, lens.size, project, |index, hit| {
        if hit.nearness > hits.values[index].nearness {
            hits.values[index] = hit;
        }
    });
    hits
}

impl Exposure {
    pub(crate) fn new(studio: &Studio, stage: &Stage) -> Self {
        let Stage { mesh, materials, .. } = stage;
        let size = studio.camera.lens().size;
        let fine = size.map(|side| (side as f32 * studio.fineness) as usize);
        let lens = studio.camera.lens().scaled(fine[0] as f32 / size[0] as f32, Vec2::ZERO, fine);
        let board = &studio.scenery.board;
        let light = studio.lighting.on(mesh, lens.eye);
        let mirrored = (board.gloss > MIRRORING).then(|| hits(mesh, &lens, -1.0));
        let hits = hits(mesh, &lens, 1.0);

        let pixel = |index: usize, centre: Vec2| {
            if let Some(point) = hits.values[index].on(mesh) {
                return light.on_solid(&point, &materials[point.material], |at| board.roughly(at));
            }
            let (place, colour, gloss) = match studio.scenery.seen(&lens, centre) {
                Surface::Ground(place, colour, gloss) => (place, colour, gloss),
                Surface::Distance(colour) => return colour,
            };
            let colour = light.on_ground(place, colour, gloss);
            match mirrored.as_ref().and_then(|hits| hits.values[index].on(mesh)) {
                Some(point) if board.covers(place.truncate()) => {
                    let grazing = (1.0 + lens.ray(centre).normalize().z).powi(2);
                    let share = (0.05 + 0.5 * grazing) / (1.0 + 2.0 * point.place.z.abs());
                    colour.lerp(0.6 * materials[point.material].colour, share)
                }
                _ => colour,
            }
        };
        Self { light: Grid::new(fine, pixel), size, lens, hits }
    }

    /// Blurs the arms by so many pixels across and down, as if they moved.
    pub(crate) fn blur_arms(&mut self, stage: &Stage, deviations: Vec2) {
        let near =
            self.hits.map(|hit| f32::from(stage.thing(hit) == Thing::Arm)).blurred(deviations);
        let blurred = self.light.blurred(deviations);
        for (index, light) in self.light.values.iter_mut().enumerate() {
            *light = light.lerp(blurred.values[index], (4.0 * near.values[index]).min(1.0));
        }
    }
}
