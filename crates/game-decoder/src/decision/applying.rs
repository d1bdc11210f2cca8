//! From corrections to decisions, and from decisions to the game that they make.

use board_core::Setup;
use game_record::{
    Action, Correction, Decision, Game, NoteKind, Play, Refusal, Status, Typed, Verdict, half_moves,
};

use super::draft::{Boards, Draft, Run};

/// The parts of a game under some decisions. Those that cannot hold are listed in the parts' refusals.
pub fn apply(
    parts: &[Game],
    decisions: &[Decision],
    mut boards: Option<&mut Boards<'_>>,
) -> Vec<Game> {
    let mut decided_result =
        parts.iter().find(|part| part.is_result_decided).map(|part| part.result);
    let mut rest = played(parts, decisions, &mut boards);
    let mut waiting = plays(decisions);
    let mut done: Vec<Game> = Vec::new();
    while !rest.is_empty() {
        let mut draft = Draft::new(rest, boards.as_deref_mut());
        let refusals = take_decisions(&mut draft, &mut waiting);
        let mut part;
        (part, rest) = draft.finish();
        part.refusals = refusals;
        if let Some(before) = done.last() {
            part.continues = Some(before.number);
        }
        done.push(part);
    }
    if let Some(first) = done.first_mut() {
        let lost = |play| Refusal::new(play, "the game no longer has the position before it");
        first.refusals.extend(waiting.into_iter().map(lost));
    }
    if let Some(last) = done.last_mut()
        && last.status == Status::InProgress
        && ended_at(decisions).is_some()
    {
        last.status = Status::Complete;
    }
    let on_board = done.last().and_then(|last| last.result);
    for decision in decisions {
        match decision.verdict {
            Verdict::Result { score, .. } => decided_result = Some(score),
            Verdict::Drop => {
                let dropped = parts.iter().rfind(|part| part.first_board <= decision.snapshot);
                done.retain(|part| dropped.is_none_or(|dropped| dropped.number != part.number));
            }
            Verdict::Play(_) => {}
        }
    }
    for part in &mut done {
        part.result = decided_result.unwrap_or(on_board);
        part.is_result_decided = decided_result.is_some();
    }
    done
}

/// The decisions that some corrections of one part come to, on top of those that stand, in an order in
/// which they can be applied. A running game has its `latest` snapshot.
pub fn anchor(
    parts: &[Game],
    standing: &[Decision],
    corrections: &[Correction],
    latest: Option<u64>,
    mut boards: Option<&mut Boards<'_>>,
) -> (Vec<Decision>, Vec<Refusal>) {
    let mut rest = played(parts, standing, &mut boards);
    let number = corrections.first().map_or(0, Correction::game);
    let Some(index) = rest.iter().position(|part| part.number == number) else {
        let refuse = |correction| Refusal::of_fix(correction, format!("there is no game {number}"));
        return (Vec::new(), corrections.iter().map(refuse).collect());
    };
    let part = &parts[index];
    let decision = |verdict| Decision {
        file: part.file.clone(),
        source: part.source.clone(),
        snapshot: part.anchor(),
        verdict,
    };
    let mut draft = Draft::new(rest.split_off(index), boards);
    take_decisions(&mut draft, &mut plays(standing));

    let mut decisions = Vec::new();
    let refusals = in_any_order(&mut corrections.iter().collect(), |correction| {
        let verdict = match &correction.action {
            Action::Play { ply, typed } => match take_typed(&mut draft, *ply, typed) {
                Ok(play) => Verdict::Play(play),
                Err(refusal) => {
                    let subject = Refusal::of_fix(correction, "").subject;
                    return Some(Err(Refusal { subject, ..refusal }));
                }
            },
            Action::Result(score) => Verdict::Result { score: *score, until: score.and(latest) },
            Action::Drop => Verdict::Drop,
        };
        decisions.push(decision(verdict));
        Some(Ok(()))
    });
    (decisions, refusals)
}

/// The decision that one correction comes to, unless it or one that stands then cannot hold.
pub fn anchor_one(
    parts: &[Game],
    standing: &[Decision],
    correction: &Correction,
    latest: Option<u64>,
    mut boards: Option<&mut Boards<'_>>,
) -> Result<Decision, Refusal> {
    let corrections = std::slice::from_ref(correction);
    let (mut decisions, mut refusals) =
        anchor(parts, standing, corrections, latest, boards.as_deref_mut());
    let Some(decision) = decisions.pop() else { return Err(refusals.remove(0)) };
    let mut refusals = |decisions: &[Decision]| -> Vec<Refusal> {
        apply(parts, decisions, boards.as_deref_mut())
            .into_iter()
            .flat_map(|part| part.refusals)
            .collect()
    };
    let before = refusals(standing);
    let after = refusals(&[standing, std::slice::from_ref(&decision)].concat());
    match after.into_iter().find(|refusal| before.iter().all(|old| old.subject != refusal.subject))
    {
        Some(own) if own.subject == decision.to_string() => {
            Err(Refusal::of_fix(correction, own.reason))
        }
        Some(other) => Err(Refusal::of_fix(correction, format!("with it, {other}"))),
        None => Ok(decision),
    }
}

fn plays(decisions: &[Decision]) -> Vec<&Play> {
    let plays = decisions.iter().filter_map(|decision| match &decision.verdict {
        Verdict::Play(play) => Some(play),
        _ => None,
    });
    plays.collect()
}

/// The snapshot at which a result that stands has ended the game.
fn ended_at(decisions: &[Decision]) -> Option<u64> {
    let mut ended = None;
    for decision in decisions {
        if let Verdict::Result { score, until } = decision.verdict {
            ended = score.and(ended.or(until));
        }
    }
    ended
}

/// The parts without what came after a result was set. The boards would bring that back, so they are
/// then not asked again.
fn played(
    parts: &[Game],
    decisions: &[Decision],
    boards: &mut Option<&mut Boards<'_>>,
) -> Vec<Game> {
    let mut parts = parts.to_vec();
    if let Some(until) = ended_at(decisions)
        && parts.last().is_some_and(|last| last.last_snapshot() > until)
    {
        *boards = None;
        parts.truncate(parts.partition_point(|part| part.first_board <= until).max(1));
        parts.iter_mut().for_each(|part| part.end_at_snapshot(until));
    }
    parts
}

/// Tries each thing again for as long as others get in, since one may follow on from another that was
/// given later. `take` gives none for one that must wait; the others are removed.
fn in_any_order<T: Copy>(
    waiting: &mut Vec<T>,
    mut take: impl FnMut(T) -> Option<Result<(), Refusal>>,
) -> Vec<Refusal> {
    loop {
        let mut left = Vec::new();
        let mut refusals = Vec::new();
        let mut untried = Vec::new();
        for &thing in &*waiting {
            match take(thing) {
                Some(Ok(())) => continue,
                Some(Err(refusal)) => refusals.push(refusal),
                None => untried.push(thing),
            }
            left.push(thing);
        }
        if left.len() == waiting.len() {
            *waiting = untried;
            return refusals;
        }
        *waiting = left;
    }
}

/// Takes those of the waiting decisions whose positions are in a draft's part.
fn take_decisions(draft: &mut Draft<'_, '_>, waiting: &mut Vec<&Play>) -> Vec<Refusal> {
    in_any_order(waiting, |play| {
        let earlier = locate(draft.parts(), play)?;
        let run = Run {
            ply: earlier.saturating_add(play.skipped).saturating_add(1),
            moves: play.moves.iter().filter_map(|uci| uci.to_string().parse().ok()).collect(),
            ends: play.ends,
            number: play.number,
        };
        Some(draft.take(&run).map_err(|refusal| Refusal { subject: play.to_string(), ..refusal }))
    })
}

/// How many plies of the first part come before a decision's position, unless it is in another.
fn locate(parts: &[Game], play: &Play) -> Option<u32> {
    let mut places = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        for (plies, position) in part.positions().iter().enumerate() {
            if position.placement == play.position.placement && position.turn == play.position.turn
            {
                let in_time = part.snapshot_after(plies).abs_diff(play.snapshot);
                let in_moves = position.fullmove_number.abs_diff(play.position.fullmove_number);
                places.push((in_time, in_moves, index, plies));
            }
        }
    }
    let (_, _, index, plies) = places.into_iter().min()?;
    (index == 0).then_some(plies as u32)
}

/// Takes typed moves, and returns them anchored to the game as it was before.
fn take_typed(draft: &mut Draft<'_, '_>, ply: Option<u32>, typed: &Typed) -> Result<Play, Refusal> {
    let before = draft.parts()[0].clone();
    let run = place(&before, ply, typed).map_err(|reason| Refusal::new("", reason))?;
    draft.take(&run)?;
    let after = &draft.parts()[0];
    let earlier = run.ply as usize - 1;
    let pairs = before.moves.iter().zip(&after.moves).take(earlier);
    let shared = pairs.take_while(|(old, new)| old.mv == new.mv).count();
    let moves = after.moves.iter().skip(earlier).take(run.moves.len());
    Ok(Play {
        position: before.positions().get(shared).copied().unwrap_or_else(Setup::default),
        snapshot: before.snapshot_after(shared),
        skipped: (earlier - shared) as u32,
        moves: moves.map(|recorded| recorded.mv.uci(after.variant.castling())).collect(),
        ends: run.ends,
        number: run.number,
    })
}

/// Where typed moves stand in a part. Their own numbers outrank the ply, except in a set-up, whose
/// numbers they tell.
fn place(part: &Game, ply: Option<u32>, typed: &Typed) -> Result<Run, String> {
    let run = |ply, number| Run { ply, moves: typed.moves.clone(), ends: typed.ends, number };
    let Some(earlier) = typed.earlier else { return Ok(run(ply.unwrap_or(1), None)) };
    let at_start = half_moves(&part.start);
    let is_unnumbered = at_start < 2 && part.notes.iter().any(|note| note.kind == NoteKind::SetUp);
    if let Some(ply) = ply
        && is_unnumbered
        && earlier.checked_sub(at_start + ply - 1).is_some_and(|lost| lost.is_multiple_of(2))
        && part.allows(ply as usize - 1, typed.moves[0])
    {
        return Ok(run(ply, Some(earlier / 2 + 1)));
    }
    match earlier.checked_sub(at_start) {
        Some(plies) => Ok(run(plies + 1, None)),
        None => Err(format!("this game begins at move {}", part.start.fullmove_number)),
    }
}
