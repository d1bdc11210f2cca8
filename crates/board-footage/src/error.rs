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
    /// The folder has no photographs.
    #[error("the folder holds no JPEG or PNG pictures")]
    NoPhotographs,
    /// This photograph cannot be read, for this reason. The others still can.
    #[error("{} cannot be read: {}", .0.display(), .1)]
    Photograph(PathBuf, String),
    /// The `ffmpeg` program cannot be run.
    #[error(
        "video is read by the program ffmpeg, which cannot be run ({0}); install it, or put it on the PATH"
    )]
    NoFfmpeg(io::Error),
    /// It gave no frame at all. The words are ffmpeg's.
    #[error("it cannot be read as a video: {0}")]
    NoVideo(String),
    /// It gave so many seconds, but not all was well. The words are ffmpeg's.
    #[error("the video is cut or damaged, and {}:{:02} of it was read: {}", .0 / 60, .0 % 60, .1)]
    Damaged(u64, String),
}
