//! What is kept of a reading that loses a merge: at each step where it differs from the winner,
//! what it has instead and how far behind it is.

use std::sync::Arc;

use board_core::{Move, Rules, San};

use super::limits;
use super::line::{Line, Step};
use crate::hash::move_word;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rival {
    pub(crate) instead: Instead,
    /// How much more the best reading with that move costs.
    pub(crate) margin: f32,
}

/// What a rival has in place of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Instead {
    Move(Move, San),
    Gap,
    /// Its game stops there.
    Nothing,
}

impl Rival {
    fn word(&self) -> u64 {
        match self.instead {
            Instead::Move(mv, _) => move_word(mv),
            Instead::Gap => u64::MAX - 1,
            Instead::Nothing => u64::MAX,
        }
    }
}

/// Adds a rival unless a closer one has its move, and says whether it did.
fn add(rivals: &mut Vec<Rival>, rival: Rival) -> bool {
    let known = rivals.iter().position(|known| known.word() == rival.word());
    if rival.margin > limits::RIVAL_MARGIN
        || known.is_some_and(|at| rivals[at].margin <= rival.margin)
    {
        return false;
    }
    if let Some(at) = known {
        rivals.remove(at);
    }
    let at = rivals.partition_point(|closer| closer.margin <= rival.margin);
    rivals.insert(at, rival);
    rivals.truncate(limits::MOST_RIVALS);
    at < limits::MOST_RIVALS
}

/// The nodes of each line after the last that they both point to, oldest first.
fn parting<'a, R: Rules>(
    ours: &'a Arc<Line<R>>,
    theirs: Option<&'a Arc<Line<R>>>,
) -> [Vec<&'a Arc<Line<R>>>; 2] {
    let mut ends = [Some(ours), theirs];
    let mut tails = [Vec::new(), Vec::new()];
    while ends[0].map(Arc::as_ptr) != ends[1].map(Arc::as_ptr) {
        let depths = ends.map(|end| end.map(|line| line.depth));
        let deeper = usize::from(depths[1] > depths[0]);
        tails[deeper].extend(ends[deeper]);
        ends[deeper] = ends[deeper].and_then(|line| line.parent.as_ref());
        if tails[deeper].len() > limits::DEEPEST_RIVAL {
            return [Vec::new(), Vec::new()];
        }
    }
    tails.iter_mut().for_each(|tail| tail.reverse());
    tails
}

fn is_same_step<R: Rules>(ours: &Line<R>, theirs: &Line<R>) -> bool {
    match (&ours.step, &theirs.step) {
        (Step::Move(ours), Step::Move(theirs)) => move_word(*ours) == move_word(*theirs),
        (ours, theirs) => std::mem::discriminant(ours) == std::mem::discriminant(theirs),
    }
}

/// Makes `ours` remember a reading that costs `margin` more, with that reading's own rivals.
pub(super) fn absorb<R: Rules>(
    ours: &mut Arc<Line<R>>,
    theirs: Option<&Arc<Line<R>>>,
    margin: f32,
) {
    if margin > limits::RIVAL_MARGIN {
        return;
    }
    let [our_tail, their_tail] = parting(ours, theirs);
    let pairs = our_tail.iter().zip(&their_tail);
    let shared_start = pairs.take_while(|(ours, theirs)| ours.hash == theirs.hash).count();
    // A rival that has gone on and come round to the same position has no step of ours to differ from.
    let comes_round = shared_start == our_tail.len()
        && their_tail[shared_start..].last().is_some_and(|last| {
            last.position.placement() == ours.position.placement() && last.mv().is_some()
        });
    let pairs = our_tail[shared_start..].iter().rev().zip(their_tail[shared_start..].iter().rev());
    let shared_end = pairs.take_while(|(ours, theirs)| is_same_step(ours, theirs)).count();
    // A rival that only has more steps puts in doubt the one that stands in their place.
    let differing_end = (our_tail.len() - shared_end).max(shared_start + 1);

    let their_own = &their_tail[shared_start..their_tail.len() - shared_end];
    let their_gap = their_own.iter().position(|line| matches!(line.step, Step::Gap(_)));

    let mut rebuilt: Option<Arc<Line<R>>> = None;
    for (index, &node) in our_tail.iter().enumerate() {
        let counterpart = if index < differing_end {
            their_tail.get(index)
        } else {
            their_tail.get(their_tail.len() + index - our_tail.len())
        };
        let mut rivals = node.rivals.clone();
        let mut has_changed = false;
        match counterpart {
            Some(other) if is_same_step(node, other) => {
                for rival in &other.rivals {
                    has_changed |=
                        add(&mut rivals, Rival { margin: rival.margin + margin, ..*rival });
                }
            }
            other => {
                let instead = match other.and_then(|other| other.mv().zip(other.san())) {
                    _ if their_gap.is_some_and(|gap| index >= shared_start + gap) => Instead::Gap,
                    Some((mv, san)) => Instead::Move(mv, san),
                    None => Instead::Nothing,
                };
                let is_doubt = node.mv().is_some() || matches!(instead, Instead::Move(..));
                has_changed = is_doubt && add(&mut rivals, Rival { instead, margin });
            }
        }
        if has_changed || rebuilt.is_some() {
            let mut copy = Line::clone(node);
            copy.rivals = rivals;
            copy.parent = rebuilt.take().or(copy.parent.take());
            rebuilt = Some(Arc::new(copy));
        }
    }
    if let Some(line) = rebuilt {
        *ours = line;
    }
    if comes_round {
        add(&mut Arc::make_mut(ours).rivals, Rival { instead: Instead::Gap, margin });
    }
}
