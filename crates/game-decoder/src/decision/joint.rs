//! One game from new moves and what was recorded around them.

use board_core::{Move, Placement, Position, Rules};
use game_record::{Game, Note, NoteKind, RecordedMove, Score, Status};

/// A game's moves from its start up to where they meet the record again.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) moves: Vec<Move>,
    pub(super) meets: Meeting,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Meeting {
    /// After so many plies of the part with this index.
    At { part: usize, plies: usize },
    /// Nowhere: the part with this index comes next, if there is one.
    Before(usize),
}

/// The parts that a line makes, if the moves that follow it are still legal.
pub(super) fn join<R: Rules>(parts: &[Game], line: &Line) -> Option<Vec<Game>> {
    let (covered, following) = parts.split_at(match line.meets {
        Meeting::At { part, .. } => part + 1,
        Meeting::Before(next) => next,
    });
    let (first, last) = (covered.first()?, covered.last()?);
    let kept = line.moves.iter().zip(&first.moves).take_while(|(mv, old)| **mv == old.mv).count();
    let (moves, mut position) = with_evidence::<R>(covered, &line.moves, kept)?;
    let mut game = Game { moves, status: last.status, fault: last.fault.clone(), ..first.clone() };
    let is_of_end = |part: &Game, note: &Note| note.kind == NoteKind::Result || part.is_break(note);
    game.notes.retain(|note| note.ply <= kept && !is_of_end(first, note));

    if let Meeting::At { plies, .. } = line.meets {
        for recorded in &last.moves[plies..] {
            let mv = position.find_move(recorded.mv.uci(game.variant.castling())).ok()?;
            position.play_unchecked(mv);
            game.moves.push(recorded.retimed(mv, last.began, first.began));
        }
        for note in &last.notes {
            let is_taken = covered.len() == 1 && note.ply <= kept;
            if note.ply >= plies
                && !is_taken
                && note.kind != NoteKind::SetUp
                && !is_of_end(last, note)
            {
                game.notes.push(Note { ply: note.ply - plies + line.moves.len(), ..note.clone() });
            }
        }
    } else if following.is_empty() && game.status == Status::Broken {
        game.status = Status::Complete;
        game.fault = None;
    }
    for note in &last.notes {
        if note.kind == NoteKind::Result || (game.status == Status::Broken && last.is_break(note)) {
            game.notes.push(Note { ply: game.moves.len(), ..note.clone() });
        }
    }
    let is_signalled = game.notes.iter().any(|note| note.kind == NoteKind::Result);
    game.result = Score::of(&position).or(if is_signalled { last.result } else { None });
    game.note_gaps();
    Some([game].into_iter().chain(following.iter().cloned()).collect())
}

/// Moves of which the first few are `kept` as they were recorded, each with the board that showed its
/// position if one did; and the position after them.
fn with_evidence<R: Rules>(
    parts: &[Game],
    moves: &[Move],
    kept: usize,
) -> Option<(Vec<RecordedMove>, Position<R>)> {
    let first = &parts[0];
    let all_seen = seen_positions(parts, kept);
    let mut seen = &all_seen[..];
    let mut position = Position::<R>::new(first.start).ok()?;
    let mut recorded = first.moves[..kept].to_vec();
    moves[..kept].iter().for_each(|&mv| position.play_unchecked(mv));
    for &mv in &moves[kept..] {
        position.play_unchecked(mv);
        match seen.iter().position(|(pieces, _)| pieces == position.placement()) {
            Some(index) => {
                recorded.push(seen[index].1.as_other(mv));
                seen = &seen[index + 1..];
            }
            None => {
                let nearest = seen.first().map(|(_, next)| next).or(recorded.last());
                let board = nearest.map_or(first.first_board, RecordedMove::board);
                recorded.push(RecordedMove::unseen(mv, board));
            }
        }
    }
    Some((recorded, position))
}

/// What boards showed after the first few plies, each with a move that has that board's time.
fn seen_positions(parts: &[Game], skipped: usize) -> Vec<(Placement, RecordedMove)> {
    let began = parts[0].began;
    let mut seen = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        if index > 0
            && let Some(any) = part.moves.first()
        {
            seen.push((
                part.start.placement,
                RecordedMove::new(any.mv, part.first_board, part.began, began),
            ));
        }
        let plies = part.plies_from(if index == 0 { skipped } else { 0 });
        for ply in plies.filter(|ply| !ply.recorded.inferred) {
            seen.push((
                ply.after.placement,
                ply.recorded.retimed(ply.recorded.mv, part.began, began),
            ));
        }
    }
    seen
}
