//! Pieces and arms, as shapes turned on a lathe.

use std::f32::consts::TAU;

use board_core::{Piece, Role};

use super::Studio;
use super::canvas::{Canvas, Colour, Vector};

/// How far along the axis, and the radius there.
type Profile<'a> = &'a [[f32; 2]];

const UP: Vector = Vector([0.0, 0.0, 1.0]);
const SKIN: Colour = [0.85, 0.63, 0.52];

fn turn(canvas: &mut Canvas, foot: Vector, axis: Vector, profile: Profile<'_>, colour: Colour) {
    let first = axis.cross(Vector([0.8, 0.0, 0.6])).unit();
    let second = axis.cross(first);
    for ends in profile.windows(2) {
        let [[low, from], [high, to]] = [ends[0], ends[1]];
        let length = (high - low).hypot(to - from);
        let depth = [low, high].map(|along| canvas.lens.project(foot + axis * along)[2]);
        let step = 0.6 * depth[0].min(depth[1]).max(4.0) / canvas.lens.focal;
        let rings = (length / step) as usize + 1;
        let spokes = (TAU * from.max(to) / step) as usize + 1;
        for spoke in 0..spokes {
            let (sine, cosine) = (TAU * spoke as f32 / spokes as f32).sin_cos();
            let outward = first * cosine + second * sine;
            let normal = (outward * (high - low) + axis * (from - to)) * (1.0 / length);
            let start = foot + axis * low + outward * from;
            let stride = (axis * (high - low) + outward * (to - from)) * (1.0 / rings as f32);
            (0..rings).for_each(|ring| canvas.plot(start + stride * ring as f32, normal, colour));
        }
    }
}

/// The height of a piece, the radius of its foot, and its head as shares of those.
fn build(role: Role) -> (f32, f32, Profile<'static>) {
    match role {
        Role::Pawn => {
            (0.85, 0.27, &[[0.62, 0.62], [0.68, 0.3], [0.76, 0.56], [0.9, 0.54], [1.0, 0.0]])
        }
        Role::Knight => (1.1, 0.31, &[[0.62, 0.6], [0.85, 0.55], [1.0, 0.0]]),
        Role::Bishop => {
            (1.25, 0.31, &[[0.62, 0.6], [0.66, 0.3], [0.78, 0.52], [0.94, 0.2], [1.0, 0.0]])
        }
        Role::Rook => {
            (0.98, 0.32, &[[0.74, 0.52], [0.78, 0.74], [1.0, 0.74], [1.0, 0.5], [0.92, 0.0]])
        }
        Role::Queen => {
            (1.45, 0.35, &[[0.66, 0.6], [0.7, 0.32], [0.92, 0.6], [0.94, 0.2], [1.0, 0.0]])
        }
        Role::King => (
            1.7,
            0.36,
            &[[0.62, 0.6], [0.66, 0.32], [0.84, 0.56], [0.87, 0.14], [1.0, 0.12], [1.0, 0.0]],
        ),
    }
}

pub(super) fn piece(canvas: &mut Canvas, studio: &Studio, piece: Piece, foot: Vector) {
    const BODY: Profile<'_> = &[[0.0, 1.0], [0.1, 1.0], [0.16, 0.75], [0.28, 0.48], [0.58, 0.34]];
    let (height, radius, head) = build(piece.role);
    let scale = |&[along, out]: &[f32; 2]| {
        [along * height * studio.piece_size, out * radius * studio.piece_size]
    };
    let colour = studio.pieces[piece.color as usize];
    turn(canvas, foot, UP, &BODY.iter().chain(head).map(scale).collect::<Vec<_>>(), colour);
    if piece.role == Role::Knight {
        let muzzle = Vector([0.6, 0.7, -0.35]).unit();
        turn(
            canvas,
            foot + UP * 0.85 * studio.piece_size,
            muzzle,
            &[[0.0, 0.16], [0.34, 0.1], [0.37, 0.0]],
            colour,
        );
    }
}

pub(super) fn arm(canvas: &mut Canvas, hand: Vector, shoulder: Vector, sleeve: Colour) {
    let axis = (shoulder - hand).unit();
    let palm = hand + UP * 0.55;
    turn(
        canvas,
        palm,
        axis,
        &[[-0.2, 0.0], [0.1, 0.5], [0.9, 0.72], [1.9, 0.48], [3.0, 0.58]],
        SKIN,
    );
    for fold in 0..10_u8 {
        let from = 3.0 + f32::from(fold);
        turn(canvas, palm, axis, &[[from, 0.6], [from + 0.3, 0.82], [from + 1.0, 0.66]], sleeve);
    }
    for spread in [-0.35, -0.1, 0.15, 0.4] {
        let knuckle = palm + axis * 0.3 + axis.cross(UP) * spread;
        turn(
            canvas,
            knuckle,
            (hand - UP * 0.4 - knuckle).unit(),
            &[[0.0, 0.17], [0.9, 0.13], [1.0, 0.0]],
            SKIN,
        );
    }
}
