//! What kind of footage a path names.

use std::path::{Path, PathBuf};

use crate::{Camera, Kind};

/// Pictures of one sitting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Footage {
    /// A video file.
    Video(PathBuf),
    /// A folder of photographs or videos. They are read in the order in which they were taken.
    Folder(PathBuf),
    /// Some files. Videos are read in this order, and photographs in that in which they were taken.
    Files(Vec<PathBuf>),
    /// A webcam or a network stream.
    Camera(Camera),
}

impl Footage {
    /// The footage at a path. There is none for any other file.
    pub fn at(path: &Path) -> Option<Self> {
        if path.is_dir() {
            return Some(Self::Folder(path.to_owned()));
        }
        Some(match Kind::of(path)? {
            Kind::Video => Self::Video(path.to_owned()),
            Kind::Photograph => Self::Files(vec![path.to_owned()]),
        })
    }

    /// What messages and games call it. That never holds a camera's password.
    pub fn name(&self) -> String {
        match self {
            Self::Video(path) | Self::Folder(path) => path.display().to_string(),
            Self::Files(paths) => {
                let first = paths.iter().find(|path| !crate::is_companion(path));
                first.or(paths.first()).map(|path| path.display().to_string()).unwrap_or_default()
            }
            Self::Camera(camera) => camera.place(),
        }
    }
}
