//! Which of some files are read, and in what order.

mod kind;
mod listed;
mod order;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::civil::DateTime;

pub use kind::{Kind, is_companion};
pub use listed::Listed;

use crate::FootageError;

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
    /// Its index among the files that were given.
    pub index: usize,
    saved: Option<SystemTime>,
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
        let sitting = Self::of_unordered(&paths);
        if sitting.takes.is_empty() {
            return Err(FootageError::NoPhotographs);
        }
        Ok(sitting)
    }

    /// One file that is meant as a video, whatever it is called.
    pub fn of_video(path: PathBuf) -> Self {
        Self { takes: vec![Take::new(&path, 0, Kind::Video)], warnings: Vec::new() }
    }

    /// The footage among some files whose order says nothing, so that the videos are sorted too.
    pub fn of_unordered(files: &[impl Listed]) -> Self {
        let (mut sitting, mut videos) = Self::without_videos(files);
        date(&mut videos, files);
        order::sort(&mut videos);
        sitting.takes.extend(videos);
        sitting
    }

    /// The footage among some files. The videos stay in their order.
    pub fn of(files: &[impl Listed]) -> Self {
        let (mut sitting, mut videos) = Self::without_videos(files);
        if videos.len() > 1 {
            date(&mut videos, files);
        }
        for [first, next] in videos.array_windows() {
            if next.taken.is_some() && next.taken < first.taken {
                let warning = FootageError::OutOfOrder(next.path.clone(), first.path.clone());
                sitting.warnings.push(warning);
            }
        }
        sitting.takes.extend(videos);
        sitting
    }

    /// The sitting of the photographs among some files, and the videos that are to follow them.
    fn without_videos(files: &[impl Listed]) -> (Self, Vec<Take>) {
        let mut sitting = Self::default();
        let mut given = HashSet::new();
        let mut photographs = Vec::new();
        let mut videos = Vec::new();
        for (index, file) in files.iter().enumerate() {
            let path = file.path();
            match file.kind() {
                Some(_) if !given.insert((path, file.saved())) => {
                    sitting.pass_over(path, "it is given twice");
                }
                Some(_) if is_companion(path) && files.len() > 1 => {
                    sitting.pass_over(path, "it is a thumbnail, a small copy or raw data");
                }
                Some(kind @ Kind::Photograph) => photographs.push(Take::new(file, index, kind)),
                Some(kind @ Kind::Video) => videos.push(Take::new(file, index, kind)),
                None if path.is_dir() => {
                    sitting.pass_over(path, "it is a folder; name it to read it")
                }
                None => {}
            }
        }
        let scene = |path: &Path| path.with_file_name(order::stem(path));
        let is_edited = |path: &Path| path.file_stem() != scene(path).file_name();
        let mut originals = HashMap::new();
        for Take { path, .. } in photographs.iter().filter(|take| !is_edited(&take.path)) {
            originals.insert(scene(path), path.display().to_string());
        }

        for take in photographs {
            match originals.get(&scene(&take.path)) {
                Some(original) if is_edited(&take.path) => {
                    sitting.pass_over(&take.path, &format!("it is a copy of {original}"));
                }
                _ => sitting.takes.push(take),
            }
        }
        date(&mut sitting.takes, files);
        if !order::sort(&mut sitting.takes) {
            sitting.warnings.push(FootageError::Unordered);
        }
        let mut others = Vec::new();
        for take in videos {
            let is_brief = || files[take.index].duration().is_none_or(|it| it < LONGEST_LIVE_PHOTO);
            match originals.get(&scene(&take.path)) {
                Some(still) if is_brief() => {
                    sitting.pass_over(&take.path, &format!("it is the Live Photo of {still}"));
                }
                _ => others.push(take),
            }
        }
        (sitting, others)
    }

    fn pass_over(&mut self, path: &Path, reason: &str) {
        self.warnings.push(FootageError::PassedOver(path.to_owned(), reason.to_owned()));
    }
}

impl Take {
    fn new(file: &impl Listed, index: usize, kind: Kind) -> Self {
        Self { path: file.path().to_owned(), kind, taken: None, index, saved: file.saved() }
    }
}

/// Looks up when some of the files were taken.
fn date(takes: &mut [Take], files: &[impl Listed]) {
    for take in takes {
        take.taken = files[take.index].taken(take.kind).filter(is_from_a_set_clock);
    }
}
