//! What the latest frame makes of a position.

use board_core::{Bitboard, Placement};

use super::table::{Entry, Mailbox};
use super::{Model, assumed};
use crate::Orientation;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    pieces: Placement,
    pub(crate) view: Orientation,
    /// What the last board cost it while that stood, and what is new in this one.
    pub(crate) standing: f32,
    pub(crate) arrival: f32,
    /// What all its disagreements with this board would cost if they were new.
    pub(crate) misfit: f32,
    /// How far it is from what the idle board held before this frame.
    pub(crate) from_idle: f32,
    /// The squares that a move might mend.
    pub(crate) wrong: Bitboard,
}

impl Model {
    pub(crate) fn fit(&self, pieces: &Placement, view: Orientation) -> Fit {
        let board = Mailbox::new(pieces, view);
        Fit {
            pieces: *pieces,
            view,
            standing: self.standing.sum(&board),
            arrival: self.emission.arrival.sum(&board),
            misfit: self.emission.fresh.sum(&board),
            from_idle: self.idle_before.sum(&board),
            wrong: view.all_meant(self.emission.fresh.above(assumed::NEGLIGIBLE, &board)),
        }
    }

    /// The same, from the fit of a position that has most of the same pieces.
    #[inline]
    pub(crate) fn refit(&self, near: &Fit, pieces: &Placement) -> Fit {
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
            if fresh.at(new) > assumed::NEGLIGIBLE {
                fit.wrong |= square;
            }
        }
        fit
    }

    /// The fit of a position whose pieces have just been put on the `touched` squares. Its `arrival` is
    /// all that the board costs it, and its `misfit` includes the changes that it gets wrong.
    #[inline]
    pub(crate) fn touch(&self, fit: &Fit, touched: Bitboard) -> Fit {
        if touched == Bitboard::FULL {
            return Fit { arrival: fit.misfit, ..*fit };
        }
        let mut fit = *fit;
        let stirred = self.emission.stirred;
        fit.misfit +=
            stirred.into_iter().map(|square| self.emission.unchanged[square.index()]).sum::<f32>();
        fit.wrong |= fit.view.all_meant(stirred) & !touched;
        for square in touched {
            let touch = self.emission.touch(Entry::new(&fit.pieces, square, fit.view));
            fit.arrival += touch.cost;
            fit.misfit += touch.misfit;
        }
        fit
    }

    /// Those of some squares that the latest board does not show.
    #[inline(always)]
    pub(crate) fn hidden(&self, squares: Bitboard, view: Orientation) -> Bitboard {
        squares & view.all_meant(self.emission.cells.unknown)
    }
}
