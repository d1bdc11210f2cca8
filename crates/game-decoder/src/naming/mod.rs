//! Which piece is which in a position that no recorded play leads to.
//!
//! Each full square is matched with one of the pieces that were there before the gap, so the names keep to
//! what a set contains. A match costs what the boards since have against the piece (`clues`), and the way
//! that it must have come (`travel`). The cheapest matching under which the later moves are legal is taken.

mod clues;
mod travel;

use board_core::{Bitboard, Color, Piece, Placement, Position, Role, Rules, Setup, Square, Uci};
use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

pub(crate) use clues::Clues;

use crate::class::{CLASSES, EMPTY, class_of, piece_of};
use crate::model::assumed;

/// The matching is in whole numbers, so many to a unit of cost.
const STEPS: f32 = 64.0;
/// What stands in for a cost that no matching may pay.
const NEVER: f32 = 1000.0;
/// A board with more squares than this that may be full is no position.
const MOST_SQUARES: usize = 44;
/// So many other namings are tried where the cheapest makes a move illegal.
const MOST_RETRIES: usize = 6;

/// A name for every piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Naming {
    pub(crate) pieces: Placement,
    /// What the boards have against it, and what it costs that play has led to it.
    pub(crate) looks: f32,
    pub(crate) travel: f32,
}

impl Naming {
    pub(crate) fn cost(&self) -> f32 {
        self.looks + self.travel
    }
}

/// The cheapest thing that a square can hold if it has this piece from `before` the gap, or else none of them.
#[inline(always)]
fn best_use(clues: &Clues, square: Square, before: Option<(Square, Piece)>) -> (f32, usize) {
    let looks = clues.costs(square);
    let mut best = (NEVER, EMPTY);
    let mut consider = |class: usize, travel: f32| {
        if looks[class] + travel < best.0 {
            best = (looks[class] + travel, class);
        }
    };
    match before {
        Some((from, piece)) => {
            consider(class_of(Some(piece)), travel::way(piece, from, square));
            if piece.role == Role::Pawn {
                for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight] {
                    let promoted = class_of(Some(Piece::new(piece.color, role)));
                    consider(promoted, travel::promotion(piece.color, from, role));
                }
            }
        }
        None => {
            consider(EMPTY, 0.0);
            let is_possible = |class: &usize| {
                piece_of(*class).is_some_and(|piece| travel::may_be_extra(piece.role, square))
            };
            (0..CLASSES)
                .filter(is_possible)
                .for_each(|class| consider(class, assumed::EXTRA_PIECE));
        }
    }
    best
}

fn loss(piece: Piece) -> f32 {
    if piece.role == Role::King { NEVER / 4.0 } else { assumed::CAPTURED }
}

/// The cheapest names for the pieces that some clues show, of those that stood so `before` the gap.
pub(crate) fn cheapest(clues: &Clues, before: &Placement) -> Option<Naming> {
    let squares: Vec<_> =
        Square::ALL.into_iter().filter(|&square| clues.may_be_full(square)).collect();
    let known: Vec<_> = before.iter().collect();
    if squares.len() < 2 || squares.len() > MOST_SQUARES {
        return None;
    }
    // After the known pieces, each square has a column of its own.
    let table = Matrix::from_fn(squares.len(), known.len() + squares.len(), |(row, column)| {
        let cost = match known.get(column) {
            Some(&(from, piece)) => {
                best_use(clues, squares[row], Some((from, piece))).0 - loss(piece)
            }
            None if column - known.len() == row => best_use(clues, squares[row], None).0,
            None => NEVER,
        };
        (cost * STEPS) as i32
    });
    let (_, columns) = kuhn_munkres_min(&table);

    let mut naming =
        Naming { pieces: Placement::default(), looks: clues.of_empty_squares(), travel: 0.0 };
    for (&square, &column) in squares.iter().zip(&columns) {
        let (cost, class) = best_use(clues, square, known.get(column).copied());
        if cost >= NEVER {
            return None;
        }
        naming.looks += clues.costs(square)[class];
        naming.travel += cost - clues.costs(square)[class];
        if let Some(piece) = piece_of(class) {
            naming.pieces.set(square, piece);
        }
    }
    let lost = known.iter().enumerate().filter(|(column, _)| !columns.contains(column));
    naming.travel += lost.map(|(_, &(_, piece))| loss(piece)).sum::<f32>();
    (naming.travel < NEVER / 4.0 && naming.looks.is_finite()).then_some(naming)
}

/// The cheapest names under which some moves are legal, with the position before each move and after the last.
/// It begins with the `first` naming. `set_up` gives the rest of a position, and the moves must be among the clues.
pub(crate) fn legal<R: Rules>(
    first: Naming,
    clues: &Clues,
    before: &Placement,
    set_up: impl Fn(&Placement) -> Setup,
    moves: &[Uci],
) -> Option<(Naming, Vec<Position<R>>)> {
    let mut open = vec![(first, clues.clone())];
    for _ in 0..MOST_RETRIES {
        let cheapest_open =
            (0..open.len()).min_by(|&a, &b| open[a].0.cost().total_cmp(&open[b].0.cost()))?;
        let (naming, clues) = open.swap_remove(cheapest_open);
        let suspects = match replay::<R>(set_up(&naming.pieces), moves) {
            Ok(positions) => return Some((naming, positions)),
            Err(suspects) => suspects,
        };
        for square in suspects {
            let mut without = clues.clone();
            without.exclude(square, naming.pieces.get(square));
            open.extend(cheapest(&without, before).map(|naming| (naming, without)));
        }
    }
    None
}

/// The positions along some moves, or else the first squares of a king that is left in check and its attackers.
fn replay<R: Rules>(start: Setup, moves: &[Uci]) -> Result<Vec<Position<R>>, Bitboard> {
    let in_check = |pieces: &Placement, side: Color| {
        pieces.checkers::<R>(side) | pieces.pieces(side, Role::King)
    };
    let mut position =
        Position::<R>::new(start).map_err(|_| in_check(&start.placement, !start.turn))?;
    let mut positions = vec![position];
    for (index, &uci) in moves.iter().enumerate() {
        let Ok(mv) = position.find_move(uci) else {
            let mut pieces = *position.placement();
            let mover = pieces.get(uci.from).ok_or(Bitboard::EMPTY)?;
            pieces.clear(uci.from.into());
            pieces.set(uci.to, mover);
            let first_square = |square| {
                let back = |square, uci: &Uci| if square == uci.to { uci.from } else { square };
                moves[..=index].iter().rev().fold(square, back)
            };
            return Err(in_check(&pieces, position.turn()).into_iter().map(first_square).collect());
        };
        position.play_unchecked(mv);
        positions.push(position);
    }
    Ok(positions)
}

#[cfg(test)]
mod tests {
    use board_core::Standard;

    use super::*;
    use crate::Orientation;
    use crate::class::CLASSES;
    use crate::model::CostTable;

    /// Clues from a board that shows the colours of some pieces.
    fn colours(pieces: &Placement) -> Clues {
        let color = |piece: Option<Piece>| piece.map(|piece| piece.color);
        let mut table = CostTable::default();
        for square in Square::ALL {
            for class in
                (0..CLASSES).filter(|&class| color(piece_of(class)) != color(pieces.get(square)))
            {
                table.0[square.index()][class] = 6.0;
            }
        }
        Clues::of_board(&table, Orientation::WHITE)
    }

    #[test]
    fn colours_are_enough_where_each_piece_has_one_way_to_its_square() {
        // After 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6, the f-pawn and the c-pawn are still at home.
        let pieces: Placement =
            "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R".parse().unwrap();
        assert_eq!(cheapest(&colours(&pieces), &Placement::INITIAL).unwrap().pieces, pieces);
    }

    #[test]
    fn a_later_move_says_which_of_two_pieces_is_which() {
        // The queen and the bishop can each reach e2 and d3 with one move.
        let before: Placement = "1k6/8/8/8/8/8/8/3QKB2".parse().unwrap();
        for (pieces, uci) in
            [("1k6/8/8/8/8/3Q4/4B3/4K3", "d3h3"), ("1k6/8/8/8/8/3B4/4Q3/4K3", "e2h2")]
        {
            let pieces: Placement = pieces.parse().unwrap();
            let uci: Uci = uci.parse().unwrap();
            let mut clues = colours(&pieces);
            clues.carry(uci.from, uci.to, Color::White, pieces.occupied());
            let set_up = |pieces: &Placement| Setup::new(*pieces, Color::White);
            let (naming, _) = legal::<Standard>(
                cheapest(&clues, &before).unwrap(),
                &clues,
                &before,
                set_up,
                &[uci],
            )
            .unwrap();
            assert_eq!(naming.pieces, pieces);
        }
    }
}
