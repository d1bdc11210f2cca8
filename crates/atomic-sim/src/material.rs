//! Positions that neither side can win.

use board_core::{Bitboard, Color, Placement, Role};

use crate::AtomicPosition;

pub(crate) fn is_insufficient(position: &AtomicPosition) -> bool {
    let placement = position.placement();
    placement.role(Role::King).several() && (is_too_little(placement) || is_closed(position))
}

/// A king has to be mated or caught in a blast, and these few pieces can do neither.
fn is_too_little(placement: &Placement) -> bool {
    let men = placement.occupied() & !placement.role(Role::King);
    let is_one_sided =
        Color::ALL.into_iter().any(|color| (men & placement.color(color)).is_empty());
    let all_are = |role| men == placement.role(role);
    match men.len() {
        1 => all_are(Role::Knight) || all_are(Role::Bishop) || all_are(Role::Rook),
        2 if is_one_sided => all_are(Role::Knight),
        2 => all_are(Role::Bishop) && (men & Bitboard::LIGHT).len() == 1,
        _ => false,
    }
}

/// Only kings, locked pawns, and bishops that can never capture.
fn is_closed(position: &AtomicPosition) -> bool {
    let placement = position.placement();
    let (pawns, bishops) = (placement.role(Role::Pawn), placement.role(Role::Bishop));
    let [white, black] = Color::ALL.map(|color| placement.pieces(color, Role::Pawn));
    let fronts = Bitboard(white.0 << 8 | black.0 >> 8);
    let are_harmless = |color: Color, shade: Bitboard| {
        (bishops & !(placement.color(color) & shade)).is_empty()
            && (placement.pieces(!color, Role::Pawn) & shade).is_empty()
    };
    placement.occupied() == pawns | bishops | placement.role(Role::King)
        && (fronts & !pawns).is_empty()
        && (bishops.is_empty()
            || Color::ALL.into_iter().any(|color| {
                are_harmless(color, Bitboard::LIGHT) || are_harmless(color, !Bitboard::LIGHT)
            }))
        && !a_pawn_can_move(position)
}

/// Whether a pawn of either side has a legal move, or would have one on its turn.
fn a_pawn_can_move(position: &AtomicPosition) -> bool {
    let can_move = |position: &AtomicPosition| {
        position.legal_moves().into_iter().any(|mv| mv.piece().role == Role::Pawn)
    };
    let mut passed = *position;
    can_move(position) || (passed.pass().is_ok() && can_move(&passed))
}
