//! What stands on the board from moment to moment while people handle the pieces.

use board_core::{Bitboard, Color, Move, Piece, Placement, Position, Role, Rules, Square, attacks};
use fastrand::Rng;
use move_recorder::Clock;

use crate::player::{beginners_move, random_move};

/// What the players are like. All but the first are probabilities.
#[derive(Clone, Copy, Debug)]
pub(super) struct Habits {
    /// The mean seconds for a move.
    pub(super) thinking: f64,
    /// For each move. A slip is an illegal move that is put right.
    pub(super) slide: f32,
    pub(super) adjust: f32,
    pub(super) takeback: f32,
    pub(super) slip: f32,
    pub(super) forget_clock: f32,
    /// For each game: that the board is turned round during it, and what follows it.
    pub(super) turn: f32,
    pub(super) signal: f32,
    pub(super) analysis: f32,
    pub(super) change_ends: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Moment {
    /// The board is like this, with a hand at this square.
    Handled(Placement, Square),
    /// The hand has left.
    Still(Placement),
    Clock(Clock),
    /// From now on the device sees the board from the other side.
    Turn,
}

pub(super) struct Hands<'a> {
    pub(super) moments: Vec<(f64, Moment)>,
    pub(super) time: f64,
    pub(super) habits: Habits,
    pub(super) rng: &'a mut Rng,
    board: Placement,
}

impl<'a> Hands<'a> {
    pub(super) fn new(board: Placement, habits: Habits, rng: &'a mut Rng) -> Self {
        Self { moments: vec![(0.0, Moment::Still(board))], time: 0.0, habits, rng, board }
    }

    pub(super) fn chance(&mut self, probability: f32) -> bool {
        self.rng.f32() < probability
    }

    /// Lets this many seconds pass on average, and at least a third of them.
    pub(super) fn wait(&mut self, seconds: f64) {
        self.time += seconds * (1.0 - 2.0 * (1.0 - self.rng.f64()).ln()) / 3.0;
    }

    fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.board.clear(square.into());
        piece.into_iter().for_each(|piece| self.board.set(square, piece));
        self.wait(0.45);
        self.moments.push((self.time, Moment::Handled(self.board, square)));
    }

    fn let_go(&mut self) {
        self.wait(0.3);
        self.moments.push((self.time, Moment::Still(self.board)));
    }

    /// Brings the board to `goal`: the pieces in the way are lifted in any order, then all set down.
    /// One may rest on some squares on its way.
    fn arrange(&mut self, goal: &Placement, rests: Bitboard, rester: Option<Piece>) {
        let changed = self.board.difference(goal);
        let mut leaving: Vec<_> = (changed & self.board.occupied()).into_iter().collect();
        self.rng.shuffle(&mut leaving);
        leaving.into_iter().for_each(|square| self.put(square, None));
        for square in rests {
            self.put(square, rester);
            self.put(square, None);
        }
        for square in changed & goal.occupied() {
            self.put(square, goal.get(square));
        }
        self.let_go();
    }

    /// Brings the board to `goal` a piece at a time, with each taken from wherever one is astray.
    pub(super) fn set_up(&mut self, goal: &Placement) {
        while let Some(square) = self.rng.choice(self.board.difference(goal)) {
            let wanted = goal.get(square);
            if self.board.get(square).is_some() {
                self.put(square, None);
            }
            if let Some(piece) = wanted {
                let astray =
                    self.board.difference(goal) & self.board.pieces(piece.color, piece.role);
                astray.first().into_iter().for_each(|from| self.put(from, None));
                self.put(square, wanted);
            }
        }
        self.let_go();
    }

    fn make<R: Rules>(&mut self, position: &mut Position<R>, mv: Move) {
        position.play_unchecked(mv);
        let mut rests = Bitboard::EMPTY;
        if self.chance(self.habits.slide) && mv.castling_side().is_none() {
            rests = self.rng.choice(attacks::between(mv.from(), mv.to())).into_iter().collect();
        }
        // The pawn itself stands on the last rank until its queen is found.
        if mv.promotion().is_some() && position.placement().occupied().contains(mv.to()) {
            rests |= mv.to();
        }
        self.arrange(position.placement(), rests, Some(mv.piece()));
    }

    /// Plays a move, with whatever goes before it.
    pub(super) fn play<R: Rules>(&mut self, mut position: Position<R>, mv: Move) {
        let pieces = *position.placement();
        if self.chance(self.habits.adjust)
            && let Some(square) = self.rng.choice(pieces.occupied())
        {
            self.put(square, None);
            self.put(square, pieces.get(square));
        }
        if self.chance(self.habits.slip)
            && let Some(from) =
                self.rng.choice(pieces.color(position.turn()) & !pieces.role(Role::King))
            && let Some(to) = self.rng.choice(!pieces.occupied())
            && let Some(piece) = pieces.get(from)
        {
            let mut wrong = pieces;
            wrong.clear(from.into());
            wrong.set(to, piece);
            self.arrange(&wrong, Bitboard::EMPTY, None);
            self.wait(4.0);
            self.arrange(&pieces, Bitboard::EMPTY, None);
        }
        if self.chance(self.habits.takeback) {
            self.try_out(position, random_move);
        }
        self.make(&mut position, mv);
    }

    /// Plays a few moves and takes them back.
    fn try_out<R: Rules>(
        &mut self,
        mut position: Position<R>,
        choose: fn(&Position<R>, &mut Rng) -> Option<Move>,
    ) {
        let mut way_back = Vec::new();
        while way_back.len() < self.rng.usize(1..=5)
            && let Some(mv) = choose(&position, self.rng)
        {
            way_back.push(*position.placement());
            self.make(&mut position, mv);
            self.wait(3.0);
        }
        for board in way_back.iter().rev() {
            self.arrange(board, Bitboard::EMPTY, None);
        }
    }

    /// Plays on from a position as people do after a game, with many a second thought.
    pub(super) fn analyse<R: Rules>(&mut self, mut position: Position<R>) {
        for _ in 0..self.rng.usize(2..12) {
            if self.chance(0.3) {
                self.try_out(position, beginners_move);
            }
            let Some(mv) = beginners_move(&position, self.rng) else { return };
            self.wait(3.0);
            self.make(&mut position, mv);
        }
    }

    /// Puts the kings on these squares.
    pub(super) fn signal(&mut self, squares: [Square; 2]) {
        let mut goal = self.board;
        goal.clear(goal.role(Role::King));
        for (color, square) in Color::ALL.into_iter().zip(squares) {
            goal.set(square, Piece::new(color, Role::King));
        }
        self.arrange(&goal, Bitboard::EMPTY, None);
    }
}
