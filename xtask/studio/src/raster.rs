//! Which pixels a mesh's triangles cover.

use glam::{Vec2, Vec3A};

use crate::mesh::{Mesh, Vertex};

/// Where a vertex falls in a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projected {
    /// Its column and row, and a number that is greater the nearer it is. They are NaN if it is
    /// behind the camera.
    pub(crate) place: Vec3A,
    pub(crate) faces_away: bool,
}

/// What a pixel shows of a mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) nearness: f32,
    pub(crate) triangle: u32,
    /// The shares of the triangle's second and third corners.
    shares: Vec2,
}

impl Hit {
    pub(crate) const NONE: Self =
        Self { nearness: f32::NEG_INFINITY, triangle: u32::MAX, shares: Vec2::ZERO };

    /// The point of the mesh, unless nothing was hit.
    #[inline]
    pub(crate) fn on(&self, mesh: &Mesh) -> Option<Vertex> {
        let triangle = mesh.triangles.get(self.triangle as usize)?;
        let [a, b, c] = triangle.map(|index| &mesh.vertices[index as usize]);
        let Vec2 { x: second, y: third } = self.shares;
        let first = 1.0 - second - third;
        Some(Vertex {
            place: first * a.place + second * b.place + third * c.place,
            normal: (first * a.normal + second * b.normal + third * c.normal)
                .normalize_or(Vec3A::Z),
            openness: first * a.openness + second * b.openness + third * c.openness,
            material: a.material,
        })
    }
}

/// Gives `paint` the index of each pixel that a triangle covers, and the hit there.
#[inline]
pub(crate) fn scan(
    mesh: &Mesh,
    [width, height]: [usize; 2],
    project: impl Fn(&Vertex) -> Projected,
    mut paint: impl FnMut(usize, Hit),
) {
    let projected: Vec<_> = mesh.vertices.iter().map(project).collect();
    let limit = Vec3A::new(width as f32, height as f32, 0.0);
    for (triangle, corners) in (0..).zip(&mesh.triangles) {
        let [a, b, c] = corners.map(|index| &projected[index as usize]);
        if a.faces_away & b.faces_away & c.faces_away {
            continue;
        }
        let [a, b, c] = [a.place, b.place, c.place];
        let first = (a.min(b).min(c) + 0.5).max(Vec3A::ZERO).as_ivec3();
        let end = (a.max(b).max(c) + 0.5).min(limit).as_ivec3();
        if (first.x >= end.x) | (first.y >= end.y) {
            continue;
        }
        let (one, other) = (b - a, c - a);
        let scale = 1.0 / (one.x * other.y - one.y * other.x);
        if !scale.is_finite() {
            continue;
        }
        let by_column = Vec2::new(other.y, -one.y) * scale;
        let by_row = Vec2::new(-other.x, one.x) * scale;
        for row in first.y..end.y {
            let mut shares =
                by_column * (first.x as f32 + 0.5 - a.x) + by_row * (row as f32 + 0.5 - a.y);
            for column in first.x..end.x {
                if (shares.x >= -1e-4) & (shares.y >= -1e-4) & (shares.x + shares.y <= 1.0001) {
                    let nearness = a.z + shares.x * one.z + shares.y * other.z;
                    paint(
                        row as usize * width + column as usize,
                        Hit { nearness, triangle, shares },
                    );
                }
                shares += by_column;
            }
        }
    }
}
