//! The steps of the kings' signal, from the last position of a game until the board is left to itself.

use std::sync::Arc;

use board_core::{Placement, Role, Rules};

use super::expansion::Expansion;
use super::hypothesis::{Hypothesis, Phase};
use super::line::Incident;
use crate::model::{Hand, signal};

impl<R: Rules> Expansion<'_, R> {
    /// Offers that a game has ended, and that this board shows the beginning of a signal.
    pub(super) fn begin_signal(&mut self, playing: &Hypothesis<R>) {
        let Phase::Playing(line) = &playing.phase else { return };
        let last = line.position.placement();
        let is_king_gone = (self.cells(playing.view).misfits(last) & last.role(Role::King)).any();
        if is_king_gone
            && let Some(Hypothesis { phase: Phase::Over(ended, ending), .. }) = self.end(playing)
        {
            let cost = playing.cost + ending.cost(self.costs());
            let phase = Phase::Signalling(ended, ending, *last);
            self.carry_kings(&Hypothesis { phase, cost, ..playing.clone() });
        }
    }

    /// Offers a signal under way as it stands, and one step on.
    pub(super) fn go_on_signalling(&mut self, hypothesis: &Hypothesis<R>) {
        let Phase::Signalling(.., pieces) = hypothesis.phase else { return };
        let mut unchanged = hypothesis.clone();
        unchanged.cost += self.model.timing.idle(false);
        self.offer_arrangement(unchanged, &pieces);
        self.carry_kings(hypothesis);
    }

    fn carry_kings(&mut self, hypothesis: &Hypothesis<R>) {
        let Phase::Signalling(line, ending, now) = &hypothesis.phase else { return };
        let seen = self.cells(hypothesis.view);
        for pieces in
            signal::arrangements(line.position.placement(), now, hypothesis.hand.held, &seen)
        {
            let mut next = hypothesis.clone();
            let mut ending = *ending;
            if let Some(score) =
                signal::score(&pieces).filter(|&score| ending.signal != Some(score))
            {
                ending.signal = Some(score);
                next.note(Incident::Signal(score), self.frame);
            }
            next.phase = Phase::Signalling(Arc::clone(line), ending, pieces);
            next.cost += self.costs().king_signals * signal::steps(now, &pieces) as f32
                + self.model.timing.idle(true);
            self.offer_arrangement(next, now);
        }
    }

    /// Offers a signal whose pieces stood so `before` this frame.
    fn offer_arrangement(&mut self, mut hypothesis: Hypothesis<R>, before: &Placement) {
        let Phase::Signalling(.., pieces) = hypothesis.phase else { return };
        let (view, touched) = (hypothesis.view, pieces.difference(before));
        let fit = self.fit(&pieces, view);
        let fit = self.model.touch(&fit, touched);
        let hand = Hand { held: hypothesis.hand.held & !touched, ..Hand::default() };
        let hands = self.model.handle(&pieces, hand, touched, view);
        hypothesis.cost += fit.arrival + hands.cost;
        hypothesis.hand = hands.hand;
        hypothesis.misfit = fit.misfit;
        self.offer_whole(hypothesis);
    }
}
