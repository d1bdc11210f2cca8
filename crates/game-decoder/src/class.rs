//! What can stand on a square, as an index.

use board_core::{Color, Piece, Role};

/// The number of classes: empty, then White's pieces and Black's, from pawn to king.
pub(crate) const CLASSES: usize = 13;
/// The class of an empty square.
pub(crate) const EMPTY: usize = 0;

#[inline(always)]
pub(crate) fn class_of(piece: Option<Piece>) -> usize {
    piece.map_or(EMPTY, |piece| 1 + 6 * piece.color as usize + piece.role as usize)
}

#[inline(always)]
pub(crate) fn piece_of(class: usize) -> Option<Piece> {
    let index = class.checked_sub(1)?;
    Some(Piece::new(Color::ALL[index / 6], Role::ALL[index % 6]))
}
