//! A game with some entered moves in it. They are always kept if they are legal, and so is what the boards
//! show after them, with a gap between the two if need be.

use std::ops::Range;

use board_core::{Color, Move, Position, Rules, San, Setup, State};
use game_record::{Doubt, Game, RecordedMove, Stop};

use crate::alignment::{Meeting, align};
use crate::place::too_short;
use crate::rerun::{self, Boards};
use game_decoder::graft::{bridged, graft, graft_with_gap, replaced};
use game_decoder::routes::{self, MOST_PLIES, Route, routes};

/// Moves from one of a game's stops on.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) stop: usize,
    pub(crate) moves: Vec<San>,
    /// The number that the first is to have.
    pub(crate) number: Option<u32>,
}

/// Each of some moves from a stop with the position after it, or why one is illegal.
pub(crate) fn play_out<R: Rules>(stop: &Stop, moves: &[San]) -> Result<Vec<(Move, Setup)>, String> {
    let mut position = Position::<R>::new(stop.position).map_err(|invalid| invalid.to_string())?;
    let mut played = Vec::new();
    for &san in moves {
        let mv = position.find_san(san).map_err(|reason| {
            let number = if stop.is_numbered {
                format!(" (move {})", position.fullmove_number())
            } else {
                String::new()
            };
            format!("at {san}{number}, with {} to move, {reason}", position.turn())
        })?;
        position.play_unchecked(mv);
        played.push((mv, position.setup()));
    }
    Ok(played)
}

/// Whether a position allows no more play.
pub(crate) fn is_over<R: Rules>(stop: &Stop) -> bool {
    Position::<R>::new(stop.position).is_ok_and(|position| position.state() != State::Ongoing)
}

/// The game with a run in it, or why there is none.
pub(crate) fn enter<R: Rules>(
    game: &Game,
    run: &Run,
    boards: &mut Option<Boards<'_>>,
) -> Result<Game, String> {
    let stops = game.stops();
    let first = *stops.get(run.stop).ok_or_else(|| too_short(game))?;
    let spliced =
        play_out::<R>(&first, &run.moves).map(|played| splice::<R>(game, &stops, run.stop, played));
    let mut new = match spliced {
        Ok(Spliced { game, is_settled: true }) => game,
        unsettled => {
            let mut decoded = || rerun::with_run::<R>(game, run, boards.as_mut()?);
            match (reordered::<R>(game, &stops, run).or_else(&mut decoded), unsettled) {
                (Some(game), _) => game,
                (None, spliced) => spliced?.game,
            }
        }
    };
    let plies = first.ply..first.ply + run.moves.len();
    new.moves[plies.clone()].iter_mut().for_each(RecordedMove::confirm);
    if !plies.is_empty() {
        // A move that is vouched for was played, and so were those before it.
        for earlier in &mut new.moves[..plies.start] {
            earlier
                .reweigh(|doubt| f64::from(!matches!(doubt, Doubt::NotPlayed | Doubt::WentOn(..))));
        }
        settle_orders::<R>(&mut new, run.stop..run.stop + run.moves.len());
    }
    if let Some(number) = run.number {
        renumber(&mut new, &first, number);
    }
    Ok(new)
}

struct Spliced {
    game: Game,
    /// Whether the boards have nothing to add: the moves lead to what they show, or against it.
    is_settled: bool,
}

/// Puts legal moves in from the stop `first` on, and changes nothing else.
fn splice<R: Rules>(
    game: &Game,
    stops: &[Stop],
    first: usize,
    mut played: Vec<(Move, Setup)>,
) -> Spliced {
    let meetings_of = |played: &[(Move, Setup)]| {
        let positions: Vec<_> = played.iter().map(|(_, after)| *after).collect();
        align(game, stops, first, &positions).meetings
    };
    let mut meetings = meetings_of(&played);
    let mut last = meetings[meetings.len() - 1];
    if last.moves < played.len() {
        let displaced = last.stop + played.len() - last.moves;
        played.extend(older_entry::<R>(
            game,
            stops,
            last.stop,
            displaced,
            played[played.len() - 1].1,
        ));
        meetings = meetings_of(&played);
        last = meetings[meetings.len() - 1];
    }
    let moves = with_evidence(game, stops, &played, &meetings);
    let from = &stops[first];
    if last.moves == played.len() {
        let new = graft::<R>(game, from, moves, &stops[last.stop]);
        let is_settled = new.gaps.len() + stops[last.stop].gaps - from.gaps == game.gaps.len();
        return Spliced { game: new, is_settled };
    }

    // The rest of the moves take the place of as many, up to the next gap.
    let met = &stops[last.stop];
    let in_part = stops[last.stop..].iter().take_while(|stop| stop.gaps == met.gaps);
    let to = in_part.take(played.len() - last.moves + 1).last().unwrap_or(met);
    let is_firm = |recorded: &RecordedMove| recorded.is_certain() && !recorded.inferred;
    let is_against_boards = game.moves[met.ply..to.ply].iter().all(is_firm) && met.ply < to.ply;
    let next_gap = game.gaps.get(to.gaps).filter(|gap| gap.ply == to.ply);
    let new = match next_gap {
        Some(gap) if gap.resumption.is_none() => {
            replaced(game, from, moves, &Stop { gaps: to.gaps + 1, ..*to })
        }
        Some(_) => replaced(game, from, moves, to),
        None if to.ply == game.moves.len() && !is_against_boards => replaced(game, from, moves, to),
        None => graft_with_gap(game, from, moves, to),
    };
    let closed =
        if is_against_boards && next_gap.is_none() { None } else { bridged::<R>(&new, from.gaps) };
    Spliced { is_settled: is_against_boards || closed.is_some(), game: closed.unwrap_or(new) }
}

/// The moves that were entered earlier from the stop `next` on, as far as they are legal after a position.
/// They must be of the part of the stop `within`.
fn older_entry<R: Rules>(
    game: &Game,
    stops: &[Stop],
    within: usize,
    next: usize,
    after: Setup,
) -> Vec<(Move, Setup)> {
    let mut kept = Vec::new();
    let Ok(mut position) = Position::<R>::new(after) else { return kept };
    let in_part = stops.iter().skip(next + 1).take_while(|stop| stop.gaps == stops[within].gaps);
    let Some(first) = stops.get(next) else { return kept };
    for (ply, _) in
        game.plies_from(first.ply).zip(in_part).take_while(|(ply, _)| ply.recorded.decided)
    {
        let by_squares = || position.find_move(ply.recorded.mv.uci(R::CASTLING)).ok();
        let Some(mv) = position.find_san(ply.san).ok().or_else(by_squares) else { break };
        position.play_unchecked(mv);
        kept.push((mv, position.setup()));
    }
    kept
}

/// Entered moves, each with the board and the time of the stop that it leads to, if it leads to one.
fn with_evidence(
    game: &Game,
    stops: &[Stop],
    played: &[(Move, Setup)],
    meetings: &[Meeting],
) -> Vec<RecordedMove> {
    let mut moves = Vec::new();
    let unseen_until = |moves: &mut Vec<RecordedMove>, end: usize, board: u64| {
        let unseen = played[moves.len()..end].iter();
        moves.extend(unseen.map(|&(mv, _)| RecordedMove::unseen(mv, board)));
    };
    for pair in meetings.windows(2) {
        let (stop, mv) = (&stops[pair[1].stop], played[pair[1].moves - 1].0);
        unseen_until(&mut moves, pair[1].moves - 1, stop.board);
        let mut recorded = if pair[0].stop == pair[1].stop {
            RecordedMove::unseen(mv, stop.board)
        } else if stops[pair[1].stop - 1].ply < stop.ply {
            game.moves[stop.ply - 1].clone()
        } else {
            let resumption = game.gaps[stop.gaps - 1].resumption;
            resumption.map_or(RecordedMove::unseen(mv, stop.board), |next| next.reached_by(mv))
        };
        recorded.mv = mv;
        moves.push(recorded);
    }
    unseen_until(&mut moves, played.len(), stops[meetings[meetings.len() - 1].stop].board);
    moves.iter_mut().for_each(RecordedMove::confirm);
    moves
}

/// The stops from the last that a board shows before some, to the first that one shows after them, if only a
/// few plies lie between. Moves that were entered before count as shown.
fn unseen_span(game: &Game, stops: &[Stop], run: &Range<usize>) -> Option<Range<usize>> {
    let gaps = stops[run.start].gaps;
    let is_unseen = |index: usize| {
        index > 0
            && stops
                .get(index)
                .is_some_and(|stop| stop.gaps == gaps && stops[index - 1].gaps == gaps)
            && game.moves[stops[index].ply - 1].inferred
    };
    let is_decided = |index: usize| game.moves[stops[index].ply].decided;
    let mut span = run.clone();
    while is_unseen(span.start) {
        span.start -= 1;
    }
    while is_unseen(span.end) {
        span.end += 1;
    }
    stops.get(span.end).filter(|end| end.gaps == gaps)?;
    while span.start < run.start && is_decided(span.start) {
        span.start += 1;
    }
    while span.end > run.end && is_decided(span.end - 1) {
        span.end -= 1;
    }
    (span.len() <= MOST_PLIES && span != *run).then_some(span)
}

fn routes_across<R: Rules>(
    stops: &[Stop],
    span: &Range<usize>,
) -> Option<(Position<R>, Vec<Route>)> {
    let start = Position::new(stops[span.start].position).ok()?;
    Some((start, routes(&start, &stops[span.end].position.placement.into(), span.len())))
}

fn keeps_decided(route: &Route, moves: &[RecordedMove], castling: board_core::Castling) -> bool {
    let pairs = route.moves.iter().zip(moves);
    pairs.filter(|(_, own)| own.decided).all(|(mv, own)| mv.uci(castling) == own.mv.uci(castling))
}

/// The game with the moves that no board shows around a run in another order, one that has the run.
fn reordered<R: Rules>(game: &Game, stops: &[Stop], run: &Run) -> Option<Game> {
    let span = unseen_span(game, stops, &(run.stop..run.stop + run.moves.len()))?;
    let (from, to) = (&stops[span.start], &stops[span.end]);
    let (start, mut found) = routes_across::<R>(stops, &span)?;
    let offset = run.stop - span.start;
    let mut moves = game.moves[from.ply..to.ply].to_vec();
    moves[offset..][..run.moves.len()].iter_mut().for_each(|own| own.decided = false);
    found.retain(|route| {
        let mut position = start;
        route.moves[..offset].iter().for_each(|&mv| position.play_unchecked(mv));
        let mut pairs = run.moves.iter().zip(&route.moves[offset..]);
        pairs.all(|(&san, &mv)| position.play_san(san) == Ok(mv))
    });
    if found.iter().any(|route| keeps_decided(route, &moves, R::CASTLING)) {
        found.retain(|route| keeps_decided(route, &moves, R::CASTLING));
    }
    for (recorded, &mv) in moves.iter_mut().zip(&found.first()?.moves) {
        recorded.decided &= recorded.mv.uci(R::CASTLING) == mv.uci(R::CASTLING);
        recorded.mv = mv;
        recorded.reweigh(|doubt| f64::from(!matches!(doubt, Doubt::OtherMove(..))));
    }
    routes::weigh(&start, &mut moves, &found, routes::odds_of_more(span.len(), false));
    Some(graft::<R>(game, from, moves, to))
}

/// Drops the doubts around a run that only an order without it has.
fn settle_orders<R: Rules>(game: &mut Game, run: Range<usize>) {
    let stops = game.stops();
    let Some(span) = unseen_span(game, &stops, &run) else { return };
    let Some((_, found)) = routes_across::<R>(&stops, &span) else { return };
    let moves = &mut game.moves[stops[span.start].ply..stops[span.end].ply];
    let (possible, excluded): (Vec<_>, Vec<_>) =
        found.iter().partition(|route| keeps_decided(route, moves, R::CASTLING));
    for (index, recorded) in moves.iter_mut().enumerate() {
        let has =
            |routes: &[&Route], mv: &Move| routes.iter().any(|route| route.moves[index] == *mv);
        recorded.reweigh(|doubt| match doubt {
            Doubt::OtherMove(mv, _) if has(&excluded, mv) && !has(&possible, mv) => 0.0,
            _ => 1.0,
        });
    }
}

/// Numbers the part of a stop so that the move from there has this number.
fn renumber(game: &mut Game, stop: &Stop, number: u32) {
    let Some(gap) = stop.gaps.checked_sub(1).and_then(|index| game.gaps.get_mut(index)) else {
        return;
    };
    let Some(resumption) = &mut gap.resumption else { return };
    let start = &mut resumption.position;
    let moves_before = (stop.ply - gap.ply + usize::from(start.turn == Color::Black)) / 2;
    start.fullmove_number = number.saturating_sub(moves_before as u32).max(1);
    if gap.kind == game_record::GapKind::LateStart {
        game.start = *start;
    }
}
