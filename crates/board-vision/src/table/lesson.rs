//! Learning from the game: where the pieces stand, and what they look like.

use board_core::{Bitboard, Placement};

use super::Table;
use crate::pieces::{Clues, Features, Fitting, Scene};

/// A placement that differs from the scene on more squares than this is of some other board.
const MOST_CORRECTED: u32 = 14;

#[derive(Debug)]
pub(super) struct Lesson {
    pub(super) clues: Clues,
    pub(super) features: Features,
}

impl Table {
    /// Takes the word of the rules for what stood on the board in the picture of the last evidence.
    pub(crate) fn learn(&mut self, placement: &Placement) {
        let Some(lesson) = &self.lesson else { return };
        let mut told = Scene::of(placement);
        let differing =
            Bitboard::FULL.filter(|square| told.color(square) != self.scene.color(square));
        if differing.len() > MOST_CORRECTED {
            return;
        }
        // A hidden square stays as it was last seen, since its change is still to come.
        for square in self.hidden {
            told.0[square.index()] = self.scene.0[square.index()];
        }
        self.scene = Fitting::place(&lesson.clues, &self.silhouettes, told, !self.hidden);
    }

    /// Counts the picture of the last evidence into the look.
    pub(super) fn take_lesson(&mut self) {
        if let Some(lesson) = self.lesson.take()
            && self.hidden.is_empty()
        {
            self.look.learn(&lesson.features, &self.scene.colors(&self.silhouettes));
        }
    }
}
