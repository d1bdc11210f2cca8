//! Moves that no board bears out, just before a record breaks or ends.
//!
//! The search doubts a move by the readings that it still has. Those that lost on the way are forgotten by the
//! time that a break speaks for them, and after the last move nothing can.

use std::sync::Arc;

use board_core::evidence::Cell;
use board_core::{Rules, State};
use game_record::Doubt;

use super::seen;
use crate::model::assumed;
use crate::search::{Line, Step};

/// The doubt that the step at the `end` of some moves casts on the first of them, with its odds.
pub(super) fn doubt<R: Rules>(moves: &[&Arc<Line<R>>], end: &Line<R>) -> Option<(Doubt, f64)> {
    let doubt = match end.step {
        Step::End if moves.len() == 1 && has_changed_unseen(end) => Doubt::Unseen,
        Step::End if moves.len() == 1 && landing(moves, end)? == Landing::Unseen => {
            Doubt::NotPlayed
        }
        Step::End => return None,
        _ if moves.len() <= assumed::SUSPECT_PLIES && landing(moves, end)? != Landing::Seen => {
            Doubt::Unseen
        }
        _ => return None,
    };
    Some((doubt, assumed::SUSPECT_ODDS))
}

/// Whether a game that could have gone on seems to end only because its pieces were moved while nothing was seen.
fn has_changed_unseen<R: Rules>(end: &Line<R>) -> bool {
    let moved = seen(&end.frame, end.view).colors().misfits(end.position.placement());
    end.frame.follows_blindness && moved.several() && end.position.state() == State::Ongoing
}

/// What the boards show of a move's piece on the square that it leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Landing {
    Seen,
    /// The square would read the same without the move, as after a capture where only occupancy is told.
    Possible,
    Unseen,
}

/// That of the first of some moves.
fn landing<R: Rules>(moves: &[&Arc<Line<R>>], end: &Line<R>) -> Option<Landing> {
    let first = moves.first()?;
    let (goal, before) = (first.mv()?.to(), first.parent.as_ref()?);
    let (old, new) = (before.position.placement().get(goal), first.position.placement().get(goal));
    // A recogniser misnames by habit, so its colours are all that is asked.
    let just_before = |line: &Line<R>| line.view.correct(&line.frame.before).colors().get(goal);

    let mut cells = vec![seen(&first.frame, first.view).colors().get(goal)];
    cells.extend(moves[1..].iter().map(|line| just_before(line)));
    cells.push(just_before(end));
    cells.retain(|cell| cell.fits(new));
    let was_empty = before.frame.index < first.frame.index && just_before(first) == Cell::Empty;
    // Where many boards have come since, a hand may be over the few that are looked at here.
    let has_stood = end.frame.index > first.frame.index + u64::from(assumed::LIFT_FRAMES);
    let was_filled = !end.frame.long_empty.contains(end.view.written(goal));
    Some(if moves.len() == 1 && has_stood && was_filled {
        Landing::Seen
    } else if cells.is_empty() {
        Landing::Unseen
    } else if was_empty || cells.iter().any(|cell| !cell.fits(old)) {
        Landing::Seen
    } else {
        Landing::Possible
    })
}
