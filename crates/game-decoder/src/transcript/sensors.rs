//! The sensors that a game shows to be dead or stuck.

use std::sync::Arc;

use board_core::{Rules, Square};
use game_record::{Note, NoteKind};

use crate::model::assumed;
use crate::search::Line;

/// A note on each sensor that has never changed though the game did, with the index of the first step that
/// has it wrong.
pub(super) fn faults<R: Rules>(steps: &[&Arc<Line<R>>]) -> Vec<(usize, Note)> {
    let Some(last) = steps.last().filter(|last| last.frame.board.is_plain()) else {
        return Vec::new();
    };
    let proof = last.frame.proof;
    // Of the steps that share a board, it shows only the last.
    let boards = steps.chunk_by(|a, b| a.frame.index == b.frame.index);
    let shown: Vec<_> = boards.filter_map(|steps| steps.last().copied()).collect();
    let fault = |square: Square| {
        let is_dead = !proof.seen_full.contains(square);
        let is_wrong = |step: &&Arc<Line<R>>| {
            step.position.placement().occupied().contains(step.view.meant(square)) == is_dead
        };
        let first = steps.iter().position(is_wrong)?;
        if shown.iter().copied().filter(is_wrong).count() < assumed::FAULTY_PLIES {
            return None;
        }
        let name = steps[first].view.meant(square);
        let text = if is_dead {
            format!("the sensor of {name} seems dead: it has never shown a piece")
        } else {
            format!("the sensor of {name} seems stuck: it has never been empty")
        };
        let note = Note::new(NoteKind::Sensor, steps[first].frame.board.number, 0, text);
        Some((first, note.seen(super::seen(&steps[first].frame, steps[first].view))))
    };
    proof.unproven().into_iter().filter_map(fault).collect()
}
