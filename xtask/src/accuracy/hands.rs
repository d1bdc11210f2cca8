//! What stands on the board from moment to moment while people play.

use board_core::{Bitboard, Color, Move, Piece, Placement, Position, Role, Rules, Square, attacks};
use fastrand::Rng;

use crate::player::random_move;

/// How often each habit shows, for each move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Habits {
    /// Whether the pieces in the air are seen at all.
    pub(super) lifts: bool,
    pub(super) slide: f32,
    pub(super) adjust: f32,
    pub(super) takeback: f32,
    /// An illegal move that is put right.
    pub(super) slip: f32,
}

impl Habits {
    pub(super) const UNSEEN: Self =
        Self { lifts: false, slide: 0.0, adjust: 0.0, takeback: 0.0, slip: 0.0 };
}

pub(super) struct Hands<'a> {
    pub(super) boards: Vec<Placement>,
    pub(super) habits: Habits,
    pub(super) rng: &'a mut Rng,
}

impl Hands<'_> {
    fn now(&self) -> Placement {
        self.boards.last().copied().unwrap_or_default()
    }

    fn put(&mut self, square: Square, piece: Option<Piece>) {
        let mut board = self.now();
        board.clear(square.into());
        piece.into_iter().for_each(|piece| board.set(square, piece));
        self.boards.push(board);
    }

    /// Brings the board to `goal`: the pieces in the way are lifted in any order, then all set down.
    fn arrange(&mut self, goal: &Placement, rests: Bitboard, rester: Option<Piece>) {
        if !self.habits.lifts {
            return self.boards.push(*goal);
        }
        let changed = self.now().difference(goal);
        let mut leaving: Vec<_> = (changed & self.now().occupied()).into_iter().collect();
        self.rng.shuffle(&mut leaving);
        leaving.into_iter().for_each(|square| self.put(square, None));
        for square in rests {
            self.put(square, rester);
            self.put(square, None);
        }
        (changed & goal.occupied())
            .into_iter()
            .for_each(|square| self.put(square, goal.get(square)));
    }

    fn make<R: Rules>(&mut self, position: &mut Position<R>, mv: Move) {
        position.play_unchecked(mv);
        let mut rests = Bitboard::EMPTY;
        if self.rng.f32() < self.habits.slide && mv.castling_side().is_none() {
            rests = self.rng.choice(attacks::between(mv.from(), mv.to())).into_iter().collect();
        }
        // The pawn itself stands on the last rank until its queen is found.
        if mv.promotion().is_some() && position.placement().occupied().contains(mv.to()) {
            rests |= mv.to();
        }
        self.arrange(position.placement(), rests, Some(mv.piece()));
    }

    /// Plays a move, with whatever goes before it. The first few moves are left in peace.
    pub(super) fn play<R: Rules>(&mut self, mut position: Position<R>, mv: Move) {
        let (pieces, habits) = (*position.placement(), self.habits);
        let own = self.rng.choice(pieces.color(position.turn()) & !pieces.role(Role::King));
        if self.rng.f32() < habits.adjust
            && let Some(square) = self.rng.choice(pieces.occupied())
        {
            self.put(square, None);
            self.put(square, pieces.get(square));
        }
        if self.rng.f32() < habits.slip
            && let (Some(from), Some(to)) = (own, self.rng.choice(!pieces.occupied()))
            && let Some(piece) = pieces.get(from)
        {
            let mut wrong = pieces;
            wrong.clear(from.into());
            wrong.set(to, piece);
            self.arrange(&wrong, Bitboard::EMPTY, None);
            self.arrange(&pieces, Bitboard::EMPTY, None);
        }
        if self.rng.f32() < habits.takeback {
            let (mut detour, mut way_back) = (position, Vec::new());
            while way_back.len() < self.rng.usize(1..=5)
                && let Some(mv) = random_move(&detour, self.rng)
            {
                way_back.push(*detour.placement());
                self.make(&mut detour, mv);
            }
            way_back.iter().rev().for_each(|board| self.arrange(board, Bitboard::EMPTY, None));
        }
        self.make(&mut position, mv);
    }

    /// Puts the kings on these squares.
    pub(super) fn signal(&mut self, squares: [Square; 2]) {
        let mut goal = self.now();
        goal.clear(goal.role(Role::King));
        Color::ALL
            .into_iter()
            .zip(squares)
            .for_each(|(color, square)| goal.set(square, Piece::new(color, Role::King)));
        self.arrange(&goal, Bitboard::EMPTY, None);
    }
}
