//! The steps from one phase to another: a game starts, ends, is signalled, is analysed or goes on.

use std::sync::Arc;

use board_core::{Bitboard, Rules, State};

use super::expansion::Expansion;
use super::hypothesis::{Hypothesis, Phase};
use super::line::{Incident, Line, Step};
use super::openings::Opening;
use super::{limits, mishaps};
use crate::model::phases::{self, Ending, Mishap};
use crate::model::{Frame, assumed};

impl<R: Rules> Expansion<'_, R> {
    /// The hypothesis that the board was last played on before this frame. Its cost leaves out the
    /// way from its position to the idle board.
    pub(super) fn end(&self, hypothesis: &Hypothesis<R>) -> Option<Hypothesis<R>> {
        let mut ended = self.let_go(hypothesis);
        ended.phase = match &hypothesis.phase {
            Phase::Playing(line) if self.pins.allow_end(self.frame) => {
                let is_taken_back = hypothesis
                    .last_takeback()
                    .is_some_and(|last| last.frame.index > line.frame.index);
                let (line, mut ending) = self.ending(line, self.frame);
                if is_taken_back && ending.plies > 0 {
                    ending.follows_mishap = Some(Mishap::Takeback);
                }
                ended.cost += ending.cost(self.costs());
                Phase::Over(line, ending)
            }
            Phase::Analysing(line, ending, analysed) => {
                ended.note(Incident::Analysis(Arc::clone(analysed)), self.frame);
                Phase::Over(Arc::clone(line), Ending { is_analysed: true, ..*ending })
            }
            Phase::Signalling(line, ending, _) if ending.signal.is_some() => {
                Phase::Over(Arc::clone(line), *ending)
            }
            _ => return None,
        };
        Some(ended)
    }

    /// A line with its game ended before a frame, and how it ended.
    pub(super) fn ending(&self, line: &Arc<Line<R>>, frame: &Arc<Frame>) -> (Arc<Line<R>>, Ending) {
        let ending = Ending {
            plies: line.progress.plies,
            length: line.progress.plies + limits::PLIES_OF_A_GAP * line.progress.gaps,
            is_mate: line.position.state() != State::Ongoing,
            follows_mishap: matches!(line.step, Step::Illegal).then_some(Mishap::IllegalMove),
            is_clock_stopped: self.model.timing.is_stopped_since(line.progress.first_frame),
            pause: line.seconds_until(frame),
            ..Ending::default()
        };
        (Arc::new(line.then(Step::End, line.position, frame, line.view)), ending)
    }

    /// Offers an idle hypothesis, with the signal if the board shows a new one. Its cost is as it
    /// was before this frame's board.
    pub(super) fn stay_idle(&mut self, idle: &Hypothesis<R>) {
        let mut next = idle.clone();
        let step = self.model.idle_step;
        next.cost += step.cost + if self.frame.index == 0 { assumed::BEGINS_IDLE } else { 0.0 };
        if let Phase::Over(_, ending) = &mut next.phase {
            next.cost += if step.is_sweep { ending.suddenness(self.costs()) } else { 0.0 };
            ending.changes += u32::from(step.has_changed);
        }
        if let Phase::Over(_, ending) = &mut next.phase
            && step.has_put_down
            && !ending.is_analysed
            && let Some(score) = self.model.idle.signal(idle.view)
            && ending.signal.replace(score) != Some(score)
        {
            next.note(Incident::Signal(score), self.frame);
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
                cost += phases::view_cost(view, rank, idle.last_view(), &self.frame.board);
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
            let turn = if view == idle.view { 0.0 } else { assumed::TURN_ROUND };
            let lines = last.game().take(limits::DEEPEST_TAKEBACK);
            for (plies, base) in mishaps::better_fits(lines, &cells, limits::FARTHEST_RETURN) {
                if ending.plies == 0 {
                    continue;
                }
                let turn = turn + self.restart_cost(last, base);
                if plies > 0 || ending.has_sign() {
                    let phase = Phase::Analysing(Arc::clone(record), *ending, Arc::clone(base));
                    let cost = idle.cost + turn + ending.analysis_cost(self.costs());
                    self.leave_idle(
                        Hypothesis { phase, view, cost, ..idle.clone() },
                        self.costs().jump,
                    );
                }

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
}
