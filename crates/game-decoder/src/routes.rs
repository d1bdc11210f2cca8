//! The legal ways across a few plies that no board shows, and how likely each is.

use board_core::{Bitboard, Color, Move, Placement, Position, Rules};
use game_record::{Doubt, RecordedMove};

use crate::model::{Prior, assumed};

/// The most plies that are ever inferred from one board to the next.
pub const MOST_PLIES: usize = 5;

/// More routes than this add nothing but time.
const MOST_ROUTES: usize = 256;

/// The pieces that a route must lead to.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// They stand so.
    pub pieces: Placement,
    /// On these squares only their colours are known.
    pub guessed: Bitboard,
}

impl Goal {
    fn differences(&self, pieces: &Placement) -> Bitboard {
        let [white, black] = Color::ALL.map(|side| pieces.color(side) ^ self.pieces.color(side));
        white | black | (pieces.difference(&self.pieces) & !self.guessed)
    }

    /// A side needs a move for each square that one of its pieces has yet to reach. Castling reaches two.
    fn fewest_moves<R: Rules>(&self, from: &Position<R>, side: Color) -> usize {
        let arrivals = self.differences(from.placement()) & self.pieces.color(side);
        let may_castle = (from.castling_rights() & from.placement().color(side)).any();
        (arrivals.len() as usize).saturating_sub(usize::from(may_castle && arrivals.several()))
    }
}

impl From<Placement> for Goal {
    fn from(pieces: Placement) -> Self {
        Self { pieces, guessed: Bitboard::EMPTY }
    }
}

/// The ways in which so many plies lead to a goal, the likeliest first.
pub fn routes<R: Rules>(from: &Position<R>, goal: &Goal, plies: usize) -> Vec<Route> {
    let mut found = Vec::new();
    search(from, goal, plies, &mut Vec::new(), &mut found);
    let mut prior = Prior::default();
    let mut routes: Vec<_> =
        found.into_iter().map(|moves| Route::new(from, moves, &mut prior)).collect();
    routes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    routes
}

fn search<R: Rules>(
    from: &Position<R>,
    goal: &Goal,
    plies: usize,
    way: &mut Vec<Move>,
    found: &mut Vec<Vec<Move>>,
) {
    if plies == 0 {
        if goal.differences(from.placement()).is_empty() {
            found.push(way.clone());
        }
        return;
    }
    let is_in_reach = goal.fewest_moves(from, from.turn()) <= plies.div_ceil(2)
        && goal.fewest_moves(from, !from.turn()) <= plies / 2;
    if !is_in_reach || found.len() >= MOST_ROUTES {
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

/// One way to a goal.
#[derive(Clone, Debug)]
pub struct Route {
    /// Its moves.
    pub moves: Vec<Move>,
    /// What the move prior charges for them.
    cost: f32,
}

impl Route {
    fn new<R: Rules>(from: &Position<R>, moves: Vec<Move>, prior: &mut Prior) -> Self {
        let mut position = *from;
        let mut recent = [None; 2];
        let mut cost = 0.0;
        for &mv in &moves {
            let legal = position.legal_moves();
            let index = legal.iter().position(|other| other == mv).unwrap_or(0);
            cost += prior.costs(&position, recent, &legal)[index];
            position.play_unchecked(mv);
            recent = [Some(mv), recent[0]];
        }
        Self { moves, cost }
    }

    /// Whether a piece goes out and comes back, which no board could have shown to be needed.
    pub fn has_return(&self) -> bool {
        let is_return = |three: &[Move]| {
            three[2].from() == three[0].to()
                && three[2].to() == three[0].from()
                && !three[0].is_capture()
        };
        self.moves.windows(3).any(is_return)
    }
}

/// The odds that more was played than so many plies that lead from one board to the next, if the
/// device may have been `blind` in between.
pub fn odds_of_more(plies: usize, is_blind: bool) -> f64 {
    let of_two = if is_blind { assumed::MORE_WHEN_BLIND } else { assumed::MORE_THAN_TWO_PLIES };
    of_two * assumed::MORE_FOR_EACH_PLY.powi(plies as i32 - 2)
}

/// Adds to the doubts of some moves from a position what the other `routes` have in their place, and the
/// odds that `more` was played.
pub fn weigh<R: Rules>(
    from: &Position<R>,
    moves: &mut [RecordedMove],
    routes: &[Route],
    more: f64,
) {
    let mut rivals: Vec<_> = moves.iter().map(RecordedMove::rivals).collect();
    let is_own = |route: &&Route| route.moves.iter().eq(moves.iter().map(|own| &own.mv));
    let own_cost = routes.iter().find(is_own).map_or(0.0, |route| route.cost);
    for route in routes {
        let odds = f64::from((own_cost - route.cost) / assumed::ORDER_TEMPERATURE).exp();
        let mut position = *from;
        for (&mv, rivals) in route.moves.iter().zip(&mut rivals) {
            rivals.push((
                Doubt::OtherMove(mv, position.san(mv)),
                odds.clamp(assumed::LEAST_ORDER_ODDS, 1.0),
            ));
            position.play_unchecked(mv);
        }
    }
    let mut position = *from;
    for (recorded, mut rivals) in moves.iter_mut().zip(rivals) {
        rivals.push((Doubt::Unseen, more));
        if !recorded.decided {
            recorded.weigh(position.san(recorded.mv), rivals);
        }
        position.play_unchecked(recorded.mv);
    }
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
        let goal = Goal::from(*end.placement());
        assert_eq!(routes(&start, &goal, 4).len(), 4);
        assert!(routes(&start, &goal, 2).is_empty());
    }
}
