//! Which squares of a game's positions are beyond doubt.

use board_core::evidence::Cell;
use board_core::observation::Cells;
use board_core::{Bitboard, Move, Placement, Role, Square};

use crate::{Game, Ply};

/// The doubts that go along with the pieces.
#[derive(Clone, Copy, Default)]
struct Doubts {
    /// The pieces whose roles are a guess.
    unnamed: Bitboard,
    /// The squares that would hold something else, had a doubted move been another.
    squares: Bitboard,
}

fn ends(mv: &Move) -> Bitboard {
    Bitboard::from(mv.from()) | mv.to()
}

impl Doubts {
    fn follow(&mut self, ply: &Ply<'_>) {
        let mv = ply.recorded.mv;
        let changed = ply.before.placement.difference(&ply.after.placement);
        let is_guess = self.unnamed.contains(mv.from())
            || (mv.promotion().is_some() && !ply.recorded.is_certain());
        self.unnamed &= !changed;
        if is_guess {
            self.unnamed |= changed & ply.after.placement.occupied();
        }
        if ply.recorded.is_certain() {
            self.squares &= !changed;
        } else {
            self.squares |=
                ply.recorded.alternatives().iter().map(ends).fold(changed, |all, more| all | more);
        }
    }

    fn cells(&self, placement: &Placement) -> Cells {
        let mut cells = Cells::default();
        for square in Square::ALL {
            let cell = match placement.get(square) {
                _ if self.squares.contains(square) => Cell::Unknown,
                Some(piece) if self.unnamed.contains(square) => Cell::Color(piece.color),
                Some(piece) => Cell::Piece(piece),
                None => Cell::Empty,
            };
            cells.fill(square, cell);
        }
        cells
    }
}

impl Game {
    /// Gives `each` every ply with the doubts after it, and returns those at the end. Where the record
    /// resumes after so many moves, `unproven` says which more pieces count as guessed.
    fn trace(
        &self,
        mut doubts: Doubts,
        unproven: impl Fn(usize, &Placement) -> Bitboard,
        mut each: impl FnMut(&Ply<'_>, Doubts),
    ) -> Doubts {
        let resume = |doubts: &mut Doubts, plies: usize| {
            let gaps = self.gaps.iter().filter(|gap| gap.ply == plies);
            if let Some(next) = gaps.filter_map(|gap| gap.resumption).next_back() {
                let unnamed = next.guessed | unproven(plies, &next.position.placement);
                *doubts = Doubts { unnamed, squares: Bitboard::EMPTY };
            }
        };
        for (index, ply) in self.plies().enumerate() {
            resume(&mut doubts, index);
            doubts.follow(&ply);
            each(&ply, doubts);
        }
        resume(&mut doubts, self.moves.len());
        doubts
    }

    /// The squares of its [last position](Game::last_position) that may hold something else: those of
    /// pieces whose names are a guess, and those that doubted moves leave open.
    pub fn unsure_squares(&self) -> Bitboard {
        let doubts = self.trace(Doubts::default(), |_, _| Bitboard::EMPTY, |_, _| {});
        doubts.unnamed | doubts.squares
    }

    /// What the play itself proves to have stood on some of its boards, by their numbers. A recogniser
    /// can learn from these without learning its own mistakes: a piece that only its looks have named
    /// is given as a colour, and a square that a doubt bears on as unknown.
    pub fn known_boards(&self) -> Vec<(u64, Cells)> {
        let is_royal = |mv: Move| matches!(mv.piece().role, Role::King | Role::Queen);
        let unmoved = |plies: usize, placement: &Placement| {
            let next_gap = self.gaps.iter().map(|gap| gap.ply).find(|&ply| ply > plies);
            let moves = &self.moves[plies..next_gap.unwrap_or(self.moves.len())];
            let left: Bitboard = moves.iter().map(|recorded| recorded.mv.from()).collect();
            placement.occupied() & !left
        };
        // Until a king or a queen moves, the game in a mirror would look the same but for them.
        let mut first = Doubts::default();
        if !self.moves.iter().any(|recorded| recorded.is_certain() && is_royal(recorded.mv)) {
            first.unnamed =
                self.start.placement.role(Role::King) | self.start.placement.role(Role::Queen);
        }

        let mut known = Vec::new();
        let is_start_shown =
            self.moves.first().is_none_or(|recorded| recorded.board > self.first_board);
        if is_start_shown && !self.starts_late() {
            known.push((self.first_board, first.cells(&self.start.placement)));
        }
        self.trace(first, unmoved, |ply, doubts| {
            if ply.recorded.is_certain() && !ply.recorded.inferred {
                known.push((ply.recorded.board, doubts.cells(&ply.after.placement)));
            }
        });
        known
    }
}
