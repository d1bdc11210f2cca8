//! All that one seed decides, and the solids that stand in it at one moment.

use std::f32::consts::FRAC_PI_2;

use board_core::{Color, Piece, Placement, Role, Square};
use glam::{Affine3A, Vec2, Vec3A};

use crate::arm::Arm;
use crate::camera::{Camera, Framing, Sensor};
use crate::chance::Chance;
use crate::colour::Material;
use crate::light::Lighting;
use crate::mesh::{Mesh, standing};
use crate::raster::Hit;
use crate::scenery::{self, Scenery};
use crate::set::Set;
use crate::shot::{Exposure, Shot, Thing};

/// A set, a board, a room, lamps, two players and a camera.
#[derive(Clone, Debug)]
pub struct Studio {
    /// It may be moved between pictures.
    pub camera: Camera,
    pub(crate) set: Set,
    pub(crate) scenery: Scenery,
    pub(crate) lighting: Lighting,
    pub(crate) sensor: Sensor,
    pub(crate) arms: [Arm; 2],
    /// How many times finer than its pixels a picture is drawn.
    pub(crate) fineness: f32,
    /// By how much pieces miss the middles of their squares.
    carelessness: f32,
    pub(crate) chance: Chance,
}

/// How one piece stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    pub(crate) place: Vec3A,
    /// There is none for a captured piece.
    square: Option<Square>,
    angle: f32,
    materials: [Material; 2],
}

/// The solids of one moment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stage {
    pub(crate) mesh: Mesh,
    pub(crate) materials: Vec<Material>,
    /// What each material is of.
    pub(crate) things: Vec<Thing>,
}

impl Stage {
    pub(crate) fn thing(&self, hit: Hit) -> Thing {
        hit.on(&self.mesh).map_or(Thing::Scenery, |point| self.things[point.material])
    }

    pub(crate) fn add(
        &mut self,
        mesh: &Mesh,
        pose: Affine3A,
        materials: [Material; 2],
        thing: Thing,
    ) {
        self.mesh.add(mesh, pose, self.materials.len());
        self.materials.extend(materials);
        self.things.extend([thing; 2]);
    }

    /// Adds a piece. One that is in the air is as good as a part of the hand.
    pub(crate) fn add_piece(&mut self, set: &Set, role: Role, stance: &Stance) {
        let thing =
            if stance.place.z > 0.0 { Thing::Arm } else { Thing::Piece(role, stance.square) };
        self.add(set.shape(role), standing(stance.place, stance.angle), stance.materials, thing);
    }

    pub(crate) fn add_arm(&mut self, arm: &Arm, tip: Vec3A, shoulder: Vec3A) {
        self.add(&arm.reaching(tip, shoulder), Affine3A::IDENTITY, arm.materials, Thing::Arm);
    }
}

fn any_camera(chance: &mut Chance) -> Camera {
    let is_flattened = chance.happens(0.08);
    let elevation = match chance.count(0, 9) {
        _ if is_flattened => chance.between(45.0, 90.0),
        0 | 1 => chance.between(14.0, 32.0),
        2..=6 => chance.between(30.0, 68.0),
        _ => chance.between(65.0, 90.0),
    };
    let is_square_on = chance.happens(0.7);
    let turn = if is_square_on { chance.error(7.0) } else { chance.between(0.0, 90.0) };
    let (rise, run) = elevation.to_radians().sin_cos();
    let distance =
        if chance.happens(0.8) { chance.between(8.5, 16.0) } else { chance.between(16.0, 30.0) };
    // It stays well above the kings, and the margin stays well in front of it.
    let distance = distance.max(3.2 / rise);
    let margin = chance.pick(&[0.15, 0.7, 0.8, 0.9, 1.0, 1.1, 1.6, 1.8]) * chance.between(0.8, 1.2);
    let margin = margin.min(0.28 * (distance - 6.0 * run));
    let square = if chance.happens(0.03) {
        chance.between(10.0, 26.0)
    } else if chance.happens(0.14) {
        chance.between(26.0, 42.0)
    } else {
        chance.between(44.0, 76.0)
    };
    let side = square * (8.0 + 2.0 * margin) * (1.0 + 0.5 * run * run);
    Camera {
        size: [side as usize; 2],
        elevation,
        bearing: 90.0 * chance.count(0, 3) as f32 + turn,
        roll: chance.error(3.0),
        aim: (4.0 + chance.offset(0.6)).into(),
        distance,
        framing: if is_flattened {
            Framing::Flattened((margin - 0.8).max(0.0))
        } else {
            Framing::Cropped(margin)
        },
    }
}

impl Studio {
    /// An ordinary set in good light, with a camera that looks down by so many degrees. A low camera
    /// stands beside the board, since the players sit at its ends.
    pub fn new(size: [usize; 2], elevation: f32, seed: u64) -> Self {
        let mut chance = Chance::ordinary(seed);
        let side = chance.pick(&[90.0, 270.0]) + chance.between(-25.0, 25.0);
        let camera = Camera {
            size,
            elevation,
            bearing: if elevation < 50.0 { side } else { chance.between(0.0, 360.0) },
            roll: 0.0,
            aim: (4.0 + chance.offset(0.1)).into(),
            distance: chance.between(12.0, 18.0),
            framing: Framing::Whole,
        };
        Self::with(camera, 1.4, chance)
    }

    /// Any set, board, light and camera, the odd and the poor ones too. Its pictures are cropped to the board.
    pub fn wild(seed: u64) -> Self {
        let mut chance = Chance::wild(seed);
        let camera = any_camera(&mut chance);
        let fineness = (680.0 / camera.size[0] as f32).max(1.05);
        Self::with(camera, fineness, chance)
    }

    fn with(camera: Camera, fineness: f32, mut chance: Chance) -> Self {
        Self {
            camera,
            set: Set::new(&mut chance),
            scenery: Scenery::new(&mut chance),
            lighting: Lighting::new(&mut chance),
            sensor: Sensor::new(&mut chance),
            arms: [Arm::new(&mut chance), Arm::new(&mut chance)],
            fineness,
            carelessness: if chance.goes_wild(0.35) {
                chance.between(0.08, 0.15)
            } else {
                chance.between(0.03, 0.09)
            },
            chance,
        }
    }

    /// The height of a piece of its set.
    pub fn height(&self, role: Role) -> f32 {
        self.set.height(role)
    }

    /// Puts a piece down on a square. Knights mostly face the enemy, or sideways.
    pub(crate) fn put(&mut self, piece: Piece, square: Square) -> Stance {
        let chance = &mut self.chance;
        let centre = Vec2::new(square.file().index() as f32, square.rank().index() as f32) + 0.5;
        let miss = if chance.goes_wild(0.03) { 0.22 } else { self.carelessness };
        let place = centre + chance.offset(miss).clamp(Vec2::splat(-0.38), Vec2::splat(0.38));
        let quarters = FRAC_PI_2 * chance.count(0, 3) as f32 + chance.error(0.25);
        Stance {
            place: place.extend(0.0).into(),
            square: Some(square),
            angle: if chance.happens(0.5) { quarters } else { chance.angle() },
            materials: self.set.materials(piece, chance),
        }
    }

    /// One picture of some pieces, among clutter and captured pieces, and under so many arms.
    pub fn snapshot(&mut self, placement: &Placement, arms: usize) -> Shot {
        let mut stage = Stage::default();
        let mut places: Vec<Vec3A> = Vec::new();
        for (square, piece) in placement.iter() {
            let room = 1.9 * self.set.radius(Role::Rook);
            let is_free =
                |stance: &&Stance| places.iter().all(|place| place.distance(stance.place) > room);
            let tries = [(); 3].map(|()| self.put(piece, square));
            let stance = tries.iter().find(is_free).unwrap_or(&tries[0]);
            stage.add_piece(&self.set, piece.role, stance);
            places.push(stance.place);
        }
        self.add_captured(&mut stage);
        for (mesh, materials) in scenery::clutter(&self.scenery.board, &mut self.chance) {
            stage.add(&mesh, Affine3A::IDENTITY, materials, Thing::Scenery);
        }
        (0..arms).for_each(|index| self.add_any_arm(&mut stage, index % 2));
        let mut exposure = Exposure::new(self, &stage);
        if arms > 0 && self.chance.happens(0.4) {
            exposure.blur_arms(&stage, 0.6 + self.chance.offset(4.0).abs());
        }
        let gains = self.sensor.meter(&exposure.light);
        let picture = self.sensor.develop(&exposure.light, exposure.size, gains);
        Shot::new(self.sensor.print(&picture, &mut self.chance), stage, exposure)
    }

    fn any_piece(&mut self) -> Piece {
        Piece::new(self.chance.pick(&Color::ALL), self.chance.pick(&Role::ALL))
    }

    fn add_captured(&mut self, stage: &mut Stage) {
        let count = if self.chance.happens(0.4) { self.chance.count(1, 10) } else { 0 };
        for _ in 0..count {
            let piece = self.any_piece();
            let radius = self.set.radius(piece.role);
            let mut stance = self.put(piece, Square::A1);
            stance.square = None;
            stance.place = scenery::beside(&self.scenery.board, radius, &mut self.chance);
            stage.add_piece(&self.set, piece.role, &stance);
        }
    }

    fn add_any_arm(&mut self, stage: &mut Stage, player: usize) {
        let piece = self.any_piece();
        let mut carried = self.put(piece, Square::A1);
        let chance = &mut self.chance;
        let height =
            if chance.happens(0.7) { chance.between(0.5, 1.6) } else { chance.between(1.6, 3.0) };
        let tip = Vec3A::new(chance.between(-0.5, 8.5), chance.between(-0.5, 8.5), height);
        let seat = 4.0 + 13.0 * Vec2::from_angle(chance.angle());
        stage.add_arm(&self.arms[player], tip, seat.extend(chance.between(1.5, 7.0)).into());
        carried.place = tip - 0.85 * self.set.height(piece.role) * Vec3A::Z;
        if carried.place.z > 0.25 && chance.happens(0.5) {
            stage.add_piece(&self.set, piece.role, &carried);
        }
    }
}
