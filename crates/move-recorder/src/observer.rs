//! Pictures in, boards out, with the rules of the game to teach the eye.

use std::fmt;

use board_vision::{Corners, FRAMES_PER_SECOND, Picture, Trouble, Watcher};
use game_decoder::Track;
use game_record::with_rules;

use crate::{Evidence, Observation, Options};

/// Turns the pictures of one camera into boards for a [`Recorder`](crate::Recorder) or a
/// [`Session`](crate::Session). It does no I/O.
///
/// It follows the game for itself, since knowing which piece stands where tells what hides what. So its
/// boards do not depend on what a person decides about them.
pub struct Observer {
    watcher: Watcher,
    game: Box<dyn Track>,
    pictures: u64,
    /// The time of the last frame that was looked at.
    seconds: Option<f64>,
}

/// Which of the frames that are needed is nearest to a time.
fn slot(seconds: f64) -> i64 {
    (seconds * f64::from(FRAMES_PER_SECOND)).round() as i64
}

impl Observer {
    /// An observer of games with these options. It finds the board, unless its `corners` in the first
    /// picture are given.
    pub fn new(options: &Options, corners: Option<Corners>) -> Self {
        Self::with_watcher(options, corners.map_or_else(Watcher::new, Watcher::with_corners))
    }

    /// The same for corners that may begin anywhere round the board. The pieces show which is a1.
    pub fn with_outline(options: &Options, outline: Corners) -> Self {
        Self::with_watcher(options, Watcher::with_outline(outline))
    }

    fn with_watcher(options: &Options, watcher: Watcher) -> Self {
        Self {
            watcher,
            game: with_rules!(options.variant, R => Box::new(options.decoder::<R>(false))),
            pictures: 0,
            seconds: None,
        }
    }

    /// Takes a photograph, and returns its board if that shows anything new. A board has the number of
    /// its picture, from 1.
    pub fn photograph(&mut self, picture: &Picture<'_>) -> Option<Observation> {
        self.pictures += 1;
        let evidence = self.watcher.photograph(picture)?;
        Some(self.follow(self.numbered(evidence)))
    }

    /// The same for the frame of a video at so many seconds. It looks at no more than
    /// [`FRAMES_PER_SECOND`] of them.
    pub fn frame(&mut self, picture: &Picture<'_>, seconds: f64) -> Option<Observation> {
        self.pictures += 1;
        if self.seconds.is_some_and(|last| slot(last) == slot(seconds)) {
            return None;
        }
        self.seconds = Some(seconds);
        let evidence = self.watcher.frame(picture, seconds)?;
        Some(self.follow(self.numbered(evidence).with_time(seconds)))
    }

    /// Takes the last frame of a video again, since what has not come to rest by then never will.
    pub fn last_frame(&mut self, picture: &Picture<'_>) -> Option<Observation> {
        self.pictures += 1;
        let seconds = self.seconds? + 1.0 / f64::from(FRAMES_PER_SECOND);
        let evidence = self.watcher.last_frame(picture)?;
        Some(self.follow(self.numbered(evidence).with_time(seconds)))
    }

    /// Counts a picture that could not be read.
    pub fn skip(&mut self) {
        self.pictures += 1;
    }

    /// Where the board was last seen.
    pub fn corners(&self) -> Option<Corners> {
        self.watcher.corners()
    }

    /// What keeps it from following a game, if anything does.
    pub fn trouble(&self) -> Option<Trouble> {
        self.watcher.trouble()
    }

    fn numbered(&self, evidence: Evidence) -> Observation {
        Observation::from(evidence).with_number(self.pictures)
    }

    fn follow(&mut self, board: Observation) -> Observation {
        self.game.push(&board);
        self.game.take_finished();
        if let Some(placement) = self.game.placement() {
            self.watcher.learn(&placement);
        }
        board
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Observer").field("pictures", &self.pictures).finish_non_exhaustive()
    }
}
