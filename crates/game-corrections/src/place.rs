//! Where in a game some moves stand. A place is an index among the game's stops.

use board_core::{Color, Rules, San, Setup};
use game_record::{Address, Game, NoteKind, Play, Stop, Typed, half_moves};

use crate::alignment::{align, likeness};
use crate::entry::{Run, play_out};

/// The stops before a ply. At a gap there is one on either side.
pub(crate) fn of_address(stops: &[Stop], at: Address) -> Vec<usize> {
    let earlier = at.ply as usize - 1;
    let Some(board) = at.board else {
        return (0..stops.len()).filter(|&index| stops[index].ply == earlier).collect();
    };
    let base = stops.iter().rposition(|stop| stop.board <= board).unwrap_or(0);
    (base..stops.len()).filter(|&index| stops[index].ply == stops[base].ply + earlier).collect()
}

/// The stop that has a position, and was left nearest to a snapshot.
pub(crate) fn of_position(stops: &[Stop], position: &Setup, snapshot: u64) -> Option<usize> {
    let distance = |index: usize| {
        let is_exact = stops[index].position.placement == position.placement;
        let in_moves = stops[index].position.fullmove_number.abs_diff(position.fullmove_number);
        (!is_exact, left_at(stops, index).abs_diff(snapshot), in_moves)
    };
    let matching = (0..stops.len()).filter(|&index| likeness(position, &stops[index]).is_some());
    matching.min_by_key(|&index| distance(index))
}

/// The snapshot at which a move left a stop, or else at which the game came to it.
fn left_at(stops: &[Stop], index: usize) -> u64 {
    stops.get(index + 1).filter(|next| next.ply > stops[index].ply).unwrap_or(&stops[index]).board
}

/// Where typed moves stand. Their own numbers outrank an address. After a gap, where no number is known,
/// they stand where they agree best with the record, and tell its numbers.
pub(crate) fn of_typed<R: Rules>(
    game: &Game,
    at: Option<Address>,
    typed: &Typed,
) -> Result<Run, String> {
    let stops = game.stops();
    let addressed = at.map(|at| of_address(&stops, at)).unwrap_or_default();
    if let (Some(at), []) = (at, &typed.moves[..]) {
        let shown = || addressed.first().map(|&stop| Run { stop, moves: Vec::new(), number: None });
        return taken_back(game, &stops, at).or_else(shown).ok_or_else(|| too_short(game));
    }
    let (named, possible) = match typed.earlier {
        Some(earlier) => by_number(&stops, earlier, &addressed),
        None => (addressed, Vec::new()),
    };
    let worth = |stop: usize| {
        let positions = play_out::<R>(&stops[stop], &typed.moves).ok()?;
        let positions: Vec<_> = positions.into_iter().map(|(_, after)| after).collect();
        Some(align(game, &stops, stop, &positions).worth)
    };
    let is_before_gap =
        |stop: usize| stops.get(stop + 1).is_none_or(|next| next.gaps > stops[stop].gaps);
    let mut best: Option<(usize, f32)> = None;
    for &stop in named.iter().chain(&possible) {
        let Some(worth) = worth(stop) else { continue };
        let is_likely = named.contains(&stop) || worth > 0.5 || is_before_gap(stop);
        if is_likely && best.is_none_or(|(_, most)| worth > most) {
            best = Some((stop, worth));
        }
    }
    let stop = best
        .map(|(stop, _)| stop)
        .or(named.first().copied())
        .ok_or_else(|| nowhere(game, typed))?;
    let number = typed.earlier.filter(|_| !stops[stop].is_numbered).map(|earlier| earlier / 2 + 1);
    Ok(Run { stop, moves: typed.moves.clone(), number })
}

/// The stops that have so many plies before them on the scoresheet, and those that may have.
fn by_number(stops: &[Stop], earlier: u32, addressed: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let turn = if earlier.is_multiple_of(2) { Color::White } else { Color::Black };
    let mut named = Vec::new();
    let mut possible = Vec::new();
    for (index, stop) in stops.iter().enumerate().filter(|(_, stop)| stop.position.turn == turn) {
        if !stop.is_numbered && !addressed.contains(&index) {
            possible.push(index);
        } else if !stop.is_numbered || half_moves(&stop.position) == earlier {
            named.push(index);
        }
    }
    (named, possible)
}

/// The moves with which a game first came to an end that is said to be its last, if they were then taken
/// back. A single one was only a change of mind, unless the game never came so far again.
fn taken_back(game: &Game, stops: &[Stop], end: Address) -> Option<Run> {
    let first = stops[*of_address(stops, Address { ply: 1, ..end }).first()?].ply;
    let (plies, length) = (first + end.ply as usize - 1, game.moves.len());
    let note = game.notes.iter().find(|note| {
        note.kind == NoteKind::Takeback
            && (note.ply + 1..=note.ply + note.moves.len()).contains(&plies)
            && (length < plies || (length > plies && note.moves.len() > 1))
    })?;
    let undone = note.moves.iter().take(plies - note.ply);
    let moves =
        undone.map_while(|mv| mv.uci(game.variant.castling()).to_string().parse::<San>().ok());
    let stop = stops.iter().rposition(|stop| stop.ply == note.ply)?;
    Some(Run { stop, moves: moves.collect(), number: None })
}

pub(crate) fn too_short(game: &Game) -> String {
    match game.plies().last() {
        Some(last) => format!("the boards show only {} plies, up to {last}", last.number),
        None => "the boards show no move before it".to_owned(),
    }
}

/// Why no stop has the number of some moves.
fn nowhere(game: &Game, typed: &Typed) -> String {
    let stops = game.stops();
    let Some(earlier) = typed.earlier else { return too_short(game) };
    let is_before = |stop: &&Stop| stop.is_numbered && half_moves(&stop.position) < earlier;
    match stops.iter().rfind(is_before) {
        None => format!("this game begins at move {}", game.start.fullmove_number),
        Some(stop) if stop.gaps < game.gaps.len() => {
            let Setup { fullmove_number, turn, .. } = stop.position;
            format!(
                "they fit nowhere in the record; enter the missing moves from {turn}'s move {fullmove_number} on"
            )
        }
        Some(_) => too_short(game),
    }
}

/// A run as it is stored: anchored to the last position before it that the game has both with and without it.
pub(crate) fn anchored(old: &Game, run: &Run, new: &Game) -> Play {
    let (stops, new_stops) = (old.stops(), new.stops());
    let pairs = stops.iter().zip(&new_stops).take(run.stop + 1);
    let shared =
        pairs.take_while(|(old, new)| old.position.placement == new.position.placement).count();
    let anchor = shared.saturating_sub(1);
    let moves = new.moves.iter().skip(new_stops[run.stop].ply).take(run.moves.len());
    Play {
        position: stops[anchor].position,
        snapshot: left_at(&stops, anchor),
        skipped: (run.stop - anchor) as u32,
        moves: moves.map(|recorded| recorded.mv.uci(new.variant.castling())).collect(),
        ends: false,
        number: run.number,
        result: None,
    }
}
