//! Solids, as triangles: turned on a lathe, or cut from a slab.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3A};

use crate::noise::ramp;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    pub(crate) place: Vec3A,
    pub(crate) normal: Vec3A,
    /// The share of the room that it sees past its own solid.
    pub(crate) openness: f32,
    /// An index into the materials of whatever holds the mesh.
    pub(crate) material: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Mesh {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

/// How much of the room a point of a profile sees past the others.
fn openness(profile: &[Vec2], index: usize) -> f32 {
    let along = profile[(index + 1).min(profile.len() - 1)] - profile[index.saturating_sub(1)];
    let outward = -along.perp().normalize_or_zero();
    let horizon = |others: &[Vec2]| {
        let rise = |&other: &Vec2| {
            let way = other - profile[index];
            way.normalize_or_zero().dot(outward) * ramp(way.length(), 0.45, 0.1)
        };
        others.iter().map(rise).fold(0.0, f32::max)
    };
    1.0 - 0.48 * (horizon(&profile[..index]) + horizon(&profile[index + 1..]))
}

impl Mesh {
    /// Turns a profile of radii and heights round the z axis. It runs from the bottom up the outside.
    pub(crate) fn turned(profile: &[Vec2], spokes: usize) -> Self {
        Self::carved(profile, spokes, |place| place)
    }

    /// The same, with each point then moved by a chisel. What that cuts deep lies in shade.
    pub(crate) fn carved(profile: &[Vec2], spokes: usize, chisel: impl Fn(Vec3A) -> Vec3A) -> Self {
        let ways: Vec<_> =
            (0..spokes).map(|spoke| Vec2::from_angle(TAU * spoke as f32 / spokes as f32)).collect();
        let mut mesh = Self::default();
        for (ring, point) in profile.iter().enumerate() {
            let openness = openness(profile, ring);
            for way in &ways {
                let whole = Vec3A::new(way.x * point.x, way.y * point.x, point.y);
                let place = chisel(whole);
                mesh.push(
                    place,
                    openness * (1.0 - 0.65 * ramp(place.distance(whole), 0.025, 0.09)),
                );
            }
        }
        for ring in 1..profile.len() {
            for spoke in 0..spokes {
                let [this, next] = [spoke, (spoke + 1) % spokes].map(|at| ring * spokes + at);
                mesh.join([this - spokes, next - spokes, next, this]);
            }
        }
        mesh.smoothed()
    }

    /// A shape in the plane of x and z, swollen to both sides. `outline` is the distance to its edge,
    /// negative inside, and `half_width` takes a point and its depth inside.
    pub(crate) fn slab(
        [from, to]: [Vec2; 2],
        step: f32,
        outline: impl Fn(Vec2) -> f32,
        half_width: impl Fn(Vec2, f32) -> f32,
    ) -> Self {
        let [columns, rows] = ((to - from) / step).to_array().map(|count| count as usize + 2);
        let node = |index: usize| {
            from + step * Vec2::new((index % columns) as f32, (index / columns) as f32)
        };
        let distances: Vec<_> = (0..columns * rows).map(|index| outline(node(index))).collect();
        let mut half = Self::default();
        let mut vertices = vec![None; distances.len()];
        for first in (0..columns * (rows - 1)).filter(|first| first % columns < columns - 1) {
            let cell = [first, first + columns, first + columns + 1, first + 1];
            if cell.iter().all(|&index| distances[index] > -0.2 * step) {
                continue;
            }
            let corners = cell.map(|index| {
                *vertices[index].get_or_insert_with(|| {
                    let (at, distance) = (node(index), distances[index]);
                    if distance <= -0.2 * step {
                        return half.push(Vec3A::new(at.x, half_width(at, -distance), at.y), 1.0);
                    }
                    let slope = Vec2::AXES.map(|axis| outline(at + 0.002 * axis) - distance);
                    let edge = at - distance * Vec2::from(slope).normalize_or_zero();
                    half.push(Vec3A::new(edge.x, 0.0, edge.y), 1.0)
                })
            });
            half.join(corners);
        }
        let half = half.smoothed();
        let mut whole = half.clone();
        whole.add(&half, Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0)), 0);
        whole
    }

    /// A limb with round ends, each a centre and a radius. It is so much `flatter` from above.
    pub(crate) fn limb(from: (Vec3A, f32), to: (Vec3A, f32), flatter: f32) -> Self {
        let length = from.0.distance(to.0);
        let cap = |step: u8, radius: f32, height: f32| {
            let (sine, cosine) = (PI * f32::from(step) / 8.0).sin_cos();
            Vec2::new(radius * sine, height - radius * cosine * flatter)
        };
        let lower = (0..=4).map(|step| cap(step, from.1, 0.0));
        let profile: Vec<_> = lower.chain((4..=8).map(|step| cap(step, to.1, length))).collect();
        let flatten = |place: Vec3A| place * Vec3A::new(flatter, 1.0, 1.0);
        let mut shape = Self::carved(&profile, 14, flatten);
        shape.vertices.iter_mut().for_each(|vertex| vertex.openness = 1.0);
        let mut limb = Self::default();
        limb.add(&shape, pointing(from.0, to.0), 0);
        limb
    }

    /// A box of this size that stands on the origin.
    pub(crate) fn block(size: Vec3A) -> Self {
        let mut mesh = Self::default();
        for axis in 0..3 {
            let [out, one, other] = [0, 1, 2].map(|next| Vec3A::AXES[(axis + next) % 3]);
            for sign in [1.0, -1.0] {
                let corners = [-one - other, one - other, one + other, other - one].map(|corner| {
                    let corner = corner * (Vec3A::ONE + (sign - 1.0) * one) + sign * out;
                    mesh.push(0.5 * size * (corner + Vec3A::Z), 1.0)
                });
                mesh.join(corners);
            }
        }
        mesh.smoothed()
    }

    /// Adds another mesh, moved, with its materials counted on from `first_material`.
    pub(crate) fn add(&mut self, other: &Self, pose: Affine3A, first_material: usize) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(other.vertices.iter().map(|vertex| Vertex {
            place: pose.transform_point3a(vertex.place),
            normal: pose.transform_vector3a(vertex.normal),
            openness: vertex.openness,
            material: first_material + vertex.material,
        }));
        let moved = other.triangles.iter().map(|triangle| triangle.map(|index| first + index));
        self.triangles.extend(moved);
    }

    /// Adds another mesh where it is.
    pub(crate) fn merge(&mut self, other: &Self, first_material: usize) {
        self.add(other, Affine3A::IDENTITY, first_material);
    }

    fn push(&mut self, place: Vec3A, openness: f32) -> usize {
        self.vertices.push(Vertex { place, normal: Vec3A::ZERO, openness, material: 0 });
        self.vertices.len() - 1
    }

    /// Adds a face whose corners go anticlockwise, as seen from outside.
    fn join(&mut self, corners: [usize; 4]) {
        let [a, b, c, d] = corners.map(|index| index as u32);
        self.triangles.extend([[a, b, c], [a, c, d]]);
    }

    fn smoothed(mut self) -> Self {
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|index| self.vertices[index as usize].place);
            let normal = (b - a).cross(c - a);
            triangle.iter().for_each(|&index| self.vertices[index as usize].normal += normal);
        }
        for vertex in &mut self.vertices {
            vertex.normal = vertex.normal.normalize_or(Vec3A::Z);
        }
        self
    }
}

/// The pose that stands at one point, with its z axis towards another and its y axis level.
pub(crate) fn pointing(from: Vec3A, to: Vec3A) -> Affine3A {
    let way = (to - from).normalize_or(Vec3A::Z);
    let turn = Quat::from_rotation_z(way.y.atan2(way.x));
    let tilt = Quat::from_rotation_y(way.z.clamp(-1.0, 1.0).acos());
    Affine3A::from_rotation_translation(turn * tilt, from.into())
}

/// The pose that stands at a point, turned by an angle.
pub(crate) fn standing(place: Vec3A, angle: f32) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_z(angle), place.into())
}

/// The distance to the edge of a polygon, which is negative inside.
pub(crate) fn distance_to(polygon: &[Vec2], point: Vec2) -> f32 {
    let mut nearest = f32::INFINITY;
    let mut is_inside = false;
    let mut from = polygon[polygon.len() - 1];
    for &to in polygon {
        let (side, way) = (to - from, point - from);
        let share = (way.dot(side) / side.length_squared()).clamp(0.0, 1.0);
        nearest = nearest.min((way - share * side).length_squared());
        is_inside ^= (from.y > point.y) != (to.y > point.y) && way.x < side.x * way.y / side.y;
        from = to;
    }
    if is_inside { -nearest.sqrt() } else { nearest.sqrt() }
}
