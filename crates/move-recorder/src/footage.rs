//! Videos, photographs and cameras as a source of observations.
//!
//! The pictures come from `board-footage`, which opens files and runs a program. What they show is
//! worked out by an [`Observer`].
//!
//! ```no_run
//! use move_recorder::footage::{Footage, Viewer};
//! use move_recorder::{Options, Recorder};
//!
//! let options = Options::repairing();
//! let viewer = Viewer::open(Footage::Video("game.mp4".into()), &options, None)?;
//! let mut recorder = Recorder::new(options)?;
//! for seen in viewer {
//!     if let Some(board) = seen? {
//!         recorder.push(board);
//!     }
//! }
//! let games = recorder.finish();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use board_footage::{Camera, Footage, FootageError, RgbImage, read_photograph};
use board_footage::{Pictures, Shot, drawing};
use board_vision::Picture;
pub use board_vision::{Corners, Trouble};

use crate::{Observation, Observer, Options};

/// Looks at each picture of some footage, and yields the board if that shows anything new.
///
/// A board has the number of its picture, from 1, and in a video its time. After an error it goes on
/// for as long as it can.
#[derive(Debug)]
pub struct Viewer {
    pictures: Pictures,
    observer: Observer,
    latest: Option<RgbImage>,
    /// Whether the last frame has been looked at again, and the error that is to be told after that.
    has_ended: bool,
    untold: Option<FootageError>,
}

fn lend(image: &RgbImage) -> Option<Picture<'_>> {
    Picture::new(image.width(), image.height(), image).ok()
}

impl Viewer {
    /// Opens some footage of games with these options. The board is found unless its `corners` in the first picture are given.
    pub fn open(
        footage: Footage,
        options: &Options,
        corners: Option<Corners>,
    ) -> Result<Self, FootageError> {
        // Corners are in the pixels of the whole picture, as is the sketch that a camera gives to find them by.
        let may_shrink = corners.is_none() && matches!(footage, Footage::Video(_));
        Ok(Self {
            pictures: Pictures::open(footage, may_shrink)?,
            observer: Observer::new(options, corners),
            latest: None,
            has_ended: false,
            untold: None,
        })
    }

    /// Opens a camera again after its stream has ended, and keeps all that is known of its board.
    pub fn reopen(&mut self) -> Result<(), FootageError> {
        self.has_ended = false;
        self.pictures.reopen()
    }

    /// What keeps it from following a game, once it has had a picture.
    pub fn trouble(&self) -> Option<Trouble> {
        self.latest.as_ref().and(self.observer.trouble())
    }

    /// The board in the latest picture, as a small JPEG.
    pub fn photograph(&self) -> Option<Vec<u8>> {
        drawing::cut_out(self.latest.as_ref()?, &self.observer.corners()?)
    }

    /// The first picture, or a camera's latest, as a PNG of its full size with the grid that was found.
    pub fn sketch(&self) -> Option<Vec<u8>> {
        let latest = self.latest.as_ref()?;
        let picture = match self.pictures.footage() {
            Footage::Camera(_) => latest.clone(),
            footage => Pictures::open(footage.clone(), false).ok()?.flatten().next()?.image,
        };
        let scale = picture.width() as f32 / latest.width() as f32;
        drawing::with_grid(picture, self.observer.corners().map(|corners| corners.scaled(scale)))
    }

    fn see(&mut self, shot: Shot) -> Option<Observation> {
        let picture = lend(self.latest.insert(shot.image))?;
        match shot.seconds {
            Some(seconds) => self.observer.frame(&picture, seconds),
            None => self.observer.photograph(&picture),
        }
    }
}

impl Iterator for Viewer {
    type Item = Result<Option<Observation>, FootageError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return self.untold.take().map(Err);
        }
        match self.pictures.next() {
            Some(Ok(shot)) => Some(Ok(self.see(shot))),
            Some(Err(error @ FootageError::Photograph(..))) => {
                self.observer.skip();
                Some(Err(error))
            }
            end => {
                self.has_ended = true;
                self.untold = end.and_then(Result::err);
                let last = self.latest.as_ref().and_then(lend);
                Some(Ok(last.and_then(|picture| self.observer.last_frame(&picture))))
            }
        }
    }
}
