//! The same board in the next picture. Only what has changed is read.

use std::sync::Arc;

use board_core::Square;
use glam::Vec3;

use super::{Board, HARMLESS_MISS, Looks, in_view};
use crate::eye::Eye;
use crate::statistics::best;
use crate::symmetry::Symmetry;
use crate::view::node;
use crate::{Corners, Picture, search};

/// If so many squares look just as they did, the grid is in its place. Where the crossings cannot be
/// followed, fewer will do.
const STEADY_SQUARES: usize = 40;
const LEAST_STEADY_SQUARES: usize = 12;
/// With fewer than this, a camera in the hand has more likely swung than that an arm is in the way.
const SWUNG_SQUARES: usize = 28;
/// The eye stays where it is until it seems to have moved by so many radians.
const SWAY: f32 = HARMLESS_MISS / 2.0;

/// A board at some corners of a new picture, and its squares that have yet to be read there.
struct Attempt {
    board: Board,
    changed: Vec<Square>,
}

impl Attempt {
    fn new(mut board: Board, picture: &Picture<'_>) -> Self {
        let views = board.views(picture);
        let mut changed = Vec::new();
        for square in Square::ALL {
            let (index, now) = (square.index(), views.sketch(node(square)));
            if let Some(last) = board.sketches[index].as_ref().filter(|it| it.agrees_with(&now)) {
                if let Some(look) = in_view(&board.looks, square) {
                    board.at_rest[index] = Some((Arc::clone(last), Arc::clone(look)));
                }
            } else if let Some((sketch, look)) =
                board.at_rest[index].clone().filter(|(sketch, _)| sketch.agrees_with(&now))
            {
                board.sketches[index] = Some(sketch);
                board.looks[index] = Some(look);
            } else {
                changed.push(square);
            }
        }
        Self { board, changed }
    }

    fn steady(&self) -> usize {
        64 - self.changed.len()
    }

    fn read(mut self, picture: &Picture<'_>) -> Option<Board> {
        self.board.read(picture, &self.changed);
        self.board.is_seen().then_some(self.board)
    }
}

impl Board {
    /// The same board in the next picture, if it looks much as it did when its squares were `known`. One
    /// that `was_in_view` in the last picture is also looked for further off.
    pub(crate) fn followed(
        &self,
        picture: &Picture<'_>,
        known: &Looks,
        was_in_view: bool,
    ) -> Option<Self> {
        if picture.size() != self.size {
            return None;
        }
        let mut attempt = Attempt::new(self.clone(), picture);
        if attempt.steady() >= STEADY_SQUARES {
            return attempt.read(picture);
        }
        let tracked = search::track(picture, self.corners, self.is_a1_dark);
        if let Some(corners) = tracked {
            // An arm over the crossings pulls the grid of a camera that has not moved.
            let moved = self.moved_to(picture, corners);
            if moved.steady() > attempt.steady() || attempt.steady() < SWUNG_SQUARES {
                attempt = moved;
            }
        }
        if was_in_view
            && attempt.steady() < SWUNG_SQUARES
            && let Some(swung) = self.swung(picture, attempt.board.corners)
        {
            attempt = swung;
        } else if tracked.is_none() && attempt.steady() < LEAST_STEADY_SQUARES {
            return None;
        }
        let board = attempt.read(picture)?;
        // A grid that is whole squares off fits the crossings too.
        let has_slipped = board.slips().next().is_some() && !board.has_most_pieces_of(known);
        (!has_slipped).then_some(board)
    }

    /// The grid elsewhere than at some corners that were `tried` on which its squares look as they did.
    fn swung(&self, picture: &Picture<'_>, tried: Corners) -> Option<Attempt> {
        let others = search::candidates(picture).into_iter().filter(|grid| !grid.is_at(&tried));
        let attempts = others.filter_map(|grid| {
            let namings = Symmetry::all().map(|symmetry| symmetry.corners(grid.corners));
            let (nearest, _) = best(namings, |corners| -corners.distance(&self.corners))?;
            let corners = search::track(picture, nearest, self.is_a1_dark)?;
            Some(self.moved_to(picture, corners))
        });
        let (attempt, _) = best(attempts, |attempt| attempt.steady() as f32)?;
        (attempt.steady() >= SWUNG_SQUARES).then_some(attempt)
    }

    /// The board at other corners. A camera that only sways leaves the eye where it is, so that the views
    /// stay as they were. Otherwise the eye goes along, and keeps what the pieces have shown of it.
    fn moved_to(&self, picture: &Picture<'_>, corners: Corners) -> Attempt {
        let swayed = Attempt::new(Self { corners, ..self.clone() }, picture);
        let guess = Eye::guess(&corners, self.size);
        if swayed.steady() >= LEAST_STEADY_SQUARES || guess.angle_to(self.guessed_eye) < SWAY {
            return swayed;
        }
        let eye = self.eye.shifted(Vec3::from(guess.0) - Vec3::from(self.guessed_eye.0));
        Attempt::new(Self { corners, eye, guessed_eye: guess, ..self.clone() }, picture)
    }
}
