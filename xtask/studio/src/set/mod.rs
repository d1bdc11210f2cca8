//! A chess set: six shapes in one style, and the stuff of each side.

mod finish;
mod heads;
mod knight;
mod profile;
mod style;

use board_core::{Piece, Role};

use crate::chance::Chance;
use crate::colour::{Material, tint};
use crate::mesh::Mesh;
use style::Style;

/// The material of a piece's body, and that of its finial.
const BODY: usize = 0;
const FINIAL: usize = 1;

#[derive(Clone, Debug)]
pub(crate) struct Set {
    /// Each stands on the origin. A knight looks along x.
    shapes: [Mesh; 6],
    style: Style,
    sides: [Material; 2],
    /// By how much pieces of one side differ in colour, as wooden ones do.
    unevenness: f32,
}

impl Set {
    pub(crate) fn new(chance: &mut Chance) -> Self {
        let style = Style::new(chance);
        let shapes = Role::ALL.map(|role| match role {
            Role::Pawn => heads::pawn(&style, chance),
            Role::Knight => knight::knight(&style, chance),
            Role::Bishop => heads::bishop(&style, chance),
            Role::Rook => heads::rook(&style, chance),
            Role::Queen => heads::queen(&style, chance),
            Role::King => heads::king(&style, chance),
        });
        let is_wooden = chance.happens(style.family.share_in_wood());
        let unevenness = if is_wooden { chance.between(0.02, 0.14) } else { 0.015 };
        Self { shapes, style, sides: finish::sides(is_wooden, chance), unevenness }
    }

    pub(crate) fn shape(&self, role: Role) -> &Mesh {
        &self.shapes[role as usize]
    }

    pub(crate) fn height(&self, role: Role) -> f32 {
        self.style.size(role).height
    }

    pub(crate) fn radius(&self, role: Role) -> f32 {
        self.style.size(role).radius
    }

    /// The materials of one piece: its body and its finial.
    pub(crate) fn materials(&self, piece: Piece, chance: &mut Chance) -> [Material; 2] {
        let gains = tint(0.5 * self.unevenness, chance) * chance.error(self.unevenness).exp();
        let is_odd = self.style.odd_finials.contains(&piece.role);
        let finial = if is_odd { !piece.color } else { piece.color };
        [self.sides[piece.color as usize].tinted(gains), self.sides[finial as usize]]
    }
}
