//! Which moves have a rival that comes close.

use std::collections::{HashMap, HashSet};

use board_core::{Move, Rules, San};

use super::history::{Cost, Line, Rival, Trail, move_word};
use super::tuning::{CLOSE, TIE, TIE_BREAK};

/// The most rivals kept at one merge.
pub(super) const MOST_RIVALS: usize = 12;

/// Whether a reading that costs this much more than the best casts doubt on it: it is nearly as
/// likely, or the boards fit it as well and only the move prior is against it.
#[inline]
pub(super) fn is_close(margin: Cost) -> bool {
    (margin.total < CLOSE && margin.evidence() < TIE_BREAK)
        || (margin.evidence() < TIE && margin.total < TIE_BREAK)
}

/// A rival's move at some ply, if it has one there.
type Alternative = Option<(Move, San)>;

/// The doubtful steps of a line, by their hashes, each with its alternatives and their margins.
#[derive(Debug, Default)]
pub(super) struct Doubts(HashMap<u64, Vec<(f32, Alternative)>>);

impl Doubts {
    /// The doubts that `others`, and the rivals merged along the way, cast on `best`.
    pub(super) fn new<'a, R: Rules>(
        best: &Trail<R>,
        others: impl Iterator<Item = (&'a Trail<R>, Cost)>,
    ) -> Self {
        let mut doubts = Self::default();
        let mut visited: HashSet<_> = best.iter().map(std::ptr::from_ref).collect();
        for (other, margin) in others.filter(|(_, margin)| is_close(*margin)) {
            doubts.compare(&best.line, &other.line, margin);
            if other.line.hash == best.line.hash {
                doubts.follow(Some(other), margin, &mut visited);
            }
        }
        for node in best.iter() {
            doubts.weigh(node, Cost::default(), &mut visited);
        }
        doubts
            .0
            .values_mut()
            .for_each(|alternatives| alternatives.sort_by(|a, b| a.0.total_cmp(&b.0)));
        doubts
    }

    fn weigh<R: Rules>(
        &mut self,
        node: &Trail<R>,
        behind: Cost,
        visited: &mut HashSet<*const Trail<R>>,
    ) {
        for Rival { earlier, line, margin } in &node.rivals {
            let margin = behind.plus(margin.evidence(), margin.prior);
            if is_close(margin) {
                self.compare(&node.line, line, margin);
                if line.hash == node.line.hash {
                    self.follow(earlier.as_deref(), margin, visited);
                }
            }
        }
    }

    /// Weighs the rivals of a trail that has the best one's moves at other moments.
    fn follow<R: Rules>(
        &mut self,
        trail: Option<&Trail<R>>,
        behind: Cost,
        visited: &mut HashSet<*const Trail<R>>,
    ) {
        for node in trail.into_iter().flat_map(Trail::iter) {
            if !visited.insert(node) {
                break;
            }
            self.weigh(node, behind, visited);
        }
    }

    /// Marks the steps of `ours` that `theirs` does not have.
    fn compare<R: Rules>(&mut self, ours: &Line<R>, theirs: &Line<R>, margin: Cost) {
        let [ours_only, theirs_only] = ours.parting(theirs);
        let is_same = |a: &Line<R>, b: &Line<R>| a.mv().map(move_word) == b.mv().map(move_word);
        let shared_end = ours_only
            .iter()
            .rev()
            .zip(theirs_only.iter().rev())
            .take_while(|(a, b)| is_same(a, b))
            .count();
        let mut mark = |line: &Line<R>, other: Option<&&Line<R>>| {
            self.0
                .entry(line.hash)
                .or_default()
                .push((margin.total, other.and_then(|other| other.mv().zip(other.san()))));
        };
        // A rival that only has more moves puts in doubt the move that stands in their place.
        let differing = (ours_only.len() - shared_end).max(1);
        for (index, line) in ours_only.iter().enumerate().take(differing) {
            if theirs_only.get(index).is_none_or(|other| !is_same(line, other)) {
                mark(line, theirs_only.get(index));
            }
        }
        if ours_only.is_empty() && !theirs_only.is_empty() {
            mark(ours, None);
        }
    }

    /// The alternatives to the last step of a line, likeliest first; none if it is certain.
    pub(super) fn of<R: Rules>(&self, line: &Line<R>) -> impl Iterator<Item = Alternative> {
        self.0.get(&line.hash).into_iter().flatten().map(|(_, alternative)| *alternative)
    }
}
