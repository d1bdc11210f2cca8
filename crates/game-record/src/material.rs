//! Who can still give mate, by any series of legal moves. Where that takes a search, the answer is yes.

use board_core::{Bitboard, Color, Position, Role, Rules, attacks};

/// Whether a side may yet mate.
pub(crate) fn can_mate<R: Rules>(position: &Position<R>, side: Color) -> bool {
    let pieces = position.placement();
    let kings = pieces.role(Role::King);
    let own = pieces.color(side) & !kings;
    let theirs = pieces.color(!side) & !kings;
    if own.is_empty() || position.is_insufficient_material() || is_locked(position) {
        return false;
    }
    if !R::ORTHODOX_CAPTURES {
        return true;
    }
    // A minor piece mates only a king that its own men hem in, and some men can always take or block it.
    if own == pieces.pieces(side, Role::Knight) && !own.several() {
        return (theirs & !pieces.role(Role::Queen)).any();
    }
    let bishops = pieces.role(Role::Bishop);
    let is_one_shade =
        (bishops & Bitboard::LIGHT).is_empty() || (bishops & !Bitboard::LIGHT).is_empty();
    let helpers = pieces.role(Role::Pawn) | pieces.role(Role::Knight);
    (own & !bishops).any() || !is_one_shade || helpers.any()
}

/// Whether only kings and pawns are left, no pawn can move, and neither king can get at one.
pub(crate) fn is_locked<R: Rules>(position: &Position<R>) -> bool {
    let pieces = position.placement();
    let pawns = pieces.role(Role::Pawn);
    let is_stuck = |side: Color| {
        let own = pieces.pieces(side, Role::Pawn);
        let theirs = pieces.pieces(!side, Role::Pawn);
        let ahead = own.shifted(0, if side == Color::White { 1 } else { -1 });
        let open = !(own | attacks::pawns(!side, theirs));
        (ahead & !pawns).is_empty()
            && (attacks::pawns(side, own) & theirs).is_empty()
            && (range(pieces.pieces(side, Role::King), open) & theirs).is_empty()
    };
    R::ORTHODOX_CAPTURES
        && pieces.occupied() == pawns | pieces.role(Role::King)
        && position.en_passant().is_none()
        && Color::ALL.into_iter().all(is_stuck)
}

/// The squares that a king can walk to.
fn range(king: Bitboard, open: Bitboard) -> Bitboard {
    let mut reached = king;
    loop {
        let further =
            reached.into_iter().fold(reached, |all, from| all | (attacks::king(from) & open));
        if further == reached {
            return reached;
        }
        reached = further;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_each_side_can_do() {
        for (placement, white, black) in [
            ("4k3/8/8/8/8/8/4P3/4K3", true, false),
            // A knight smothers a king beside its rook, but a queen takes it.
            ("4k2r/8/8/8/8/8/8/4KN2", true, true),
            ("4k2q/8/8/8/8/8/8/4KN2", false, true),
            ("4k2r/8/8/8/8/8/8/4KB2", false, true),
            ("4k3/7p/8/8/8/8/8/4KB2", true, true),
            // The pawns guard a whole rank on either side. With the g-pawns gone, the kings walk round.
            ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3", false, false),
            ("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3", true, true),
        ] {
            let position: Position = format!("{placement} w - - 0 1").parse().unwrap();
            let found = Color::ALL.map(|side| can_mate(&position, side));
            assert_eq!(found, [white, black], "{placement}");
        }
    }
}
