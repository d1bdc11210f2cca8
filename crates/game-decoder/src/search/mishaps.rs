//! The rare steps within a game: takebacks, and a board that is turned round.

use std::sync::Arc;

use board_core::observation::Cells;
use board_core::{Bitboard, Position, Rules, State};

use super::expansion::Expansion;
use super::hypothesis::{Hypothesis, Phase};
use super::limits;
use super::line::{Incident, Line, Step};
use crate::first_board;
use crate::model::assumed;
use crate::model::phases::{self, Takeback};

/// The few of `lines` whose positions fit a board better than any before them, and than one with
/// `wrong` squares, each with its index.
pub(super) fn better_fits<'a, R: Rules>(
    lines: impl Iterator<Item = &'a Arc<Line<R>>>,
    cells: &Cells,
    mut wrong: u32,
) -> Vec<(usize, &'a Arc<Line<R>>)> {
    let mut found = Vec::new();
    for (index, line) in lines.enumerate() {
        let here = cells.misfits(line.position.placement()).len();
        if here < wrong {
            wrong = here;
            found.push((index, line));
        }
        if wrong == 0 {
            break;
        }
    }
    found.split_off(found.len().saturating_sub(limits::MOST_TRIES))
}

/// Whether one legal move leads back to the pieces of an earlier position.
fn is_repetition<R: Rules>(position: &Position<R>, earlier: &Position<R>) -> bool {
    let changed = position.placement().difference(earlier.placement());
    changed.len() == 2
        && position.turn() != earlier.turn()
        && first_board::moves_to(position, earlier.placement()).next().is_some()
}

impl<R: Rules> Expansion<'_, R> {
    /// Tries the mishaps on the origin of a hypothesis of this rank.
    pub(super) fn mishaps(&mut self, origin: usize, rank: usize) {
        let hypothesis = self.origins[origin].hypothesis.clone();
        let wrong = self.origins[origin].wrong;
        if !wrong.any() {
            return;
        }
        let Some(line) = hypothesis.on_board().cloned() else { return };
        let is_deep = rank < limits::DEEP_LEADERS;
        if hypothesis.is_playing() {
            self.rename(&hypothesis, &line);
        }
        // A mate ends the game, so whatever follows it is analysis.
        if hypothesis.is_playing() && line.position.state() != State::Ongoing {
            return;
        }
        self.take_back(&hypothesis, &line, if is_deep { limits::DEEPEST_TAKEBACK } else { 2 });
        if hypothesis.is_playing() && is_deep {
            self.illegal_moves(&hypothesis, &line, wrong);
            self.complete_castling(&hypothesis, &line);
            self.turn_round(&hypothesis, &line);
            self.jump_gap(&hypothesis, &line);
        }
    }

    /// What it adds that going back from one line to another takes back the whole game.
    pub(super) fn restart_cost(&self, from: &Line<R>, to: &Line<R>) -> f32 {
        if to.progress.length() > 0 {
            return 0.0;
        }
        phases::restart_cost(from.progress.length(), self.costs())
    }

    fn take_back(&mut self, hypothesis: &Hypothesis<R>, line: &Arc<Line<R>>, deepest: usize) {
        let cells = self.cells(hypothesis.view);
        let wrong = cells.misfits(line.position.placement());
        // A gap may be put right, but a hand that passes for one must not take earlier moves with it.
        let gap = line.game().take(deepest).position(|line| matches!(line.step, Step::Gap(_)));
        let lines = line.game().skip(1).take(gap.map_or(deepest, |gap| gap + 1));
        let mut earlier = better_fits(lines, &cells, wrong.len());
        // The last piece to move may be on its way elsewhere, which fits no better.
        if let Some(parent) = line.game().nth(1)
            && (parent.position.placement().difference(line.position.placement()) & wrong).any()
            && earlier.iter().all(|(index, _)| *index > 0)
        {
            earlier.push((0, parent));
        }
        for (index, base) in earlier {
            if index >= 2 && is_repetition(&line.position, &base.position) {
                continue;
            }
            // What is held explains one ply going back, and no more.
            let mut next = if index == 0 { hypothesis.clone() } else { self.let_go(hypothesis) };
            next.put_on_board(Arc::clone(base));
            let touched = base.position.placement().difference(line.position.placement());
            next.cost += self.circumstances(hypothesis, line).cost(index as u32 + 1, self.costs());
            next.cost += phases::shuffle_cost(index as u32 + 1, touched.len());
            if hypothesis.is_playing() {
                if let Step::Start = base.step {
                    let peak = self.end_by_takeback(&next, hypothesis, line);
                    next.cost += self.restart_cost(peak, base);
                } else {
                    next.cost += self.restart_cost(line, base);
                }
                let first_undone = line.iter().nth(index).unwrap_or(line);
                next.cost += self
                    .model
                    .timing
                    .takeback_cost(first_undone.frame.index, line.progress.first_frame);
                next.note(Incident::Takeback(Arc::clone(line)), self.frame);
            }
            self.arrive(next, touched);
        }
    }

    /// Offers the end of the game beside a takeback to its start, and returns the line at its longest.
    /// The pieces may have gone home move by move.
    fn end_by_takeback<'a>(
        &mut self,
        taken_back: &Hypothesis<R>,
        before: &'a Hypothesis<R>,
        line: &'a Arc<Line<R>>,
    ) -> &'a Arc<Line<R>> {
        let mut peak = line;
        let mut frame = self.frame;
        let mut asides = before.asides.as_ref();
        while let Some(aside) = asides
            && let Incident::Takeback(earlier) = &aside.event
            && aside.line.hash == peak.hash
        {
            peak = earlier;
            frame = &aside.frame;
            asides = aside.earlier.as_ref();
        }
        let Some(start) = taken_back.on_board() else { return peak };
        let (ended, ending) = self.ending(peak, frame);
        let cost = taken_back.cost
            + ending.cost(self.costs())
            + self.fit(start.position.placement(), before.view).misfit;
        let phase = Phase::Over(ended, ending);
        self.offer_whole(Hypothesis {
            phase,
            cost,
            asides: asides.cloned(),
            ..self.let_go(before)
        });
        peak
    }

    /// The kind of a takeback from a line.
    fn circumstances(&self, hypothesis: &Hypothesis<R>, line: &Line<R>) -> Takeback {
        let is_under_way =
            hypothesis.last_takeback().is_some_and(|last| last.line.hash == line.hash);
        if !hypothesis.is_playing() {
            Takeback::InAnalysis
        } else if matches!(line.step, Step::Illegal) {
            Takeback::OfIllegalMove
        } else if is_under_way {
            Takeback::UnderWay
        } else if phases::is_long_pause(line.seconds_until(self.frame)) {
            Takeback::AfterLongPause
        } else {
            Takeback::InPlay
        }
    }

    /// The same game seen from the other side, if that fits much better.
    fn turn_round(&mut self, hypothesis: &Hypothesis<R>, line: &Arc<Line<R>>) {
        let view = hypothesis.view.turned_round();
        let pieces = line.position.placement();
        let wrong = self.cells(hypothesis.view).misfits(pieces).len();
        if wrong <= 2 || self.cells(view).misfits(pieces).len() + 2 >= wrong {
            return;
        }
        let mut turned = Hypothesis { view, ..self.let_go(hypothesis) };
        turned.cost += assumed::TURN_ROUND;
        turned.note(Incident::TurnedRound, self.frame);
        self.take_back(&turned, line, limits::DEEPEST_TAKEBACK);
        self.arrive(turned, Bitboard::FULL);
    }
}
