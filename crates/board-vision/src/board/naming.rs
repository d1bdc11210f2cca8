//! Which corner of a board is a1.

use super::{Board, Looks};
use crate::Adaptation;
use crate::position::plausibility;
use crate::statistics::best;
use crate::symmetry::Symmetry;

/// What it costs, as ln of odds, that the picture is mirrored, that the board is laid with a light a1, and
/// both. A wrongly laid board whose queens stand on their own colour is as if mirrored, so that is the
/// commonest.
const MIRRORED: f32 = 3.0;
const LIGHT_A1: f32 = 4.5;
const MIRRORED_WITH_LIGHT_A1: f32 = 14.0;
/// With so many pieces, no game looks so much likelier the other way round. Such a board has been set up anew.
const MANY_PIECES: f32 = 24.0;
const OVERWHELMING: f32 = 30.0;
/// A board with fewer pieces than this says nothing about its next picture.
const FEW_PIECES: f32 = 2.5;
/// What a square costs that is not as it was, beside the costs above, and what it costs that the corners
/// have moved far.
const CHANGED_SQUARE: f32 = 4.0;
const MOVED_FAR: f32 = 3.0;
const FAR: f32 = 8.0;

/// On about how many squares that are in view in both, two boards differ in colour.
pub(super) fn differences(ours: &Looks, theirs: &Looks) -> f32 {
    let pairs =
        ours.iter().zip(theirs).filter_map(|(ours, theirs)| ours.as_ref().zip(theirs.as_ref()));
    let in_view = pairs.filter(|(ours, theirs)| !ours.is_hidden() && !theirs.is_hidden());
    in_view.map(|(ours, theirs)| ours.distance(theirs)).sum()
}

impl Board {
    /// Each naming, with ln of its odds by the position and the colours of the squares.
    fn namings(&self) -> Vec<(Symmetry, f32)> {
        let likelihoods = Adaptation::default().likelihoods(&self.looks);
        let odds = |symmetry: Symmetry| {
            let is_a1_dark = self.is_a1_dark == symmetry.keeps_colours();
            let cost = match (symmetry.corners(self.corners).is_mirrored(), is_a1_dark) {
                (false, true) => 0.0,
                (true, true) => MIRRORED,
                (false, false) => LIGHT_A1,
                (true, false) => MIRRORED_WITH_LIGHT_A1,
            };
            (symmetry, plausibility(&symmetry.squares(&likelihoods)) - cost)
        };
        Symmetry::all().map(odds).collect()
    }

    /// Whether the naming with files and their mirror image swapped is about as likely. A mirror and a board
    /// with a light a1 look alike, and only kings and queens tell them apart.
    pub(crate) fn may_be_mirrored(&self) -> bool {
        self.corners.is_mirrored() == self.is_a1_dark
    }

    /// Names the corners by this picture alone.
    pub(crate) fn name(&mut self) {
        if let Some(((symmetry, _), _)) = best(self.namings(), |naming| naming.1) {
            self.rename(symmetry);
        }
    }

    /// Names them anew if the pieces have been set up the other way round.
    pub(crate) fn check_name(&mut self) {
        if self.pieces() >= MANY_PIECES {
            let namings = self.namings();
            if namings.iter().any(|naming| naming.1 > namings[0].1 + OVERWHELMING) {
                self.name();
            }
        }
    }

    /// Names the corners as they were named `before` the camera moved, when the squares were `known` to
    /// look so. Returns on how many squares it then differs.
    pub(crate) fn name_like(&mut self, before: &Self, known: &Looks) -> f32 {
        let pieces: f32 = known.iter().flatten().map(|look| 1.0 - look.chances()[0]).sum();
        let memory = if pieces < FEW_PIECES { 0.0 } else { CHANGED_SQUARE };
        let last = before.corners.scaled(self.size[0] as f32 / before.size[0] as f32);
        // It is the same board, so a1 has the colour that it had.
        let fits = |(symmetry, _): &(Symmetry, f32)| {
            symmetry.keeps_colours() == (self.is_a1_dark == before.is_a1_dark)
        };
        let odds = |&(symmetry, odds): &(Symmetry, f32)| {
            let moved = (symmetry.corners(self.corners).distance(&last) / FAR).min(1.0);
            odds - MOVED_FAR * moved - memory * differences(&symmetry.squares(&self.looks), known)
        };
        if let Some(((symmetry, _), _)) = best(self.namings().into_iter().filter(fits), odds) {
            self.rename(symmetry);
        }
        differences(&self.looks, known)
    }

    /// Whether no more squares have changed since it was `known` than a plain move changes.
    pub(crate) fn is_within_a_move_of(&self, known: &Looks) -> bool {
        differences(&self.looks, known) < 2.5
    }

    /// Whether most pieces stand where they were `known` to, as they do not on a grid that has slipped.
    pub(super) fn has_most_pieces_of(&self, known: &Looks) -> bool {
        self.is_within_a_move_of(known) || differences(&self.looks, known) < 0.3 * self.pieces()
    }

    /// Whether it may be the position that was `known`, a few moves on.
    pub(crate) fn follows_from(&self, known: &Looks) -> bool {
        differences(&self.looks, known) < FAR
    }
}
