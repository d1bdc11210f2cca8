//! The legal ways from one position to another.

use board_core::{Color, Move, Position, Rules, Setup};

/// More ways than this add nothing but time.
const MOST_WAYS: usize = 64;

/// The ways in which so many plies lead to the pieces of `goal`, with its side to move.
pub(crate) fn ways<R: Rules>(from: &Position<R>, goal: &Setup, plies: usize) -> Vec<Vec<Move>> {
    let mut found = Vec::new();
    if plies.is_multiple_of(2) == (from.turn() == goal.turn) {
        search(from, goal, plies, &mut Vec::new(), &mut found);
    }
    found
}

fn search<R: Rules>(
    from: &Position<R>,
    goal: &Setup,
    plies: usize,
    way: &mut Vec<Move>,
    found: &mut Vec<Vec<Move>>,
) {
    if plies == 0 && *from.placement() == goal.placement {
        found.push(way.clone());
    }
    let is_in_reach = fewest_moves(from, goal, from.turn()) <= plies.div_ceil(2)
        && fewest_moves(from, goal, !from.turn()) <= plies / 2;
    if plies == 0 || !is_in_reach || found.len() >= MOST_WAYS {
        return;
    }
    for mv in &from.legal_moves() {
        let mut next = *from;
        next.play_unchecked(mv);
        way.push(mv);
        search(&next, goal, plies - 1, way, found);
        way.pop();
    }
}

/// A side needs a move for each square that one of its pieces has yet to reach. Castling reaches two.
fn fewest_moves<R: Rules>(from: &Position<R>, goal: &Setup, side: Color) -> usize {
    let arrivals = from.placement().difference(&goal.placement) & goal.placement.color(side);
    let may_castle = (from.castling_rights() & from.placement().color(side)).any();
    (arrivals.len() as usize).saturating_sub(usize::from(may_castle && arrivals.several()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_moves_a_side_come_in_four_orders() {
        let start: Position = Position::initial();
        let mut end = start;
        for san in ["e4", "e5", "Nf3", "Nc6"] {
            end.play_unchecked(end.parse_move(san).unwrap());
        }
        assert_eq!(ways(&start, &end.setup(), 4).len(), 4);
        assert!(ways(&start, &end.setup(), 2).is_empty());
    }
}
