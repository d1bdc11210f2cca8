//! The ordinary steps from one frame to the next: no move, one move, or several in a gap.

use board_core::{Bitboard, Move, Rules, accelerated};

use super::beam::{Beam, Candidate, Origin};
use super::history::{Act, Step};
use super::mismatch::Mismatch;
use super::noise::{MOST_PLIES, Noise};
use super::notes::passes;
use super::pins::Pins;
use super::prior::Prior;
use super::tuning::{GAP_MARGIN, GAP_WIDTH, LIKELY_PRIOR, SECOND_THOUGHTS, WIDE_GAP_WIDTH};
use crate::Orientation;
use crate::evidence::Sight;

/// The search for ways to reach one frame.
pub(super) struct Expansion<'a, R: Rules> {
    pub(super) beam: Beam<R>,
    pub(super) frame: usize,
    /// The frame under each orientation that is in use.
    pub(super) sights: [Sight; Orientation::COUNT],
    pub(super) noise: &'a Noise,
    pub(super) pins: &'a Pins,
    pub(super) prior: &'a mut Prior,
}

/// A move that may be followed by another before the frame.
struct Opening<R: Rules> {
    candidate: Candidate<R>,
    touched: Bitboard,
    /// Its cost before the number of plies and the errors.
    so_far: f32,
    /// What its errors would cost if it stopped here, which guides the search.
    errors: f32,
}

impl<R: Rules> Expansion<'_, R> {
    /// What the plies of a step cost. An act has been paid for in place of the first.
    #[inline(always)]
    fn plies_cost(&self, act: Act, plies: u8) -> f32 {
        let costs = &self.noise.plies;
        match (act, usize::from(plies)) {
            (Act::Play, plies) => costs[plies],
            (Act::Amend, plies) => costs[plies] - costs[1],
            (_, 0) => 0.0,
            (_, plies) => costs[(plies + 1).min(MOST_PLIES)] - costs[1],
        }
    }

    /// Adds an origin, offers it as it stands, and returns its index.
    pub(super) fn stay(&mut self, origin: Origin<R>) -> usize {
        let (position, index) = (origin.line.position, self.beam.origins.len());
        let errors = Mismatch::new(&self.sights[origin.view.index()], position.placement());
        let (board, _) = accelerated(
            #[inline(always)]
            || self.noise.board(&errors, position.placement(), &origin.memory, origin.touched),
        );
        // The first board shows the start, unless the log begins late.
        let plies = if origin.earlier.is_none() { 0.0 } else { self.plies_cost(origin.act, 0) };
        let (cost, unmet, act) =
            (origin.cost.plus(board + plies, 0.0), self.pins.unmet(&origin.line, 0), origin.act);
        self.beam.origins.push(origin);
        if act != Act::Amend && cost.total < self.beam.limit(unmet) {
            self.beam.offer(Candidate { origin: index, last: None, position, errors, cost, unmet });
        }
        index
    }

    /// Offers up to [`MOST_PLIES`] moves from each origin. Only the most promising lines are
    /// followed into a gap; a `wide` search follows more, and tries moves that no board shows.
    pub(super) fn play(&mut self, mut origins: Vec<usize>, wide: bool) {
        let mut openings = Vec::new();
        for plies in 1..=MOST_PLIES as u8 {
            for &origin in &origins {
                accelerated(
                    #[inline(always)]
                    || self.moves(origin, wide && plies <= 2, &mut openings),
                );
            }
            if usize::from(plies) == MOST_PLIES {
                return;
            }
            let background = self.background();
            openings.retain(|opening| self.is_promising(opening, plies, background));
            let rank =
                |opening: &Opening<R>| (opening.candidate.unmet, opening.so_far + opening.errors);
            openings
                .sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
            let width = if wide { WIDE_GAP_WIDTH } else { GAP_WIDTH };
            let groups = openings.chunk_by(|a, b| a.candidate.unmet == b.candidate.unmet);
            origins = groups
                .flat_map(|group| group.iter().take(width))
                .map(|opening| self.continuation(opening))
                .collect();
            openings.clear();
        }
    }

    /// The cost and the number of the errors that no move will mend, since they are the device's own.
    #[inline(always)]
    fn background(&self) -> (f32, u32) {
        let is_ordinary = |best: &&Candidate<R>| {
            !self.noise.is_quiet() && self.noise.surprise(best.errors.strays().len()) < 2.0
        };
        self.beam.overall_best().filter(is_ordinary).map_or((0.0, 0), |best| {
            let (errors, _) = self.noise.board(
                &best.errors,
                best.position.placement(),
                &self.beam.origins[best.origin].memory,
                Bitboard::FULL,
            );
            (errors - self.noise.unseen_move(), best.errors.all().len())
        })
    }

    /// Whether more moves could make a line about as good as the best.
    #[inline(always)]
    fn is_promising(
        &self,
        opening: &Opening<R>,
        plies: u8,
        (unmendable, shared): (f32, u32),
    ) -> bool {
        let Opening { candidate, so_far, .. } = opening;
        let origin = &self.beam.origins[candidate.origin];
        if candidate.unmet > 0 && self.pins.unmet(&origin.line, 2) < candidate.unmet {
            return true;
        }
        let Some(best) = self.beam.best(candidate.unmet) else { return true };
        let to_mend = candidate.errors.all().len().saturating_sub(shared);
        let more = if R::ORTHODOX_CAPTURES { to_mend.div_ceil(3).max(1) } else { 1 } as u8;
        let errors = unmendable.max(self.noise.floor(candidate.position.placement()));
        candidate.errors.all().any()
            && usize::from(plies + more) <= MOST_PLIES
            && so_far
                + self.plies_cost(origin.act, plies + more)
                + LIKELY_PRIOR * f32::from(more)
                + errors
                < best.cost.total + GAP_MARGIN
    }

    fn continuation(&mut self, opening: &Opening<R>) -> usize {
        let Opening { candidate, touched, so_far, .. } = *opening;
        let mut origin = self.beam.origins[candidate.origin].clone();
        if let Some((mv, prior)) = candidate.last {
            origin.line = origin.line.then(Step::Move(mv), candidate.position, self.frame, prior);
        }
        (origin.plies, origin.touched, origin.cost.total, origin.cost.prior) =
            (origin.plies + 1, touched, so_far, candidate.cost.prior);
        self.beam.origins.push(origin);
        self.beam.origins.len() - 1
    }

    /// Offers each move from an origin that could matter.
    #[inline(always)]
    fn moves(&mut self, index: usize, tries_all: bool, openings: &mut Vec<Opening<R>>) {
        let Origin { ref line, ref earlier, view, act, plies, cost, memory, touched } =
            self.beam.origins[index];
        let (line, noise, sight) = (line.clone(), self.noise, self.sights[view.index()]);
        let amended = earlier
            .as_ref()
            .and_then(|trail| trail.line.mv())
            .filter(|_| act == Act::Amend && plies == 0);
        let (before, unmet, pinned) =
            (line.position.placement(), self.pins.unmet(&line, 1), self.pins.next(&line));
        let mut lifted = memory.lifted & !touched;
        if let Some(amended) = amended
            && memory.lifted.contains(amended.to())
        {
            lifted |= amended.from();
        }
        let plies_cost = self.plies_cost(act, plies + 1);
        let least = cost.total + plies_cost - noise.most_refund(lifted);
        let errors = Mismatch::new(&sight, before);
        let (as_it_stands, _) = noise.board(&errors, before, &memory, Bitboard::FULL);
        let limit = self.beam.limit(unmet);
        if least + noise.floor(before) > limit {
            return;
        }
        // A move that touches no wrong square only adds errors.
        let tries_all = tries_all
            || pinned.is_some()
            || (plies == 0 && least + as_it_stands + noise.unseen_move() + LIKELY_PRIOR < limit);
        let wanted = if tries_all { Bitboard::FULL } else { errors.all() };
        if wanted.is_empty() {
            return;
        }

        let (moves, background, mut priors) =
            (line.position.legal_moves(), self.background(), None);
        let mut tried = 0;
        for mv in &moves {
            tried += 1;
            let ends = Bitboard::from(mv.from()) | mv.to() | mv.castling_rook().unwrap_or(mv.to());
            if (ends & wanted).is_empty()
                || pinned.is_some_and(|pinned| pinned != Some(mv))
                || amended.is_some_and(|amended| !amends(amended, mv))
            {
                continue;
            }
            let mut position = line.position;
            position.play_unchecked(mv);
            let changed = before.difference(position.placement());
            let errors = Mismatch::new(&sight, position.placement());
            let (board, uncovered) =
                noise.board(&errors, position.placement(), &memory, touched | changed);
            let second_thoughts = if amended.is_some_and(|seen| !passes(mv, seen.to())) {
                SECOND_THOUGHTS
            } else {
                0.0
            };
            let so_far = cost.plus(
                second_thoughts
                    + noise.hands(mv, changed, lifted, plies == 0 && act != Act::Takeback),
                0.0,
            );
            let opening = |prior: f32| Opening {
                candidate: Candidate {
                    origin: index,
                    last: Some((mv, prior)),
                    position,
                    errors,
                    cost: so_far.plus(plies_cost + board, prior),
                    unmet,
                },
                touched: touched | changed,
                so_far: so_far.total + prior,
                errors: uncovered,
            };
            // The prior is slow, so it is only asked about moves that a likely one would save.
            let hopeful = opening(LIKELY_PRIOR);
            let may_go_on = self.is_promising(&hopeful, plies + 1, background);
            if may_go_on || hopeful.candidate.cost.total < self.beam.limit(unmet) {
                let opening = opening(
                    priors.get_or_insert_with(|| self.prior.costs(&line, &moves).to_vec())
                        [tried - 1],
                );
                if opening.candidate.cost.total < self.beam.limit(unmet) {
                    self.beam.offer(opening.candidate);
                }
                openings.extend(may_go_on.then_some(opening));
            }
        }
    }
}

/// Whether `mv` may be what a player was in the middle of when the board showed `seen`.
fn amends(seen: Move, mv: Move) -> bool {
    let is_same_piece = mv.from() == seen.from() || mv.castling_rook() == Some(seen.from());
    // A king's other second thoughts are takebacks, so that its walk to the signal erases nothing.
    let may_go_on = mv.castling_side().is_some() || seen.piece().role != board_core::Role::King;
    mv != seen && is_same_piece && may_go_on && (!seen.is_capture() || mv.to() == seen.to())
}
