//! From a reading to games, with their probabilities and notes. These are pure functions.

mod names;
mod notes;
mod promotions;
mod sensors;
mod suspects;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use board_core::observation::{Bookmark, Cells};
use board_core::{Bitboard, Position, Rules};
use boardwalk_text::Place;
use game_record::{
    CERTAIN, Doubt, Fault, FaultKind, Game, Gap, GapKind, Note, PROBABLE, RecordedMove, Resumption,
    Score,
};

use crate::graft::{bridged, without_long_guesses};
use crate::hash::mix;
use crate::model::{Costs, Frame, assumed};
use crate::search::{Aside, Incident, Instead, Line, Rival, Step, Story};
use crate::start::Starts;
use crate::{Orientation, routes};

/// Says where in its input the board with a bookmark stands.
pub type Locate = fn(Bookmark) -> Option<Place>;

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
            Story { line: Arc::clone(line), asides, is_over: true, at_rest: None }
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

impl<R: Rules> Story<R> {
    /// Which way up the board of its last game is, from each of some boards on.
    pub(crate) fn views(&self) -> Vec<(u64, Orientation)> {
        let mut views: Vec<_> =
            self.steps().iter().map(|step| (step.frame.board.number, step.view)).collect();
        views.dedup_by_key(|(_, view)| *view);
        views
    }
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
    summary = mix(summary, promotions::pawns_on_last_ranks(reading).0);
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

/// Writes stories down as games.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scribe<'a, R: Rules> {
    pub(crate) starts: &'a Starts<R>,
    pub(crate) costs: &'a Costs,
    pub(crate) locate: Locate,
}

impl<R: Rules> Scribe<'_, R> {
    /// The last game of a story, with a gap wherever too much is missing to be inferred, and nowhere else.
    pub(crate) fn game(&self, story: &Story<R>) -> Game {
        let mut game = without_long_guesses(self.as_told(story, None));
        for index in (0..game.gaps.len()).rev() {
            if game.gaps[index].kind == GapKind::Unexplained {
                game = bridged::<R>(&game, index).unwrap_or(game);
            }
        }
        game.note_inferred_moves();
        if story.is_over {
            game.close();
        }
        game
    }

    /// Its steps as they are. Their times count from its first board, unless a `start_time` is given.
    pub(crate) fn as_told(&self, story: &Story<R>, start_time: Option<f64>) -> Game {
        let steps = story.steps();
        let first = steps[0];
        let mut game = Game::new(self.starts.variant, first.position.setup());
        game.first_board = first.frame.board.number;
        game.start_time = start_time.or(first.frame.stamp);
        game.notes.extend(self.starts.orientation_note(first.view, game.first_board));

        // For each step, the number of moves up to it.
        let mut plies = Vec::new();
        for run in steps.chunk_by(|_, next| matches!(next.step, Step::Move(_) | Step::End)) {
            let mut moves =
                self.moves(run, steps.get(plies.len() + run.len()).copied(), game.start_time);
            let guessed = names::doubt(run[moves.len()], &mut moves, self.starts);
            self.resume(&mut game, run[0], guessed);
            plies.extend((0..run.len()).map(|index| game.moves.len() + index.min(moves.len())));
            game.moves.extend(moves);
        }
        let mut notes = notes::incidents(story, &steps);
        notes.extend(sensors::faults(&steps));
        notes.extend(promotions::unmade(story, &steps));
        for (step, note) in notes {
            game.notes.push(Note { ply: plies[step], ..note });
        }

        let on_board = Score::of(&story.line.position);
        game.result = on_board;
        for (aside, score) in story.signals() {
            let overruled_by = on_board.filter(|&shown| shown != score);
            game.notes.push(notes::signal(aside, score, overruled_by, game.moves.len()));
            game.result = on_board.or(Some(score));
        }
        game
    }

    /// Adds the gap before a step that is no move, if it has one. Gaps with no move between them are one.
    fn resume(&self, game: &mut Game, step: &Line<R>, guessed: Bitboard) {
        let seen_at = Resumption::new(step.position.setup(), step.frame.board.number);
        let mut resumption =
            Resumption { guessed, ..seen_at.at(step.frame.stamp, game.start_time) };
        let before = match (&step.step, &step.parent) {
            (Step::Illegal | Step::Gap(_), Some(before)) => before,
            _ => {
                return game
                    .gaps
                    .extend(step.progress.is_late.then(|| Gap::late_start(resumption)));
            }
        };
        let last = game.gaps.last().and_then(|gap| gap.resumption);
        if matches!(step.step, Step::Illegal) && last.is_some_and(|last| !last.is_numbered()) {
            resumption.position.fullmove_number = 1;
        }
        if game.gaps.last().is_none_or(|gap| gap.ply < game.moves.len()) {
            let frame = if let Step::Gap(first) = &step.step { first } else { &step.frame };
            let fault = Fault {
                kind: FaultKind::diagnose(&before.position, step.position.placement()),
                board: frame.board.number,
                previous: frame.previous_board,
                place: (self.locate)(frame.board.bookmark),
            };
            game.gaps.push(Gap::of_fault(fault, game.moves.len(), seen(frame, step.view)));
        }
        if let Some(gap) = game.gaps.last_mut() {
            gap.resumption = Some(resumption);
            if gap.kind == GapKind::LateStart {
                game.start = resumption.position;
            }
        }
    }

    /// The moves after the first of some steps. `following` is the gap that ends them.
    fn moves(
        &self,
        run: &[&Arc<Line<R>>],
        following: Option<&Arc<Line<R>>>,
        start_time: Option<f64>,
    ) -> Vec<RecordedMove> {
        let end = run.last().copied().filter(|last| matches!(last.step, Step::End)).or(following);
        let lines: Vec<_> = run.iter().copied().filter(|line| line.mv().is_some()).collect();
        let mut moves = Vec::new();
        while let rest @ [first, ..] = &lines[moves.len()..] {
            let cells = seen(&first.frame, first.view);
            let brought = &rest[..brought_by_one_board(rest, &cells)];
            let wrong = |line: &&&Arc<Line<R>>| cells.misfits(line.position.placement()).len();
            let shown = brought.iter().rev().min_by_key(wrong).map(|line| line.depth);
            let earlier = moves.len();
            for line in brought {
                let suspicion = end.and_then(|end| suspects::doubt(&lines[moves.len()..], end));
                let end = if moves.len() + 1 == lines.len() { end } else { None };
                let Some(mut recorded) = record(line, end, suspicion, start_time, self.costs)
                else {
                    return moves;
                };
                recorded.inferred = shown != Some(line.depth);
                recorded.board = first.frame.board.number;
                if cells != Cells::from(*line.position.placement()) {
                    recorded.set_observed(cells.into());
                }
                moves.push(recorded);
            }
            doubt_unseen(
                &run[earlier].position,
                first.frame.follows_blindness,
                &mut moves[earlier..],
            );
        }
        moves
    }
}

/// How many of some moves the board of the first has brought. The search spreads more than it can take at
/// once over the next boards, so these are all up to a later position that the board fits better.
fn brought_by_one_board<R: Rules>(lines: &[&Arc<Line<R>>], cells: &Cells) -> usize {
    let board = lines[0].frame.board.number;
    let own = lines.iter().take_while(|line| line.frame.board.number == board).count();
    let colors = cells.colors();
    let wrong = |count: usize| colors.misfits(lines[count - 1].position.placement()).len();
    let wrong_now = wrong(own);
    // A board that a hand hides fits any later position with fewer pieces better, but none well.
    let is_shown = |&count: &usize| {
        let mended = (2 * (count - own) as u32).min(assumed::FAR_BETTER_FIT);
        wrong(count) < mended && wrong(count) + mended <= wrong_now
    };
    if wrong_now < 2 {
        return own;
    }
    let later = own + 1..=lines.len().min(assumed::LONGEST_CATCHING_UP);
    later.filter(is_shown).min_by_key(|&count| wrong(count)).unwrap_or(own)
}

/// Adds to the moves that one board brought the orders and the longer routes that the search may not have reached.
fn doubt_unseen<R: Rules>(from: &Position<R>, was_blind: bool, moves: &mut [RecordedMove]) {
    let more = routes::odds_of_more(moves.len(), was_blind);
    if moves.len() < 2 || moves.len() > routes::MOST_PLIES || 1.0 / (1.0 + more) >= CERTAIN {
        return;
    }
    let mut end = *from;
    moves.iter().for_each(|recorded| end.play_unchecked(recorded.mv));
    routes::weigh(
        from,
        moves,
        &routes::routes(from, &(*end.placement()).into(), moves.len()),
        more,
    );
}

/// The record of a line's last move. If the game stops there, `end` is the step that says so.
fn record<R: Rules>(
    line: &Line<R>,
    end: Option<&Arc<Line<R>>>,
    suspicion: Option<(Doubt, f64)>,
    began: Option<f64>,
    costs: &Costs,
) -> Option<RecordedMove> {
    let mut recorded =
        RecordedMove::new(line.mv()?, line.frame.board.number, line.frame.stamp, began);
    let mut rivals = Vec::new();
    for rival in &line.rivals {
        let doubt = match rival.instead {
            Instead::Move(mv, san) => Doubt::OtherMove(mv, san),
            Instead::Gap => Doubt::Unseen,
            Instead::Nothing => Doubt::NotPlayed,
        };
        rivals.push((doubt, odds(rival, costs)));
    }
    for rival in end.iter().flat_map(|end| &end.rivals) {
        // A move that follows some other last move is a doubt about that one.
        if let Instead::Move(mv, san) = rival.instead
            && line.position.legal_moves().iter().any(|legal| legal == mv)
        {
            rivals.push((Doubt::WentOn(mv, san), odds(rival, costs)));
        }
    }
    rivals.extend(suspicion);
    if !rivals.is_empty() {
        recorded.weigh(line.san()?, rivals);
    }
    Some(recorded)
}

/// A frame's board, the right way up.
fn seen(frame: &Frame, view: Orientation) -> Cells {
    view.correct(&frame.board.cells)
}
