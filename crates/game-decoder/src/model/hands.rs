//! Pieces in the air. A lifted piece is charged as a missed one, and the move that follows gets
//! that back. So a move of a lifted piece is cheap, and a lift that leads to nothing stays dear.

use board_core::observation::Cells;
use board_core::{Bitboard, Move, Placement, Square, attacks};

use super::device::Device;
use super::emission::Emission;
use super::rate::cost_of;
use super::{Costs, assumed};
use crate::Orientation;
use crate::class::EMPTY;

/// The lifts that the latest frames show. Squares are as the device writes them.
#[derive(Clone, Debug)]
pub(crate) struct Hands {
    /// The squares that have gone empty on this frame.
    pub(crate) vanished: Bitboard,
    /// The squares that are empty or were a moment ago, and those of them that have not been for long.
    pub(crate) lately_empty: Bitboard,
    pub(crate) lately_left: Bitboard,
    /// The squares that have filled on this frame, and those that did a moment ago.
    appeared: Bitboard,
    pub(crate) lately_filled: Bitboard,
    /// The squares that were full for a frame or two, a moment ago.
    grazed: Bitboard,
    occupied: Bitboard,
    /// The squares that were empty on the frame before.
    was_empty: Bitboard,
    /// For how many frames each square has been as full or as empty as it is.
    frames: [u8; 64],
    /// What a piece was charged when each square last went empty, and what none was when it filled.
    missed: [f32; 64],
    stray: [f32; 64],
    costs: Costs,
    mover: Lift,
    victim: Lift,
}

/// What it costs that a piece of a move was seen lifted, and that it was not.
#[derive(Clone, Copy, Debug, Default)]
struct Lift {
    seen: f32,
    unseen: f32,
    /// How much more a lift speaks for a move than for chance.
    most_refund: f32,
}

impl Hands {
    pub(super) fn new(costs: Costs) -> Self {
        Self {
            costs,
            vanished: Bitboard::EMPTY,
            lately_empty: Bitboard::EMPTY,
            lately_left: Bitboard::EMPTY,
            appeared: Bitboard::EMPTY,
            lately_filled: Bitboard::EMPTY,
            grazed: Bitboard::EMPTY,
            occupied: Bitboard::EMPTY,
            was_empty: Bitboard::EMPTY,
            frames: [u8::MAX; 64],
            missed: [0.0; 64],
            stray: [0.0; 64],
            mover: Lift::default(),
            victim: Lift::default(),
        }
    }

    pub(super) fn see(&mut self, emission: &Emission, device: &Device) {
        let occupied = emission.cells.occupied();
        let empty = !occupied & !emission.cells.unknown;
        self.vanished = self.occupied & empty;
        self.was_empty = !self.occupied;
        self.appeared = occupied & !self.occupied;
        self.occupied = occupied;
        for square in self.appeared {
            self.stray[square.index()] = emission.arrival.0[square.index()][EMPTY];
        }
        for square in self.vanished {
            let arrival = &emission.arrival.0[square.index()][EMPTY + 1..];
            self.missed[square.index()] = arrival.iter().copied().fold(0.0, f32::max);
        }
        self.grazed |= self.vanished.filter(|square| self.frames[square.index()] <= 1);
        self.frames.iter_mut().for_each(|frames| *frames = frames.saturating_add(1));
        for square in self.vanished | self.appeared {
            self.frames[square.index()] = 0;
        }
        let younger = |most: u8| Bitboard::FULL.filter(|square| self.frames[square.index()] < most);
        let refilled = occupied & younger(assumed::REFILL_FRAMES);
        self.lately_filled = occupied & younger(assumed::REFILL_FRAMES + 1) & !self.appeared;
        self.lately_empty = !occupied | refilled;
        self.lately_left = self.lately_empty & younger(assumed::LIFT_FRAMES);
        self.grazed &= empty & younger(assumed::LIFT_FRAMES);
        let [any, mover, victim] = device.lift_chances();
        let lift = |chance: f32| Lift {
            seen: cost_of(chance),
            unseen: cost_of((1.0 - chance) / (1.0 - any)),
            most_refund: cost_of(any / chance),
        };
        self.mover = lift(mover);
        self.victim = lift(victim);
    }

    /// Says that no lift before this frame could have been seen.
    pub(super) fn expect_no_lifts(&mut self) {
        self.mover.unseen = 0.0;
        self.victim.unseen = 0.0;
    }

    /// Goes on to a frame with no new board.
    pub(super) fn wait(&mut self) {
        self.vanished = Bitboard::EMPTY;
        self.was_empty = !self.occupied;
        self.lately_filled |= std::mem::take(&mut self.appeared);
    }

    /// The squares that have long read as empty. A piece that has landed off centre on one of them
    /// leaves it with no sign.
    #[inline(always)]
    fn unsensed(&self) -> Bitboard {
        self.lately_empty & !self.lately_left
    }

    /// What is given back for the strays of this frame that are pieces in a player's hand, resting
    /// on their way: those of a position's `pieces` that were `lifted`, or are not sensed at all.
    pub(crate) fn resting_refund(
        &self,
        pieces: &Placement,
        lifted: Bitboard,
        seen: &Cells,
        view: Orientation,
    ) -> f32 {
        let unsensed = pieces.occupied() & view.all_meant(self.unsensed());
        let mut refund = 0.0;
        for square in view.all_meant(self.appeared) & !pieces.occupied() {
            let may_be_one_of = |squares: Bitboard| {
                let mut missing = (squares & !seen.occupied()).into_iter();
                missing.any(|from| seen.get(square).fits(pieces.get(from)))
            };
            let lift = if may_be_one_of(lifted) {
                self.mover.seen
            } else if may_be_one_of(unsensed) {
                self.mover.seen + assumed::UNSENSED_LIFT
            } else {
                continue;
            };
            let charged = self.stray[view.written(square).index()];
            refund += (charged - self.costs.rests_on_its_way - lift)
                .clamp(0.0, 2.0 * self.mover.most_refund.max(0.0));
        }
        refund
    }

    #[inline(always)]
    fn refund_for(&self, square: Square, lift: Lift, view: Orientation) -> f32 {
        (self.missed[view.written(square).index()] - lift.seen)
            .clamp(0.0, lift.most_refund.max(0.0))
    }

    /// What is given back if all these lifted pieces turn out to have been moved.
    #[inline]
    pub(crate) fn refund(&self, lifted: Bitboard, view: Orientation) -> f32 {
        let in_the_air = lifted & !view.all_meant(self.occupied);
        in_the_air.into_iter().map(|square| self.refund_for(square, self.mover, view)).sum()
    }

    /// What is given back for the strays that a lifted piece has left along the line of its move.
    #[inline(always)]
    fn sliding_refund(&self, mv: Move, view: Orientation) -> f32 {
        let (from, to) = (view.written(mv.from()), view.written(mv.to()));
        let mut refund = 0.0;
        for square in attacks::between(from, to) & self.grazed {
            if self.frames[square.index()] < self.frames[from.index()] {
                let charged = self.stray[square.index()].min(self.costs.rests_on_its_way);
                refund +=
                    (charged - self.costs.slides_over).clamp(0.0, self.mover.most_refund.max(0.0));
            }
        }
        refund
    }

    /// The same for a piece that was not seen lifted, because its square did not sense it.
    #[inline(always)]
    pub(crate) fn unsensed_sliding_refund(&self, mv: Move, view: Orientation) -> f32 {
        let is_unsensed = self.unsensed().contains(view.written(mv.from()));
        if is_unsensed { self.sliding_refund(mv, view) } else { 0.0 }
    }

    /// The cost of a move, of whose squares these were `lifted`. Only the `first` move after a
    /// frame could have been seen under way.
    #[inline(always)]
    pub(crate) fn cost(
        &self,
        mv: Move,
        lifted: Bitboard,
        is_first: bool,
        view: Orientation,
    ) -> f32 {
        let mut cost = 0.0;
        if lifted.contains(mv.from()) && self.was_empty.contains(view.written(mv.from())) {
            cost -= self.refund_for(mv.from(), self.mover, view);
            if is_first {
                cost -= self.sliding_refund(mv, view);
            }
        } else if is_first && !self.was_empty.contains(view.written(mv.from())) {
            cost += self.mover.unseen;
            let to = view.written(mv.to());
            if self.lately_filled.contains(to) && !mv.is_capture() {
                cost -= (self.stray[to.index()] - self.costs.seen_landing_first)
                    .clamp(0.0, 2.0 * self.mover.most_refund.max(0.0));
            }
        }
        let others = lifted & !Bitboard::from(mv.from());
        for square in others {
            cost -= self.refund_for(square, self.victim, view);
        }
        if others.is_empty()
            && is_first
            && mv
                .captured_square()
                .is_some_and(|victim| !self.was_empty.contains(view.written(victim)))
        {
            cost += self.victim.unseen;
        }
        cost
    }
}
