//! Going through footage, picture by picture.

use std::path::PathBuf;

use board_vision::{Corners, FRAMES_PER_SECOND, Picture, Trouble};
use image::RgbImage;

use super::ffmpeg::{self, Ffmpeg};
use super::{Footage, FootageError, drawing, photographs};
use crate::{Observation, Observer, Options};

#[derive(Debug)]
enum Pictures {
    Files(std::vec::IntoIter<PathBuf>),
    Frames(Ffmpeg),
    /// The frames have ended, perhaps with an error that is still to be told.
    Ended(Option<FootageError>),
}

/// Looks at each picture of some footage, and yields the board if that shows anything new.
///
/// A board has the number of its picture, from 1, and in a video its time. After an error it goes on
/// for as long as it can.
#[derive(Debug)]
pub struct Viewer {
    footage: Footage,
    pictures: Pictures,
    observer: Observer,
    frames: u64,
    latest: Option<RgbImage>,
}

fn open(footage: &Footage, may_shrink: bool) -> Result<Pictures, FootageError> {
    let files = |mut paths: Vec<PathBuf>| {
        photographs::sort(&mut paths);
        Pictures::Files(paths.into_iter())
    };
    Ok(match footage {
        Footage::Folder(folder) => files(photographs::list(folder)?),
        Footage::Photographs(paths) => files(paths.clone()),
        Footage::Video(path) => {
            path.metadata().map_err(FootageError::Open)?;
            Pictures::Frames(Ffmpeg::start(
                ffmpeg::file_input(path, ffmpeg::FILE_FORMATS),
                may_shrink,
            )?)
        }
        Footage::Camera(camera) => Pictures::Frames(Ffmpeg::start(camera.input(), may_shrink)?),
    })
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
        let pictures = open(&footage, may_shrink)?;
        let observer = Observer::new(options, corners);
        Ok(Self { footage, pictures, observer, frames: 0, latest: None })
    }

    /// Opens a camera again after its stream has ended, and keeps all that is known of its board.
    pub fn reopen(&mut self) -> Result<(), FootageError> {
        self.pictures = open(&self.footage, false)?;
        Ok(())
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
        let picture = match &self.footage {
            Footage::Camera(_) => latest.clone(),
            footage => match open(footage, false).ok()? {
                Pictures::Files(mut paths) => {
                    paths.find_map(|path| photographs::read(&path).ok())?
                }
                Pictures::Frames(mut ffmpeg) => ffmpeg.next_frame()?,
                Pictures::Ended(_) => return None,
            },
        };
        let scale = picture.width() as f32 / latest.width() as f32;
        drawing::with_grid(picture, self.observer.corners().map(|corners| corners.scaled(scale)))
    }

    fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(FRAMES_PER_SECOND)
    }

    fn see_photograph(&mut self, image: RgbImage) -> Option<Observation> {
        self.observer.photograph(&lend(self.latest.insert(image))?)
    }

    fn see_frame(&mut self, image: RgbImage) -> Option<Observation> {
        let seconds = self.seconds();
        self.frames += 1;
        self.observer.frame(&lend(self.latest.insert(image))?, seconds)
    }

    /// What was wrong with a video that has ended, if anything was.
    fn verdict(&self, ending: ffmpeg::Ending) -> Option<FootageError> {
        let is_faulty = ending.has_failed || ending.complaint.is_some();
        let words = ending.complaint.unwrap_or_else(|| "no frame came".to_owned());
        match &self.footage {
            // A stream that is joined in the middle begins with frames that cannot be decoded.
            Footage::Camera(_) if self.latest.is_some() && !ending.has_failed => None,
            Footage::Camera(camera) => Some(FootageError::NoVideo(camera.conceal(&words))),
            _ if self.latest.is_none() => Some(FootageError::NoVideo(words)),
            _ => is_faulty.then(|| FootageError::Damaged(self.seconds() as u64, words)),
        }
    }
}

impl Iterator for Viewer {
    type Item = Result<Option<Observation>, FootageError>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.pictures {
            Pictures::Files(paths) => {
                let image = photographs::read(&paths.next()?).inspect_err(|_| self.observer.skip());
                Some(image.map(|image| self.see_photograph(image)))
            }
            Pictures::Frames(ffmpeg) => {
                if let Some(image) = ffmpeg.next_frame() {
                    return Some(Ok(self.see_frame(image)));
                }
                let ending = ffmpeg.finish();
                self.pictures = Pictures::Ended(self.verdict(ending));
                let last = self.latest.as_ref().and_then(lend);
                Some(Ok(last.and_then(|picture| self.observer.last_frame(&picture))))
            }
            Pictures::Ended(error) => error.take().map(Err),
        }
    }
}
