//! Putting moves into a game with no boards to ask: what was recorded after them is joined on again by
//! the fewest plies.

use std::ops::Range;

use board_core::{Move, Position, Rules, Setup};
use game_record::{Doubt, Game, with_rules};

use super::bridge;
use super::draft::Run;
use super::joint::{Line, Meeting, join};
use crate::track::Demands;

/// The most plies that are filled in after a run, and that are put in another order before it.
const MOST_FREE: usize = 4;

/// How much less likely a line is for each position that a board showed and that it lacks.
const UNSEEN_ODDS: f64 = 0.01;

/// The parts with a run in the first, if some legal game has it and meets the other demands.
pub(super) fn with_run(parts: &[Game], run: &Run, demands: &Demands) -> Option<Vec<Game>> {
    with_rules!(parts[0].variant, R => {
        let lines = lines_with::<R>(parts, run);
        best::<R>(parts, &lines, demands)
    })
}

/// The parts with the first joined to a later one, if a few plies lead there.
pub(super) fn across_break(parts: &[Game]) -> Option<Vec<Game>> {
    let moves: Vec<_> = parts[0].moves.iter().map(|recorded| recorded.mv).collect();
    with_rules!(parts[0].variant, R => {
        let lines = onward::<R>(parts, &moves, &after_breaks(parts), MOST_FREE);
        best::<R>(parts, &lines, &Demands::default())
    })
}

/// Confirms the moves whose every alternative would overturn a move that is demanded.
pub(super) fn drop_excluded_doubts(part: &mut Game, demands: &Demands) {
    let castling = part.variant.castling();
    let is_excluded = |ply: usize, doubt: &Doubt| {
        let Doubt::OtherMove(mv, _) = doubt else {
            return *doubt == Doubt::NotPlayed
                && demands.moves.keys().any(|&later| later as usize > ply);
        };
        let moves = mv.uci(castling).to_string().parse().into_iter().collect();
        let run = Run { ply: ply as u32, moves, ends: false, number: None };
        let parts = std::slice::from_ref(&*part);
        with_run(parts, &run, &Demands::default()).is_some()
            && with_run(parts, &run, demands).is_none()
    };
    let mut settled = Vec::new();
    for (index, recorded) in part.moves.iter().enumerate() {
        if !recorded.is_certain()
            && recorded.doubts().iter().all(|doubt| is_excluded(index + 1, doubt))
        {
            settled.push(index);
        }
    }
    settled.into_iter().for_each(|index| part.moves[index].drop_doubts());
}

/// The indices of the moves around a run that no board vouches for.
fn loose_around(part: &Game, run: Range<usize>) -> Range<usize> {
    let is_loose = |index: usize| {
        part.moves.get(index).is_some_and(|recorded| recorded.inferred || !recorded.is_certain())
    };
    let Range { mut start, mut end } = run;
    while start > 0 && (is_loose(start - 1) || is_loose(start.saturating_sub(2))) {
        start -= 1;
    }
    // The move after an inferred one is part of the same gap.
    while is_loose(end)
        || is_loose(end + 1)
        || part.moves.get(end - 1).is_some_and(|last| last.inferred)
    {
        end += 1;
    }
    start..end
}

fn after<R: Rules>(part: &Game, moves: &[Move]) -> Option<Position<R>> {
    let mut position = Position::<R>::new(part.start).ok()?;
    moves.iter().for_each(|&mv| position.play_unchecked(mv));
    Some(position)
}

/// Every position of the later parts.
fn after_breaks(parts: &[Game]) -> Vec<(Meeting, Setup)> {
    let mut goals = Vec::new();
    for (part, game) in parts.iter().enumerate().skip(1) {
        let positions = game.positions().into_iter().enumerate();
        goals.extend(positions.map(|(plies, setup)| (Meeting::At { part, plies }, setup)));
    }
    goals
}

/// The shortest lines that go on from some moves to one of the goals, of which the first is preferred.
fn onward<R: Rules>(
    parts: &[Game],
    moves: &[Move],
    goals: &[(Meeting, Setup)],
    most_plies: usize,
) -> Vec<Line> {
    let Some(position) = after::<R>(&parts[0], moves) else { return Vec::new() };
    for plies in 0..=most_plies {
        for (meets, goal) in goals {
            let ways = bridge::ways(&position, goal, plies);
            if !ways.is_empty() {
                let line = |way: Vec<Move>| Line { moves: [moves, &way].concat(), meets: *meets };
                return ways.into_iter().map(line).collect();
            }
        }
    }
    Vec::new()
}

/// The ways to reach a ply: the recorded one, and those by the other moves that were thought of.
fn approaches<R: Rules>(part: &Game, loose: Range<usize>, plies: usize) -> Vec<Vec<Move>> {
    let first = loose.start.max(plies.saturating_sub(MOST_FREE));
    let window = &part.moves[first..loose.end.min(part.moves.len())];
    let thought_of = window
        .iter()
        .flat_map(|recorded| recorded.alternatives().iter().copied().chain([recorded.mv]));
    let thought_of: Vec<_> = thought_of.map(|mv| (mv.from(), mv.to(), mv.promotion())).collect();
    let mut found =
        vec![part.moves[..first].iter().map(|recorded| recorded.mv).collect::<Vec<_>>()];
    for _ in first..plies {
        let mut longer = Vec::new();
        for moves in &found {
            let Some(position) = after::<R>(part, moves) else { continue };
            let legal = position.legal_moves();
            let next = legal
                .iter()
                .filter(|mv| thought_of.contains(&(mv.from(), mv.to(), mv.promotion())));
            longer.extend(next.map(|mv| [&moves[..], &[mv]].concat()));
        }
        found = longer;
    }
    found
}

fn lines_with<R: Rules>(parts: &[Game], run: &Run) -> Vec<Line> {
    let part = &parts[0];
    let (first, length) = (run.ply as usize - 1, part.moves.len());
    let last = first + run.moves.len();
    if first > length || run.moves.is_empty() {
        return Vec::new();
    }
    let loose = loose_around(part, first..last);
    let is_doubt = part.moves.get(first).is_some_and(|recorded| !recorded.is_certain());
    let positions = part.positions();
    let mut places: Vec<_> = (first + 1..=loose.end.min(length)).collect();
    places.sort_by_key(|plies| plies.abs_diff(last));
    let goal = |plies| (Meeting::At { part: 0, plies }, positions[plies]);
    let goals: Vec<_> = places.into_iter().map(goal).collect();
    let most_plies = loose.end.saturating_sub(last).min(MOST_FREE);

    let is_recorded = |moves: &[Move]| moves.iter().zip(&part.moves).all(|(mv, old)| *mv == old.mv);
    let mut lines = Vec::new();
    let mut fallbacks = Vec::new();
    for mut moves in approaches::<R>(part, loose, first) {
        let is_as_recorded = is_recorded(&moves);
        let Some(mut position) = after::<R>(part, &moves) else { continue };
        moves.extend(run.moves.iter().map_while(|&san| position.play_san(san).ok()));
        if moves.len() < last {
            continue;
        }
        if !run.ends {
            lines.extend(onward::<R>(parts, &moves, &goals, most_plies));
        }
        if !is_as_recorded {
            continue;
        }
        if run.ends || last >= length {
            let next =
                if run.ends { parts.len() } else { first_unreached::<R>(parts, &moves, first) };
            fallbacks.push(Line { moves, meets: Meeting::Before(next) });
        } else if is_doubt {
            // Another promotion or another victim may change no later move's squares.
            fallbacks.push(Line { moves, meets: Meeting::At { part: 0, plies: last } });
        }
    }
    if lines.is_empty() { fallbacks } else { lines }
}

/// The index of the first later part whose end the moves from an index on do not pass through.
fn first_unreached<R: Rules>(parts: &[Game], moves: &[Move], first: usize) -> usize {
    let passed: Vec<_> = (first..=moves.len())
        .filter_map(|plies| Some(*after::<R>(&parts[0], &moves[..plies])?.placement()))
        .collect();
    let is_passed =
        |part: &Game| part.positions().last().is_some_and(|end| passed.contains(&end.placement));
    1 + parts[1..].iter().rposition(is_passed).map_or(0, |index| index + 1)
}

/// The parts by the likeliest of some lines, with the others as its doubts.
fn best<R: Rules>(parts: &[Game], lines: &[Line], demands: &Demands) -> Option<Vec<Game>> {
    let meets_demands = |game: &Game| {
        let positions = game.positions();
        demands.moves.iter().all(|(&ply, &san)| {
            let index = ply as usize - 1;
            let position = positions.get(index).and_then(|&setup| Position::<R>::new(setup).ok());
            let demanded = position.and_then(|position| position.find_san(san).ok());
            demanded.is_some() && demanded == game.moves.get(index).map(|recorded| recorded.mv)
        })
    };
    let mut readings: Vec<_> = lines.iter().filter_map(|line| join::<R>(parts, line)).collect();
    readings.retain(|reading| meets_demands(&reading[0]));
    let inferred =
        |game: &Game| game.moves.iter().filter(|recorded| recorded.inferred).count() as i32;
    let changed = |game: &Game| {
        game.moves.iter().zip(&parts[0].moves).filter(|(new, old)| new.mv != old.mv).count()
    };
    readings.sort_by_key(|reading| (inferred(&reading[0]), changed(&reading[0])));
    let mut readings = readings.into_iter();
    let mut found = readings.next()?;

    let own: Vec<_> = found[0].plies().map(|ply| (ply.recorded.mv, ply.san)).collect();
    let mut rivals = vec![Vec::new(); own.len()];
    for other in readings {
        let odds = UNSEEN_ODDS.powi(inferred(&other[0]) - inferred(&found[0]));
        for (ply, rivals) in other[0].plies().zip(&mut rivals) {
            if ply.recorded.mv != own[ply.number - 1].0 {
                rivals.push((Doubt::OtherMove(ply.recorded.mv, ply.san), odds));
            }
        }
    }
    for ((recorded, (_, san)), rivals) in found[0].moves.iter_mut().zip(own).zip(rivals) {
        if !rivals.is_empty() {
            recorded.weigh(san, rivals);
        }
    }
    Some(found)
}
