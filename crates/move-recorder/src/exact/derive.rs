//! The move between two boards, from the squares that changed.

use board_core::{Move, Placement, Position, Role, Rules, Uci};

/// The legal move that leads to `next`, and the position after it, if one piece plainly went from
/// one square to another. That is every move but castling and atomic captures.
#[inline]
pub(super) fn plain_move<R: Rules>(
    position: &Position<R>,
    next: &Placement,
) -> Option<(Move, Position<R>)> {
    let (before, after) =
        (position.placement().color(position.turn()), next.color(position.turn()));
    let (from, to) = ((before & !after).single()?, (after & !before).single()?);
    let promotes =
        position.placement().role(Role::Pawn).contains(from) & !next.role(Role::Pawn).contains(to);
    let promotion = if promotes { Some(next.get(to)?.role) } else { None };
    let mv = position.find_move(Uci { from, to, promotion }).ok()?;
    let mut reached = *position;
    reached.play_unchecked(mv);
    reached.placement().difference(next).is_empty().then_some((mv, reached))
}

/// Every legal move that leads to `next`. Only in atomic chess can there be several.
pub(crate) fn moves_to<R: Rules>(
    position: &Position<R>,
    next: &Placement,
) -> impl Iterator<Item = (Move, Position<R>)> + use<R> {
    let (position, next) = (*position, *next);
    let changed = position.placement().difference(&next);
    let suspects = position
        .legal_moves()
        .into_iter()
        .filter(move |mv| changed.contains(mv.from()) || mv.castling_rook().is_some());
    suspects.filter_map(move |mv| {
        let mut reached = position;
        reached.play_unchecked(mv);
        (*reached.placement() == next).then_some((mv, reached))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_finds_what_the_search_finds() {
        let position: Position =
            "r3k2r/pP1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/PPPBBPP1/R3K2R w KQkq c6 0 1"
                .parse()
                .unwrap();
        for mv in position.legal_moves() {
            let mut after = position;
            after.play(mv).unwrap();
            assert_eq!(moves_to(&position, after.placement()).collect::<Vec<_>>(), [(mv, after)]);
            assert_eq!(
                plain_move(&position, after.placement()),
                mv.castling_rook().is_none().then_some((mv, after))
            );
        }
    }
}
