//! From a reading to games, with their probabilities and notes. These are pure functions.

mod notes;
mod sensors;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use board_core::Rules;
use board_core::observation::{Bookmark, Cells, Observation};
use boardwalk_text::Place;
use game_record::{CERTAIN, Doubt, Fault, FaultKind, Game, PROBABLE, RecordedMove, Score, Status};

use crate::Orientation;
use crate::hash::mix;
use crate::model::{Costs, Frame, assumed};
use crate::search::{Aside, Incident, Line, Rival, Step, Story};
use crate::start::Starts;

/// Says where in its input the board with a bookmark stands.
pub type Locate = fn(Bookmark) -> Option<Place>;

/// Where a part of a game begins: the index of its first event, and which way up the board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Beginning {
    pub(crate) event: u64,
    pub(crate) view: Orientation,
}

/// A reading of each game by itself, oldest first. Pieces that were only set up are no game, but
/// the last game is kept while it may yet get a move.
pub(super) fn split<R: Rules>(reading: &Story<R>) -> Vec<Story<R>> {
    let mut games = Vec::new();
    let mut next = Some(reading.clone());
    while let Some(game) = next {
        let start = game.line.game().last().unwrap_or(&game.line);
        next = start.parent.as_ref().map(|line| {
            let mut asides = game.asides.iter().flat_map(Aside::iter);
            let asides = asides.find(|aside| aside.frame.index <= start.frame.index).cloned();
            Story { line: Arc::clone(line), asides, is_over: true }
        });
        games.push(game);
    }
    games.reverse();
    games
}

impl<R: Rules> Story<R> {
    /// The steps of its last game, oldest first.
    pub(super) fn steps(&self) -> Vec<&Arc<Line<R>>> {
        let mut steps: Vec<_> = self.line.game().collect();
        steps.reverse();
        steps
    }

    /// The asides of its last game, oldest first.
    pub(super) fn incidents(&self) -> Vec<&Arc<Aside<R>>> {
        let first_frame = self.line.progress.first_frame;
        let asides = self.asides.iter().flat_map(Aside::iter);
        let mut asides: Vec<_> =
            asides.take_while(|aside| aside.frame.index > first_frame).collect();
        asides.reverse();
        asides
    }

    /// The signals after the end of its last game.
    fn signals(&self) -> impl Iterator<Item = (&Arc<Aside<R>>, Score)> {
        let end = matches!(self.line.step, Step::End).then_some(self.line.frame.index);
        self.incidents().into_iter().filter_map(move |aside| match aside.event {
            Incident::Signal(score) if aside.frame.index >= end? => Some((aside, score)),
            _ => None,
        })
    }
}

/// Where each of the [`parts`] of a reading begins.
pub(super) fn beginnings<R: Rules>(reading: &Story<R>) -> Vec<Beginning> {
    let steps = reading.steps();
    let begins_part = |&(index, step): &(usize, &&Arc<Line<R>>)| {
        index == 0
            || (step.mv().is_none() && steps.get(index + 1).is_some_and(|next| next.mv().is_some()))
    };
    let firsts = steps.iter().enumerate().filter(begins_part);
    firsts.map(|(_, step)| Beginning { event: step.frame.event, view: step.view }).collect()
}

/// A reading without an illegal move that has not stood for long enough to be one.
pub(super) fn without_passing_piece<R: Rules>(
    mut reading: Story<R>,
    stood: Option<f64>,
) -> Story<R> {
    if let (Step::Illegal, Some(parent)) = (&reading.line.step, &reading.line.parent)
        && stood.is_some_and(|seconds| seconds < assumed::PASSING_SECONDS.into())
    {
        reading.line = Arc::clone(parent);
    }
    reading
}

/// A number that changes when a reading does in a way that a caller would see. It takes the same
/// time however long the game is.
pub(super) fn summary<R: Rules>(reading: &Story<R>, costs: &Costs) -> u64 {
    const RECENT_STEPS: usize = 8;
    let aside = reading.asides.as_ref().map_or(0, |last| last.frame.index + 1);
    let mut summary = mix(mix(reading.line.hash, aside), reading.is_over.into());
    for line in reading.line.iter().take(RECENT_STEPS) {
        let probability =
            1.0 / (1.0 + line.rivals.iter().map(|rival| odds(rival, costs)).sum::<f64>());
        summary =
            mix(summary, [PROBABLE, CERTAIN].partition_point(|&level| level <= probability) as u64);
    }
    summary
}

/// How likely a rival is, against the reading that it is a rival of.
fn odds(rival: &Rival, costs: &Costs) -> f64 {
    f64::from(-rival.margin / costs.temperature).exp()
}

/// The last game of a reading: one part, and another after each break that has play after it.
pub(super) fn parts<R: Rules>(
    reading: &Story<R>,
    starts: &Starts<R>,
    costs: &Costs,
    locate: Locate,
) -> Vec<Game> {
    let steps = reading.steps();
    let mut parts: Vec<Game> = Vec::new();
    // For each step, the part that it is in and the number of that part's moves up to it.
    let mut places = Vec::new();
    for run in steps.chunk_by(|_, next| matches!(next.step, Step::Move(_) | Step::End)) {
        let first = run[0];
        if let (Some(broken), Some(before)) = (parts.last_mut(), &first.parent)
            && broken.fault.is_none()
        {
            break_off(broken, before, first, locate);
        }
        // Breaks with no move between them are one stretch.
        let following = steps.get(places.len() + run.len());
        let game = part(run, following.copied(), starts, costs);
        let is_kept = parts.is_empty() || !game.moves.is_empty();
        if is_kept {
            parts.push(game);
        }
        let plies = parts.last().map_or(0, |part| part.moves.len());
        let place =
            |index: usize| (parts.len() - 1, if is_kept { index.min(plies) } else { plies });
        places.extend((0..run.len()).map(place));
    }

    for (step, mut note) in
        notes::incidents(reading, &steps).into_iter().chain(sensors::faults(&steps))
    {
        let (part, ply) = places[step];
        note.ply = ply;
        parts[part].notes.push(note);
    }
    let end = &reading.line.position;
    let on_board = Score::of(end);
    let mut result = on_board;
    for (aside, score) in reading.signals() {
        if let Some(last) = parts.last_mut() {
            let overruled_by = on_board.filter(|&shown| shown != score);
            last.notes.push(notes::signal(aside, score, overruled_by, last.moves.len()));
        }
        result = on_board.or(Some(score));
    }
    for part in &mut parts {
        part.note_gaps();
        part.result = result;
        if part.fault.is_none() && reading.is_over {
            part.status = Status::Complete;
        }
    }
    parts
}

/// The game of a start or a set-up and the moves after it. `following` is the break that ends it.
fn part<R: Rules>(
    run: &[&Arc<Line<R>>],
    following: Option<&Arc<Line<R>>>,
    starts: &Starts<R>,
    costs: &Costs,
) -> Game {
    let first = run[0];
    let mut game = Game::new(starts.variant, first.position.setup());
    let view = if matches!(first.step, Step::Start) { first.view } else { Orientation::WHITE };
    game.notes = starts.notes(&first.position, view, first.frame.board.number);
    game.first_board = first.frame.board.number;
    game.began = first.frame.stamp;

    let end = run.last().copied().filter(|last| matches!(last.step, Step::End)).or(following);
    let moves: Vec<_> = run.iter().filter(|line| line.mv().is_some()).collect();
    for same_board in moves.chunk_by(|a, b| a.frame.board.number == b.frame.board.number) {
        let cells = seen(&same_board[0].frame, same_board[0].view);
        let wrong = |line: &&&&Arc<Line<R>>| cells.misfits(line.position.placement()).len();
        let shown = same_board.iter().rev().min_by_key(wrong).map(|line| line.depth);
        for line in same_board {
            let is_last = game.moves.len() + 1 == moves.len();
            let end = if is_last { end } else { None };
            let Some(mut recorded) = record(line, end, game.began, costs) else {
                continue;
            };
            recorded.inferred = shown != Some(line.depth);
            if cells != Cells::from(*line.position.placement()) {
                recorded.detail().observed =
                    Some(Box::new(Observation { cells, ..Observation::default() }));
            }
            game.moves.push(recorded);
        }
    }
    game
}

/// The record of a line's last move. If the game stops there, `end` is the step that says so.
fn record<R: Rules>(
    line: &Line<R>,
    end: Option<&Arc<Line<R>>>,
    began: Option<f64>,
    costs: &Costs,
) -> Option<RecordedMove> {
    let mut recorded =
        RecordedMove::new(line.mv()?, line.frame.board.number, line.frame.stamp, began);
    let mut rivals = Vec::new();
    for rival in &line.rivals {
        let doubt = rival.instead.map_or(Doubt::NotPlayed, |(mv, san)| Doubt::OtherMove(mv, san));
        rivals.push((doubt, odds(rival, costs)));
    }
    for rival in end.iter().flat_map(|end| &end.rivals) {
        // A move that follows some other last move is a doubt about that one.
        if let Some((mv, san)) = rival.instead
            && line.position.legal_moves().iter().any(|legal| legal == mv)
        {
            rivals.push((Doubt::WentOn(mv, san), odds(rival, costs)));
        }
    }
    if !rivals.is_empty() {
        recorded.weigh(line.san()?, rivals);
    }
    Some(recorded)
}

/// A frame's board, the right way up.
fn seen(frame: &Frame, view: Orientation) -> Cells {
    view.correct(&frame.board.cells)
}

/// Breaks a game off at the step from `before` to `set_up`.
fn break_off<R: Rules>(game: &mut Game, before: &Line<R>, set_up: &Line<R>, locate: Locate) {
    let frame = if let Step::Break(first) = &set_up.step { first } else { &set_up.frame };
    let kind = FaultKind::diagnose(&before.position, set_up.position.placement());
    let board = &frame.board;
    let fault = Fault {
        kind,
        board: board.number,
        previous: frame.previous_board,
        place: locate(board.bookmark),
    };
    game.break_off(fault, seen(frame, set_up.view));
}
