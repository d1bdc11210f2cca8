//! Which of a game's positions some entered moves pass through.

use board_core::Setup;
use game_record::{Game, Stop};

/// What it is worth that a position is one of the game's; and that only its full squares are, after a gap
/// that may have left the pieces or the turn wrong.
const SAME: f32 = 1.0;
const ALIKE: f32 = 0.9;
/// What it costs to leave out a move that a board shows for certain, and any other. Two certain ones outweigh
/// a match, so one entered move never deletes a repetition.
const CERTAIN_MOVE: f32 = 0.6;
const OTHER_MOVE: f32 = 0.01;
/// Of two alignments that are otherwise as good, the one that leaves no gap is taken.
const REJOINS: f32 = 0.1;

/// How well a position matches a stop, if it does.
pub(crate) fn likeness(position: &Setup, stop: &Stop) -> Option<f32> {
    let own = &stop.position;
    if position.placement == own.placement && position.turn == own.turn {
        Some(SAME)
    } else if stop.gaps > 0 && position.placement.occupied() == own.placement.occupied() {
        Some(ALIKE)
    } else {
        None
    }
}

/// So many of the entered moves lead to the stop with this index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Meeting {
    pub(crate) moves: usize,
    pub(crate) stop: usize,
}

pub(crate) struct Alignment {
    /// In order, from the stop at which the moves begin. Moves that come round to one stop meet it twice.
    pub(crate) meetings: Vec<Meeting>,
    /// About how many positions the two have in common.
    pub(crate) worth: f32,
}

/// The best alignment of the `positions` after some moves from the stop `first`.
pub(crate) fn align(game: &Game, stops: &[Stop], first: usize, positions: &[Setup]) -> Alignment {
    // What it costs to leave out all up to each stop.
    let mut left_out = vec![0.0];
    for pair in stops.windows(2) {
        let recorded = game.moves.get(pair[0].ply).filter(|_| pair[1].ply > pair[0].ply);
        let is_firm = recorded.is_some_and(|own| own.is_certain() && !own.inferred && !own.decided);
        left_out
            .push(left_out[left_out.len() - 1] + if is_firm { CERTAIN_MOVE } else { OTHER_MOVE });
    }

    // Each meeting with the worth of the best chain up to it, and the index of the one before.
    let mut chains = vec![(Meeting { moves: 0, stop: first }, 0.0, 0)];
    for (moves, position) in (1..).zip(positions) {
        let earlier = chains.len();
        for (stop, own) in stops.iter().enumerate().skip(first) {
            let Some(likeness) = likeness(position, own) else { continue };
            let mut best = (f32::NEG_INFINITY, 0);
            for (index, &(before, worth, _)) in chains[..earlier].iter().enumerate() {
                let gain = match stop.checked_sub(before.stop) {
                    None => continue,
                    Some(0) if likeness < SAME => continue,
                    Some(0) => 0.0,
                    Some(_) => likeness - (left_out[stop - 1] - left_out[before.stop]),
                };
                if worth + gain > best.0 {
                    best = (worth + gain, index);
                }
            }
            chains.push((Meeting { moves, stop }, best.0, best.1));
        }
    }

    let total = |&index: &usize| {
        let (meeting, worth, _) = chains[index];
        worth + if meeting.moves == positions.len() { REJOINS } else { 0.0 }
    };
    let mut index =
        (0..chains.len()).rev().max_by(|a, b| total(a).total_cmp(&total(b))).unwrap_or(0);
    let worth = total(&index);
    let mut meetings = vec![chains[index].0];
    while index > 0 {
        index = chains[index].2;
        meetings.push(chains[index].0);
    }
    meetings.reverse();
    Alignment { meetings, worth }
}
