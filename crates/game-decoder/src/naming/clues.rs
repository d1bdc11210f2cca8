//! What the boards and the moves since a gap say about each square of the position after it.

use board_core::{Bitboard, Color, Move, Piece, Placement, Rank, Role, Rules, Square, attacks};

use crate::Orientation;
use crate::class::{CLASSES, EMPTY, class_of, piece_of};
use crate::model::{CostTable, assumed};

type Row = [f32; CLASSES];

#[derive(Clone, Debug)]
pub(crate) struct Clues {
    /// By the squares of that first position.
    costs: [Row; 64],
    /// For each square as it is now, the first square of what it holds, unless that is known in full.
    origins: [Option<Square>; 64],
    /// The squares whose present pieces have been named by a board. A recogniser errs by habit, so
    /// another look at the same piece on the same square says nothing about its role.
    named: Bitboard,
}

impl Clues {
    /// The clues of the first board, whose costs are as its device writes them.
    pub(crate) fn of_board(table: &CostTable, view: Orientation) -> Self {
        let mut clues = Self {
            costs: [[0.0; CLASSES]; 64],
            origins: Square::ALL.map(Some),
            named: Bitboard::EMPTY,
        };
        clues.see(table, view);
        clues
    }

    /// Takes a board.
    pub(crate) fn see(&mut self, table: &CostTable, view: Orientation) {
        self.look(Bitboard::FULL, table, view);
    }

    /// Takes a board's first sight of some squares that were hidden.
    pub(crate) fn reveal(&mut self, squares: Bitboard, table: &CostTable, view: Orientation) {
        self.named &= !squares;
        self.look(squares, table, view);
    }

    fn look(&mut self, squares: Bitboard, table: &CostTable, view: Orientation) {
        for square in squares {
            let Some(origin) = self.origins[square.index()] else { continue };
            let written = &table.0[view.written(square).index()];
            let row: Row = std::array::from_fn(|class| written[view.written_class(class)]);
            let most_for_role = if self.named.contains(square) { 0.0 } else { assumed::MISNAMED };
            let costs = &mut self.costs[origin.index()];
            costs[EMPTY] += row[EMPTY];
            for (costs, roles) in costs[EMPTY + 1..].chunks_mut(6).zip(row[EMPTY + 1..].chunks(6)) {
                let of_color = roles.iter().copied().fold(f32::INFINITY, f32::min);
                for (cost, role) in costs.iter_mut().zip(roles) {
                    *cost += of_color + (role - of_color).min(most_for_role);
                }
            }
        }
        self.named |= squares;
    }

    /// Takes a move of the record, from these pieces.
    pub(crate) fn play<R: Rules>(&mut self, mv: Move, pieces: &Placement) {
        let mut after = *pieces;
        after.apply::<R>(mv);
        let others = pieces.difference(&after) & !(Bitboard::from(mv.from()) | mv.to());
        if others.is_empty() && mv.promotion().is_none() && after.get(mv.to()).is_some() {
            return self.carry(mv.from(), mv.to(), mv.piece().color, pieces.occupied());
        }
        // Such a move was told from its pieces' names, so they stand.
        for square in others | mv.from() | mv.to() {
            self.require(square, |piece| piece == pieces.get(square));
            self.origins[square.index()] = None;
        }
    }

    /// Takes that a side has carried a piece from one square to another, with these squares full.
    pub(crate) fn carry(&mut self, from: Square, to: Square, side: Color, full: Bitboard) {
        let is_capture = full.contains(to);
        self.require(from, |piece| {
            piece.is_some_and(|piece| piece.color == side && reaches(piece, from, to, full))
        });
        self.require(to, |piece| match piece {
            Some(piece) => is_capture && piece.color != side && piece.role != Role::King,
            None => !is_capture,
        });
        for square in attacks::between(from, to) {
            self.require(square, |piece| piece.is_none());
        }
        self.origins[to.index()] = self.origins[from.index()].take();
        self.named &= !Bitboard::from(to);
    }

    fn require(&mut self, square: Square, is_possible: impl Fn(Option<Piece>) -> bool) {
        let Some(origin) = self.origins[square.index()] else { return };
        for (class, cost) in self.costs[origin.index()].iter_mut().enumerate() {
            if !is_possible(piece_of(class)) {
                *cost = f32::INFINITY;
            }
        }
    }

    /// Rules out that one of the first squares held something.
    pub(crate) fn exclude(&mut self, first: Square, piece: Option<Piece>) {
        self.costs[first.index()][class_of(piece)] = f32::INFINITY;
    }

    /// The same clues, with all ruled out but these pieces.
    pub(crate) fn only(&self, pieces: &Placement) -> Self {
        let mut only = self.clone();
        for square in Square::ALL {
            let class = class_of(pieces.get(square));
            only.costs[square.index()] = [f32::INFINITY; CLASSES];
            only.costs[square.index()][class] = self.costs[square.index()][class];
        }
        only
    }

    /// What each class costs on one of the first squares.
    pub(super) fn costs(&self, first: Square) -> &Row {
        &self.costs[first.index()]
    }

    /// The first squares that may have held a piece.
    pub(super) fn possibly_full(&self) -> Bitboard {
        Bitboard::FULL.filter(|square| {
            let row = self.costs(square);
            row[EMPTY + 1..].iter().any(|&cost| cost < row[EMPTY] + assumed::CAPTURED)
        })
    }
}

/// Whether a piece can go from one square to another, and stay what it is.
fn reaches(piece: Piece, from: Square, to: Square, full: Bitboard) -> bool {
    if piece.role != Role::Pawn {
        return attacks::of(piece, from, full).contains(to);
    }
    let [first, last] = [from, to].map(|square| piece.color.relative(square.rank()));
    let is_step =
        last.index() == first.index() + 1 || (first, last) == (Rank::Second, Rank::Fourth);
    match last {
        Rank::Eighth => false,
        _ if full.contains(to) => attacks::of(piece, from, full).contains(to),
        _ => is_step && from.file() == to.file(),
    }
}
