//! Putting other moves in the place of a stretch of a game, and closing the gaps that a few plies fill.

use board_core::{Position, Rules, Setup};
use game_record::{Doubt, Game, Gap, GapKind, Note, NoteKind, RecordedMove, Resumption, Stop};

use crate::routes::{self, Goal, MOST_PLIES, routes};

/// Replaces what a game has from one of its stops to a later one by some moves, gaps included. The moves
/// after that keep their squares, whichever pieces now stand there. Where one cannot, a gap opens.
pub fn graft<R: Rules>(game: &Game, from: &Stop, moves: Vec<RecordedMove>, to: &Stop) -> Game {
    let mut new = replaced(game, from, moves, to);
    let next_gap = game.gaps.get(to.gaps).map_or(game.moves.len(), |gap| gap.ply);
    let first = new.moves.len() - (game.moves.len() - to.ply);
    let Some(mut position) = after::<R>(from, &new.moves[from.ply..first]) else { return new };
    for (index, ply) in (first..).zip(game.plies_from(to.ply).take(next_gap - to.ply)) {
        let Ok(mv) = position.find_move(ply.recorded.mv.uci(R::CASTLING)) else {
            let board = game.moves[..ply.number - 1].last().map_or(to.board, RecordedMove::board);
            let stop = Stop { position: ply.before, board, is_numbered: ply.is_numbered, ..*to };
            new.gaps.insert(from.gaps, contradiction(index, &stop));
            break;
        };
        position.play_unchecked(mv);
        new.moves[index].mv = mv;
        // Every piece has a name again.
        if from.gaps < to.gaps && from.is_numbered {
            let is_of_name = |doubt: &Doubt| matches!(doubt, Doubt::OtherMove(other, _) if other.uci(R::CASTLING) == mv.uci(R::CASTLING));
            new.moves[index].reweigh(|doubt| if is_of_name(doubt) { 0.0 } else { 1.0 });
        }
    }
    new
}

/// The same where the moves do not lead to the later stop, so that a gap stands between them.
pub fn graft_with_gap(game: &Game, from: &Stop, moves: Vec<RecordedMove>, to: &Stop) -> Game {
    let ply = from.ply + moves.len();
    let mut new = replaced(game, from, moves, to);
    new.gaps.insert(from.gaps, contradiction(ply, to));
    new
}

/// The same with no regard to what follows.
pub fn replaced(game: &Game, from: &Stop, moves: Vec<RecordedMove>, to: &Stop) -> Game {
    let mut new = game.clone();
    let end = from.ply + moves.len();
    new.notes.retain(|note| !is_overruled(note, from, &moves));
    for note in &mut new.notes {
        if note.ply >= to.ply && note.board >= to.board {
            note.ply = note.ply - to.ply + end;
        } else if note.ply > from.ply {
            note.ply = from.ply + moves.partition_point(|recorded| recorded.board < note.board);
        }
    }
    new.moves.splice(from.ply..to.ply, moves);
    new.gaps.drain(from.gaps..to.gaps);
    for gap in &mut new.gaps[from.gaps..] {
        gap.ply = gap.ply - to.ply + end;
        if gap.kind == GapKind::LateStart {
            gap.kind = GapKind::Unexplained;
        }
    }
    if from.gaps == 0 && game.starts_late() {
        new.start = Setup::default();
    }
    new
}

/// Whether a note says that moves were taken back which the game now has.
fn is_overruled(note: &Note, from: &Stop, moves: &[RecordedMove]) -> bool {
    let now = note.ply.checked_sub(from.ply).and_then(|index| moves.get(index));
    note.kind == NoteKind::Takeback && now.is_some_and(|now| note.moves.first() == Some(&now.mv))
}

fn contradiction(ply: usize, next: &Stop) -> Gap {
    let text = "the later boards do not follow from the moves that were entered".to_owned();
    gap_before(GapKind::Contradiction, ply, next, text)
}

fn gap_before(kind: GapKind, ply: usize, next: &Stop, text: String) -> Gap {
    let mut position = next.position;
    if !next.is_numbered {
        position.fullmove_number = 1;
    }
    Gap {
        observed: Some(position.placement.into()),
        resumption: Some(Resumption::new(position, next.board)),
        ..Gap::new(kind, ply, next.board, text)
    }
}

fn after<R: Rules>(stop: &Stop, moves: &[RecordedMove]) -> Option<Position<R>> {
    let mut position = Position::new(stop.position).ok()?;
    moves.iter().for_each(|recorded| position.play_unchecked(recorded.mv));
    Some(position)
}

/// The game with a gap in place of each run of moves that is too long to be inferred.
pub(crate) fn without_long_guesses(mut game: Game) -> Game {
    loop {
        let is_guess = |run: &[RecordedMove]| run.iter().all(|recorded| recorded.inferred);
        let Some(first) = game.moves.windows(MOST_PLIES).position(is_guess) else { return game };
        let inferred = game.moves[first..].iter().take_while(|recorded| recorded.inferred).count();
        let stops = game.stops();
        let Some(start) = stops.iter().rposition(|stop| stop.ply == first) else { return game };
        let from = &stops[start];
        let in_part = stops[start..].iter().take_while(|stop| stop.gaps == from.gaps);
        let to = in_part.take(inferred + 2).last().unwrap_or(from);
        let text = "more moves are missing than can be inferred".to_owned();
        let gap =
            gap_before(GapKind::Unexplained, first, &Stop { is_numbered: false, ..*to }, text);
        game = replaced(&game, from, Vec::new(), to);
        game.gaps.insert(from.gaps, gap);
    }
}

/// The game with the gap of this index filled, if a few plies lead across it.
pub fn bridged<R: Rules>(game: &Game, index: usize) -> Option<Game> {
    let resumption = game.gaps.get(index)?.resumption?;
    let stops = game.stops();
    let resumed = stops.iter().position(|stop| stop.gaps == index + 1)?;
    let (from, to) = (&stops[resumed - 1], &stops[resumed]);
    let start = Position::<R>::new(from.position).ok()?;
    let goal = Goal { pieces: to.position.placement, guessed: resumption.guessed };
    // Only a move shows whose turn it is.
    let is_turn_known = stops.get(resumed + 1).is_some_and(|next| next.ply > to.ply);
    let is_in_turn = |plies: &usize| {
        !is_turn_known || plies.is_multiple_of(2) == (start.turn() == to.position.turn)
    };
    for plies in (1..=MOST_PLIES).filter(is_in_turn) {
        let mut found = routes(&start, &goal, plies);
        found.retain(|route| !route.has_return());
        let Some(best) = found.first() else { continue };
        let mut moves: Vec<_> =
            best.moves.iter().map(|&mv| RecordedMove::unseen(mv, to.board)).collect();
        moves[plies - 1] = resumption.reached_by(best.moves[plies - 1]);
        // The search has found no such route, or a person has stopped short of it, so it is never certain.
        let more = routes::odds_of_more(if plies == 1 { 1 } else { plies.max(3) }, true);
        routes::weigh(&start, &mut moves, &found, more);
        let new = graft::<R>(game, from, moves, to);
        return (new.gaps.len() < game.gaps.len()).then_some(new);
    }
    None
}
