//! How far the public may see.
//!
//! The delay is counted in the seconds for which a desk has run, each of which is a line of the journal. The time
//! of day plays no part, so a sleep, a restart, a clock that is set or a line that is lost can only lengthen it.

use std::collections::VecDeque;

#[derive(Debug, Default)]
pub(crate) struct Delay {
    /// There are none unless a delay has been asked for, which may be one of 0.
    pub(crate) seconds: Option<f64>,
    /// The journal has counted seconds for a delay that it does not name.
    pub(crate) is_lost: bool,
    /// How many seconds have been counted, and the number that the last had.
    count: u64,
    last_moment: u64,
    /// The last snapshot or change that has been released; and later ones, each after the count at which it was there.
    released: u64,
    coming: VecDeque<(u64, u64)>,
}

impl Delay {
    pub(crate) fn is_on(&self) -> bool {
        self.seconds > Some(0.0)
    }

    pub(super) fn set(&mut self, seconds: f64) {
        self.seconds = Some(seconds);
        self.is_lost = false;
    }

    /// The number of the next second, if anything up to the `last` snapshot or change is waiting for it.
    pub(crate) fn next_moment(&self, last: u64) -> Option<u64> {
        (self.is_on() && self.released < last).then_some(self.last_moment.saturating_add(1))
    }

    /// Counts a second. Its number only serves to count none twice.
    pub(super) fn note(&mut self, moment: u64, last: u64) {
        self.is_lost |= !self.is_on();
        if moment > self.last_moment {
            self.last_moment = moment;
            self.count += 1;
            if self.coming.back().is_none_or(|&(_, noted)| noted < last) {
                self.coming.push_back((self.count, last));
            }
        }
    }

    /// The seconds that are left for what was there at a count.
    fn left(&self, then: u64) -> f64 {
        self.seconds.unwrap_or(0.0) - (self.count - then) as f64
    }

    /// Releases what is old enough.
    pub(crate) fn release(&mut self) {
        while let Some(&(_, last)) = self.coming.front().filter(|(then, _)| self.left(*then) <= 0.0)
        {
            self.released = last;
            self.coming.pop_front();
        }
    }

    /// The last snapshot or change that the public may see, unless it may see all.
    pub(crate) fn horizon(&self) -> Option<u64> {
        self.is_on().then_some(self.released)
    }

    /// For how many more seconds a snapshot or a change is held back.
    pub(crate) fn wait(&self, number: u64) -> f64 {
        let noted = self.coming.get(self.coming.partition_point(|&(_, last)| last < number));
        self.left(noted.map_or(self.count, |&(then, _)| then))
    }
}
