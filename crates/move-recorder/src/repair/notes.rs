//! What happened on the board that is not in the game.

use std::sync::Arc;

use board_core::{Move, Rules, Square, Uci, attacks};

use super::history::{Act, Line, Step, Trail};
use super::search::Search;
use crate::{FaultKind, Note, NoteKind};

/// The notes along a trail, given oldest first, each with the line that it follows.
pub(super) fn along<R: Rules>(
    nodes: &[&Trail<R>],
    search: &Search<R>,
) -> Vec<(Arc<Line<R>>, Note)> {
    let mut notes = Vec::new();
    // The line before a takeback that is still going on, and the index of its note.
    let mut undoing: Option<(&Arc<Line<R>>, usize)> = None;
    for (index, pair) in nodes.windows(2).enumerate() {
        let (last, node) = (pair[0], pair[1]);
        let (frame, sight) =
            (&search.frames[node.frame], || node.view.correct(&search.frames[node.frame].sight));
        let note = |kind, text| Note::new(kind, frame.board, 0, text).seen(sight());
        if node.view != last.view {
            notes.push((
                last.line.clone(),
                note(NoteKind::Orientation, "the board was turned round".to_owned()),
            ));
        }
        let Some(base) = node.line.iter().nth(node.plies.into()) else { continue };
        if node.act == Act::Takeback
            || (node.act == Act::Amend && !is_one_motion(&last.line, &node.line, node.plies))
        {
            let (peak, at) = *undoing.get_or_insert((&last.line, notes.len()));
            let board = notes.get(at).map_or(frame.board, |(_, first): &(_, Note)| first.board);
            notes.truncate(at);
            notes.extend(undone(peak, base).map(|(kind, moves, text)| {
                (base.clone(), Note { moves, board, ..note(kind, text) })
            }));
        } else if node.plies == 0
            && search.noise.is_quiet()
            && undoing.is_none()
            && (node.errors.strays() & !last.errors.strays()).any()
        {
            let position = &node.line.position;
            if let Some((from, to)) = node.errors.lone_displacement(&sight(), position.placement())
                && is_put_right(&nodes[index + 1..], from, to)
            {
                notes.push((node.line.clone(), match position.find_move(Uci::new(from, to)) {
                    Ok(mv) => Note { moves: vec![mv], ..note(NoteKind::Takeback, format!("{} was taken back", position.san(mv))) },
                    Err(reason) => note(NoteKind::IllegalMove, format!("the move from {from} to {to} is illegal ({reason}) and was put right")),
                }));
            }
        }
        if node.plies > 0 || node.act == Act::Break {
            undoing = None;
        }
    }
    notes
}

/// What is to be said about the steps of `peak` that come after `base`.
pub(super) fn undone<R: Rules>(
    peak: &Line<R>,
    base: &Line<R>,
) -> Option<(NoteKind, Vec<Move>, String)> {
    let [steps, _] = peak.parting(base);
    let moves: Vec<_> = steps.iter().filter_map(|line| line.mv()).collect();
    if let Some(line) = steps.iter().find(|line| line.step == Step::Break) {
        let fault = FaultKind::diagnose(&line.parent.as_ref()?.position, line.position.placement());
        return Some((
            NoteKind::IllegalMove,
            moves,
            format!("an illegal move was put right: {fault}"),
        ));
    }
    let sans: Vec<_> = steps.iter().filter_map(|line| Some(line.san()?.to_string())).collect();
    let verb = if sans.len() == 1 { "was" } else { "were" };
    (!moves.is_empty())
        .then(|| (NoteKind::Takeback, moves, format!("{} {verb} taken back", sans.join(" "))))
}

/// Whether a piece that rested on `square` was on its way to making `mv`.
pub(super) fn passes(mv: Move, square: Square) -> bool {
    mv.castling_side().is_some()
        || mv.to() == square
        || attacks::between(mv.from(), mv.to()).contains(square)
}

/// Whether an amended move only slid on, and was no change of mind.
fn is_one_motion<R: Rules>(before: &Line<R>, after: &Arc<Line<R>>, plies: u8) -> bool {
    let amended = after.iter().nth(usize::from(plies).saturating_sub(1)).and_then(|line| line.mv());
    before.mv().zip(amended).is_some_and(|(seen, mv)| passes(mv, seen.to()))
}

/// Whether a piece that is out of place at the first of `nodes` leaves that square again, other
/// than in the course of the next move.
fn is_put_right<R: Rules>(nodes: &[&Trail<R>], from: Square, to: Square) -> bool {
    let next = nodes.iter().take(32).find(|node| node.plies > 0);
    let is_amended = next.is_some_and(|node| node.act == Act::Amend);
    let mut moves = next
        .into_iter()
        .flat_map(|node| node.line.iter().take(node.plies.into()))
        .filter_map(|line| line.mv());
    let is_under_way = moves.any(|mv| {
        (mv.from() == from || mv.castling_side().is_some() || is_amended) && passes(mv, to)
    });
    !is_under_way && nodes.iter().take(32).any(|node| !node.errors.strays().contains(to))
}
