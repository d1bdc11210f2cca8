//! Decoding the boards of a game again, with the moves that have been entered as evidence.

use std::fmt;

use board_core::Rules;
use game_record::{Doubt, Game, NoteKind, RecordedMove, Stop};

use crate::alignment::likeness;
use crate::entry::Run;
use game_decoder::graft::{graft, replaced};
use game_decoder::{Demands, Track};

/// What a game can be decoded again from.
pub struct Boards<'a> {
    /// What decoded it.
    pub track: &'a mut dyn Track,
    /// What that knows it by.
    pub id: u64,
}

impl fmt::Debug for Boards<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boards").field("id", &self.id).finish_non_exhaustive()
    }
}

/// What a new reading of the part that has a stop must keep to, and the stop at which it begins: the last
/// that a board shows before anything is in doubt.
fn demands(game: &Game, stops: &[Stop], within: usize) -> (usize, Demands) {
    let gaps = stops[within].gaps;
    let first = stops.partition_point(|stop| stop.gaps < gaps);
    let is_doubted = |index: &usize| !game.moves[stops[*index].ply].is_certain();
    let mut from = (first..within).find(is_doubted).unwrap_or(within);
    while from > first && game.moves[stops[from].ply - 1].inferred {
        from -= 1;
    }
    let start = &stops[from];
    let end = game.gaps.get(gaps).map_or(game.moves.len(), |gap| gap.ply);
    let plies = (1..).zip(game.plies_from(start.ply).take(end - start.ply));
    let decided = plies.filter(|(_, ply)| ply.recorded.decided);
    let demands = Demands {
        start: start.position,
        board: start.board,
        moves: decided.map(|(number, ply)| (number, ply.san)).collect(),
    };
    (from, demands)
}

/// The game with a run in it, if its boards allow that with no new gap.
pub(crate) fn with_run<R: Rules>(game: &Game, run: &Run, boards: &mut Boards<'_>) -> Option<Game> {
    let stops = game.stops();
    if run.stop == 0 && game.starts_late() {
        return None;
    }
    let (first, mut demands) = demands(game, &stops, run.stop);
    let offset = run.stop - first;
    demands.moves.extend((offset as u32 + 1..).zip(run.moves.iter().copied()));
    // The run may take the place of the last moves, but must not turn others into analysis.
    let kept = game.moves.iter().skip(stops[run.stop].ply + run.moves.len());
    let last_board = kept.last().map_or(0, |last| last.board);
    let again = boards.track.redecode(boards.id, &demands, last_board, game.start_time)?;

    let mut moves =
        again.moves[..again.gaps.first().map_or(again.moves.len(), |gap| gap.ply)].to_vec();
    // The board from which the reading starts shows none of its moves, and does not time them.
    for recorded in moves.iter_mut().filter(|recorded| recorded.board <= demands.board) {
        *recorded = RecordedMove::unseen(recorded.mv, recorded.board);
    }
    for &ply in demands.moves.keys() {
        moves.get_mut(ply as usize - 1)?.confirm();
    }
    let from = &stops[first];
    let after_run = again.stops().into_iter().take(moves.len() + 1).skip(offset + run.moves.len());
    for own in after_run {
        let is_same = |stop: &&Stop| {
            stop.board == own.board
                && stop.position.placement == own.position.placement
                && likeness(&own.position, stop).is_some()
        };
        if let Some(to) = stops[first..].iter().find(is_same) {
            moves.truncate(own.ply);
            return Some(graft::<R>(game, from, moves, to));
        }
    }
    if !again.gaps.is_empty() {
        let to = stops.iter().rfind(|stop| stop.gaps == from.gaps)?;
        // The boards from the gap on are accounted for by what follows it.
        if let Some(resumed) = game.gaps.get(from.gaps)?.resumption {
            moves.retain(|recorded| recorded.decided || recorded.board < resumed.board);
        }
        return Some(replaced(game, from, moves, to));
    }
    // Moves that the old reading had after this one's last may still have been played.
    if let Some((last, ply)) = moves.last_mut().zip(again.plies().last())
        && last.board < last_board
        && !last.decided
    {
        let rivals = [last.rivals(), vec![(Doubt::Unseen, 1.0)]].concat();
        last.weigh(ply.san, rivals);
    }
    let mut new = replaced(game, from, moves, stops.last()?);
    new.notes.retain(|note| note.kind != NoteKind::Result);
    new.notes.extend(again.notes.into_iter().filter(|note| note.kind == NoteKind::Result));
    new.result = again.result;
    Some(new)
}

/// Lets the moves that were entered settle the doubts that hang on them. No move changes.
pub(crate) fn weigh_again(game: &mut Game, boards: &mut Boards<'_>) {
    let stops = game.stops();
    let mut end = 0;
    for part in stops.chunk_by(|a, b| a.gaps == b.gaps) {
        end += part.len();
        let plies = part[0].ply..part[part.len() - 1].ply;
        let moves = &game.moves[plies.clone()];
        if moves.iter().all(|own| own.is_certain())
            || !moves.iter().any(|own| own.decided && !own.inferred)
        {
            continue;
        }
        let first_decided = moves.iter().position(|own| own.decided && !own.inferred).unwrap_or(0);
        let (first, demands) = demands(game, &stops, end - part.len() + first_decided);
        let last_board = moves.last().map_or(0, |last| last.board);
        let Some(again) = boards.track.redecode(boards.id, &demands, last_board, game.start_time)
        else {
            continue;
        };
        let moves = &mut game.moves[stops[first].ply..plies.end];
        if !again
            .moves
            .iter()
            .take(moves.len())
            .map(|other| other.mv)
            .eq(moves.iter().map(|own| own.mv))
        {
            continue;
        }
        for (own, other) in moves.iter_mut().zip(&again.moves) {
            // What was inferred has doubts that no search of the boards finds.
            if other.probability() > own.probability() && !own.doubts().contains(&Doubt::Unseen) {
                own.adopt_doubts(other);
            }
        }
    }
}
