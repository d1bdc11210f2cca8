//! The candidates for the next frame: merged by their future, and cut to the best few of each kind.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use board_core::{Bitboard, Move, Position, Rules};

use super::limits;
use crate::Orientation;
use crate::hash::Prehashed;
use crate::model::Hand;

/// Hypotheses of one kind compete closely. Those of different kinds may be far apart for a while,
/// as when the pieces have been tidied away and the next game has not begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind {
    pub(super) activity: Activity,
    pub(super) view: Orientation,
    /// How many times its game has been set up anew.
    pub(super) set_ups: u32,
    /// How far it is from meeting the pins. It never crowds out one that is nearer.
    pub(super) owed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    Idle,
    Playing,
    Signalling,
    Analysing,
}

/// A way to reach the frame: an origin, and perhaps one more move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<R: Rules> {
    pub(super) origin: usize,
    pub(super) last: Option<(Move, Position<R>)>,
    pub(super) kind: Kind,
    /// Equal for candidates that have the same future.
    pub(super) key: u64,
    pub(super) hand: Hand,
    pub(super) unseen: Bitboard,
    pub(super) cost: f32,
    pub(super) misfit: f32,
}

impl<R: Rules> Candidate<R> {
    /// Its cost once the next few frames are paid for, by which candidates are ranked.
    #[inline(always)]
    pub(super) fn outlook(&self) -> f32 {
        self.cost + limits::FORESIGHT * self.misfit.max(0.0)
    }
}

/// A candidate that goes on, and those that it has narrowly beaten to its future.
pub(super) struct Survivor<R: Rules> {
    pub(super) winner: Candidate<R>,
    pub(super) losers: Vec<Candidate<R>>,
}

#[derive(Debug, Default)]
pub(super) struct Beam<R: Rules> {
    candidates: Vec<Candidate<R>>,
    by_key: HashMap<u64, usize, Prehashed>,
    /// Those that lost a merge, each with the index of the winner.
    losers: Vec<(usize, Candidate<R>)>,
    /// The best outlook of each kind, and the misfit that goes with it.
    best: Vec<Best>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    kind: Kind,
    pub(super) outlook: f32,
    pub(super) misfit: f32,
}

impl<R: Rules> Beam<R> {
    pub(super) fn best_of(&self, kind: Kind) -> Option<Best> {
        self.best.iter().find(|best| best.kind == kind).copied()
    }

    /// The best outlook of those that may crowd out this kind.
    pub(super) fn best_outlook(&self, kind: Kind) -> f32 {
        let rivals = self.best.iter().filter(|best| best.kind.owed <= kind.owed);
        rivals.map(|best| best.outlook).fold(f32::INFINITY, f32::min)
    }

    /// The outlook above which a candidate is of no interest.
    pub(super) fn limit(&self, kind: Kind) -> f32 {
        let mut limit = f32::INFINITY;
        for best in self.best.iter().filter(|best| best.kind.owed <= kind.owed) {
            let margin = match (kind.activity, best.kind.activity) {
                _ if best.kind == kind => limits::MARGIN,
                (Activity::Playing | Activity::Idle, other) if other != kind.activity => {
                    limits::PHASE_MARGIN
                }
                _ => limits::KIND_MARGIN,
            };
            limit = limit.min(best.outlook + margin);
        }
        limit
    }

    pub(super) fn offer(&mut self, mut candidate: Candidate<R>) {
        let Candidate { kind, misfit, .. } = candidate;
        let outlook = candidate.outlook();
        if outlook > self.limit(kind) {
            return;
        }
        match self.best.iter_mut().find(|best| best.kind == kind) {
            Some(best) if best.outlook <= outlook => {}
            Some(best) => *best = Best { kind, outlook, misfit },
            None => self.best.push(Best { kind, outlook, misfit }),
        }
        match self.by_key.entry(candidate.key) {
            Entry::Vacant(entry) => {
                entry.insert(self.candidates.len());
                self.candidates.push(candidate);
            }
            Entry::Occupied(entry) => {
                let holder = &mut self.candidates[*entry.get()];
                if outlook < holder.outlook() {
                    std::mem::swap(holder, &mut candidate);
                }
                if candidate.outlook() - holder.outlook() < limits::RIVAL_MARGIN {
                    self.losers.push((*entry.get(), candidate));
                }
            }
        }
    }

    /// Empties the beam, and returns the candidates that go on, best first. Of those that are more than
    /// `near` behind, only a few of each kind do.
    pub(super) fn take_survivors(&mut self, near: f32) -> Vec<Survivor<R>> {
        let mut order: Vec<_> = (0..self.candidates.len()).collect();
        order.sort_by(|&a, &b| {
            self.candidates[a].outlook().total_cmp(&self.candidates[b].outlook())
        });
        self.losers.sort_by_key(|(winner, _)| *winner);

        let mut counts = vec![0; self.best.len()];
        let mut survivors = Vec::new();
        for index in order {
            let winner = self.candidates[index];
            let Some(kind) = self.best.iter().position(|best| best.kind == winner.kind) else {
                continue;
            };
            counts[kind] += 1;
            if counts[kind] <= self.width(&winner, near)
                && winner.outlook() <= self.limit(winner.kind)
            {
                let first = self.losers.partition_point(|(of, _)| *of < index);
                let losers = self.losers[first..].iter().take_while(|(of, _)| *of == index);
                survivors
                    .push(Survivor { winner, losers: losers.map(|(_, loser)| *loser).collect() });
            }
        }
        self.candidates.clear();
        self.by_key.clear();
        self.losers.clear();
        self.best.clear();
        survivors
    }

    /// Among how many of the best of its kind a candidate must be.
    fn width(&self, candidate: &Candidate<R>, near: f32) -> usize {
        let behind = candidate.outlook() - self.best_outlook(candidate.kind);
        match candidate.kind.activity {
            Activity::Playing if behind <= near => limits::PLAYING_WIDTH,
            _ => limits::OTHER_WIDTH,
        }
    }
}

#[cfg(test)]
mod tests {
    use board_core::Standard;

    use super::*;

    fn candidate(activity: Activity, key: u64, cost: f32) -> Candidate<Standard> {
        let kind = Kind { activity, view: Orientation::WHITE, set_ups: 0, owed: 0 };
        Candidate {
            origin: 0,
            last: None,
            kind,
            key,
            hand: Hand::default(),
            unseen: Bitboard::EMPTY,
            cost,
            misfit: 0.0,
        }
    }

    #[test]
    fn a_game_and_an_idle_board_do_not_soon_crowd_each_other_out() {
        for (ahead, behind) in
            [(Activity::Playing, Activity::Idle), (Activity::Idle, Activity::Playing)]
        {
            let mut beam = Beam::default();
            beam.offer(candidate(ahead, 1, 0.0));
            beam.offer(candidate(behind, 2, limits::KIND_MARGIN + 1.0));
            beam.offer(candidate(Activity::Analysing, 3, limits::KIND_MARGIN + 1.0));
            let survivors = beam.take_survivors(limits::MARGIN);
            assert_eq!(survivors.iter().map(|each| each.winner.key).collect::<Vec<_>>(), [1, 2]);
        }
    }

    #[test]
    fn another_kind_may_fall_further_behind_and_equal_futures_merge() {
        let far = limits::MARGIN + 1.0;
        let mut beam = Beam::default();
        beam.offer(candidate(Activity::Playing, 1, 2.0));
        beam.offer(candidate(Activity::Playing, 2, far));
        beam.offer(candidate(Activity::Idle, 3, far));
        beam.offer(candidate(Activity::Playing, 1, 0.0));
        let survivors = beam.take_survivors(limits::MARGIN);
        let found: Vec<_> = survivors
            .iter()
            .map(|each| (each.winner.key, each.winner.cost, each.losers.len()))
            .collect();
        assert_eq!(found, [(1, 0.0, 1), (3, far, 0)]);
    }
}
