//! The rare steps within a game: takebacks, illegal moves, and a board that is turned round.

use std::sync::Arc;

use board_core::observation::Cells;
use board_core::{Bitboard, Color, Placement, Position, Role, Rules, Square, State, Uci, attacks};

use super::expansion::Expansion;
use super::hypothesis::{Hypothesis, Phase};
use super::limits;
use super::line::{Incident, Line, Step};
use crate::first_board;
use crate::model::phases::{self, Offence, Takeback};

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
    found.split_off(found.len().saturating_sub(limits::MOST_EARLIER_POSITIONS))
}

/// Whether one legal move leads back to the pieces of an earlier position.
fn is_repetition<R: Rules>(position: &Position<R>, earlier: &Position<R>) -> bool {
    let changed = position.placement().difference(earlier.placement());
    changed.len() == 2
        && position.turn() != earlier.turn()
        && first_board::moves_to(position, earlier.placement()).next().is_some()
}

/// Whether a piece moves from one square to another by its own geometry.
fn reaches(pieces: &Placement, from: Square, to: Square) -> bool {
    pieces.get(from).is_some_and(|piece| {
        let is_push = piece.role == Role::Pawn && from.file() == to.file();
        is_push || attacks::of(piece, from, pieces.occupied()).contains(to)
    })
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
            self.turn_round(&hypothesis, &line);
            self.jump_gap(&hypothesis, &line);
        }
    }

    /// What it adds that going back from one line to another takes back the whole game. A misread start
    /// may pass for a position just after it.
    pub(super) fn restart_cost(&self, from: &Line<R>, to: &Line<R>) -> f32 {
        if to.progress.length() > limits::NEAR_START_PLIES {
            return 0.0;
        }
        let lost = from.progress.length().saturating_sub(2 * to.progress.plies);
        phases::restart_cost(lost, self.costs())
    }

    fn take_back(&mut self, hypothesis: &Hypothesis<R>, line: &Arc<Line<R>>, deepest: usize) {
        let cells = self.cells(hypothesis.view);
        let wrong = cells.misfits(line.position.placement());
        let mut earlier = better_fits(line.game().skip(1).take(deepest), &cells, wrong.len());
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
            let mut next = hypothesis.clone();
            next.put_on_board(Arc::clone(base));
            let touched = base.position.placement().difference(line.position.placement());
            let lifted =
                hypothesis.lifted & touched & !hypothesis.view.all_meant(self.model.hands.vanished);
            next.cost += self
                .circumstances(hypothesis, line, if index > 0 { touched } else { Bitboard::EMPTY })
                .cost(index as u32 + 1, self.costs());
            next.cost += phases::shuffle_cost(index as u32 + 1, touched.len());
            next.cost -= self.model.hands.refund(lifted, hypothesis.view);
            next.lifted &= !touched;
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
        self.offer_whole(Hypothesis { phase, cost, asides: asides.cloned(), ..before.clone() });
        peak
    }

    /// The kind of a takeback from a line. If it is of several plies, it changes the squares `of_several`.
    fn circumstances(
        &self,
        hypothesis: &Hypothesis<R>,
        line: &Line<R>,
        of_several: Bitboard,
    ) -> Takeback {
        let is_under_way = hypothesis.last_takeback().is_some_and(|last| {
            last.line.hash == line.hash
                && last.frame.index + limits::TAKEBACK_FRAMES >= self.frame.index
        });
        if !hypothesis.is_playing() {
            Takeback::InAnalysis
        } else if matches!(line.step, Step::Illegal) {
            Takeback::OfIllegalMove
        } else if is_under_way {
            Takeback::UnderWay
        } else if line.progress.pace.is_long_pause(line.seconds_until(self.frame)) {
            Takeback::AfterLongPause
        } else if (hypothesis.view.all_meant(self.model.hands.lately_filled)
            & of_several
            & !line.position.placement().occupied())
        .any()
        {
            Takeback::OutOfOrder
        } else {
            Takeback::InPlay
        }
    }

    /// One piece carried to where it may not go, and play going on from there.
    fn illegal_moves(&mut self, hypothesis: &Hypothesis<R>, line: &Arc<Line<R>>, wrong: Bitboard) {
        let (position, view) = (&line.position, hypothesis.view);
        let cells = self.cells(view);
        let pieces = position.placement();
        let follows_illegal = matches!(line.step, Step::Illegal);
        let is_left_in_check = line.is_left_in_check();
        let has_just_landed = |square| line.mv().is_some_and(|mv| mv.to() == square);
        let left = wrong & pieces.occupied() & !cells.occupied();
        let carries = left.into_iter().flat_map(|from| {
            let reached =
                (wrong & cells.occupied()).filter(|to| cells.get(to).fits(pieces.get(from)));
            reached.into_iter().map(move |to| (from, to))
        });
        for (from, to) in carries.take(limits::MOST_ILLEGAL_MOVES) {
            let Some(after) = self.carried(position, from, to) else { continue };
            let offence = if pieces.color(position.turn()).contains(from) {
                if after.turn() == position.turn() && reaches(pieces, from, to) {
                    Offence::IntoCheck
                } else {
                    Offence::InTurn
                }
            } else if is_left_in_check && reaches(pieces, from, to) {
                Offence::Reply
            } else if reaches(pieces, from, to) && !has_just_landed(from) {
                Offence::OutOfTurn
            } else {
                Offence::Wild
            };
            let touched = Bitboard::from(from) | to;
            let lifted = hypothesis.lifted & touched & !view.all_meant(self.model.hands.vanished);
            let mut next = hypothesis.clone();
            next.put_on_board(Arc::new(line.then(Step::Illegal, after, self.frame, view)));
            next.cost += offence.cost(self.model.hands.refund(lifted, view), self.costs());
            if follows_illegal && !matches!(offence, Offence::Reply) {
                next.cost += phases::move_cost(false, true, self.costs());
            }
            next.cost += self.model.timing.move_cost(position.turn(), line.progress.first_frame);
            next.lifted &= !touched;
            self.arrive(next, touched);
        }
    }

    /// The position after a move, if it is illegal.
    fn carried(&self, position: &Position<R>, from: Square, to: Square) -> Option<Position<R>> {
        let mut placement = *position.placement();
        let piece = placement.get(from)?;
        if position.find_move(Uci::new(from, to)).is_ok() {
            return None;
        }
        placement.clear(from.into());
        placement.set(to, piece);
        // No position has a king in check off its turn, so there the mover keeps the turn. The reply
        // is then a second illegal step, after which the position is valid again.
        let is_in_check = placement.checkers::<R>(piece.color).any();
        let turn = if is_in_check { piece.color } else { !piece.color };
        let mut setup = self.openings.starts.setup(&placement, turn, None, None);
        setup.castling_rights &= position.castling_rights();
        setup.fullmove_number =
            position.fullmove_number().saturating_add(u32::from(piece.color == Color::Black));
        Position::new(setup).ok()
    }

    /// The same game seen from the other side, if that fits much better.
    fn turn_round(&mut self, hypothesis: &Hypothesis<R>, line: &Arc<Line<R>>) {
        let view = hypothesis.view.turned_round();
        let pieces = line.position.placement();
        let wrong = self.cells(hypothesis.view).misfits(pieces).len();
        if wrong <= 2 || self.cells(view).misfits(pieces).len() + 2 >= wrong {
            return;
        }
        let cost = hypothesis.cost + phases::turn_round_cost();
        let mut turned = Hypothesis { view, cost, lifted: Bitboard::EMPTY, ..hypothesis.clone() };
        turned.note(Incident::TurnedRound, self.frame);
        self.take_back(&turned, line, limits::DEEPEST_TAKEBACK);
        self.arrive(turned, Bitboard::FULL);
    }
}
