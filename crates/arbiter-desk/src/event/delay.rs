//! How far the public may see. Under a delay, the journal notes now and then what time it is, so that a
//! restart neither releases a move early nor holds it back again.

use std::collections::{HashMap, VecDeque};

use crate::pairings::Pairings;

/// The seconds between two such moments.
const PAUSE: f64 = 1.0;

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
    /// What has been released, and what is still to be, each with its seconds since 1970.
    released: Horizon,
    coming: VecDeque<(f64, Horizon)>,
    /// For each seat whose row has a result, how many had one before it.
    listed: HashMap<String, usize>,
}

impl Delay {
    pub(crate) fn is_on(&self) -> bool {
        self.seconds > Some(0.0)
    }

    /// Changes the delay. What the public has seen stays seen.
    pub(super) fn set(&mut self, seconds: f64, present: Horizon) {
        if !self.is_on() {
            self.released = present;
            self.coming.clear();
        }
        self.seconds = Some(seconds);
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

    /// Whether the journal should be told the time.
    pub(super) fn wants_moment(&self, time: f64, present: Horizon) -> bool {
        let (then, noted) =
            self.coming.back().copied().unwrap_or((f64::NEG_INFINITY, self.released));
        self.is_on() && noted != present && (time - then).abs() >= PAUSE
    }

    pub(super) fn note(&mut self, time: f64, present: Horizon) {
        self.coming.push_back((time, present));
    }

    /// Releases what is old enough at a time.
    pub(super) fn pass(&mut self, time: f64) {
        let limit = time - self.seconds.unwrap_or(0.0);
        while let Some((_, horizon)) = self.coming.pop_front_if(|(then, _)| *then <= limit) {
            self.released = horizon;
        }
    }

    /// How far the public may see, unless that is all the way.
    pub(crate) fn horizon(&self) -> Option<Horizon> {
        self.is_on().then_some(self.released)
    }
}
