//! Why pictures cannot be had.

use std::io;
use std::path::PathBuf;

/// Why footage, or a part of it, cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FootageError {
    /// The file or folder cannot be opened.
    #[error("it cannot be opened: {0}")]
    Open(io::Error),
    /// The folder has no footage.
    #[error("the folder holds no photographs or videos")]
    NoPhotographs,
    /// This photograph cannot be read, for this reason. The others still can.
    #[error("{} cannot be read: {}", .0.display(), .1)]
    Photograph(PathBuf, String),
    /// This file is left out, for this reason.
    #[error("{} is passed over: {}", .0.display(), .1)]
    PassedOver(PathBuf, String),
    /// Neither the names of the photographs nor their EXIF give an order.
    #[error(
        "the photographs do not say when they were taken, so they are read in the order in which they were saved; \
         if that is wrong, number them"
    )]
    Unordered,
    /// The first of these videos is given after the second, but was filmed before it.
    #[error(
        "{} was filmed before {}, but is read after it, as it was given; for one game, give them in order",
        .0.display(), .1.display()
    )]
    OutOfOrder(PathBuf, PathBuf),
    /// The `ffmpeg` program cannot be run.
    #[error(
        "video is read by the program ffmpeg, which cannot be run ({0}); install it, or put it on the PATH"
    )]
    NoFfmpeg(io::Error),
    /// It gave no frame at all. The words are ffmpeg's.
    #[error("it cannot be read as a video: {0}")]
    NoVideo(String),
    /// It gave so many seconds, and should have had more. The words are ffmpeg's.
    #[error("the video is cut or damaged, and {}:{:02} of it was read: {}", .0 / 60, .0 % 60, .1)]
    Damaged(u64, String),
    /// A camera has stopped sending pictures, for this reason. It is tried again until it is back.
    #[error("the camera is lost ({0}), and is tried again")]
    Outage(String),
}

impl FootageError {
    /// Whether it is only worth a warning, since all that was meant to be read still is.
    pub fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::PassedOver(..) | Self::Unordered | Self::OutOfOrder(..) | Self::Outage(_)
        )
    }

    /// Its message, after the name of the footage unless it names a file itself.
    pub fn about(&self, name: &str) -> String {
        match self {
            Self::Photograph(..) | Self::PassedOver(..) | Self::OutOfOrder(..) => self.to_string(),
            _ => format!("{name}: {self}"),
        }
    }
}
