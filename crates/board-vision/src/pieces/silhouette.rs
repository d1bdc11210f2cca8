//! The pixels that a piece would cover: a foot, and a column that leans away from the camera.

use board_core::{Bitboard, Role, Square};

use super::Lean;
use crate::geometry::Point;
use crate::plane::{CELL, MARGIN, SIDE, centre, place};

/// The heights of a pawn, of a minor piece or rook, and of a queen or king, in squares.
const HEIGHTS: [f32; 3] = [0.85, 1.2, 1.55];
/// The radius of the column, as a share of the foot's, and the foot of a pawn likewise.
const COLUMN: f32 = 0.62;
const PAWN: f32 = 0.88;
const FOOT_HEIGHT: f32 = 0.15;

/// Where on its square a piece may stand, in pixels from the middle.
const OFFSETS: [[isize; 2]; 21] = [
    [0, 0],
    [2, 0],
    [-2, 0],
    [0, 2],
    [0, -2],
    [2, 2],
    [2, -2],
    [-2, 2],
    [-2, -2],
    [4, 0],
    [-4, 0],
    [0, 4],
    [0, -4],
    [4, 2],
    [4, -2],
    [-4, 2],
    [-4, -2],
    [2, 4],
    [2, -4],
    [-2, 4],
    [-2, -4],
];
const FARTHEST_OFFSET: usize = 4;
/// So many of them, from the first, are near the middle.
const CENTRAL_OFFSETS: usize = 5;
/// The cost of standing off centre, for the square of each pixel.
const OFF_CENTRE: f32 = 0.07;

/// How tall a piece is and where on its square it stands, as indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(super) height: usize,
    offset: usize,
}

impl Shape {
    pub(super) fn of(role: Role) -> Self {
        let height = match role {
            Role::Pawn => 0,
            Role::Knight | Role::Bishop | Role::Rook => 1,
            Role::Queen | Role::King => 2,
        };
        Self { height, offset: 0 }
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..HEIGHTS.len())
            .flat_map(|height| (0..OFFSETS.len()).map(move |offset| Self { height, offset }))
    }

    /// -ln of how likely it is, beside one in the middle of its square.
    pub(super) fn cost(self) -> f32 {
        let [x, y] = OFFSETS[self.offset];
        OFF_CENTRE * (x * x + y * y) as f32
    }
}

/// The pixels of a piece in the middle of a square. They keep so far from the edge that any offset fits.
pub(super) fn outline(lean: &Lean, square: Square, height: usize) -> Vec<usize> {
    let foot = if height == 0 { PAWN * lean.girth } else { lean.girth };
    let head = HEIGHTS[height] - COLUMN * foot;
    let nearness = 1.0 / (1.0 - lean.spread * head);
    let base = centre(square);
    let axis = lean.at(square) * (head * nearness);
    let slant = lean.at(square).length();
    let covers = |place: Point| {
        let from_base = place - base;
        let share = (from_base.dot(axis) / axis.dot(axis).max(f32::EPSILON)).clamp(0.0, 1.0);
        let up = share * axis.length() / slant.max(f32::EPSILON);
        let radius =
            if up < FOOT_HEIGHT { foot } else { COLUMN * foot * (1.0 + share * (nearness - 1.0)) };
        from_base.length() < foot || (from_base - axis * share).length() < radius
    };
    let span = |from: f32, to: f32| {
        let pixel = |along: f32| (along * CELL as f32 + MARGIN as f32) as usize;
        let last = pixel(from.max(to) + foot).min(SIDE - 1 - FARTHEST_OFFSET);
        pixel(from.min(to) - foot).max(FARTHEST_OFFSET)..=last
    };
    let columns = span(base.x, base.x + axis.x);
    let pixels = span(base.y, base.y + axis.y)
        .flat_map(|row| columns.clone().map(move |column| row * SIDE + column));
    pixels.filter(|&pixel| covers(place(pixel))).collect()
}

/// Every silhouette on every square, for one lean.
#[derive(Clone, Debug)]
pub(crate) struct Silhouettes {
    outlines: Vec<[Vec<usize>; HEIGHTS.len()]>,
    /// For each square, the pixels of all its shapes.
    reaches: Vec<Vec<usize>>,
    is_reached: Vec<bool>,
    /// For each pixel, the squares on which a tall piece near the middle would cover it.
    fringes: Vec<Bitboard>,
    /// For each square, those whose pieces may overlap with its own, and those that are nearer the camera.
    overlapping: [Bitboard; 64],
    nearer: [Bitboard; 64],
}

impl Silhouettes {
    pub(crate) fn new(lean: &Lean) -> Self {
        let outlines =
            Square::ALL.map(|square| std::array::from_fn(|height| outline(lean, square, height)));
        let distances = Square::ALL.map(|square| lean.at(square).length());
        let mut all = Self {
            outlines: outlines.to_vec(),
            reaches: Vec::new(),
            is_reached: Vec::new(),
            fringes: Vec::new(),
            overlapping: [Bitboard::EMPTY; 64],
            nearer: distances
                .map(|own| Bitboard::FULL.filter(|other| distances[other.index()] < own)),
        };
        let mut reached_from = vec![Bitboard::EMPTY; SIDE * SIDE];
        for square in Square::ALL {
            let mut reach = Vec::new();
            for pixel in Shape::all().flat_map(|shape| all.pixels(square, shape)) {
                if !reached_from[pixel].contains(square) {
                    reached_from[pixel] |= square;
                    reach.push(pixel);
                }
            }
            all.reaches.push(reach);
        }
        for (overlapping, reach) in all.overlapping.iter_mut().zip(&all.reaches) {
            reach.iter().for_each(|&pixel| *overlapping |= reached_from[pixel]);
        }
        let mut fringes = vec![Bitboard::EMPTY; SIDE * SIDE];
        for square in Square::ALL {
            for offset in 0..CENTRAL_OFFSETS {
                let tall = Shape { height: HEIGHTS.len() - 1, offset };
                all.pixels(square, tall).for_each(|pixel| fringes[pixel] |= square);
            }
        }
        all.fringes = fringes;
        all.is_reached = reached_from.iter().map(|squares| squares.any()).collect();
        all
    }

    #[inline]
    pub(crate) fn pixels(
        &self,
        square: Square,
        shape: Shape,
    ) -> impl ExactSizeIterator<Item = usize> {
        let [x, y] = OFFSETS[shape.offset];
        let shift = y * SIDE as isize + x;
        self.outlines[square.index()][shape.height]
            .iter()
            .map(move |pixel| pixel.wrapping_add_signed(shift))
    }

    /// Whether any piece could cover a pixel.
    pub(crate) fn may_cover(&self, pixel: usize) -> bool {
        self.is_reached[pixel]
    }

    #[inline]
    pub(super) fn fringes(&self, pixel: usize) -> Bitboard {
        self.fringes[pixel]
    }

    pub(crate) fn reach(&self, square: Square) -> &[usize] {
        &self.reaches[square.index()]
    }

    pub(super) fn overlapping(&self, square: Square) -> Bitboard {
        self.overlapping[square.index()]
    }

    pub(super) fn nearer(&self, square: Square) -> Bitboard {
        self.nearer[square.index()]
    }

    /// The one of some squares that is nearest to the camera.
    #[inline]
    pub(super) fn foremost(&self, squares: Bitboard) -> Option<Square> {
        squares.into_iter().find(|&square| (squares & self.nearer(square)).is_empty())
    }
}
