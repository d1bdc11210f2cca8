//! Pawns that are left on their last rank. The Laws call that an illegal move, and make the pawn a queen.

use std::sync::Arc;

use board_core::{Bitboard, Rank, Role, Rules};
use game_record::{Note, NoteKind};

use super::seen;
use crate::model::Frame;
use crate::search::{Line, Story};

/// The last board that a story's game is known to have stood at.
fn last_board<R: Rules>(story: &Story<R>) -> &Frame {
    story.at_rest.as_ref().unwrap_or(&story.line.unended().frame)
}

/// Where that board has a pawn on the first or last rank. A camera's word for it is not taken.
pub(super) fn pawns_on_last_ranks<R: Rules>(story: &Story<R>) -> Bitboard {
    let frame = last_board(story);
    if !frame.board.is_plain() {
        return Bitboard::EMPTY;
    }
    let last_ranks = Bitboard::rank(Rank::First) | Bitboard::rank(Rank::Eighth);
    seen(frame, story.line.view).pieces.role(Role::Pawn) & last_ranks
}

/// A note on each promotion whose pawn is still there, with the index of its step.
pub(super) fn unmade<R: Rules>(story: &Story<R>, steps: &[&Arc<Line<R>>]) -> Vec<(usize, Note)> {
    let (pawns, frame) = (pawns_on_last_ranks(story), last_board(story));
    let note = |(index, step): (usize, &&Arc<Line<R>>)| {
        let mv = step.mv().filter(|mv| mv.promotion().is_some() && pawns.contains(mv.to()))?;
        // Most pawns land before the new piece is fetched.
        let has_had_time = story.at_rest.is_some() || frame.index > step.frame.index;
        let has_landed = seen(&step.frame, step.view).pieces.get(mv.to()) == Some(mv.piece());
        let text = format!("the pawn on {} has not been promoted", mv.to());
        let note = Note::new(NoteKind::IllegalMove, step.frame.board.number, 0, text);
        (has_had_time && has_landed).then(|| (index, note.seen(seen(frame, story.line.view))))
    };
    steps.iter().enumerate().filter_map(note).collect()
}
