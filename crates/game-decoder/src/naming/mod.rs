//! Which piece is which in a position that no recorded play leads to.
//!
//! Each full square is matched with one of the pieces that were there before the gap, so the names keep to
//! what a set contains. A match costs what the boards since have against the piece (`clues`), and the way
//! that it must have come (`travel`). The cheapest matching under which the later moves are legal is taken.

mod clues;
mod travel;

use board_core::{Bitboard, Color, Piece, Placement, Position, Role, Rules, Setup, Square, Uci};
use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;

pub(crate) use clues::Clues;

use crate::class::{CLASSES, EMPTY, class_of, piece_of};
use crate::model::assumed;

/// The matching is in whole numbers, so many to a unit of cost.
const STEPS: f32 = 64.0;
/// What stands in for a cost that no matching may pay.
const NEVER: f32 = 1000.0;
/// A board with more squares than this that may be full is no position.
const MOST_SQUARES: u32 = 44;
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

/// What a square may hold, and what the boards and the way there have against that.
#[derive(Clone, Copy, Debug)]
struct Name {
    class: usize,
    cost: f32,
}

impl Name {
    const IMPOSSIBLE: Self = Self { class: EMPTY, cost: NEVER };

    #[inline(always)]
    fn or_cheaper(self, other: Self) -> Self {
        if other.cost < self.cost { other } else { self }
    }
}

/// A square that may be full.
struct Place<'a> {
    square: Square,
    looks: &'a [f32; CLASSES],
    /// Its best name if it has none of the pieces from before the gap.
    unmatched: Name,
    /// For each colour, the best that a pawn could have become, apart from its way to the last rank.
    promoted: [Name; 2],
}

impl<'a> Place<'a> {
    fn new(clues: &'a Clues, square: Square) -> Self {
        let looks = clues.costs(square);
        let name = |piece, price: f32| {
            let class = class_of(piece);
            Name { class, cost: looks[class] + price }
        };
        let pieces = (0..CLASSES).filter_map(piece_of);
        let extras = pieces.filter(|piece| travel::may_be_extra(piece.role, square));
        let unmatched = extras
            .map(|piece| name(Some(piece), assumed::EXTRA_PIECE))
            .fold(Name::IMPOSSIBLE.or_cheaper(name(None, 0.0)), Name::or_cheaper);
        let promoted = Color::ALL.map(|color| {
            [Role::Queen, Role::Rook, Role::Bishop, Role::Knight]
                .map(|role| name(Some(Piece::new(color, role)), travel::becoming(role)))
                .into_iter()
                .fold(Name::IMPOSSIBLE, Name::or_cheaper)
        });
        Self { square, looks, unmatched, promoted }
    }

    /// Its best name if it has this piece from before the gap.
    #[inline(always)]
    fn matched(&self, from: Square, piece: Piece) -> Name {
        let class = class_of(Some(piece));
        let cost = self.looks[class] + travel::way(piece, from, self.square);
        let name = Name::IMPOSSIBLE.or_cheaper(Name { class, cost });
        if piece.role != Role::Pawn {
            return name;
        }
        let promoted = self.promoted[piece.color as usize];
        name.or_cheaper(Name {
            cost: promoted.cost + travel::to_last_rank(piece.color, from),
            ..promoted
        })
    }
}

fn loss(piece: Piece) -> f32 {
    if piece.role == Role::King { NEVER / 4.0 } else { assumed::CAPTURED }
}

/// The cheapest names for the pieces that some clues show, of those that stood so `before` the gap.
pub(crate) fn cheapest(clues: &Clues, before: &Placement) -> Option<Naming> {
    let full = clues.possibly_full();
    if !(2..=MOST_SQUARES).contains(&full.len()) {
        return None;
    }
    let places: Vec<_> = full.into_iter().map(|square| Place::new(clues, square)).collect();
    let known: Vec<_> = before.iter().collect();
    // What each match saves. A square that is paired with a piece for nothing stays unmatched.
    let mut savings = Matrix::new(places.len(), known.len().max(places.len()), 0_i32);
    for (place, row) in places.iter().zip(savings.chunks_mut(known.len().max(places.len()))) {
        for (saving, &(from, piece)) in row.iter_mut().zip(&known) {
            let saved = place.unmatched.cost + loss(piece) - place.matched(from, piece).cost;
            *saving = (saved.max(0.0) * STEPS) as i32;
        }
    }
    let (_, columns) = kuhn_munkres(&savings);

    let mut naming = Naming {
        pieces: Placement::default(),
        looks: (!full).into_iter().map(|square| clues.costs(square)[EMPTY]).sum(),
        travel: 0.0,
    };
    let mut lost = before.occupied();
    for (row, (place, column)) in places.iter().zip(columns).enumerate() {
        let mut name = place.unmatched;
        if savings[(row, column)] > 0 {
            let (from, piece) = known[column];
            name = place.matched(from, piece);
            lost &= !Bitboard::from(from);
        }
        if name.cost >= NEVER {
            return None;
        }
        naming.looks += place.looks[name.class];
        naming.travel += name.cost - place.looks[name.class];
        if let Some(piece) = piece_of(name.class) {
            naming.pieces.set(place.square, piece);
        }
    }
    naming.travel += lost.into_iter().filter_map(|from| before.get(from)).map(loss).sum::<f32>();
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
