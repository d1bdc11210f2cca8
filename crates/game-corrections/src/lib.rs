#![doc = include_str!("../README.md")]

mod alignment;
mod crossing;
mod entry;
mod place;
mod rerun;

use board_core::{Rules, San};
use game_record::{
    Action, Correction, Decision, Doubt, Game, NoteKind, Play, Refusal, Score, Stop, Verdict,
    with_rules,
};

pub use crossing::{Crossing, crossings};
use entry::Run;
pub use rerun::Boards;

/// A result is given while the last board stands. The odds that its move was not played fall by this.
const UNPLAYED_AT_RESULT: f64 = 0.03;

/// A game under some decisions, or none if they say that it was no game. Those that cannot hold are among
/// its refusals. Without its `boards`, moves that the decisions leave open are found by the rules alone.
pub fn decided(
    game: &Game,
    decisions: &[Decision],
    mut boards: Option<Boards<'_>>,
) -> Option<Game> {
    let mut game = with_rules!(game.variant, R => {
        let mut draft = Draft::new::<R>(game, decisions, &mut boards);
        if let Some(boards) = &mut boards {
            rerun::weigh_again(&mut draft.game, boards);
        }
        draft.finish(game)
    });
    let mut result = None;
    let mut until = None;
    for decision in decisions {
        match &decision.verdict {
            Verdict::Result { score, until: own } => {
                result = Some(*score);
                until = score.and(until.or(*own));
            }
            Verdict::Play(play) => result = play.result.map(Some).or(result),
            Verdict::Drop => game = without_part(&game, decision.snapshot)?,
            Verdict::Discard => return None,
        }
    }
    if let Some(until) = until {
        game.end_at_snapshot(until);
        // The players have stopped, which says as much as the end of a log does.
        if let Some(last) = game.moves.last_mut() {
            last.reweigh(|doubt| if *doubt == Doubt::NotPlayed { UNPLAYED_AT_RESULT } else { 1.0 });
        }
    }
    if let Some(result) = result {
        game.result = result;
        game.is_result_decided = true;
    }
    Some(game)
}

/// The decision that a correction comes to on top of those that stand, or why it cannot hold. A game that
/// is being played has its `latest` snapshot, at which a result ends it.
pub fn decision(
    game: &Game,
    standing: &[Decision],
    correction: &Correction,
    latest: Option<u64>,
    mut boards: Option<Boards<'_>>,
) -> Result<Decision, Refusal> {
    let refuse = |reason: String| Refusal::of_fix(correction, reason);
    let mut snapshot = game.anchor();
    let verdict = with_rules!(game.variant, R => match &correction.action {
        Action::Result(score) => Verdict::Result { score: *score, until: score.and(latest) },
        Action::Discard => Verdict::Discard,
        Action::Drop(at) => {
            let draft = Draft::new::<R>(game, standing, &mut boards);
            let stops = draft.game.stops();
            let stop = place::of_address(&stops, *at).pop();
            snapshot = stops[stop.ok_or_else(|| refuse(place::too_short(&draft.game)))?].board;
            Verdict::Drop
        }
        Action::Play { at, typed } => {
            let draft = Draft::new::<R>(game, standing, &mut boards);
            let run = place::of_typed::<R>(&draft.game, *at, typed).map_err(refuse)?;
            let new = entry::enter::<R>(&draft.game, &run, &mut boards).map_err(refuse)?;
            Verdict::Play(Play { ends: typed.ends, result: typed.result, ..place::anchored(&draft.game, &run, &new) })
        }
    });
    Ok(Decision { file: game.file.clone(), source: game.source.clone(), snapshot, verdict })
}

/// A game with the moves that it has been given so far.
struct Draft {
    /// It keeps what was recorded after its end, which a newer entry may bring back.
    game: Game,
    end: Option<Stop>,
}

impl Draft {
    fn new<R: Rules>(game: &Game, decisions: &[Decision], boards: &mut Option<Boards<'_>>) -> Self {
        let mut draft = Self { game: game.clone(), end: None };
        let mut plays = Vec::new();
        for decision in decisions {
            if let Verdict::Play(play) = &decision.verdict {
                plays.push(play);
            }
        }
        // One may follow on from another that was given later. The newer ones are then taken again, so that they count.
        let mut is_taken = vec![false; plays.len()];
        loop {
            let mut refusals = Vec::new();
            let mut has_changed = false;
            for (play, is_taken) in plays.iter().zip(&mut is_taken) {
                if *is_taken && !has_changed {
                    continue;
                }
                match draft.take::<R>(play, boards) {
                    Ok(()) => has_changed |= !std::mem::replace(is_taken, true),
                    Err(reason) if !*is_taken => refusals.push(Refusal::new(play, reason)),
                    Err(_) => {}
                }
            }
            if !has_changed {
                draft.game.refusals.extend(refusals);
                return draft;
            }
        }
    }

    fn take<R: Rules>(
        &mut self,
        play: &Play,
        boards: &mut Option<Boards<'_>>,
    ) -> Result<(), String> {
        let lost = || "the game no longer has the position before it".to_owned();
        let stop = place::of_position(&self.game.stops(), &play.position, play.snapshot)
            .ok_or_else(lost)?;
        let run = Run {
            stop: stop.saturating_add(play.skipped as usize),
            moves: play
                .moves
                .iter()
                .filter_map(|uci| uci.to_string().parse::<San>().ok())
                .collect(),
            number: play.number,
        };
        self.game = entry::enter::<R>(&self.game, &run, boards)?;

        let stops = self.game.stops();
        let last = run.stop + run.moves.len();
        let after_run = stops.get(last).copied();
        let is_borne_out = stops.get(last + 1).is_none_or(|next| next.gaps == stops[last].gaps)
            && !self.game.moves[..stops[last].ply].last().is_some_and(|last| last.inferred);
        let old_end = self.end.map(|end| place::of_position(&stops, &end.position, end.board));
        self.end = match old_end {
            _ if play.ends || entry::is_over::<R>(&stops[last]) => after_run,
            None => None,
            Some(Some(end)) if end >= last => Some(stops[end]),
            Some(Some(_)) if is_borne_out => None,
            Some(_) => after_run,
        };
        Ok(())
    }

    /// The game up to its end. It keeps the result of the `recorded` one if it ends in the same way.
    fn finish(self, recorded: &Game) -> Game {
        let Self { mut game, end } = self;
        let signals: Vec<_> =
            game.notes.extract_if(.., |note| note.kind == NoteKind::Result).collect();
        let signalled: Option<Score> = signals.last().and(game.result);
        if let Some(end) = end {
            game.truncate(end.ply);
            game.gaps.truncate(end.gaps);
            game.notes.retain(|note| note.ply < end.ply || !note.kind.is_about_play());
            let is_of_end = |doubt: &Doubt| matches!(doubt, Doubt::NotPlayed | Doubt::WentOn(..));
            for own in &mut game.moves {
                own.reweigh(|doubt| if is_of_end(doubt) { 0.0 } else { 1.0 });
            }
        }
        if end.is_some() || !game.is_open() {
            game.close();
        }
        for mut signal in signals {
            signal.ply = game.moves.len();
            game.notes.push(signal);
        }
        let is_same_end = game.last_position().placement == recorded.last_position().placement;
        if is_same_end || game.is_result_decided {
            game.result = recorded.result.or(game.result);
        } else {
            game.result = game.result_on_board().or(signalled);
        }
        game.note_inferred_moves();
        game
    }
}

/// A game without the stretch between two gaps that has a snapshot.
fn without_part(game: &Game, snapshot: u64) -> Option<Game> {
    let mut parts = game.parts();
    let index = parts.iter().rposition(|part| part.first_board <= snapshot).unwrap_or(0);
    parts.remove(index);
    Game::joined(parts.into_iter().map(|part| part.into_owned()))
}
