//! What kind of footage a path names.

use std::path::{Path, PathBuf};

use crate::photographs::{self, PHOTOGRAPH_ENDINGS, has_ending};
use crate::{Camera, ffmpeg};

const VIDEO_ENDINGS: [&str; 6] = ["mp4", "m4v", "mov", "avi", "mkv", "webm"];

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

    /// About how many pictures it will give. For a video this runs `ffprobe`.
    pub fn pictures(&self) -> Option<u64> {
        match self {
            Self::Video(path) => ffmpeg::count_frames(path),
            Self::Folder(folder) => Some(photographs::list(folder).ok()?.len() as u64),
            Self::Photographs(paths) => Some(paths.len() as u64),
            Self::Camera(_) => None,
        }
    }
}
