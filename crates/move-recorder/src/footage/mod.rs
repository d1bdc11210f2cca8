//! Videos, photographs and cameras as a source of observations.
//!
//! This is the one part of the library that opens files and runs a program. What the pictures show is
//! worked out by an [`Observer`](crate::Observer).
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

mod camera;
mod drawing;
mod ffmpeg;
mod photographs;
mod viewer;

use std::io;
use std::path::{Path, PathBuf};

pub use board_vision::{Corners, Trouble};
pub use camera::Camera;
pub use image::RgbImage;
pub use photographs::read as read_photograph;
pub use viewer::Viewer;

const VIDEO_ENDINGS: [&str; 6] = ["mp4", "m4v", "mov", "avi", "mkv", "webm"];
/// HEIC cannot be read, but it is a photograph, and gets a message that says so.
const PHOTOGRAPH_ENDINGS: [&str; 5] = ["jpg", "jpeg", "png", "heic", "heif"];

/// Pictures of one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Footage {
    /// A video file.
    Video(PathBuf),
    /// A folder of photographs.
    Folder(PathBuf),
    /// Some photographs. They are taken in the natural order of their names.
    Photographs(Vec<PathBuf>),
    /// A webcam or a network stream.
    Camera(Camera),
}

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

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

impl Footage {
    /// The footage at a path, going by its name. There is none for any other file.
    pub fn at(path: &Path) -> Option<Self> {
        if path.is_dir() {
            Some(Self::Folder(path.to_owned()))
        } else if has_ending(path, &VIDEO_ENDINGS) {
            Some(Self::Video(path.to_owned()))
        } else if has_ending(path, &PHOTOGRAPH_ENDINGS) {
            Some(Self::Photographs(vec![path.to_owned()]))
        } else {
            None
        }
    }

    /// What messages and games call it. That never holds a camera's password.
    pub fn name(&self) -> String {
        match self {
            Self::Video(path) | Self::Folder(path) => path.display().to_string(),
            Self::Photographs(paths) => {
                paths.first().map(|path| path.display().to_string()).unwrap_or_default()
            }
            Self::Camera(camera) => camera.to_string(),
        }
    }

    /// About how many pictures a [`Viewer`] will take from it. For a video this runs `ffprobe`.
    pub fn pictures(&self) -> Option<u64> {
        match self {
            Self::Video(path) => ffmpeg::count_frames(path),
            Self::Folder(folder) => Some(photographs::list(folder).ok()?.len() as u64),
            Self::Photographs(paths) => Some(paths.len() as u64),
            Self::Camera(_) => None,
        }
    }
}
