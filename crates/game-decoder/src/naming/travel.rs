//! What it costs that a piece has come from one square to another while nothing was seen.

use board_core::{Bitboard, Piece, Rank, Role, Square, attacks};

use crate::model::assumed;

/// The roles that a piece may have on a square, each with what its way there costs.
pub(super) fn ways(piece: Piece, from: Square, to: Square) -> impl Iterator<Item = (Role, f32)> {
    let as_itself = may_stand(piece.role, to).then(|| (piece.role, cost(moves(piece, from, to))));
    let is_pawn = piece.role == Role::Pawn;
    let promotions = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
    let promoted = promotions.into_iter().take(if is_pawn { 4 } else { 0 }).map(move |role| {
        let ranks_left = 7 - piece.color.relative(from.rank()).index();
        let rarity = if role == Role::Queen { 1.0 } else { 2.0 };
        (role, cost(Some(ranks_left + 1)) + rarity * assumed::CAPTURED)
    });
    as_itself.into_iter().chain(promoted)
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
        Role::Knight => {
            let steps =
                std::iter::successors(Some(Bitboard::from(from)), |&at| Some(attacks::knights(at)));
            steps.take(7).position(|reached| reached.contains(to))
        }
        _ if attacks::of(piece, from, Bitboard::EMPTY).contains(to) => Some(1),
        Role::Bishop if Bitboard::LIGHT.contains(from) != Bitboard::LIGHT.contains(to) => None,
        _ => Some(2),
    }
}
