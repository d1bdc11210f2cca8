//! The move between two boards, from the squares that changed.

use board_core::{Move, Placement, Position, Role, Rules, Uci};

/// Plays the move that leads to `next`, if the mover's squares name it: one piece went from one
/// square to another, or a king and a rook both left theirs. That leaves only atomic captures, and
/// some castling in Chess960.
#[inline(always)]
pub(super) fn play_plain<R: Rules>(position: &mut Position<R>, next: &Placement) -> Option<Move> {
    let pieces = position.placement();
    let (before, after) = (pieces.color(position.turn()), next.color(position.turn()));
    let (left, reached) = (before & !after, after & !before);
    let uci = if left.several() {
        Uci::new(
            (left & pieces.role(Role::King)).first()?,
            (left & pieces.role(Role::Rook)).first()?,
        )
    } else {
        let (from, to) = (left.first()?, reached.first()?);
        let promotes = pieces.role(Role::Pawn).contains(from) & !next.role(Role::Pawn).contains(to);
        Uci { from, to, promotion: if promotes { Some(next.get(to)?.role) } else { None } }
    };
    position.play_to(uci, next)
}

#[cfg(test)]
mod tests {
    use game_decoder::first_board::moves_to;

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
            let mut played = position;
            assert_eq!(
                (play_plain(&mut played, after.placement()), played.setup()),
                (Some(mv), after.setup())
            );
        }
    }
}
