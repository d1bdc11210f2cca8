//! The candidates for the next frame: merged by position, and cut to the best few.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use board_core::{Bitboard, Move, Position, Rules};

use super::doubt;
use super::history::{
    Act, Cost, Hypothesis, Line, Rival, Step, Trail, fingerprint, mix, move_word,
};
use super::mismatch::Mismatch;
use super::noise::Memory;
use super::tuning::BEAM_WIDTH;
use crate::Orientation;

/// For keys that are hashes already.
pub(super) type Prehashed = BuildHasherDefault<Identity>;

#[derive(Debug, Default)]
pub(super) struct Identity(u64);

impl Hasher for Identity {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.0 = mix(self.0, byte.into()));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

/// A hypothesis part of the way to the next frame: it may stop here, or play another move.
#[derive(Clone, Debug)]
pub(super) struct Origin<R: Rules> {
    pub(super) earlier: Option<Arc<Trail<R>>>,
    pub(super) line: Arc<Line<R>>,
    pub(super) view: Orientation,
    pub(super) act: Act,
    pub(super) plies: u8,
    /// Everything but the number of plies and the errors on the board.
    pub(super) cost: Cost,
    pub(super) memory: Memory,
    /// The squares that have changed on the way.
    pub(super) touched: Bitboard,
}

/// A way to reach the frame: an origin, and perhaps one more move with its prior.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<R: Rules> {
    pub(super) origin: usize,
    pub(super) last: Option<(Move, f32)>,
    pub(super) position: Position<R>,
    pub(super) errors: Mismatch,
    pub(super) cost: Cost,
    /// How many pins it has yet to reach. Those that differ in this do not compete.
    pub(super) unmet: usize,
}

#[derive(Debug)]
pub(super) struct Beam<R: Rules> {
    pub(super) origins: Vec<Origin<R>>,
    candidates: Vec<Candidate<R>>,
    by_position: HashMap<u64, usize, Prehashed>,
    /// Those that lost a merge narrowly, each with the index of the winner.
    losers: Vec<(usize, Candidate<R>)>,
    /// The index of the best candidate, for each number of unmet pins.
    best: Vec<Option<usize>>,
    margin: f32,
}

impl<R: Rules> Beam<R> {
    /// A beam that keeps what is within `margin` of the best.
    pub(super) fn new(margin: f32) -> Self {
        let by_position = HashMap::with_capacity_and_hasher(128, Prehashed::default());
        Self {
            origins: Vec::with_capacity(128),
            candidates: Vec::with_capacity(128),
            by_position,
            losers: Vec::new(),
            best: Vec::new(),
            margin,
        }
    }

    #[inline(always)]
    pub(super) fn best(&self, unmet: usize) -> Option<&Candidate<R>> {
        Some(&self.candidates[(*self.best.get(unmet)?)?])
    }

    pub(super) fn overall_best(&self) -> Option<&Candidate<R>> {
        (0..self.best.len())
            .filter_map(|unmet| self.best(unmet))
            .min_by(|a, b| a.cost.total.total_cmp(&b.cost.total))
    }

    /// The cost above which a candidate is of no interest.
    #[inline(always)]
    pub(super) fn limit(&self, unmet: usize) -> f32 {
        self.best(unmet).map_or(f32::INFINITY, |best| best.cost.total + self.margin)
    }

    pub(super) fn offer(&mut self, mut candidate: Candidate<R>) {
        let origin = &self.origins[candidate.origin];
        // Before a pin, lines of different lengths have different futures.
        let ply = if candidate.unmet > 0 {
            origin.line.ply + 1 + u32::from(candidate.last.is_some())
        } else {
            0
        };
        let key =
            mix(fingerprint(&candidate.position), u64::from(ply) << 8 | origin.view.index() as u64);
        let (unmet, total) = (candidate.unmet, candidate.cost.total);
        let index = match self.by_position.entry(key) {
            Entry::Vacant(entry) => {
                self.candidates.push(candidate);
                *entry.insert(self.candidates.len() - 1)
            }
            Entry::Occupied(entry) => {
                let holder = &mut self.candidates[*entry.get()];
                if total < holder.cost.total {
                    std::mem::swap(holder, &mut candidate);
                }
                if doubt::is_close(candidate.cost.minus(holder.cost)) {
                    self.losers.push((*entry.get(), candidate));
                }
                *entry.get()
            }
        };
        if self.best(unmet).is_none_or(|best| total < best.cost.total) {
            self.best.resize(self.best.len().max(unmet + 1), None);
            self.best[unmet] = Some(index);
        }
    }

    fn line(&self, candidate: &Candidate<R>, frame: usize) -> Arc<Line<R>> {
        let line = &self.origins[candidate.origin].line;
        candidate.last.map_or_else(
            || Arc::clone(line),
            |(mv, prior)| line.then(Step::Move(mv), candidate.position, frame, prior),
        )
    }

    /// The hypotheses that go on, best first, and what the best one cost.
    pub(super) fn survivors(mut self, frame: usize) -> (Vec<Hypothesis<R>>, f32) {
        let candidates = &self.candidates;
        let mut order: Vec<_> = (0..candidates.len())
            .filter(|&index| candidates[index].cost.total < self.limit(candidates[index].unmet))
            .collect();
        order.sort_by(|&a, &b| candidates[a].cost.total.total_cmp(&candidates[b].cost.total));
        // Each orientation has a beam's width to itself, since their games are twins for a while.
        let mut kept = vec![[0; Orientation::COUNT]; self.best.len()];
        order.retain(|&index| {
            let Candidate { unmet, origin, .. } = candidates[index];
            let count = &mut kept[unmet][self.origins[origin].view.index()];
            *count += 1;
            *count <= BEAM_WIDTH
        });
        self.losers.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.cost.total.total_cmp(&b.1.cost.total)));
        let best = order.first().map(|&index| candidates[index].cost).unwrap_or_default();
        let survivors = order.into_iter().map(|index| Hypothesis {
            trail: self.trail(index, frame),
            cost: candidates[index].cost.minus(best),
        });
        (survivors.collect(), best.total)
    }

    fn trail(&self, index: usize, frame: usize) -> Arc<Trail<R>> {
        let (winner, hash_of) = (&self.candidates[index], |trail: &Option<Arc<Trail<R>>>| {
            trail.as_ref().map_or(0, |trail| trail.rivals_hash)
        });
        let (origin, line) = (&self.origins[winner.origin], self.line(winner, frame));
        let (mut rivals, mut rivals_hash) = (Vec::<Rival<R>>::new(), hash_of(&origin.earlier));
        let losers = self.losers[self.losers.partition_point(|loser| loser.0 < index)..]
            .iter()
            .take_while(|loser| loser.0 == index);
        for (_, loser) in losers {
            let (from, margin) = (&self.origins[loser.origin], loser.cost.minus(winner.cost));
            let hash =
                loser.last.map_or(from.line.hash, |(mv, _)| mix(from.line.hash, move_word(mv)));
            // The same moves at other moments are no rival, unless they bring rivals of their own.
            let is_twin = hash == line.hash && hash_of(&from.earlier) == hash_of(&origin.earlier);
            if doubt::is_close(margin)
                && !is_twin
                && rivals.len() < doubt::MOST_RIVALS
                && rivals.iter().all(|rival| rival.line.hash != hash)
            {
                rivals.push(Rival {
                    earlier: from.earlier.clone(),
                    line: self.line(loser, frame),
                    margin,
                });
                if hash != line.hash {
                    rivals_hash = mix(rivals_hash, hash);
                }
            }
        }
        let (earlier, plies) =
            (origin.earlier.clone(), origin.plies + u8::from(winner.last.is_some()));
        let moved = origin.line.position.placement().difference(winner.position.placement());
        let lifted = origin.memory.still_lifted(winner.errors.missed, origin.touched | moved);
        Arc::new(Trail {
            earlier,
            frame,
            line,
            view: origin.view,
            act: origin.act,
            plies,
            errors: winner.errors,
            lifted,
            rivals,
            rivals_hash,
        })
    }
}
