//! Videos, photographs and cameras as a source of observations.
//!
//! The pictures come from `board-footage`, which opens files and runs a program. What they show is
//! worked out by an [`Observer`].
//!
//! ```no_run
//! use move_recorder::footage::{Footage, Viewer};
//! use move_recorder::{Options, Recorder};
//!
//! let mut recorder = Recorder::new(Options::default())?;
//! for picture in Viewer::open(Footage::Video("game.mp4".into()), None)? {
//!     picture?.into_iter().for_each(|seen| recorder.see(seen));
//! }
//! let games = recorder.finish();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use board_footage::{Camera, Footage, FootageError, RgbImage, read_photograph};
use board_footage::{Pictures, Shot, drawing};
use board_vision::Picture;
pub use board_vision::{Corners, Trouble};

use crate::{Observer, Seen};

/// Looks at each picture of some footage, and yields what is new in it. After an error it goes on for as
/// long as it can.
#[derive(Debug)]
pub struct Viewer {
    pictures: Pictures,
    observer: Observer,
    latest: Option<RgbImage>,
    /// Whether the observer has been told of the end, and the error that is to be told after that.
    has_ended: bool,
    untold: Option<FootageError>,
}

fn lend(image: &RgbImage) -> Option<Picture<'_>> {
    Picture::new(image.width(), image.height(), image).ok()
}

impl Viewer {
    /// Opens some footage. The board is found unless its `corners` in the first picture are given.
    pub fn open(footage: Footage, corners: Option<Corners>) -> Result<Self, FootageError> {
        // Corners are in the pixels of the whole picture, as is the sketch that a camera gives to find them by.
        let may_shrink = corners.is_none() && matches!(footage, Footage::Video(_));
        Ok(Self {
            pictures: Pictures::open(footage, may_shrink)?,
            observer: Observer::new(corners),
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

    /// Why nothing could be seen in the latest picture, if there was one and nothing could.
    pub fn trouble(&self) -> Option<Trouble> {
        self.latest.as_ref().and(self.observer.trouble())
    }

    /// What reads its pictures, and knows where the board is.
    pub fn observer(&self) -> &Observer {
        &self.observer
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
}

impl Iterator for Viewer {
    type Item = Result<Vec<Seen>, FootageError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return self.untold.take().map(Err);
        }
        match self.pictures.next() {
            Some(Ok(Shot { image, seconds, .. })) => {
                let picture = lend(self.latest.insert(image));
                Some(Ok(
                    picture.map_or_else(Vec::new, |picture| self.observer.look(&picture, seconds))
                ))
            }
            Some(Err(error @ FootageError::Photograph(..))) => {
                self.observer.skip();
                Some(Err(error))
            }
            end => {
                self.has_ended = true;
                self.untold = end.and_then(Result::err);
                Some(Ok(self.observer.finish()))
            }
        }
    }
}
