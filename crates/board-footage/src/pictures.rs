//! Going through footage, picture by picture.

use std::path::PathBuf;

use board_vision::FRAMES_PER_SECOND;
use image::RgbImage;

use crate::ffmpeg::{self, Ending, Ffmpeg};
use crate::{Footage, FootageError, photographs};

/// One picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shot {
    /// Its pixels, turned upright.
    pub image: RgbImage,
    /// When a frame of a video was taken, from the video's start. A photograph has no time.
    pub seconds: Option<f64>,
}

#[derive(Debug)]
enum Source {
    Files(std::vec::IntoIter<PathBuf>),
    Frames(Ffmpeg),
    Ended,
}

/// The pictures of some footage, in order. After an error it goes on for as long as it can.
#[derive(Debug)]
pub struct Pictures {
    footage: Footage,
    source: Source,
    frames: u64,
}

impl Source {
    fn open(footage: &Footage, may_shrink: bool) -> Result<Self, FootageError> {
        let files = |mut paths: Vec<PathBuf>| {
            photographs::sort(&mut paths);
            Self::Files(paths.into_iter())
        };
        Ok(match footage {
            Footage::Folder(folder) => files(photographs::list(folder)?),
            Footage::Photographs(paths) => files(paths.clone()),
            Footage::Video(path) => {
                path.metadata().map_err(FootageError::Open)?;
                let input = ffmpeg::file_input(path, ffmpeg::FILE_FORMATS);
                Self::Frames(Ffmpeg::start(input, may_shrink)?)
            }
            Footage::Camera(camera) => Self::Frames(Ffmpeg::start(camera.input(), may_shrink)?),
        })
    }
}

impl Pictures {
    /// Opens some footage. If it `may_shrink`, a video's frames are only as large as a board needs.
    pub fn open(footage: Footage, may_shrink: bool) -> Result<Self, FootageError> {
        Ok(Self { source: Source::open(&footage, may_shrink)?, footage, frames: 0 })
    }

    /// Opens a camera again after its stream has ended. Its times go on from where they were.
    pub fn reopen(&mut self) -> Result<(), FootageError> {
        self.source = Source::open(&self.footage, false)?;
        Ok(())
    }

    /// The footage that they come from.
    pub fn footage(&self) -> &Footage {
        &self.footage
    }

    fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(FRAMES_PER_SECOND)
    }

    /// What was wrong with a video that has ended, if anything was.
    fn verdict(&self, ending: Ending) -> Option<FootageError> {
        let is_faulty = ending.has_failed || ending.complaint.is_some();
        let words = ending.complaint.unwrap_or_else(|| "no frame came".to_owned());
        match &self.footage {
            // A stream that is joined in the middle begins with frames that cannot be decoded.
            Footage::Camera(_) if self.frames > 0 && !ending.has_failed => None,
            Footage::Camera(camera) => Some(FootageError::NoVideo(camera.conceal(&words))),
            _ if self.frames == 0 => Some(FootageError::NoVideo(words)),
            _ => is_faulty.then(|| FootageError::Damaged(self.seconds() as u64, words)),
        }
    }
}

impl Iterator for Pictures {
    type Item = Result<Shot, FootageError>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.source {
            Source::Files(paths) => {
                Some(photographs::read(&paths.next()?).map(|image| Shot { image, seconds: None }))
            }
            Source::Frames(ffmpeg) => {
                if let Some(image) = ffmpeg.next_frame() {
                    let seconds = Some(self.seconds());
                    self.frames += 1;
                    return Some(Ok(Shot { image, seconds }));
                }
                let ending = ffmpeg.finish();
                self.source = Source::Ended;
                self.verdict(ending).map(Err)
            }
            Source::Ended => None,
        }
    }
}
