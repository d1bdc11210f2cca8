//! What it costs that a piece has come from one square to another while nothing was seen.

use std::sync::LazyLock;

use board_core::{Bitboard, Color, Piece, Rank, Role, Square, attacks};

use crate::class::{CLASSES, class_of, piece_of};
use crate::model::assumed;

/// The cost of each way, by class, last square and first square.
static WAYS: LazyLock<Vec<[[f32; 64]; 64]>> = LazyLock::new(|| {
    let way = |piece: Option<Piece>, from, to| match piece {
        Some(piece) if may_stand(piece.role, to) => cost(moves(piece, from, to)),
        _ => f32::INFINITY,
    };
    let of_piece = |piece| Square::ALL.map(|to| Square::ALL.map(|from| way(piece, from, to)));
    (0..CLASSES).map(piece_of).map(of_piece).collect()
});

/// What it costs that a piece has gone from one square to another as what it is.
#[inline(always)]
pub(super) fn way(piece: Piece, from: Square, to: Square) -> f32 {
    WAYS[class_of(Some(piece))][to.index()][from.index()]
}

/// What it costs that a pawn has reached the last rank, and has gone on from there.
#[inline(always)]
pub(super) fn to_last_rank(color: Color, from: Square) -> f32 {
    let ranks_left = 7 - color.relative(from.rank()).index();
    cost(Some(ranks_left + 1))
}

/// What it adds that such a pawn has taken a role.
pub(super) fn becoming(role: Role) -> f32 {
    let rarity = if role == Role::Queen { 1.0 } else { 2.0 };
    rarity * assumed::CAPTURED
}

fn may_stand(role: Role, square: Square) -> bool {
    role != Role::Pawn || !matches!(square.rank(), Rank::First | Rank::Eighth)
}

/// Whether a square may hold a piece that was not there before the gap.
pub(super) fn may_be_extra(role: Role, square: Square) -> bool {
    role != Role::King && may_stand(role, square)
}

fn cost(moves: Option<usize>) -> f32 {
    match moves {
        Some(0) => 0.0,
        Some(moves) => assumed::MOVED + assumed::MOVED_AGAIN * (moves - 1) as f32,
        None => assumed::EXTRA_PIECE,
    }
}

/// How many leaps take a knight so many files and ranks, away from the corners.
fn leaps(files: usize, ranks: usize) -> usize {
    let least = match (files.max(ranks), files.min(ranks)) {
        (1, 0) | (2, 2) => 3,
        (far, near) => far.div_ceil(2).max((far + near).div_ceil(3)),
    };
    // Each leap changes the colour of its square.
    least + (least + files + ranks) % 2
}

/// About how many moves a piece needs on an empty board, if it can get there. A pawn's capture counts thrice.
fn moves(piece: Piece, from: Square, to: Square) -> Option<usize> {
    let files = from.file().index().abs_diff(to.file().index());
    let [first, last] = [from, to].map(|square| piece.color.relative(square.rank()).index());
    match piece.role {
        _ if from == to => Some(0),
        Role::Pawn => {
            let ranks = last.checked_sub(first).filter(|&ranks| ranks >= files)?;
            Some(ranks - usize::from(first == 1 && ranks >= files + 2) + 2 * files)
        }
        Role::King if first == 0 && last == 0 && files == 2 => Some(1),
        Role::King => Some(files.max(first.abs_diff(last))),
        Role::Knight => Some(leaps(files, first.abs_diff(last))),
        _ if attacks::of(piece, from, Bitboard::EMPTY).contains(to) => Some(1),
        Role::Bishop if Bitboard::LIGHT.contains(from) != Bitboard::LIGHT.contains(to) => None,
        _ => Some(2),
    }
}
