//! How far the public may see.
//!
//! The delay is counted in the seconds for which a desk has run, each of which is a line of the journal. The time
//! of day plays no part, so a sleep, a restart, a clock that is set or a line that is lost can only lengthen it.

use std::collections::{HashMap, VecDeque};

use crate::pairings::Pairings;

/// How far the event had come at some time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Horizon {
    /// The last snapshot, and the last id of a ruling.
    pub(crate) snapshot: u64,
    pub(crate) ruling: u32,
    /// How many results the pairing files had given.
    pub(crate) listed: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Delay {
    /// There are none unless a delay has been asked for, which may be one of 0.
    pub(crate) seconds: Option<f64>,
    /// The journal has counted seconds for a delay that it does not name.
    pub(crate) is_lost: bool,
    /// How many seconds have been counted, and the number that the last had.
    count: u64,
    last_moment: f64,
    /// What has been released, and what is still to be, each with the count at which it was there.
    released: Horizon,
    coming: VecDeque<(u64, Horizon)>,
    /// For each seat whose row has a result, how many had one before it.
    listed: HashMap<String, usize>,
}

impl Delay {
    pub(crate) fn is_on(&self) -> bool {
        self.seconds > Some(0.0)
    }

    pub(super) fn set(&mut self, seconds: f64) {
        self.seconds = Some(seconds);
        self.is_lost = false;
    }

    pub(super) fn see_pairings(&mut self, pairings: &Pairings) {
        for seat in pairings.seats.iter().filter(|seat| seat.listed_result().is_some()) {
            let earlier = self.listed.len();
            self.listed.entry(seat.id.clone()).or_insert(earlier);
        }
    }

    pub(super) fn listed_results(&self) -> usize {
        self.listed.len()
    }

    /// Whether a seat's row had its result by a horizon.
    pub(super) fn was_listed(&self, seat: &str, horizon: Horizon) -> bool {
        self.listed.get(seat).is_some_and(|&earlier| earlier < horizon.listed)
    }

    /// The number of the next second, if anything is waiting for it.
    pub(super) fn next_moment(&self, present: Horizon) -> Option<f64> {
        (self.is_on() && self.released != present).then_some(self.last_moment + 1.0)
    }

    /// Counts a second. Its number only serves to count none twice.
    pub(super) fn note(&mut self, moment: f64, present: Horizon) {
        self.is_lost |= !self.is_on();
        if moment > self.last_moment {
            self.last_moment = moment;
            self.count += 1;
            if self.coming.back().is_none_or(|(_, noted)| *noted != present) {
                self.coming.push_back((self.count, present));
            }
        }
    }

    /// Releases what is old enough.
    pub(crate) fn release(&mut self) {
        let (count, seconds) = (self.count, self.seconds.unwrap_or(0.0));
        let is_old = |(then, _): &mut (u64, Horizon)| (count - *then) as f64 >= seconds;
        while let Some((_, horizon)) = self.coming.pop_front_if(is_old) {
            self.released = horizon;
        }
    }

    /// How far the public may see, unless that is all the way.
    pub(crate) fn horizon(&self) -> Option<Horizon> {
        self.is_on().then_some(self.released)
    }
}
