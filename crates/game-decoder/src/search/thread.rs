//! Finding the thread again: play goes on from a position that no recorded move leads to.

use std::sync::Arc;

use board_core::observation::{Cells, Observation};
use board_core::{Bitboard, Color, Placement, Position, Rules, Setup};

use super::expansion::Expansion;
use super::hypothesis::{Hypothesis, Phase};
use super::limits;
use super::line::{Line, Step};
use crate::model::{CostTable, Frame, assumed, phases};
use crate::naming::{self, Clues};
use crate::start::Starts;
use crate::{Orientation, first_board};

/// A position that the board may show.
#[derive(Clone, Debug)]
pub(super) struct Thread<R: Rules> {
    position: Position<R>,
    view: Orientation,
    /// What the board has against it, with what the guesses in it cost.
    cost: f32,
    /// What it costs that unseen play has led to it. There is none for a board that is taken as it is written.
    travel: Option<f32>,
    named_from: Option<Arc<CostTable>>,
}

/// An orientation that is worth a try, with what it costs.
#[derive(Clone, Copy, Debug)]
struct View {
    orientation: Orientation,
    cost: f32,
}

impl From<Orientation> for View {
    fn from(known: Orientation) -> Self {
        Self { orientation: known, cost: 0.0 }
    }
}

/// The rest of a position with these pieces. It has a right to castle where that may have been kept.
pub(super) fn set_up<R: Rules>(
    starts: &Starts<R>,
    pieces: &Placement,
    turn: Color,
    before: Option<&Position<R>>,
    board: &Observation,
) -> Setup {
    let mut setup = starts.setup(pieces, turn, None, board.hints);
    setup.castling_rights &= before.map_or(Bitboard::FULL, Position::castling_rights);
    setup
}

impl<R: Rules> Expansion<'_, R> {
    /// The positions that a board with these `costs` may show after the position `before`, or in a game whose
    /// start was not seen.
    fn named(
        &self,
        costs: &Arc<CostTable>,
        View { orientation: view, cost: price }: View,
        before: Option<&Position<R>>,
    ) -> Vec<Thread<R>> {
        let pieces = before.map_or(Placement::INITIAL, |before| *before.placement());
        let clues = Clues::of_board(costs, view);
        let Some(cheapest) = naming::cheapest(&clues, &pieces) else { return Vec::new() };
        let starts = &self.openings.starts;
        if cheapest.pieces == pieces || starts.opening(&cheapest.pieces).is_some() {
            return Vec::new();
        }
        let hinted = self.frame.board.hints.map_or(Color::White, |hints| hints.turn);
        let thread = |(rank, turn)| {
            let set_up =
                |pieces: &Placement| set_up(starts, pieces, turn, before, &self.frame.board);
            let (naming, positions) = naming::legal::<R>(cheapest, &clues, &pieces, set_up, &[])?;
            // The first piece that a device misnames is a surprise, and the others are not.
            let written = view.correct(&self.frame.board.cells).pieces;
            let is_misnamed = (written.difference(&naming.pieces) & written.occupied()).any();
            let first_misname = if is_misnamed { assumed::MISNAMED } else { 0.0 };
            Some(Thread {
                position: positions[0],
                view,
                cost: price + naming.looks + first_misname + phases::guess_cost(rank),
                travel: Some(naming.travel + phases::lopsided_cost(&pieces, &naming.pieces)),
                named_from: Some(Arc::clone(costs)),
            })
        };
        [hinted, !hinted].into_iter().enumerate().filter_map(thread).collect()
    }

    /// The ways to read a board that names every piece as the position that it seems to be. There are none if it
    /// may be in a mirror, which only the way of each piece can tell.
    fn as_written(&self, cells: &Cells, views: &[View]) -> Vec<Thread<R>> {
        if cells.placement().is_none() || phases::may_be_mirrored(&self.frame.board) {
            return Vec::new();
        }
        let board = Observation { hints: self.frame.board.hints, ..(*cells).into() };
        let mut threads = Vec::new();
        for view in views {
            let pieces = view.orientation.correct(cells).pieces;
            let is_usual = view.orientation == views[0].orientation;
            if !is_usual && !first_board::is_upright(&pieces) {
                continue;
            }
            let orientation = Some(view.orientation);
            let starts = Starts { given: None, orientation, ..self.openings.starts };
            let mut candidates = first_board::candidates(&starts, &board).unwrap_or_default();
            candidates.retain(|candidate| starts.opening(candidate.start.placement()).is_none());
            threads.extend(candidates.into_iter().enumerate().map(|(rank, candidate)| Thread {
                position: candidate.start,
                view: candidate.view,
                cost: view.cost + phases::guess_cost(rank) + phases::surplus_cost(&pieces),
                travel: None,
                named_from: None,
            }));
        }
        threads
    }

    /// The positions that the idle board may hold in some `views`. Naming takes time, so it waits for a sign of play.
    fn on_idle_board(&self, views: &[View], before: Option<&Position<R>>) -> Vec<Thread<R>> {
        let idle = &self.model.idle;
        let cells = Observation::from_cells(|square| idle.cell(square)).cells;
        let mut threads = self.as_written(&cells, views);
        if self.model.idle_step.has_put_down
            && threads.iter().all(|thread| thread.cost > assumed::MISNAMED)
        {
            let costs = Arc::new(idle.excess.clone());
            threads.extend(views.iter().flat_map(|&view| self.named(&costs, view, before)));
        }
        threads
    }

    /// The orientations in which a game may be found after an idle hypothesis, with no start to tell by.
    fn views(&self, idle: &Hypothesis<R>) -> Vec<View> {
        if let Some(given) = self.openings.starts.orientation {
            return vec![given.into()];
        }
        let (last, board) = (idle.last_view(), &self.frame.board);
        let usual = last.unwrap_or_default();
        let mut views = vec![usual, usual.turned_round()];
        if last.is_none() && phases::may_be_mirrored(board) {
            views.extend([usual.mirrored(), usual.turned_round().mirrored()]);
        }
        let priced = |(rank, orientation)| View {
            orientation,
            cost: phases::view_cost(orientation, rank, last, board),
        };
        views.into_iter().enumerate().map(priced).collect()
    }

    fn offer_thread(&mut self, from: &Hypothesis<R>, line: Line<R>, cost: f32) {
        let view = line.view;
        self.offer_whole(Hypothesis {
            phase: Phase::Playing(Arc::new(line)),
            view,
            cost,
            ..self.let_go(from)
        });
    }

    /// A line that goes on at a thread, after a gap that began at a frame.
    fn after_gap(&self, line: &Arc<Line<R>>, began: &Arc<Frame>, thread: &Thread<R>) -> Line<R> {
        let mut next =
            line.then(Step::Gap(Arc::clone(began)), thread.position, self.frame, thread.view);
        next.named_from.clone_from(&thread.named_from);
        next
    }

    /// A game whose first moves were not seen, after any that an idle hypothesis has.
    fn late_game(&self, idle: &Hypothesis<R>, thread: &Thread<R>) -> Line<R> {
        let earlier = idle.record().cloned();
        let Some(given) = self.openings.starts.given else {
            let mut line = Line::start(earlier, thread.position, self.frame, thread.view);
            line.named_from.clone_from(&thread.named_from);
            line.progress.is_late = true;
            line.progress.is_named_by_guess = true;
            return line;
        };
        let start = Arc::new(Line::start(earlier, given, self.frame, thread.view));
        self.after_gap(&start, self.frame, thread)
    }

    /// Offers a gap between a game's last board and this one, which no few moves explain.
    pub(super) fn jump_gap(&mut self, hypothesis: &Hypothesis<R>, line: &Arc<Line<R>>) {
        let view = hypothesis.view;
        let price = self.let_go(hypothesis).cost
            + phases::gap_cost(self.frame.follows_blindness)
            + self.model.despite_word(line.progress.first_frame);
        let best =
            self.beam.best_of(self.kind(hypothesis)).map_or(f32::INFINITY, |best| best.outlook);
        let seen = self.cells(view).colors();
        let mut arrivals = seen.misfits(line.position.placement()) & seen.occupied();
        // Where the next frame comes at once, it shows which of them were only a hand.
        if self.model.device.is_lavish() {
            arrivals &= !view.all_meant(self.frame.changed());
        }
        if !arrivals.several() || price + 2.0 * assumed::MOVED > best + limits::RIVAL_MARGIN {
            return;
        }
        for thread in self.named(&self.model.uncovered(), view.into(), Some(&line.position)) {
            let cost = price + thread.cost + thread.travel.unwrap_or_default();
            self.offer_thread(hypothesis, self.after_gap(line, self.frame, &thread), cost);
        }
    }

    /// Offers a game that this board shows in its middle, where the pieces have come there at once for the
    /// price of a `jump`.
    pub(super) fn jump_to_late_game(&mut self, idle: &Hypothesis<R>, jump: f32) {
        let before = self.openings.starts.given;
        let costs = &self.model.uncovered();
        let views = self.views(idle);
        let mut threads: Vec<_> =
            views.iter().flat_map(|&view| self.named(costs, view, before.as_ref())).collect();
        // The first board of a log may be any position, so there the way to it only tells one from another.
        let travels = threads.iter().filter_map(|thread| thread.travel);
        let is_first = self.frame.index == 0;
        let given_back = if is_first { travels.reduce(f32::min).unwrap_or(0.0) } else { -jump };
        if is_first {
            threads.extend(self.as_written(&self.frame.board.cells, &views));
        }
        for thread in threads {
            let way =
                thread.travel.map_or(0.0, |travel| travel - given_back + assumed::LATER_GUESS);
            let cost = idle.cost + phases::late_start_cost(is_first) + thread.cost + way;
            self.offer_thread(idle, self.late_game(idle, &thread), cost);
        }
    }

    /// Offers play from what the idle board has come to hold: a late game, or the rest of the one that seemed
    /// to have ended. It may only be analysis after a sign of the end.
    pub(super) fn play_from_idle(&mut self, idle: &Hypothesis<R>) {
        let cost = idle.cost + self.model.idle_step.cost;
        // Pieces that stood at their start and were then rearranged were no game.
        let (record, ending) = match &idle.phase {
            Phase::Over(record, ending) if ending.plies > 0 => (record, ending),
            _ if self.pins.is_one_game() || self.frame.index == 0 => return,
            _ => {
                for thread in
                    self.on_idle_board(&self.views(idle), self.openings.starts.given.as_ref())
                {
                    let cost =
                        cost + phases::late_start_cost(false) + thread.cost + thread.strangeness();
                    self.offer_thread(idle, self.late_game(idle, &thread), cost);
                }
                return;
            }
        };
        let last = record.unended();
        for thread in self.on_idle_board(&[idle.view.into()], Some(&last.position)) {
            let cost = cost + thread.cost + thread.strangeness();
            let rest = self.after_gap(last, &record.frame, &thread);
            self.offer_thread(
                idle,
                rest,
                cost + ending.resumption_cost(None, self.costs())
                    + self.model.despite_word(last.progress.first_frame),
            );
            if ending.has_sign() {
                let analysed = Line::start(None, thread.position, self.frame, thread.view);
                let phase = Phase::Analysing(Arc::clone(record), *ending, Arc::new(analysed));
                let cost =
                    cost + ending.analysis_cost(self.costs()) + phases::late_start_cost(false);
                self.offer_whole(Hypothesis { phase, cost, ..idle.clone() });
            }
        }
    }
}

impl<R: Rules> Thread<R> {
    /// What its names add where the idle board has paid for each piece's way already.
    fn strangeness(&self) -> f32 {
        self.travel.map_or(0.0, |travel| assumed::TRAVEL_ON_IDLE_BOARD * travel)
    }
}
