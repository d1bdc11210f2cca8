//! Pictures that a phone has sent late. Each counts from when it was taken, so one that is older than a result or a
//! round's start comes before that, although its number is higher.

use std::collections::BTreeMap;

/// By the snapshot of each such picture, the last number before the first change that it missed. A device sends its
/// pictures in order, so these never fall.
#[derive(Debug, Default)]
pub(crate) struct Backlog(BTreeMap<u64, u64>);

impl Backlog {
    pub(super) fn note(&mut self, snapshot: u64, taken_after: u64) {
        self.0.insert(snapshot, taken_after);
    }

    /// The number that a snapshot would have had if it had come at once.
    pub(crate) fn taken_at(&self, snapshot: u64) -> u64 {
        let next_late = self.0.range(snapshot..).next();
        next_late.map_or(snapshot, |(_, &taken_after)| snapshot.min(taken_after))
    }

    /// The last of its snapshots that was taken before a change, at which a number was the `last`.
    pub(crate) fn reach(&self, last: u64) -> u64 {
        let late = self.0.range(last..).take_while(|&(_, &taken_after)| taken_after <= last);
        late.last().map_or(last, |(&snapshot, _)| snapshot)
    }
}
