//! The noise model: what each thing that a device or a hand does costs, as -ln of its probability.

mod estimate;

use board_core::{Bitboard, Move, Placement, Rules};

use super::history::Trail;
use super::mismatch::Mismatch;

/// The most plies from one board to the next: a gap of four, and the move that is seen.
pub(super) const MOST_PLIES: usize = 5;

/// What a missed and a stray square cost on a board that something covers.
const COVERED: [f32; 2] = [0.9, 4.5];

/// With more squares missed than this, they are not pieces in a player's hand.
const MOST_LIFTED: u32 = 4;

#[derive(Clone, Debug)]
pub(super) struct Noise {
    /// A new error, of each of [`Mismatch::kinds`].
    fresh: [f32; Mismatch::KINDS],
    /// An error, missed or stray, that is still there on the next board; and one that is gone.
    lasting: [f32; 2],
    healed: [f32; 2],
    /// How much less likely a piece is to be read rightly than an empty square.
    piece: f32,
    /// That something covers part of a board.
    covered: f32,
    /// That the moving piece, and the captured one, was not seen lifted first, and that it was.
    /// A lift has already been paid for as a missed square, so its cost is a refund.
    lifts: [[f32; 2]; 2],
    /// That 0, 1, 2, ... plies are played between two different boards.
    pub(super) plies: [f32; MOST_PLIES + 1],
    /// That a piece that seemed to have moved goes on to another square.
    pub(super) amend: f32,
    pub(super) takeback: f32,
    /// The mean number of missed and of stray squares on a board.
    expected: [f32; 2],
}

/// What a hypothesis had wrong on the last board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Memory {
    missed: Bitboard,
    strays: Bitboard,
    /// Those of them that read the same on this board.
    stale: Bitboard,
    pub(super) lifted: Bitboard,
}

impl Memory {
    pub(super) fn new<R: Rules>(last: &Trail<R>, changed: Bitboard) -> Self {
        let lifted = if last.lifted.len() <= MOST_LIFTED { last.lifted } else { Bitboard::EMPTY };
        Self {
            missed: last.errors.missed,
            strays: last.errors.strays(),
            stale: last.errors.all() & !changed,
            lifted,
        }
    }

    /// Those of the pieces `missed` now that were seen standing, and have not been `touched` since.
    pub(super) fn still_lifted(&self, missed: Bitboard, touched: Bitboard) -> Bitboard {
        missed & !touched & (self.lifted | !self.missed)
    }

    pub(super) fn fresh(&self, squares: Bitboard) -> Bitboard {
        squares & !self.stale
    }
}

impl Noise {
    /// The cost of seeing a board with these errors, when `touched` squares have changed since the
    /// last. The second figure is what it would be if the board could not be covered.
    #[inline(always)]
    pub(super) fn board(
        &self,
        errors: &Mismatch,
        truth: &Placement,
        memory: &Memory,
        touched: Bitboard,
    ) -> (f32, f32) {
        let count = |squares: Bitboard| squares.len() as f32;
        let (mut cost, mut saving) = (self.piece * count(truth.occupied() & !errors.all()), 0.0);
        if errors.all().any() {
            for (kind, squares) in errors.kinds().into_iter().enumerate() {
                let fresh = count(squares & !memory.stale);
                cost += fresh * self.fresh[kind];
                saving += fresh * (self.fresh[kind] - COVERED[kind.min(1)]).max(0.0);
            }
            cost += self.lasting[0] * count(errors.missed & memory.stale)
                + self.lasting[1] * count(errors.strays() & memory.stale);
        }
        let healed = !(errors.all() & memory.stale | touched);
        cost += self.healed[0] * count(memory.missed & healed)
            + self.healed[1] * count(memory.strays & healed);
        (cost - (saving - self.covered).max(0.0), cost)
    }

    /// The cost of a move, given which pieces were seen lifted. Only the `first` move after a
    /// board could have been seen so.
    #[inline(always)]
    pub(super) fn hands(&self, mv: Move, touched: Bitboard, lifted: Bitboard, first: bool) -> f32 {
        let cost = |hand: usize, is_lifted: bool| {
            if is_lifted || first { self.lifts[hand][usize::from(is_lifted)] } else { 0.0 }
        };
        let others = touched & lifted & !Bitboard::from(mv.from());
        let second = match others.len() {
            0 if mv.is_capture() => cost(1, false),
            count => count as f32 * cost(1, true),
        };
        cost(0, lifted.contains(mv.from())) + second
    }

    /// The most that lifts could take off a move's cost.
    pub(super) fn most_refund(&self, lifted: Bitboard) -> f32 {
        -self.lifts[0][1].min(self.lifts[1][1]).min(0.0) * lifted.len() as f32
    }

    /// About what a move costs in errors if no board shows it, and so the most that it can explain.
    pub(super) fn unseen_move(&self) -> f32 {
        self.fresh[0] + self.fresh[1]
    }

    /// The cost of a board on which nothing is wrong.
    pub(super) fn floor(&self, truth: &Placement) -> f32 {
        self.piece * truth.occupied().len() as f32
    }

    /// A little more than a frame costs, move and all, when the reading is right.
    pub(super) fn ordinary_frame(&self) -> f32 {
        8.0 + 32.0 * self.piece
            + self.expected[0] * self.fresh[0]
            + self.expected[1] * self.fresh[1]
    }

    /// Whether stray squares are so rare that a single one means something.
    pub(super) fn is_quiet(&self) -> bool {
        self.expected[1] < 0.2
    }

    /// The most wrong squares that a board of this log ordinarily has.
    pub(super) fn tolerance(&self) -> u32 {
        let expected = self.expected[0] + self.expected[1];
        if self.is_quiet() { 0 } else { (expected + 3.0 * expected.sqrt()) as u32 }
    }

    /// How unlikely so many stray squares are on one board: about -ln of the Poisson tail.
    pub(super) fn surprise(&self, strays: u32) -> f32 {
        let (count, mean) = (strays as f32, self.expected[1]);
        if count > mean { count * (count / mean).ln() - count + mean } else { 0.0 }
    }
}
