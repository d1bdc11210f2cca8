//! The ordinary steps from one frame to the next: one move, or several in a gap.

use std::sync::Arc;

use board_core::{Bitboard, Move, Position, Rules, accelerated};

use super::beam::{Candidate, Kind};
use super::expansion::{Expansion, Origin};
use super::hypothesis::Phase;
use super::limits;
use super::line::{Line, Step};
use super::pins::Pins;
use crate::model::{Entry, Hand, Handling, assumed};

/// How thoroughly gaps are searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    Usual,
    /// More lines are followed, and moves are tried that no board shows.
    Wide,
}

/// A move that may be followed by another before the frame.
struct Lead<R: Rules> {
    candidate: Candidate<R>,
    touched: Bitboard,
    /// What is still held once it is made.
    hand: Hand,
    /// Its cost without the board and the clock's press.
    so_far: f32,
    /// What its piece costs on the square where it has captured, which a recapture would take away.
    at_stake: f32,
}

impl<R: Rules> Expansion<'_, R> {
    /// Offers up to [`limits::MOST_PLIES`] moves from each pending origin. Only the most promising
    /// lines are followed into a gap.
    pub(super) fn play(&mut self, effort: Effort) {
        let mut leads = Vec::new();
        while !self.pending.is_empty() {
            while let Some(origin) = self.pending.pop() {
                self.pinned_move(origin);
                accelerated(
                    #[inline(always)]
                    || self.moves(origin, effort, &mut leads),
                );
            }
            leads.retain(|lead| self.is_promising(lead, effort));
            let rank = |lead: &Lead<R>| (lead.candidate.kind.owed, lead.candidate.outlook());
            leads
                .sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
            let width =
                if effort == Effort::Wide { limits::WIDE_GAP_WIDTH } else { limits::GAP_WIDTH };
            for group in leads.chunk_by(|a, b| a.candidate.kind.owed == b.candidate.kind.owed) {
                for lead in group.iter().take(width).rev() {
                    let plies = self.origins[lead.candidate.origin].plies + 1;
                    self.go_on(lead, plies);
                }
            }
            leads.clear();
        }
    }

    /// Makes a pending origin of a lead.
    fn go_on(&mut self, lead: &Lead<R>, plies: u8) {
        let Some((_, position)) = &lead.candidate.last else { return };
        let mut hypothesis = self.realise(&lead.candidate);
        hypothesis.cost = lead.so_far;
        hypothesis.hand = lead.hand;
        let fit = self.fit(position.placement(), hypothesis.view);
        let index = self.add_origin(hypothesis, lead.touched, plies, &fit);
        self.pending.push(index);
    }

    /// Whether more moves could make a line about as good as the best.
    #[inline(always)]
    fn is_promising(&self, lead: &Lead<R>, effort: Effort) -> bool {
        let Lead { candidate, so_far, at_stake, .. } = lead;
        let plies = self.origins[candidate.origin].plies + 1;
        let best = self.beam.best_of(candidate.kind);
        let own = best.map_or(f32::INFINITY, |best| best.outlook);
        let goal = own.min(self.beam.best_outlook(candidate.kind) + limits::NEAR);
        let unexplained =
            best.map_or(0.0, |best| best.misfit - 2.0 * self.usual_misfit - limits::UNEXPLAINED);
        let slack = match effort {
            Effort::Usual => limits::NEAR + (2.0 * unexplained).clamp(0.0, limits::WIDE_GAP_SLACK),
            Effort::Wide => limits::WIDE_GAP_SLACK,
        };
        let at_best = so_far + self.model.timing.ply(plies, 0) + limits::LIKELY_PRIOR;
        plies < limits::MOST_PLIES
            && candidate.outlook() - at_stake < goal + slack
            && at_best < goal + limits::NEAR
    }

    /// Offers the move that is pinned next, which needs no board and costs nothing.
    fn pinned_move(&mut self, index: usize) {
        let Origin { hypothesis, plies, .. } = &self.origins[index];
        let Phase::Playing(line) = &hypothesis.phase else { return };
        let line = Arc::clone(line);
        let Some(mv) = self.pins.next(&line) else { return };
        let plies = *plies;
        let kind = Kind { owed: self.pins.owed_after_pin(&line.progress), ..self.kind(hypothesis) };
        let mut lead = self.lead(index, &line, mv, kind, 0.0);
        self.complete(&mut lead, &line, 0.0);
        self.beam.offer(lead.candidate);
        self.go_on(&lead, plies);
    }

    /// Offers each move from an origin that could matter.
    #[inline(always)]
    fn moves(&mut self, index: usize, effort: Effort, leads: &mut Vec<Lead<R>>) {
        let Origin { hypothesis, plies, wrong, .. } = &self.origins[index];
        let Some(line) = hypothesis.on_board().cloned() else { return };
        let timing = &self.model.timing;
        let mut kind = self.kind(hypothesis);
        let mut price = timing.ply(*plies, line.boards_until(self.frame));
        if let Step::Illegal = line.step {
            price += self.costs().illegal_move_stands;
        }
        if line.is_left_in_check() {
            price += assumed::SECOND_MOVE;
        }
        if hypothesis.is_playing() {
            price += timing.move_cost(line.progress.first_frame);
            if self.pins.is_next_pinned(&line.progress) {
                kind.owed = Pins::DEFIED;
            }
        } else {
            price += self.costs().analysis_move;
        }
        let mut limit = self.beam.limit(kind);
        if hypothesis.cost + price > limit {
            return;
        }
        let tries_all = effort == Effort::Wide && *plies < 2;
        let blind = hypothesis.view.all_meant(self.model.emission.blind);
        let wanted = if tries_all { Bitboard::FULL } else { *wrong | hypothesis.hand.held };
        let worst_misfit =
            hypothesis.misfit + if tries_all { f32::INFINITY } else { limits::UNEXPLAINED };
        if wanted.is_empty() && blind.is_empty() {
            return;
        }

        let moves = line.position.legal_moves();
        let mut priors: Vec<f32> = Vec::new();
        for (number, mv) in moves.iter().enumerate() {
            let ends = Bitboard::from(mv.from()) | mv.to() | mv.castling_rook().unwrap_or(mv.to());
            if (ends & wanted).is_empty() && !blind.contains(mv.from()) {
                continue;
            }
            let mut lead = self.lead(index, &line, mv, kind, price + limits::LIKELY_PRIOR);
            // The prior is slow, so it is only asked about moves that a likely one would save.
            let misfit = lead.candidate.misfit;
            let may_go_on = misfit <= worst_misfit && self.is_promising(&lead, effort);
            if misfit > worst_misfit || (!may_go_on && lead.candidate.outlook() > limit) {
                continue;
            }
            if priors.is_empty() {
                priors.extend(self.prior.costs(&line.position, line.recent_moves(), &moves));
            }
            self.complete(&mut lead, &line, priors[number] - limits::LIKELY_PRIOR);
            self.beam.offer(lead.candidate);
            limit = self.beam.limit(kind);
            if may_go_on {
                leads.push(lead);
            }
        }
    }

    /// A move from an origin at some `price`, with what its hands and its board cost.
    #[inline(always)]
    fn lead(&self, index: usize, line: &Arc<Line<R>>, mv: Move, kind: Kind, price: f32) -> Lead<R> {
        let Origin { hypothesis, touched, plies, board_cost, .. } = &self.origins[index];
        let (emission, view) = (&self.model.emission, hypothesis.view);
        let mut position: Position<R> = line.position;
        position.play_unchecked(mv);
        let (before, after) = (line.position.placement(), position.placement());
        let changed = before.difference(after);

        let mut board_cost = *board_cost;
        let mut misfit = hypothesis.misfit;
        for square in changed {
            let old = Entry::new(before, square, view);
            let difference =
                emission.fresh.at(Entry::new(after, square, view)) - emission.fresh.at(old);
            misfit += difference;
            board_cost += difference;
            if !touched.contains(square) {
                let touch = emission.touch(old);
                misfit += touch.misfit;
                board_cost += touch.cost;
            }
        }
        let Handling { hand, cost } = self.model.after_move(hypothesis.hand, changed, view);
        let mut so_far = hypothesis.cost + price + cost;
        if *plies == 0 {
            so_far += self.model.moving(mv, after, hypothesis.hand, view);
        }
        let touched = *touched | changed;
        let hands = self.model.handle(after, hand, touched, view);
        let candidate = Candidate {
            origin: index,
            last: Some((mv, position)),
            kind,
            key: 0,
            hand: hands.hand,
            unseen: self.model.hidden(touched, view),
            cost: so_far + board_cost + hands.cost,
            misfit,
        };
        let at_stake = match mv.captured_square() {
            Some(_) => emission.fresh.at(Entry::new(after, mv.to(), view)),
            None => 0.0,
        };
        Lead { candidate, touched, hand, so_far, at_stake }
    }

    /// Adds what is only worth working out for a lead that is offered.
    #[inline(always)]
    fn complete(&self, lead: &mut Lead<R>, line: &Line<R>, prior: f32) {
        let candidate = &mut lead.candidate;
        let hypothesis = &self.origins[candidate.origin].hypothesis;
        let Some((_, position)) = &candidate.last else { return };
        let turn = hypothesis.is_playing().then_some(position.turn());
        candidate.key = Self::key(
            hypothesis,
            candidate.kind,
            position,
            line.progress.ply + 1,
            (candidate.hand, candidate.unseen),
        );
        candidate.cost += prior + self.model.timing.press_cost(turn);
        lead.so_far += prior;
    }
}
