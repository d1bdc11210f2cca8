//! Videos that cut between unrelated positions, as a slide show or an edited film does.
//!
//! A cut may as well land a move or two from the last position as far from it, and then looks like play.

use board_vision::Sighting;
use game_record::{Doubt, Note, NoteKind};

use crate::Game;

/// A cut changes more squares than three plain moves do.
const MOST_PLAYED: u32 = 6;
/// A time-lapse jumps too where the pieces are set up again. So it takes so many cuts, and this share of
/// all changes. A slide show of one board in many positions had 0.2.
const LEAST_CUTS: u32 = 3;
const LEAST_SHARE: f64 = 0.1;

/// How the pictures of one video follow each other.
#[derive(Debug, Default)]
pub(super) struct Cuts {
    last: Option<Sighting>,
    changes: u32,
    cuts: u32,
}

impl Cuts {
    pub(super) fn see(&mut self, sighting: Option<&Sighting>) {
        if let Some((now, last)) = sighting.zip(self.last.as_ref()) {
            let changed = now.changes_since(last).len();
            self.changes += u32::from(changed > 0);
            self.cuts += u32::from(changed > MOST_PLAYED);
        }
        self.last = sighting.cloned();
    }

    /// If the video is full of cuts, doubts each move of a game in it that nobody has vouched for.
    pub(super) fn cast_doubt(&self, game: &mut Game) {
        let share = f64::from(self.cuts) / f64::from(self.changes.max(1));
        if self.cuts < LEAST_CUTS || share < LEAST_SHARE {
            return;
        }
        let sans: Vec<_> = game.plies().map(|ply| ply.san).collect();
        for (recorded, san) in game.moves.iter_mut().zip(sans).filter(|(it, _)| !it.decided) {
            let mut rivals = recorded.rivals();
            rivals.push((Doubt::NotPlayed, share));
            recorded.weigh(san, rivals);
        }
        let text = "the video cuts between unrelated positions, so this may be no game";
        game.notes.insert(0, Note::new(NoteKind::Cuts, game.first_board, 0, text.to_owned()));
    }
}
