//! Moves that no board bears out, just before a record breaks or ends.
//!
//! The search doubts a move by the readings that it still has. Those that lost on the way are forgotten by the
//! time that a break speaks for them, and after the last move nothing can.

use std::sync::Arc;

use board_core::Rules;
use board_core::evidence::Cell;
use game_record::Doubt;

use super::seen;
use crate::model::assumed;
use crate::search::{Line, Step};

/// The doubt that the step at the `end` of some moves casts on the first of them, with its odds.
pub(super) fn doubt<R: Rules>(moves: &[&Arc<Line<R>>], end: &Line<R>) -> Option<(Doubt, f64)> {
    let doubt = match end.step {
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
    let just_before = |line: &Line<R>| line.view.correct(&line.frame.before).get(goal);

    let mut cells = vec![seen(&first.frame, first.view).get(goal)];
    cells.extend(moves[1..].iter().map(|line| just_before(line)));
    cells.push(just_before(end));
    cells.retain(|cell| cell.fits(new));
    let was_empty = before.frame.index < first.frame.index && just_before(first) == Cell::Empty;
    Some(if cells.is_empty() {
        Landing::Unseen
    } else if was_empty || cells.iter().any(|cell| !cell.fits(old)) {
        Landing::Seen
    } else {
        Landing::Possible
    })
}
