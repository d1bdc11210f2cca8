//! What seems to stand on the board. It knows colours and heights, and no rules.

use board_core::{Bitboard, Color, Placement, Square};

use super::{Shape, Silhouettes};
use crate::plane::{PIXELS, Plane};

/// A piece as the camera sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    pub(crate) color: Color,
    pub(crate) shape: Shape,
    /// Whether its height is that of a piece which the rules say it is.
    pub(crate) is_named: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scene(pub(crate) [Option<Figure>; 64]);

impl Scene {
    pub(crate) fn of(placement: &Placement) -> Self {
        Self(Square::ALL.map(|square| {
            let piece = placement.get(square)?;
            Some(Figure { color: piece.color, shape: Shape::of(piece.role), is_named: true })
        }))
    }

    pub(crate) fn color(&self, square: Square) -> Option<Color> {
        self.0[square.index()].map(|figure| figure.color)
    }

    /// The squares of the white figures, and of the black ones.
    pub(crate) fn sides(&self) -> [Bitboard; 2] {
        Color::ALL.map(|color| Bitboard::FULL.filter(|square| self.color(square) == Some(color)))
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = (Square, Figure)> {
        Square::ALL.into_iter().filter_map(|square| Some((square, self.0[square.index()]?)))
    }

    /// For each pixel, the squares whose figures cover it.
    pub(crate) fn layers(&self, silhouettes: &Silhouettes) -> Plane<Bitboard> {
        let mut layers = vec![Bitboard::EMPTY; PIXELS];
        for (square, figure) in self.figures() {
            silhouettes.pixels(square, figure.shape).for_each(|pixel| layers[pixel] |= square);
        }
        layers
    }

    /// For each pixel, the colour of the foremost figure on it.
    pub(crate) fn colors(&self, silhouettes: &Silhouettes) -> Plane<Option<Color>> {
        let layers = self.layers(silhouettes).into_iter();
        layers.map(|squares| self.color(silhouettes.foremost(squares)?)).collect()
    }
}
