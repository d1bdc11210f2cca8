//! Which of some files are read, and in what order.

mod kind;
mod order;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;

pub use kind::{Kind, is_companion};

use crate::{FootageError, ffmpeg, photograph};

/// The clip of a Live Photo lasts about three seconds.
const LONGEST_LIVE_PHOTO: f64 = 6.0;

/// One file of footage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Take {
    /// Where it is.
    pub path: PathBuf,
    /// What it is.
    pub kind: Kind,
    /// The local time at which it was taken, if it says and that was looked up.
    pub taken: Option<DateTime>,
}

/// The files of one sitting.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Sitting {
    /// Those to read, in order. Any photographs come before any videos.
    pub takes: Vec<Take>,
    /// Those that are passed over, and any doubt about the order.
    pub warnings: Vec<FootageError>,
}

/// A camera whose clock was never set says 1904, 1970 or 2000.
pub(crate) fn is_from_a_set_clock(time: &DateTime) -> bool {
    time.year() > 2000
}

impl Sitting {
    /// The footage in a folder. Hidden files are none: macOS leaves a `._` twin beside each file.
    pub fn in_folder(folder: &Path) -> Result<Self, FootageError> {
        let mut paths = Vec::new();
        for entry in folder.read_dir().map_err(FootageError::Open)? {
            let entry = entry.map_err(FootageError::Open)?;
            if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                paths.push(entry.path());
            }
        }
        paths.sort();
        let mut sitting = Self::of(&paths);
        if sitting.takes.is_empty() {
            return Err(FootageError::NoPhotographs);
        }
        let first_video = sitting.takes.partition_point(|take| take.kind == Kind::Photograph);
        let mut videos = sitting.takes.split_off(first_video);
        if videos.len() > 1 {
            for take in &mut videos {
                let recorded = ffmpeg::describe(&take.path)?.recorded;
                take.taken = recorded.filter(is_from_a_set_clock);
            }
            order::sort(&mut videos);
        }
        sitting.takes.extend(videos);
        Ok(sitting)
    }

    /// One file that is meant as a video, whatever it is called.
    pub fn of_video(path: PathBuf) -> Self {
        Self { takes: vec![Take { path, kind: Kind::Video, taken: None }], warnings: Vec::new() }
    }

    /// The footage among some files. The videos stay in their order.
    pub fn of(paths: &[PathBuf]) -> Self {
        let mut sitting = Self::default();
        let mut photographs = Vec::new();
        let mut videos = Vec::new();
        for path in paths {
            match Kind::of(path) {
                Some(_) if is_companion(path) && paths.len() > 1 => {
                    sitting.pass_over(path, "it is a thumbnail, a small copy or raw data");
                }
                Some(Kind::Photograph) => photographs.push(path),
                Some(Kind::Video) => videos.push(path),
                None if path.is_dir() => {
                    sitting.pass_over(path, "it is a folder; name it to read it")
                }
                None => {}
            }
        }
        let scene = |path: &Path| path.with_file_name(order::stem(path));
        let is_edited = |path: &Path| path.file_stem() != scene(path).file_name();
        let mut originals = HashMap::new();
        for &path in photographs.iter().filter(|path| !is_edited(path)) {
            originals.insert(scene(path), path);
        }

        for path in photographs {
            match originals.get(&scene(path)) {
                Some(original) if is_edited(path) => {
                    sitting.pass_over(path, &format!("it is a copy of {}", original.display()));
                }
                _ => sitting.take(path, Kind::Photograph),
            }
        }
        if !order::sort(&mut sitting.takes) {
            sitting.warnings.push(FootageError::Unordered);
        }
        for path in videos {
            match originals.get(&scene(path)) {
                Some(still) if is_brief(path) => {
                    sitting
                        .pass_over(path, &format!("it is the Live Photo of {}", still.display()));
                }
                _ => sitting.take(path, Kind::Video),
            }
        }
        sitting
    }

    fn take(&mut self, path: &Path, kind: Kind) {
        let taken = match kind {
            Kind::Photograph => photograph::taken(path).filter(is_from_a_set_clock),
            Kind::Video => None,
        };
        self.takes.push(Take { path: path.to_owned(), kind, taken });
    }

    fn pass_over(&mut self, path: &Path, reason: &str) {
        self.warnings.push(FootageError::PassedOver(path.to_owned(), reason.to_owned()));
    }
}

fn is_brief(video: &Path) -> bool {
    let duration = ffmpeg::describe(video).ok().and_then(|log| log.duration);
    duration.is_none_or(|seconds| seconds < LONGEST_LIVE_PHOTO)
}
