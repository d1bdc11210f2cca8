//! What needs to be known of a file to put it in its place.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::civil::DateTime;

use super::Kind;
use crate::{ffmpeg, photograph};

/// A file that may be footage. A `PathBuf` is one on disk, and a browser can offer its own.
pub trait Listed {
    /// Its name, with its folder if it has one.
    fn path(&self) -> &Path;
    /// What it is, if it is footage.
    fn kind(&self) -> Option<Kind>;
    /// The local time at which a file of this kind says that it was taken.
    fn taken(&self, kind: Kind) -> Option<DateTime>;
    /// When it was last saved.
    fn saved(&self) -> Option<SystemTime>;
    /// The seconds of a video.
    fn duration(&self) -> Option<f64>;
}

impl Listed for PathBuf {
    fn path(&self) -> &Path {
        self
    }

    fn kind(&self) -> Option<Kind> {
        Kind::of(self)
    }

    fn taken(&self, kind: Kind) -> Option<DateTime> {
        match kind {
            Kind::Photograph => photograph::taken(BufReader::new(File::open(self).ok()?)),
            Kind::Video => ffmpeg::describe(self).ok()?.recorded,
        }
    }

    fn saved(&self) -> Option<SystemTime> {
        self.metadata().ok()?.modified().ok()
    }

    fn duration(&self) -> Option<f64> {
        ffmpeg::describe(self).ok()?.duration
    }
}
