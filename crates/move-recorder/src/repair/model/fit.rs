//! What the latest frame makes of a position.

use board_core::{Bitboard, Move, Placement};

use super::table::{Entry, Mailbox};
use super::{Model, costs};
use crate::Orientation;

#[derive(Clone, Copy, Debug)]
pub(in crate::repair) struct Fit {
    pieces: Placement,
    pub(in crate::repair) view: Orientation,
    /// What the last board cost it while that stood, and what is new in this one.
    pub(in crate::repair) standing: f32,
    pub(in crate::repair) arrival: f32,
    /// What all its disagreements with this board would cost if they were new.
    pub(in crate::repair) misfit: f32,
    /// How far it is from what the idle board held before this frame.
    pub(in crate::repair) from_idle: f32,
    /// The squares that a move might mend.
    pub(in crate::repair) wrong: Bitboard,
}

impl Model {
    pub(in crate::repair) fn fit(&self, pieces: &Placement, view: Orientation) -> Fit {
        let board = Mailbox::new(pieces, view);
        Fit {
            pieces: *pieces,
            view,
            standing: self.standing.sum(&board),
            arrival: self.emission.arrival.sum(&board),
            misfit: self.emission.fresh.sum(&board),
            from_idle: self.idle_before.sum(&board),
            wrong: view.all_meant(self.emission.fresh.above(costs::NEGLIGIBLE, &board)),
        }
    }

    /// The same, from the fit of a position that has most of the same pieces.
    #[inline]
    pub(in crate::repair) fn refit(&self, near: &Fit, pieces: &Placement) -> Fit {
        let mut fit = Fit { pieces: *pieces, ..*near };
        let changed = near.pieces.difference(pieces);
        fit.wrong &= !changed;
        for square in changed {
            let old = Entry::new(&near.pieces, square, near.view);
            let new = Entry::new(pieces, square, near.view);
            let fresh = &self.emission.fresh;
            fit.standing += self.standing.at(new) - self.standing.at(old);
            fit.arrival += self.emission.arrival.at(new) - self.emission.arrival.at(old);
            fit.misfit += fresh.at(new) - fresh.at(old);
            fit.from_idle += self.idle_before.at(new) - self.idle_before.at(old);
            if fresh.at(new) > costs::NEGLIGIBLE {
                fit.wrong |= square;
            }
        }
        fit
    }

    /// What is given back for a lifted piece that is not seen `after` its move, if this frame's
    /// press says that it has landed. That is when a piece is most often missed.
    #[inline(always)]
    pub(in crate::repair) fn landing_refund(
        &self,
        after: &Placement,
        mv: Move,
        view: Orientation,
    ) -> f32 {
        let is_seen = self.emission.sight.occupied().contains(view.written(mv.to()));
        if is_seen || self.timing.press != Some(!mv.piece().color) {
            return 0.0;
        }
        (self.emission.fresh.at(Entry::new(after, mv.to(), view)) - costs::LANDS_UNSEEN).max(0.0)
    }

    /// What the board costs a position whose pieces have just been put on the `touched` squares.
    #[inline]
    pub(in crate::repair) fn board_cost(&self, fit: &Fit, touched: Bitboard) -> f32 {
        if touched == Bitboard::FULL {
            return fit.misfit;
        }
        let entries = touched.into_iter().map(|square| Entry::new(&fit.pieces, square, fit.view));
        let not_yet_charged =
            |entry| self.emission.fresh.at(entry) - self.emission.arrival.at(entry);
        fit.arrival + entries.map(not_yet_charged).sum::<f32>()
    }
}
