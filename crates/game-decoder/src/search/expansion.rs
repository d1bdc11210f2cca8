//! The search for ways to reach one frame. The steps themselves are in `plies`, `mishaps` and
//! `boundaries`.

use std::sync::Arc;

use board_core::observation::Cells;
use board_core::{Bitboard, Color, Placement, Position, Role, Rules};

use super::beam::{Activity, Beam, Candidate, Kind, Survivor};
use super::hypothesis::{Hypothesis, Phase};
use super::line::{Line, Step};
use super::openings::Openings;
use super::pins::Pins;
use super::{limits, rivals};
use crate::Orientation;
use crate::hash::{fingerprint, mix};
use crate::model::{Costs, Fit, Frame, Hand, Model, Prior};

/// A hypothesis part of the way to the frame: it may stop here, or play another move. Its cost
/// leaves out this frame's board.
#[derive(Clone, Debug)]
pub(super) struct Origin<R: Rules> {
    pub(super) hypothesis: Hypothesis<R>,
    /// The squares that have changed on the way, and the moves that count against a gap.
    pub(super) touched: Bitboard,
    pub(super) plies: u8,
    /// What the board costs its position, and the squares that are wrong.
    pub(super) board_cost: f32,
    pub(super) wrong: Bitboard,
}

pub(super) struct Expansion<'a, R: Rules> {
    pub(super) frame: &'a Arc<Frame>,
    pub(super) model: &'a Model,
    pub(super) openings: &'a Openings<R>,
    pub(super) pins: &'a Pins,
    pub(super) prior: &'a mut Prior,
    pub(super) beam: &'a mut Beam<R>,
    pub(super) origins: Vec<Origin<R>>,
    /// The origins whose moves are still to be tried.
    pub(super) pending: Vec<usize>,
    /// The board and the fit of some position, under each orientation that is in use.
    pub(super) fits: Vec<Fit>,
    pub(super) upright: Vec<(Orientation, Cells)>,
    /// How badly the last frame fitted the best game, which is what noise alone may leave of this one.
    pub(super) usual_misfit: f32,
}

impl<'a, R: Rules> Expansion<'a, R> {
    pub(super) fn costs(&self) -> &'a Costs {
        &self.model.device.costs
    }

    /// The frame's board, the right way up.
    pub(super) fn cells(&mut self, view: Orientation) -> Cells {
        if let Some((_, cells)) = self.upright.iter().find(|(known, _)| *known == view) {
            return *cells;
        }
        let cells = view.correct(&self.frame.board.cells);
        self.upright.push((view, cells));
        cells
    }

    pub(super) fn kind(&self, hypothesis: &Hypothesis<R>) -> Kind {
        let activity = match hypothesis.phase {
            Phase::Waiting(_) | Phase::Over(..) => Activity::Idle,
            Phase::Playing(_) => Activity::Playing,
            Phase::Signalling(..) => Activity::Signalling,
            Phase::Analysing(..) => Activity::Analysing,
        };
        let progress = hypothesis.record().map(|line| line.progress).unwrap_or_default();
        let set_ups = progress.breaks + u32::from(progress.is_late);
        match activity {
            Activity::Playing => {
                Kind { activity, view: hypothesis.view, set_ups, owed: self.pins.owed(&progress) }
            }
            _ => Kind {
                activity,
                view: Orientation::WHITE,
                set_ups: 0,
                owed: self.pins.owed(&progress),
            },
        }
    }

    /// The key of a hypothesis once it has reached a position, at this ply of its game, with some pieces `held`
    /// and some squares `unseen`. Its suspicion of a sensor is left out: lines that differed in it would never
    /// merge, and so never put each other in doubt.
    #[inline(always)]
    pub(super) fn key(
        hypothesis: &Hypothesis<R>,
        kind: Kind,
        position: &Position<R>,
        ply: u32,
        (hand, unseen): (Hand, Bitboard),
    ) -> u64 {
        // Before a pin, lines of different lengths have different futures.
        let ply = if kind.owed > 0 { ply + 1 } else { 0 };
        let signal = match &hypothesis.phase {
            Phase::Over(_, ending) | Phase::Analysing(_, ending, _) => ending.signal,
            Phase::Signalling(_, ending, _) => ending.signal,
            Phase::Waiting(_) | Phase::Playing(_) => None,
        };
        let state = signal.map_or(0, |score| 1 + score as u64) << 8
            | (kind.activity as u64) << 4
            | hypothesis.view.index() as u64;
        let words =
            [u64::from(ply) << 32 | state, kind.owed.into(), hand.held.0, hand.trail.0, unseen.0];
        words.into_iter().fold(fingerprint(position), mix)
    }

    /// What the frame makes of a position.
    pub(super) fn fit(&mut self, pieces: &Placement, view: Orientation) -> Fit {
        if let Some(near) = self.fits.iter().find(|fit| fit.view == view) {
            return self.model.refit(near, pieces);
        }
        self.fits.push(self.model.fit(pieces, view));
        self.fits[self.fits.len() - 1]
    }

    /// Brings a hypothesis with a position up to the frame, before which the last board has stood.
    pub(super) fn carry(&mut self, hypothesis: &mut Hypothesis<R>, pieces: &Placement) -> Fit {
        let view = hypothesis.view;
        let fit = self.fit(pieces, view);
        hypothesis.cost += fit.standing;
        if self.frame.board.is_plain() {
            hypothesis.cost += hypothesis.suspicion.see(self.model, pieces, view);
        }
        fit
    }

    /// Adds a hypothesis that has a position as an origin, of which these squares have just changed.
    pub(super) fn add_origin(
        &mut self,
        mut hypothesis: Hypothesis<R>,
        touched: Bitboard,
        plies: u8,
        fit: &Fit,
    ) -> usize {
        let touched = touched | hypothesis.unseen;
        let fit = self.model.touch(fit, touched);
        hypothesis.misfit = fit.misfit;
        let board_cost = fit.arrival;
        self.origins.push(Origin { hypothesis, touched, plies, board_cost, wrong: fit.wrong });
        self.origins.len() - 1
    }

    /// Offers an origin whose line has no step on this frame.
    pub(super) fn offer_unchanged(&mut self, index: usize, line: &Line<R>) {
        let Hypothesis { hand, view, .. } = self.origins[index].hypothesis;
        let seen = self.cells(view);
        let rest = self.model.rest(line.position.placement(), hand, &seen, view);
        let stay = self.model.timing.stay(line.boards_until(self.frame));
        self.offer_origin(index, rest.hand, stay + rest.cost);
    }

    /// Offers an origin as it stands, with a `hand` and at some `extra` cost.
    fn offer_origin(&mut self, index: usize, hand: Hand, extra: f32) {
        let Origin { hypothesis, board_cost, touched, .. } = &self.origins[index];
        let Some(line) = hypothesis.on_board() else { return };
        let kind = self.kind(hypothesis);
        let turn = hypothesis.is_playing().then_some(line.position.turn());
        let view = hypothesis.view;
        let hands = self.model.handle(line.position.placement(), hand, *touched, view);
        let unseen = self.model.hidden(*touched, view);
        self.beam.offer(Candidate {
            origin: index,
            last: None,
            kind,
            key: Self::key(
                hypothesis,
                kind,
                &line.position,
                line.progress.ply,
                (hands.hand, unseen),
            ),
            hand: hands.hand,
            unseen,
            cost: hypothesis.cost
                + board_cost
                + hands.cost
                + extra
                + self.model.timing.press_cost(turn),
            misfit: hypothesis.misfit,
        });
    }

    /// Offers a hypothesis that has just come to its position, and has its moves tried too.
    pub(super) fn arrive(&mut self, mut hypothesis: Hypothesis<R>, touched: Bitboard) {
        hypothesis.hand.held &= !touched;
        let Some(line) = hypothesis.on_board() else { return };
        let fit = self.fit(line.position.placement(), hypothesis.view);
        let hand = hypothesis.hand;
        let index = self.add_origin(hypothesis, touched, 0, &fit);
        self.offer_origin(index, hand, 0.0);
        self.pending.push(index);
    }

    /// Offers a hypothesis whose cost includes this frame's board.
    pub(super) fn offer_whole(&mut self, hypothesis: Hypothesis<R>) {
        let nothing = Bitboard::EMPTY;
        let kind = self.kind(&hypothesis);
        let Hypothesis { hand, cost, .. } = hypothesis;
        let mut key = hypothesis.on_board().or(hypothesis.record()).map_or(0, |line| {
            Self::key(&hypothesis, kind, &line.position, line.progress.ply, (hand, nothing))
        });
        let mut misfit = 0.0;
        if let Phase::Signalling(.., pieces) = &hypothesis.phase {
            key = [pieces.occupied(), pieces.role(Role::King), pieces.color(Color::White)]
                .into_iter()
                .fold(key, |key, squares| mix(key, squares.0));
            misfit = hypothesis.misfit;
        }
        let origin = self.origins.len();
        self.beam.offer(Candidate {
            origin,
            last: None,
            kind,
            key,
            hand,
            unseen: nothing,
            cost,
            misfit,
        });
        self.origins.push(Origin {
            hypothesis,
            touched: nothing,
            plies: 0,
            board_cost: 0.0,
            wrong: nothing,
        });
    }

    /// A hypothesis whose hands have let go of all that they held.
    pub(super) fn let_go(&self, hypothesis: &Hypothesis<R>) -> Hypothesis<R> {
        let cost = hypothesis.cost + self.model.letting_go(hypothesis.hand, hypothesis.view);
        Hypothesis { cost, hand: Hand::default(), ..hypothesis.clone() }
    }

    /// The hypothesis that a candidate stands for.
    pub(super) fn realise(&self, candidate: &Candidate<R>) -> Hypothesis<R> {
        let mut hypothesis = self.origins[candidate.origin].hypothesis.clone();
        if let (Some((mv, position)), Some(line)) = (candidate.last, hypothesis.on_board()) {
            let mut next = line.then(Step::Move(mv), position, self.frame, hypothesis.view);
            next.progress.defies_pins = candidate.kind.owed == Pins::DEFIED;
            hypothesis.put_on_board(Arc::new(next));
        }
        let Candidate { hand, unseen, cost, misfit, .. } = *candidate;
        Hypothesis { hand, unseen, cost, misfit, ..hypothesis }
    }

    /// The hypotheses that go on, best first.
    pub(super) fn finish(self) -> Vec<Hypothesis<R>> {
        // Where many frames show each move, a hypothesis that was dropped is soon found again.
        let is_lavish = self.model.device.is_lavish();
        let near = if is_lavish { limits::RIVAL_MARGIN } else { limits::MARGIN };
        let survivors = self.beam.take_survivors(near);
        let least = survivors.first().map_or(0.0, |best| best.winner.cost);
        let realise = |Survivor { winner, losers }: &Survivor<R>| {
            let mut hypothesis = self.realise(winner);
            hypothesis.cost -= least;
            for loser in losers {
                let margin = loser.outlook() - winner.outlook();
                if let Some(line) = hypothesis.record_mut()
                    && margin < limits::RIVAL_MARGIN
                {
                    rivals::absorb(line, self.realise(loser).record(), margin);
                }
            }
            hypothesis
        };
        survivors.iter().map(realise).collect()
    }
}
