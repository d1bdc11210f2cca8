//! Pieces in the hand. A reading of the sitting holds those that have been lifted, until they are moved, taken
//! or put back. Lifting is cheap and putting back is dear, so a lift speaks for a move of its piece.

use board_core::observation::Cells;
use board_core::{Bitboard, Move, Piece, Placement, Role, Square, attacks};

use super::device::Device;
use super::emission::Emission;
use super::rate::cost_of;
use super::table::Entry;
use super::{Model, assumed};
use crate::Orientation;
use crate::class::EMPTY;

/// The lifts that the latest frames show. Squares are as the device writes them.
#[derive(Clone, Debug)]
pub(crate) struct Hands {
    /// The squares that have gone empty on this frame, and those that have filled.
    pub(super) vanished: Bitboard,
    appeared: Bitboard,
    /// Those that have long been empty.
    long_empty: Bitboard,
    /// Those that have been empty for longer than a hand waits for another's move.
    left_behind: Bitboard,
    occupied: Bitboard,
    /// The squares that were empty on the frame before.
    was_empty: Bitboard,
    /// For how many frames each square has been as full or as empty as it is.
    frames: [u8; 64],
    /// What it costs that a piece is lifted from each square that has gone empty, and then that it is put back.
    lifting: [f32; 64],
    putting_back: [f32; 64],
    /// What it costs that the device shows a piece on its way, and by how much that can be likelier than a misread.
    seen_moving: f32,
    most_gain: f32,
    /// What it costs that the piece which moves was not seen lifted, and the one which is taken.
    unseen_mover: f32,
    unseen_victim: f32,
}

/// What the players hold, by one reading of the sitting.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hand {
    /// The squares that the pieces were lifted from.
    pub(crate) held: Bitboard,
    /// The squares that they have been slid over.
    pub(crate) trail: Bitboard,
    /// The squares that they rest on.
    pub(crate) resting: Bitboard,
}

/// What the hands of one reading have done by the end of a frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Handling {
    pub(crate) hand: Hand,
    /// What that changes in the cost of the frame.
    pub(crate) cost: f32,
}

impl Default for Hands {
    fn default() -> Self {
        Self {
            vanished: Bitboard::EMPTY,
            appeared: Bitboard::EMPTY,
            long_empty: Bitboard::EMPTY,
            left_behind: Bitboard::EMPTY,
            occupied: Bitboard::EMPTY,
            was_empty: Bitboard::EMPTY,
            frames: [u8::MAX; 64],
            lifting: [0.0; 64],
            putting_back: [0.0; 64],
            seen_moving: 0.0,
            most_gain: 0.0,
            unseen_mover: 0.0,
            unseen_victim: 0.0,
        }
    }
}

impl Hands {
    pub(super) fn see(&mut self, emission: &Emission, device: &Device) {
        let occupied = emission.cells.occupied();
        self.vanished = self.occupied & !occupied & !emission.cells.unknown;
        self.was_empty = !self.occupied;
        self.appeared = occupied & !self.occupied;
        self.occupied = occupied;
        self.frames.iter_mut().for_each(|frames| *frames = frames.saturating_add(1));
        for square in self.vanished | self.appeared {
            self.frames[square.index()] = 0;
        }
        let frames = |square: Square| self.frames[square.index()];
        self.long_empty = (!occupied).filter(|square| frames(square) >= assumed::LIFT_FRAMES);

        self.left_behind = emission.empty_for(assumed::HAND_SECONDS);

        let [any, mover, victim] = device.lift_chances();
        self.seen_moving = cost_of(mover);
        self.most_gain = cost_of(any / mover);
        self.unseen_mover = cost_of((1.0 - mover) / (1.0 - any));
        self.unseen_victim = cost_of((1.0 - victim) / (1.0 - any));
        for square in self.vanished {
            // A piece that is lifted and put back is one that was missed.
            let arrival = emission.arrival.0[square.index()];
            let missed = arrival.greatest() - arrival[EMPTY];
            let lifting = self.seen_moving.max(missed - self.most_gain).min(missed);
            self.lifting[square.index()] = lifting;
            self.putting_back[square.index()] = missed - lifting;
        }
    }

    /// Says that no lift before this frame could have been seen.
    pub(super) fn expect_no_lifts(&mut self) {
        self.unseen_mover = 0.0;
        self.unseen_victim = 0.0;
    }

    /// Goes on to a frame with no new board.
    pub(super) fn wait(&mut self) {
        self.vanished = Bitboard::EMPTY;
        self.was_empty = !self.occupied;
        self.appeared = Bitboard::EMPTY;
    }

    /// What it costs that some pieces leave the hand with no move.
    #[inline(always)]
    pub(crate) fn put_back(&self, held: Bitboard, view: Orientation) -> f32 {
        held.into_iter().map(|square| self.putting_back[view.written(square).index()]).sum()
    }
}

/// The squares that a piece may slide over on its way from another.
fn passes_over(piece: Piece, from: Square, full: Bitboard) -> Bitboard {
    match piece.role {
        Role::Knight | Role::King => Bitboard::EMPTY,
        Role::Pawn => attacks::king(from) & Bitboard::file(from.file()),
        _ => attacks::of(piece, from, full),
    }
}

impl Model {
    /// Ends a frame for a position of which some `pieces` were `held`, and whose `touched` squares have just
    /// changed. Those that are seen again have been put back, and those that have just gone may have been lifted.
    #[inline(always)]
    pub(crate) fn handle(
        &self,
        pieces: &Placement,
        hand: Hand,
        touched: Bitboard,
        view: Orientation,
    ) -> Handling {
        let hands = &self.hands;
        let gone = view.all_meant(hands.vanished) & pieces.occupied() & !touched;
        let resting = hand.resting & view.all_meant(hands.occupied);
        // A piece is not left on its way while another is picked up, nor held still for long.
        let stale = if resting.any() && gone.any() {
            Bitboard::FULL
        } else if hand.trail.any() {
            Bitboard::EMPTY
        } else {
            hands.long_empty
        };
        let back = hand.held & view.all_meant(hands.occupied | stale);
        let mut held = hand.held & !back;
        let mut cost = hands.put_back(back, view);
        if (held | gone).len() <= assumed::MOST_HELD {
            for square in gone {
                let entry = Entry::new(pieces, square, view);
                let missed = self.emission.arrival.at(entry);
                if hands.lifting[entry.square] + assumed::NEGLIGIBLE < missed {
                    held |= square;
                    cost += hands.lifting[entry.square] - missed;
                }
            }
        }
        Handling { hand: Hand { held, resting, ..hand }, cost }
    }

    /// Takes the strays of this frame for pieces on their way, where that is cheaper: those of a position's `pieces`
    /// that are held, or that their squares do not sense.
    pub(crate) fn rest(
        &self,
        pieces: &Placement,
        mut hand: Hand,
        seen: &Cells,
        view: Orientation,
    ) -> Handling {
        let (hands, costs) = (&self.hands, &self.device.costs);
        let unsensed = view.all_meant(hands.long_empty) & !hand.held;
        let movable = (hand.held | unsensed) & pieces.occupied() & !seen.occupied();
        let mut cost = 0.0;
        for square in view.all_meant(hands.appeared) & !pieces.occupied() {
            let way = |from: Square| {
                let piece = pieces.get(from).filter(|&piece| seen.get(square).fits(Some(piece)))?;
                let slides = passes_over(piece, from, pieces.occupied()).contains(square);
                let way = if slides { costs.slides_over } else { costs.rests_on_its_way };
                let lift = if unsensed.contains(from) { assumed::UNSENSED_LIFT } else { 0.0 };
                Some((hands.seen_moving + lift + way, slides))
            };
            let Some((price, slides)) =
                movable.into_iter().filter_map(way).min_by(|a, b| a.0.total_cmp(&b.0))
            else {
                continue;
            };
            let stray = self.emission.arrival.at(Entry::new(pieces, square, view));
            let price = price.max(stray - 2.0 * hands.most_gain);
            if price + if slides { costs.rests_on_its_way - costs.slides_over } else { 0.0 } < stray
            {
                cost += price - stray;
                hand.resting |= square;
                if slides {
                    hand.trail |= square;
                }
            }
        }
        Handling { hand, cost }
    }

    /// What is still held after a move that has `changed` some squares. A hand does not wait long for that.
    #[inline(always)]
    pub(crate) fn after_move(&self, hand: Hand, changed: Bitboard, view: Orientation) -> Handling {
        let held = hand.held & !changed;
        let back = held & view.all_meant(self.hands.left_behind);
        Handling {
            hand: Hand { held: held & !back, ..Hand::default() },
            cost: self.hands.put_back(back, view),
        }
    }

    /// What it costs that a hand lets go of all that it holds.
    pub(crate) fn letting_go(&self, hand: Hand, view: Orientation) -> f32 {
        self.hands.put_back(hand.held, view) + self.detour(hand.trail)
    }

    /// What it adds that so many squares of a trail lie on the way of no move.
    #[inline(always)]
    pub(crate) fn detour(&self, trail: Bitboard) -> f32 {
        let costs = &self.device.costs;
        (costs.rests_on_its_way - costs.slides_over) * trail.len() as f32
    }

    /// What the hands add to the first move after a frame, which leads to the pieces `after`.
    #[inline(always)]
    pub(crate) fn moving(
        &self,
        mv: Move,
        after: &Placement,
        Hand { held, trail, .. }: Hand,
        view: Orientation,
    ) -> f32 {
        let (hands, costs) = (&self.hands, &self.device.costs);
        let (from, to) = (view.written(mv.from()), view.written(mv.to()));
        // A square that reads wrongly costs no more than what would explain it.
        let explained = |square, price: f32| {
            (price - self.emission.fresh.at(Entry::new(after, square, view))).min(0.0)
        };
        let mut cost = self.detour(trail & !attacks::between(mv.from(), mv.to()));
        if !hands.was_empty.contains(from) {
            cost += hands.unseen_mover;
            if hands.appeared.contains(to) && hands.occupied.contains(from) {
                cost += explained(mv.from(), costs.seen_landing_first).max(-2.0 * hands.most_gain);
            }
        } else if held.contains(mv.from())
            && !hands.occupied.contains(to)
            && self.timing.press == Some(!mv.piece().color)
        {
            cost += explained(mv.to(), costs.lands_unseen);
        }
        if mv.captured_square().is_some_and(|victim| {
            !hands.was_empty.contains(view.written(victim)) && !held.contains(victim)
        }) {
            cost += hands.unseen_victim;
        }
        cost
    }
}
