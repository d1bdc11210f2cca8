//! The steps from one phase to another: a game starts, ends, is signalled, is analysed or goes on.

use std::sync::Arc;

use board_core::observation::{Cells, Observation};
use board_core::{Bitboard, Position, Rules, State};

use super::expansion::Expansion;
use super::hypothesis::{Hypothesis, Phase};
use super::line::{Incident, Line, Step};
use super::openings::Opening;
use super::{limits, mishaps};
use crate::model::phases::{self, Ending, Mishap};
use crate::model::{Frame, assumed};
use crate::start::Starts;
use crate::{Orientation, first_board};

impl<R: Rules> Expansion<'_, R> {
    /// The hypothesis that the board was last played on before this frame. Its cost leaves out the
    /// way from its position to the idle board.
    pub(super) fn end(&self, hypothesis: &Hypothesis<R>) -> Option<Hypothesis<R>> {
        let mut cost = hypothesis.cost;
        let phase = match &hypothesis.phase {
            Phase::Playing(line) if self.pins.allow_end(self.frame, &line.progress) => {
                let is_taken_back = hypothesis
                    .last_takeback()
                    .is_some_and(|last| last.frame.index > line.frame.index);
                let (line, mut ending) = self.ending(line, self.frame);
                if is_taken_back && ending.plies > 0 {
                    ending.follows_mishap = Some(Mishap::Takeback);
                }
                cost += ending.cost(self.costs());
                Phase::Over(line, ending)
            }
            Phase::Analysing(line, ending, _) => {
                Phase::Over(Arc::clone(line), Ending { is_analysed: true, ..*ending })
            }
            _ => return None,
        };
        Some(Hypothesis { phase, cost, lifted: Bitboard::EMPTY, ..hypothesis.clone() })
    }

    /// A line with its game ended before a frame, and how it ended.
    pub(super) fn ending(&self, line: &Arc<Line<R>>, frame: &Arc<Frame>) -> (Arc<Line<R>>, Ending) {
        let pause = line.seconds_until(frame);
        let ending = Ending {
            plies: line.progress.plies,
            is_mate: line.position.state() != State::Ongoing,
            follows_mishap: matches!(line.step, Step::Illegal).then_some(Mishap::IllegalMove),
            is_clock_stopped: self.model.timing.is_stopped_since(line.progress.first_frame),
            pause,
            is_long_pause: line.progress.pace.is_long_pause(pause),
            ..Ending::default()
        };
        (Arc::new(line.then(Step::End, line.position, frame, line.view)), ending)
    }

    /// Offers an idle hypothesis, with the signal if the board shows a new one. Its cost is as it
    /// was before this frame's board.
    pub(super) fn stay_idle(&mut self, idle: &Hypothesis<R>) {
        let mut next = idle.clone();
        let step = self.model.idle_step;
        next.cost += step.cost;
        if let Phase::Over(_, ending) = &mut next.phase {
            next.cost += if step.is_sweep { ending.suddenness(self.costs()) } else { 0.0 };
            ending.changes += u32::from(step.has_changed);
        }
        if let Phase::Over(line, ending) = &mut next.phase
            && !ending.is_analysed
            && let Some(signal) = self.model.idle.signal(
                &self.frame.board.cells,
                line.position.placement(),
                line.frame.index,
                idle.view,
            )
            && ending.signal != Some(signal.score)
        {
            next.cost += ending.take_signal(&signal, self.costs());
            next.note(Incident::Signal(signal.score), self.frame);
        }
        self.offer_whole(next);
    }

    /// Offers a hypothesis that comes out of an idle stretch, at whichever costs less: the pieces
    /// came to its position bit by bit, or all at once. The price of that is `jump`.
    fn leave_idle(&mut self, mut hypothesis: Hypothesis<R>, jump: f32) {
        let Some(line) = hypothesis.on_board() else { return };
        let fit = self.fit(line.position.placement(), hypothesis.view);
        let is_jump = jump + fit.misfit < fit.from_idle + fit.arrival;
        hypothesis.cost += if is_jump { jump } else { fit.from_idle };
        self.arrive(hypothesis, if is_jump { Bitboard::FULL } else { Bitboard::EMPTY });
    }

    /// Starts a game from each opening. `ready` are the games that stood at their start already.
    pub(super) fn start(
        &mut self,
        idle: &Hypothesis<R>,
        openings: &[Opening<R>],
        ready: &[Arc<Line<R>>],
        jump: f32,
    ) {
        let last_view = match &idle.phase {
            Phase::Waiting(view) => *view,
            _ => Some(idle.view),
        };
        for &Opening { position, view, rank } in openings {
            // A game dates from when its pieces came to stand ready.
            let is_unchanged = self.fit(position.placement(), view).from_idle < assumed::NEGLIGIBLE;
            let since = ready
                .iter()
                .find(|line| line.position == position && line.view == view && is_unchanged);
            let line = Line::start(
                idle.record().cloned(),
                position,
                since.map_or(self.frame, |line| &line.frame),
                view,
            );
            let mut cost = idle.cost + phases::start_cost(self.frame.index == 0, self.costs());
            if self.openings.starts.orientation.is_none() {
                cost += phases::view_cost(view, rank, last_view, self.frame.board.is_mask);
            }
            self.leave_idle(
                Hypothesis { phase: Phase::Playing(Arc::new(line)), view, cost, ..idle.clone() },
                jump,
            );
        }
    }

    /// Goes back to a position of the game that has ended: to play on, or to analyse.
    pub(super) fn go_back(&mut self, idle: &Hypothesis<R>) {
        let Phase::Over(record, ending) = &idle.phase else { return };
        let last = record.unended();
        for view in [idle.view, idle.view.turned_round()] {
            let cells = self.cells(view);
            let turn = if view == idle.view { 0.0 } else { phases::turn_round_cost() };
            let lines = last.game().take(limits::DEEPEST_TAKEBACK);
            for (plies, base) in mishaps::better_fits(lines, &cells, limits::FARTHEST_RETURN) {
                if ending.plies == 0 {
                    continue;
                }
                let turn = turn + self.restart_cost(last, base);
                let phase = Phase::Analysing(Arc::clone(record), *ending, Arc::clone(base));
                let cost = idle.cost + turn + ending.analysis_cost(false, self.costs());
                self.leave_idle(
                    Hypothesis { phase, view, cost, ..idle.clone() },
                    self.costs().jump,
                );

                let phase = Phase::Playing(Arc::clone(base));
                let cost =
                    idle.cost + turn + ending.resumption_cost(Some(plies as u32), self.costs());
                let mut resumed = Hypothesis { phase, view, cost, ..idle.clone() };
                if view != idle.view {
                    resumed.note(Incident::TurnedRound, self.frame);
                }
                if plies > 0 {
                    resumed.note(Incident::Takeback(Arc::clone(last)), self.frame);
                }
                self.leave_idle(resumed, self.costs().jump);
            }
        }
    }

    /// Takes the idle board as it is, as a set-up: of a first game, of the rest of one that no legal
    /// play explains, or of analysis.
    pub(super) fn set_up(&mut self, idle: &Hypothesis<R>) {
        let step = self.model.idle_step;
        let cost = idle.cost + step.cost;
        let ended = match &idle.phase {
            // Pieces that stood at their start and were then rearranged were no game.
            Phase::Over(line, ending) if ending.plies > 0 => Some((line, ending)),
            _ if self.openings.starts.given.is_some() || self.pins.is_one_game() => return,
            _ => None,
        };
        let board = Observation::from_cells(|square| self.model.idle.cell(square)).cells;
        for (rank, (position, view)) in
            self.set_ups(&board, ended.map(|_| idle.view)).into_iter().enumerate()
        {
            let cost = cost + phases::guess_cost(rank) + phases::surplus_cost(position.placement());
            let mut fresh = Line::start(idle.record().cloned(), position, self.frame, view);
            fresh.progress.is_set_up = true;
            let Some((record, ending)) = ended else {
                let cost = cost + phases::set_up_cost(self.frame.index == 0);
                self.offer_whole(Hypothesis {
                    phase: Phase::Playing(Arc::new(fresh)),
                    view,
                    cost,
                    ..idle.clone()
                });
                continue;
            };
            let rest = record.unended().then(
                Step::Break(Arc::clone(&record.frame)),
                position,
                self.frame,
                view,
            );
            let phase = Phase::Playing(Arc::new(rest));
            self.offer_whole(Hypothesis {
                phase,
                cost: cost + ending.resumption_cost(None, self.costs()),
                ..idle.clone()
            });
            let phase = Phase::Analysing(Arc::clone(record), *ending, Arc::new(fresh));
            self.offer_whole(Hypothesis {
                phase,
                cost: cost + ending.analysis_cost(true, self.costs()),
                ..idle.clone()
            });
        }
    }

    /// The ways to read a board as a position that is no opening, likeliest first.
    pub(super) fn set_ups(
        &self,
        cells: &Cells,
        view: Option<Orientation>,
    ) -> Vec<(Position<R>, Orientation)> {
        let board =
            Observation { cells: *cells, hints: self.frame.board.hints, ..Observation::default() };
        if board.cells.placement().is_none() {
            return Vec::new();
        }
        let known = self.openings.starts;
        let starts = Starts { given: None, orientation: view.or(known.orientation), ..known };
        let candidates = first_board::candidates(&starts, &board).unwrap_or_default().into_iter();
        let set_ups =
            candidates.filter(|candidate| starts.opening(candidate.start.placement()).is_none());
        set_ups.map(|candidate| (candidate.start, candidate.view)).collect()
    }
}
