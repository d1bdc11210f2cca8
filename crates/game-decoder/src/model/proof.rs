//! Which sensors have shown that they work, and what a reading pays for doubting the others.
//!
//! One that has never sensed a piece may be dead, and one that has never missed one may be stuck. A
//! reading that disagrees with such a sensor pays as for any misread, until that comes to the price of a
//! faulty sensor. The rest is waived, since one fault explains it all. The first change of the square
//! refutes the fault, and what was waived is then paid. Each further fault is far dearer, or any game could
//! be made to fit.

use board_core::observation::Cells;
use board_core::{Bitboard, Placement};

use super::{Entry, Model, assumed};
use crate::Orientation;

/// The squares are as the device writes them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Proof {
    pub(crate) seen_full: Bitboard,
    pub(crate) seen_empty: Bitboard,
}

impl Proof {
    pub(super) fn see(&mut self, cells: &Cells) {
        self.seen_full |= cells.occupied();
        self.seen_empty |= !(cells.occupied() | cells.unknown);
    }

    /// The squares that have only ever read one way.
    pub(crate) fn unproven(&self) -> Bitboard {
        self.seen_full ^ self.seen_empty
    }
}

/// A sensor that may be faulty. The default is none.
#[derive(Clone, Copy, Debug, Default)]
struct Suspect {
    /// Its square as the device writes it, which stays the same when the players change ends.
    square: Bitboard,
    /// What disagreeing with it would have cost as misreads.
    charged: f32,
}

/// The sensors that one reading of the sitting takes to be faulty.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Suspicion {
    /// The most charged comes first.
    suspects: [Suspect; 3],
    waived: f32,
}

impl Suspicion {
    /// Takes the latest frame, with these pieces on the board, and returns what that adds to the usual cost.
    pub(crate) fn see(&mut self, model: &Model, pieces: &Placement, view: Orientation) -> f32 {
        let unproven = model.device.proof.unproven();
        let seen = view.all_meant(model.emission.cells.occupied());
        let wrong = (seen ^ pieces.occupied()) & view.all_meant(unproven);
        if wrong.is_empty() && self.suspects[0].square.is_empty() {
            return 0.0;
        }
        for suspect in self.suspects.iter_mut().filter(|each| (each.square & unproven).is_empty()) {
            *suspect = Suspect::default();
        }
        for square in wrong {
            let entry = Entry::new(pieces, square, view);
            let cost = model.standing.at(entry) + model.emission.arrival.at(entry);
            self.charge(view.written(square).into(), cost);
        }
        self.suspects.sort_by(|a, b| b.charged.total_cmp(&a.charged));

        let mut price = model.device.costs.faulty_sensor;
        let mut waived = 0.0;
        for suspect in &self.suspects {
            waived += (suspect.charged - price).max(0.0);
            price += assumed::ANOTHER_FAULT;
        }
        std::mem::replace(&mut self.waived, waived) - waived
    }

    /// Adds to what a sensor has cost, if it is a suspect or there is room for another.
    fn charge(&mut self, square: Bitboard, cost: f32) {
        let place = |square| self.suspects.iter().position(|each| each.square == square);
        if let Some(index) = place(square).or(place(Bitboard::EMPTY)) {
            self.suspects[index] = Suspect { square, charged: self.suspects[index].charged + cost };
        }
    }
}

#[cfg(test)]
mod tests {
    use board_core::Square;
    use board_core::observation::Observation;

    use super::*;
    use crate::model::{Costs, Device};

    /// A reading that has the initial position, on a board where h7 has long been dead.
    struct Reading {
        model: Model,
        suspicion: Suspicion,
        time: f64,
    }

    impl Reading {
        fn new() -> Self {
            let starts = [Placement::INITIAL].into_iter();
            let model = Model::new(Device::new(Costs::default()), starts, Orientation::WHITE);
            let mut reading = Self { model, suspicion: Suspicion::default(), time: 0.0 };
            for lifted in [Square::A2, Square::B2].repeat(10) {
                reading.see(&Placement::INITIAL, Orientation::WHITE, [Square::H7, lifted]);
            }
            assert!(reading.suspicion.waived > 5.0, "{:?}", reading.suspicion);
            reading
        }

        /// Takes a board that lacks two of these pieces, and returns what the suspicion adds.
        fn see(&mut self, pieces: &Placement, view: Orientation, unsensed: [Square; 2]) -> f32 {
            let mut cells = view.write(&(*pieces).into());
            cells.pieces.clear(unsensed.into_iter().collect());
            self.time += 60.0;
            self.model.see(&Observation::from(cells).with_time(self.time));
            self.suspicion.see(&self.model, pieces, view)
        }
    }

    #[test]
    fn a_dead_sensor_stays_where_it_is_when_the_players_change_ends() {
        let unsensed = [Square::H7, Square::C2];
        assert!(Reading::new().see(&Placement::INITIAL, Orientation::BLACK, unsensed) <= 0.0);
    }

    #[test]
    fn a_second_suspect_does_not_refute_the_first() {
        let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR".parse().unwrap();
        let mut reading = Reading::new();
        assert!(reading.see(&after_e4, Orientation::WHITE, [Square::H7, Square::E4]) <= 0.0);
        assert!(reading.see(&after_e4, Orientation::WHITE, [Square::H7, Square::A2]) <= 0.0);
    }

    #[test]
    fn what_was_waived_is_paid_once_the_sensor_works() {
        let mut reading = Reading::new();
        let waived = reading.suspicion.waived;
        let added = reading.see(&Placement::INITIAL, Orientation::WHITE, [Square::A2, Square::B2]);
        assert_eq!(added, waived);
    }
}
